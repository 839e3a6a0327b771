import { messageOf } from '../../command.ts';
import { DATA_FILE } from '../../demo/flights.ts';
import { grouped } from '../../table.ts';
import { byId, facts, moveFocus, responsive, tell } from '../dom.ts';
import { Remote } from '../remote.ts';
import { airportChart } from './airports.ts';
import { coalesce } from './coalesce.ts';
import { byDimension, DIMENSIONS, type Filter, NAMES } from './dimensions.ts';
import { Histogram } from './histogram.ts';
import type { FilterAnswer } from './worker.ts';

export interface FlightsFinding extends Partial<FilterAnswer> {
  readonly filter: Filter;
  readonly error: string | null;
}

function showTotals({ flights, rows, totalDelay, milliseconds }: FilterAnswer): void {
  byId('flights-facts').replaceChildren(
    ...facts([
      ['Flights selected', grouped(flights)],
      [`Share of ${grouped(rows)}`, `${((100 * flights) / rows).toFixed(1)}%`],
      ['Mean delay', flights > 0 ? `${(totalDelay / flights).toFixed(1)} min` : '–'],
      ['Filtered in', `${grouped(Number(milliseconds.toPrecision(3)))} ms`],
    ]),
  );
}

/** Shows the advice in place of the button if the server lacks the file. Any other failure shows on loading. */
async function lookForData(): Promise<void> {
  const response = await fetch(DATA_FILE, { method: 'HEAD' }).catch(() => undefined);
  const isAbsent = response?.status === 404;
  byId('flights-absent').hidden = !isAbsent;
  byId('flights-load').hidden = isAbsent;
}

/** Sets up the section. `runs` receives each failure, followed by the latest answer. */
export async function setUpFlights(runs: FlightsFinding[]): Promise<void> {
  const [load, explorer] = [byId('flights-load'), byId('flights-explorer')];
  const drawAirports = responsive(byId('flights-airports'));
  let remote: Remote<Filter, FilterAnswer, string> | undefined;

  const onFinding = (finding: FlightsFinding): void => {
    if (runs.at(-1)?.error === null) runs.pop();
    runs.push(finding);
  };
  const show = (filter: Filter, answer: FilterAnswer): void => {
    const hadFocus = document.activeElement === load;
    [load.hidden, explorer.hidden] = [true, false];
    showTotals(answer);
    for (const name of NAMES) histograms[name].show(answer.histograms[name], filter[name]);
    drawAirports((width) => airportChart(answer.airports, width));
    if (hadFocus) moveFocus(explorer.querySelector('input') as HTMLElement);
  };
  const refilter = coalesce(
    async () => {
      const filter = byDimension((name) => histograms[name].range);
      try {
        tell('flights-error');
        remote ??= new Remote('flights.js');
        const answer = await remote.ask(filter, (step) => tell('flights-status', step));
        show(filter, answer);
        onFinding({ filter, ...answer, error: null });
      } catch (error) {
        // The next try starts afresh, since the device may be lost.
        remote?.end();
        remote = undefined;
        const hadFocus = explorer.contains(document.activeElement);
        [load.hidden, explorer.hidden] = [false, true];
        if (hadFocus) moveFocus(load);
        tell('flights-error', messageOf(error));
        onFinding({ filter, error: messageOf(error) });
      }
      tell('flights-status');
    },
    (isBusy) => {
      explorer.setAttribute('aria-busy', `${isBusy}`);
      byId('flights-busy').textContent = isBusy ? 'Filtering…' : '';
    },
  );
  const histograms = byDimension((name) => new Histogram(DIMENSIONS[name], refilter));

  byId('flights-charts').prepend(...NAMES.map((name) => histograms[name].element));
  load.onclick = refilter;
  byId('flights-reset').onclick = () => {
    for (const name of NAMES) histograms[name].reset();
    return refilter();
  };
  byId('flights-retry').onclick = async () => {
    await lookForData();
    if (!load.hidden) moveFocus(load);
  };
  await lookForData();
}
