import type { Plan } from '../../check/job.ts';
import { type CaseName, type CaseResult, namesOf, type Tally, tally, titleOf } from '../../check/results.ts';
import { grouped } from '../../table.ts';
import { byId, type Child, element, tableParts, tell } from '../dom.ts';
import { type Ending, showProgress } from '../run-control.ts';

const STATUSES = ['passed', 'failed', 'skipped'] as const;

function itemOf(result: CaseResult): HTMLElement {
  const time = element('span', { class: 'time' }, `${grouped(result.milliseconds)} ms`);
  const reason = result.reason ? [element('pre', {}, result.reason)] : [];
  return element('li', {}, element('span', { class: 'title' }, titleOf(result)), time, ...reason);
}

const counted = (count: number): string => `${grouped(count)} ${count === 1 ? 'case' : 'cases'}`;

/** What a run that has ended says about this GPU, and the class that colours it. */
function verdictOf({ passed, failed, skipped }: Tally, { state }: Ending): [text: string, tone: string] {
  if (failed > 0)
    return [`${counted(failed)} failed on this GPU. Please export the report, and send it to us.`, 'error'];
  if (state !== 'finished') return ['The run did not finish, so there is no verdict. Run it again for one.', ''];
  if (passed === 0) return ['Every case was skipped, so there is no verdict. Choose others.', ''];
  const aside = skipped > 0 ? ` ${counted(skipped)} could not run here.` : '';
  return [`No fault was found on this GPU: ${counted(passed)} passed.${aside}`, 'good'];
}

/** Shows one run, in place of the last. */
export class CheckView {
  readonly #names: readonly CaseName[];
  readonly #results: CaseResult[] = [];

  /** `earlier` has the results of the runs before this one. */
  constructor(
    private readonly plans: readonly Plan[],
    private readonly earlier: readonly CaseResult[],
  ) {
    tell('check-verdict');
    this.#names = plans.flatMap(namesOf);
    for (const status of STATUSES) byId(`check-${status}-list`).replaceChildren();
    byId('check-results').hidden = false;
    this.#showCounts();
  }

  add(result: CaseResult): void {
    this.#results.push(result);
    byId(`check-${result.status}-list`).append(itemOf(result));
    this.#showCounts();
  }

  end(ending: Ending): void {
    showProgress('check', this.#results.length, this.#names.length, ending);
    const [text, tone] = verdictOf(tally(this.#results), ending);
    const { failed } = tally(this.earlier);
    const reminder = failed > 0 ? ` In earlier runs ${counted(failed)} failed, which the report keeps.` : '';
    tell('check-verdict', text + reminder);
    byId('check-verdict').className = `notice ${tone === 'good' && failed > 0 ? '' : tone}`;
  }

  #rowOf({ job, runs }: Plan): Child[] {
    const own = tally(this.#results.filter(({ build }) => build === job.build));
    const counts = STATUSES.map((status) =>
      element('span', { class: own[status] ? status : 'zero' }, grouped(own[status])),
    );
    return [job.build, grouped(runs.length), ...counts];
  }

  #showCounts(): void {
    const done = this.#results.length;
    const next = this.#names[done];
    if (next) showProgress('check', done, this.#names.length, titleOf(next));
    const rows = this.plans.map((plan) => this.#rowOf(plan));
    byId('check-table').replaceChildren(...tableParts(['Build', 'Cases', 'Passed', 'Failed', 'Skipped'], rows));
    const all = tally(this.#results);
    for (const status of STATUSES) {
      byId(`check-${status}`).hidden = all[status] === 0;
      byId(`check-${status}-count`).textContent = `${grouped(all[status])} ${status}`;
    }
  }
}
