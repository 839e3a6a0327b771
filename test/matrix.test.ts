import { idOf, runsOf, thisHost } from '@gridlaunch/testing';
import { describe, expect, test } from 'vitest';
import { runsAffectedBy } from '../scripts/affected.mjs';
import { MODULES, planMatrix } from '../scripts/matrix.mjs';
import { loadCases } from './all-cases.ts';

const ALL_CASES = await loadCases();

function idsIn({ build = 'none', profile = 'native', modules = MODULES, sample }) {
  const cases = ALL_CASES.filter(({ module }) => modules.includes(module));
  return runsOf({ build, profiles: [profile], sample }, cases).map(idOf);
}

describe('the matrix', () => {
  const planned = planMatrix('lavapipe', 1);
  const own = planned.filter(({ target, asGpu }) => target === 'lavapipe' && !asGpu);

  test('runs at none, with no sample, every case that can run there', () => {
    const whole = own.filter(({ build, profile, sample }) => !build && !profile && !sample);
    expect(whole.flatMap(idsIn).sort()).toEqual(idsIn({}).sort());
  });

  test('lets no case escape the first adapter, whatever the samples draw', () => {
    const undrawn = (run) => ({ ...run, sample: run.sample && { ...run.sample, oneIn: 2 ** 32 } });
    const covered = new Set(own.map(undrawn).flatMap(idsIn));
    expect(ALL_CASES.map(idOf).filter((id) => !covered.has(id))).toEqual([]);
  });

  test('names only cases that exist, each of which has a name of its own', () => {
    const ids = ALL_CASES.map(idOf);
    const starts = planned.flatMap(({ sample }) => sample?.always ?? []);
    expect(starts.filter((start) => !ids.some((id) => id.startsWith(start)))).toEqual([]);
    expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
  });

  test('draws other cases for another seed', () => {
    const portable = (seed) => idsIn(planMatrix('lavapipe', seed).find(({ profile }) => profile === 'portable'));
    expect(portable(1)).toEqual(portable(1));
    expect(portable(1)).not.toEqual(portable(2));
  });
});

describe('a change', () => {
  const wholeFor = (...paths) => runsAffectedBy(paths, 1).flatMap(({ modules, sample }) => (sample ? [] : modules));
  const hasSample = (path) => runsAffectedBy([path], 1).some(({ sample }) => sample);

  test('to a family runs its own cases, and a sample of what is built on it', () => {
    for (const path of ['packages/primitives/src/scan', 'packages/primitives/src/scan/policy.ts']) {
      expect(wholeFor(path)).toContain('primitives/scan');
      expect(wholeFor(path).filter((module) => !module.startsWith('primitives/scan'))).toEqual([]);
      expect(hasSample(path)).toBe(true);
    }
  });

  test('to another package runs all of its cases', () => {
    expect(wholeFor('packages/execution/src/core').sort()).toEqual(MODULES.filter((name) => /^execution/.test(name)));
    expect([hasSample('packages/execution'), hasSample('packages/launch-core/src/wgsl')]).toEqual([false, true]);
  });

  test('to a module of cases runs that, and one to the docs runs nothing', () => {
    expect(wholeFor('packages/execution/test/faults.cases.ts', 'README.md')).toEqual(['execution/faults']);
    expect(runsAffectedBy(['docs/harness.md'], 1)).toEqual([]);
  });
});

test.each([
  ['Node', undefined],
  ['Node', 'Node.js/22'],
  ['Firefox', 'Mozilla/5.0 (X11; Linux x86_64; rv:157.0) Gecko/20100101 Firefox/157.0'],
  ['Chromium', 'Mozilla/5.0 (X11) AppleWebKit/537.36 (KHTML, like Gecko) HeadlessChrome/156.0.0.0 Safari/537.36'],
  ['Safari', 'Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Safari/605.1.15'],
  ['Safari', 'Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/156.0 Mobile/15E148 Safari/604.1'],
])('the host is %s if it calls itself %s', (host, userAgent) => {
  expect(thisHost({ navigator: userAgent && { userAgent } })).toBe(host);
});
