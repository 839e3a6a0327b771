import { type Case, CaseRunner, PROFILES, type ProfileName, runsIn } from '@gridlaunch/testing';
import { type Finding, messageOf, type Session, type Settings, UsageError } from './command.ts';
import { type LoadedCase, loadCases } from './load-cases.ts';

interface Verdict {
  readonly status: 'passed' | 'failed' | 'skipped';
  /** Why it failed or was skipped. */
  readonly reason: string | null;
}

interface CaseResult extends Verdict {
  readonly profile: ProfileName;
  readonly module: string;
  readonly name: string;
  readonly milliseconds: number;
}

const HANG_MINUTES = 10;

async function judge(runner: CaseRunner, testCase: Case): Promise<Verdict> {
  const skipReason = runner.skipReason(testCase);
  if (skipReason) return { status: 'skipped', reason: skipReason };
  let timer: NodeJS.Timeout | undefined;
  const hang = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it did not finish in ${HANG_MINUTES} minutes`)), HANG_MINUTES * 60_000);
  });
  try {
    await Promise.race([runner.run(testCase), hang]);
    return { status: 'passed', reason: null };
  } catch (error) {
    return { status: 'failed', reason: messageOf(error) };
  } finally {
    clearTimeout(timer);
  }
}

function title({ profile, module, name }: CaseResult): string {
  return `${profile} ${module}: ${name}`;
}

/** A case's runs in the other modes stay with it, since they share its pipelines. */
function inShard(cases: readonly LoadedCase[], { index, count }: Settings['shard']): LoadedCase[] {
  const groupOf = ({ module, testCase }: LoadedCase): string => `${module}: ${testCase.name.replace(/ \[.*\]$/, '')}`;
  const groups = [...new Set(cases.map(groupOf))];
  return cases.filter((each) => groups.indexOf(groupOf(each)) % count === index);
}

export async function check({ settings, progress }: Session): Promise<Finding> {
  const { filter = '', profiles = Object.keys(PROFILES) as ProfileName[] } = settings;
  const matching = (await loadCases(settings.caseModules)).filter(({ module, testCase }) =>
    `${module}: ${testCase.name}`.includes(filter),
  );
  const chosen = inShard(matching, settings.shard);
  const casesOf = (profile: ProfileName): typeof chosen => chosen.filter(({ testCase }) => runsIn(profile, testCase));
  const total = profiles.flatMap(casesOf).length;
  if (total === 0)
    throw new UsageError(`No case matches "${filter}"${matching.length > chosen.length ? ' in this shard' : ''}.`);

  const cases: CaseResult[] = [];
  for (const profile of profiles) {
    const runner = await CaseRunner.open(profile);
    for (const { module, testCase } of casesOf(profile)) {
      const start = performance.now();
      const verdict = await judge(runner, testCase);
      const result = {
        profile,
        module,
        name: testCase.name,
        ...verdict,
        milliseconds: Math.round(performance.now() - start),
      };
      cases.push(result);
      progress(`[${cases.length}/${total}] ${result.status} ${title(result)} (${result.milliseconds} ms)`);
    }
    runner.dispose();
  }

  const count = (status: Verdict['status']): number => cases.filter((each) => each.status === status).length;
  const [passed, failed, skipped] = [count('passed'), count('failed'), count('skipped')];
  const details = cases
    .filter(({ reason }) => reason)
    .map((each) => `${each.status.toUpperCase()} ${title(each)}\n  ${each.reason}\n`);
  const text = [...details, `${passed} passed, ${failed} failed, ${skipped} skipped.`].join('\n');
  return { ok: failed === 0, result: { passed, failed, skipped, cases }, text };
}
