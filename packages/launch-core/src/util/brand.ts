/**
 * Marks gridlaunch's objects. Checks go by this mark and not by `instanceof`, so that two copies of the package
 * with one ABI version accept each other's objects.
 */
export const BRAND: unique symbol = Symbol.for('gridlaunch.brand');

/** The kinds of object that gridlaunch makes. */
export type Brand =
  | 'type'
  | 'value'
  | 'array'
  | 'counted'
  | 'scalar'
  | 'fragment'
  | 'function'
  | 'param'
  | 'bound'
  | 'kernel'
  | 'graph'
  | 'context'
  | 'stream';

export function brandOf(value: unknown): Brand | undefined {
  return (value as { [BRAND]?: Brand } | null | undefined)?.[BRAND];
}
