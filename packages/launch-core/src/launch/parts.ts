/** A result with methods of its own keeps a function under this key, which makes another such result from new parts. */
export const REMAKE = /* @__PURE__ */ Symbol.for('gridlaunch.remake');

/** The same shape, with `change` applied to each member. */
export function mapParts(parts: object, change: (part: unknown) => unknown): object {
  if (Array.isArray(parts)) return parts.map(change);
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, change(part)]));
}
