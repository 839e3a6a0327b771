import type { Plan } from '../../check/job.ts';
import { type CaseName, type CaseResult, namesOf, tally, titleOf } from '../../check/results.ts';
import { grouped } from '../../table.ts';
import { byId, type Child, element, tableParts } from '../dom.ts';
import { type Ending, showProgress } from '../run-control.ts';

const STATUSES = ['passed', 'failed', 'skipped'] as const;

function itemOf(result: CaseResult): HTMLElement {
  const time = element('span', { class: 'time' }, `${grouped(result.milliseconds)} ms`);
  const reason = result.reason ? [element('pre', {}, result.reason)] : [];
  return element('li', {}, element('span', { class: 'title' }, titleOf(result)), time, ...reason);
}

/** Shows one run, in place of the last. */
export class CheckView {
  readonly #names: readonly CaseName[];
  readonly #results: CaseResult[] = [];

  constructor(private readonly plans: readonly Plan[]) {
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
