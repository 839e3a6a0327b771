/** A result that is more than a plain record has under this key the function that makes another of its kind. */
export const REMAKE = /* @__PURE__ */ Symbol.for('gridlaunch.remake');

/** The same shape, with `change` applied to each member. */
export function mapParts(parts: object, change: (part: unknown) => unknown): object {
  if (Array.isArray(parts)) return parts.map(change);
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, change(part)]));
}
