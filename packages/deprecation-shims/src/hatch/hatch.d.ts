// How this package's own source sees closed.ts and open.ts. Here the types are opaque, so that the declarations that
// the compiler infers name them, and leave it to the user's conditions what they are.
declare module '#gridlaunch-hatch' {
  export interface Flag<Name> {
    readonly opaque: Name;
  }
  export const isHatchOpen: boolean;
}
