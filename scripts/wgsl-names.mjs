// Picks short names for what a package's own WGSL declares. Users' code never sees those names, since each device function
// has a scope of its own.

const DECLARATION = /\b(?:fn|let|var(?:<\w+>)?|const|struct|alias)\s*\b(\w+)|[(,](\w+):/g;
/** A name that is no member's, or else a string, which is passed over whole. */
const NAME = /"(?:[^"\\\n]|\\.)*"|(?<![\w.])[a-z]\w*/gi;
/** A member that is selected or declared. Users' code may select one that the package's own never does. */
const MEMBER = /\.\w+|\w+:(?<=\bstruct\b[^}]*)/g;
const CAPITALS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const LETTERS = [...CAPITALS, ...CAPITALS.map((letter) => letter.toLowerCase())];
const SHORT_NAMES = [...CAPITALS, ...CAPITALS.flatMap((first) => LETTERS.map((second) => first + second))];

/** WGSL and launch-core give these a meaning, so a text may use one that another text declares for itself. */
const BUILT_IN = `main step select length distance floor round sign fract clamp cross normalize reflect trunc
  isNan isFinite push raise`.split(/\s+/);

/**
 * Maps the names that `texts` declare to short ones, the commonest first. A name stays if it is among `spelled`, which are
 * the words that reach WGSL in other ways, or if it also names a member, or if a failed assertion would show it.
 */
export function shortNames(texts, spelled) {
  const all = texts.join('\n');
  const wordsOf = (pattern) => Array.from(all.matchAll(pattern), ([found]) => found.match(/\w+/g)).flat();
  const kept = new Set([...BUILT_IN, ...spelled, ...wordsOf(MEMBER), ...wordsOf(/\bassert\([^"]*/g)]);
  const counts = new Map();
  for (const [name] of all.matchAll(NAME)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const declared = new Set(Array.from(all.matchAll(DECLARATION), ([, name, parameter]) => name ?? parameter));
  const free = SHORT_NAMES.filter((name) => !counts.has(name) && !kept.has(name));
  const names = [...declared].filter((name) => name.length > 3 && !kept.has(name));
  return new Map(names.sort((a, b) => counts.get(b) - counts.get(a)).map((name, at) => [name, free[at]]));
}

export function renamed(text, names) {
  return text.replace(NAME, (name) => names.get(name) ?? name);
}
