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

const BUILD_MEANINGS: Record<BuildName, string> = {
  none: 'No debugging: the build that ships',
  'host-assertions-only': 'Checks preconditions, such as sorted input',
  log: 'Logs each launch',
  sync: 'Logs, and waits for each launch',
  'host-assertions': 'Logs, waits, and checks preconditions',
  'device-assertions': 'Also checks each index inside kernels',
  'hatch-off': 'Refuses the options that were removed',
  'hatch-on': 'Ignores the options that were removed',
};

const PROFILE_MEANINGS: Record<ProfileName, string> = {
  native: 'All that this GPU has',
  portable: 'The limits that every GPU has, and no extras',
  compatibility: 'The lower limits of old phones',
  borrowed: 'A device that another library has opened',
};

function readerOfForm(): () => Chosen {
  const builds = checkboxes('check-builds', BUILDS, ['none'], BUILD_MEANINGS);
  const profiles = checkboxes('check-profiles', Object.keys(PROFILES) as ProfileName[], ['native'], PROFILE_MEANINGS);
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

/** Each run is added to `runs`, and kept up to date there while it goes on. */
export async function setUpCheck(runs: CheckFinding[]): Promise<void> {
  const readForm = readerOfForm();
  let cases: LoadedCase[];
  try {
    cases = await loadCases(workerOf('none'));
  } catch (error) {
    tell('check-count');
    tell('check-verdict');
    return tell('check-error', messageOf(error));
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
    const view = new CheckView(
      plans,
      runs.flatMap(({ cases }) => cases),
    );
    const place = runs.length;
    const results: CaseResult[] = [];
    const publish = (ending: Ending): void => {
      runs[place] = { ...ending, chosen, planned: runCountOf(plans), ...tally(results) };
    };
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
