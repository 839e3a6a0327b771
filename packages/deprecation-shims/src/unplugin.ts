// For JavaScript, which no compiler checks: a bundler plugin that fails the build at a removed flag.
import { fileURLToPath } from 'node:url';
import { codeFrameColumns } from '@babel/code-frame';
import { createUnplugin, type UnpluginInstance } from 'unplugin';
import { type Finding, findFlags } from './bundler/find-flags.ts';
import { fixFor, HATCH_CONDITION, problemOf } from './flags.ts';
import { isOpenByEnvironment } from './hatch/environment.ts';

const SCRIPT = /\.[cm]?[jt]sx?(\?.*)?$/;
const CLOSED_HATCH = /deprecation-shims[/\\]dist[/\\]hatch[/\\]closed\.js$/;

function messageOf(code: string, file: string, { name, line, column }: Finding): string {
  const frame = codeFrameColumns(code, { start: { line, column } }, { highlightCode: false });
  return `${file}:${line}:${column}: ${problemOf(name)} ${fixFor(name)}\n${frame}`;
}

/** Call the method for your bundler: `removedFlags.vite()`, `.esbuild()`, `.rollup()` or `.webpack()`. */
export const removedFlags: Pick<
  UnpluginInstance<undefined, false>,
  'vite' | 'esbuild' | 'rollup' | 'webpack'
> = createUnplugin<undefined, false>(() => {
  const byEnvironment = isOpenByEnvironment();
  let byCondition = false;
  const readConditions = (conditions: readonly string[] = []): void => {
    byCondition = conditions.includes(HATCH_CONDITION);
  };
  return {
    name: 'gridlaunch-removed-flags',
    // The plugin runs before others, so that its errors give positions in the file as it was written.
    enforce: 'pre',
    esbuild: { config: ({ conditions }) => readConditions(conditions) },
    webpack: (compiler) => readConditions(compiler.options.resolve.conditionNames),
    vite: {
      configResolved: ({ resolve, ssr }) => readConditions([...resolve.conditions, ...(ssr.resolve?.conditions ?? [])]),
    },
    rollup: {
      // Rollup leaves conditions to whichever plugin resolves packages.
      async buildStart() {
        const hatch = await this.resolve('#gridlaunch-hatch', fileURLToPath(import.meta.url));
        byCondition = hatch?.id.endsWith('open.js') ?? false;
      },
    },
    transform: {
      filter: { id: SCRIPT, code: /debug_?synchronous|\/cub['"]|isHatchOpen/i },
      handler(code, id) {
        const file = id.replace(/\?.*$/, '');
        // A hatch that the environment opened is built into the bundle, which may run where the variable is not set.
        if (byEnvironment && CLOSED_HATCH.test(file)) return { code: 'export const isHatchOpen = true;', map: null };
        if (byEnvironment || byCondition) return undefined;
        const messages = findFlags(code, file).map((finding) => messageOf(code, file, finding));
        if (messages.length > 0) this.error(messages.join('\n\n'));
        return undefined;
      },
    },
  };
});
