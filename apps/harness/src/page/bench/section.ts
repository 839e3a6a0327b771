import { PROFILES, type ProfileName } from '@gridlaunch/testing';
import type { Row } from '../../bench/algorithms.ts';
import { WORKLOADS } from '../../bench/workloads.ts';
import type { Opened } from '../adapter.ts';
import { byId, checkboxes, tell } from '../dom.ts';
import { Remote } from '../remote.ts';
import { controlRuns, type Ending, RUNNING, showProgress } from '../run-control.ts';
import { benchView, powerOfTwo } from './view.ts';
import type { BenchNews, BenchRequest, LeftOut } from './worker.ts';

export interface BenchFinding extends Ending {
  readonly profile: ProfileName;
  readonly warmMilliseconds: number;
  readonly planned: number;
  readonly rows: readonly Row[];
  readonly leftOut: readonly LeftOut[];
}

const SIZES = [10, 12, 14, 16, 18, 20, 22, 24, 26, 28];
const USUAL_WORKLOADS = ['reduce', 'exclusive-sum', 'histogram-256', 'select-half', 'sort-keys'];
const USUAL_SIZES = { software: [12, 16], hardware: [18, 24] };

function readerOfForm(isSoftware: boolean): () => BenchRequest {
  // The copy gets no checkbox, since every run has it as the yardstick.
  const names = WORKLOADS.map(({ name }) => name).filter((name) => name !== 'copy');
  const workloads = checkboxes('bench-workloads', names, USUAL_WORKLOADS);
  const profile = byId<HTMLSelectElement>('bench-profile');
  profile.append(...Object.keys(PROFILES).map((name) => new Option(name)));
  const ends = ['bench-from', 'bench-to'].map((id, end) => {
    const select = byId<HTMLSelectElement>(id);
    select.append(...SIZES.map((size) => new Option(powerOfTwo(size), `${size}`)));
    select.value = `${USUAL_SIZES[isSoftware ? 'software' : 'hardware'][end]}`;
    return select;
  });
  return () => {
    const bounds = ends.map(({ value }) => Number(value));
    const sizes = SIZES.filter((size) => size >= Math.min(...bounds) && size <= Math.max(...bounds));
    return { profile: profile.value as ProfileName, workloads: workloads(), sizes };
  };
}

/** Each run is added to `runs`, and kept up to date there while it goes on. */
export function setUpBench({ adapter, info }: Opened, runs: BenchFinding[]): void {
  if (!info.features.includes('timestamp-query')) {
    byId('bench-form').hidden = byId('bench-idle').hidden = true;
    tell(
      'bench-error',
      'This adapter lacks the feature timestamp-query, without which work on the GPU cannot be timed.',
    );
    return;
  }
  const readForm = readerOfForm(adapter.software);
  const count = (): void => {
    const { workloads } = readForm();
    tell('bench-count', `Workloads: ${workloads.join(', ') || 'none'}`);
    byId<HTMLButtonElement>('bench-run').disabled = workloads.length === 0;
  };
  byId('bench-form').addEventListener('input', count);
  count();

  const showRows = benchView();
  controlRuns('bench', ['check-controls', 'bench-controls', 'flights-controls'], () => {
    const request = readForm();
    const place = runs.length;
    let last: BenchNews = { cells: [], leftOut: [], warmMilliseconds: 0, rows: [] };
    const show = (news: BenchNews, ending = RUNNING): void => {
      last = news;
      const { cells, leftOut, warmMilliseconds, rows } = news;
      const next = cells[rows.length];
      const step = next ? `${next.workload} at ${powerOfTwo(next.log2Length)}` : '…';
      showProgress('bench', rows.length, cells.length, ending === RUNNING ? step : ending);
      showRows(news);
      runs[place] = { ...ending, profile: request.profile, warmMilliseconds, planned: cells.length, rows, leftOut };
    };
    show(last);
    return {
      async work(stop) {
        const remote = new Remote<BenchRequest, void, BenchNews>('bench.js', stop);
        await remote.ask(request, show).finally(() => remote.end());
      },
      onEnd: (ending) => show(last, ending),
    };
  });
}
