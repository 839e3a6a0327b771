import { BUILDS, type BuildName, type Choice, type LoadedCase, PROFILES, type ProfileName } from '@gridlaunch/testing';
import { type Plan, plansOf, runCountOf } from '../../check/job.ts';
import { type CaseResult, type Tally, tally } from '../../check/results.ts';
import { supervise } from '../../check/supervise.ts';
import { messageOf } from '../../command.ts';
import { grouped } from '../../table.ts';
import { byId, checkboxes, tell } from '../dom.ts';
import { controlRuns, type Ending, RUNNING } from '../run-control.ts';
import { loadCases } from './load-cases.ts';
import { inOwnWorker, workerOf } from './own-worker.ts';
import { CheckView } from './view.ts';

/** The options that give the command line's `check` the same cases. */
interface Chosen extends Omit<Choice, 'build'> {
  readonly builds: readonly BuildName[];
}

export interface CheckFinding extends Tally, Ending {
  readonly chosen: Chosen;
  readonly planned: number;
}

function readerOfForm(): () => Chosen {
  const builds = checkboxes('check-builds', BUILDS);
  const profiles = checkboxes('check-profiles', Object.keys(PROFILES) as ProfileName[]);
  return () => {
    const oneIn = Number(byId<HTMLSelectElement>('check-sample').value);
    const filter = byId<HTMLInputElement>('check-filter').value;
    return { builds: builds(), profiles: profiles(), filter, sample: oneIn > 1 ? { oneIn, seed: 1 } : undefined };
  };
}

function plansFor({ builds, ...choice }: Chosen, cases: readonly LoadedCase[]): Plan[] {
  return plansOf(
    builds.map((build) => ({ ...choice, build, caseModules: [] })),
    cases,
  );
}

export async function setUpCheck(onFinding: (finding: CheckFinding) => void): Promise<void> {
  const readForm = readerOfForm();
  let cases: LoadedCase[];
  try {
    cases = await loadCases(workerOf('none'));
  } catch (error) {
    tell('check-count');
    return tell('check-error', `The cases did not load: ${messageOf(error)}`);
  }
  const count = (): void => {
    const total = runCountOf(plansFor(readForm(), cases));
    tell('check-count', total > 0 ? `${grouped(total)} chosen` : 'No case matches');
    byId<HTMLButtonElement>('check-run').disabled = total === 0;
  };
  byId('check-form').addEventListener('input', count);
  count();

  controlRuns('check', ['check-controls', 'bench-controls'], () => {
    const chosen = readForm();
    const plans = plansFor(chosen, cases);
    const view = new CheckView(plans);
    const results: CaseResult[] = [];
    const publish = (ending: Ending): void =>
      onFinding({ ...ending, chosen, planned: runCountOf(plans), ...tally(results) });
    const record = (result: CaseResult): void => {
      results.push(result);
      view.add(result);
      publish(RUNNING);
    };
    publish(RUNNING);
    return {
      async work(stop) {
        for (const plan of plans) await supervise(inOwnWorker(stop), plan, record);
      },
      onEnd(ending) {
        view.end(ending);
        publish(ending);
      },
    };
  });
}
