import { cases, ensure, equal } from '@gridlaunch/testing';

/** Cases for those builds alone. What they test does not depend on the profile, unless they name some. */
export function atLevels(builds, bodies) {
  return cases(bodies).map((each) => ({ profiles: ['native'], ...each, builds }));
}

export function linesOf(log, kind) {
  return log.filter((entry) => entry.kind === kind).map(({ line }) => line);
}

export function matches(lines, patterns) {
  equal(lines.length, patterns.length, `the number of lines in ${JSON.stringify(lines)}`);
  for (const [index, line] of lines.entries()) ensure(patterns[index].test(line), `${line} is like ${patterns[index]}`);
}
