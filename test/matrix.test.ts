import { idOf, runsOf } from '@gridlaunch/testing';
import { expect, test } from 'vitest';
import { ALL_CASES } from './all-cases.ts';
import { RUNS } from './matrix.ts';

test('no case escapes the first adapter, whatever the samples draw', () => {
  const adapter = JSON.stringify(RUNS[0].env);
  const own = RUNS.filter(({ host, env }) => !host && JSON.stringify(env) === adapter);
  const undrawn = (run) => ({ ...run, sample: run.sample && { ...run.sample, oneIn: 2 ** 32 } });
  const covered = new Set(own.flatMap((run) => runsOf(undrawn(run), ALL_CASES)).map(idOf));
  expect(covered.size).toBeGreaterThan(0);
  expect(ALL_CASES.map(idOf).filter((id) => !covered.has(id))).toEqual([]);
});
