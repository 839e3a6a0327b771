/**
 * tsup's option `dts`. Checking the types takes most of a build's time, and the task `typecheck` does that anyway. An install
 * from the git URL could not check them all, since it lacks the bundlers whose types deprecation-shims uses.
 */
export const DECLARATIONS = { compilerOptions: { noCheck: true } };
