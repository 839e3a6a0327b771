import { messageOf } from '../command.ts';
import { grouped } from '../table.ts';
import { byId, moveFocus, tell } from './dom.ts';

/** How a run ended. Its report is also exported while it is `running`. */
export interface Ending {
  readonly state: 'running' | 'finished' | 'stopped' | 'failed';
  readonly error: string | null;
}

export const RUNNING: Ending = { state: 'running', error: null };

export interface PageRun {
  work(stop: AbortSignal): Promise<void>;
  onEnd(ending: Ending): void;
}

/**
 * Wires the elements `<section>-form`, `-run`, `-stop` and `-error`. `excludes` are the ids of the fieldsets that are
 * disabled during a run, since their work would disturb it.
 */
export function controlRuns(section: string, excludes: readonly string[], begin: () => PageRun): void {
  const [run, stop] = [byId<HTMLButtonElement>(`${section}-run`), byId<HTMLButtonElement>(`${section}-stop`)];
  const setRunning = (isRunning: boolean): void => {
    // A control that is disabled loses the keyboard's focus, so that goes to the one that is enabled in its place.
    const hasFocus = isRunning || document.activeElement === stop;
    for (const id of excludes) byId<HTMLFieldSetElement>(id).disabled = isRunning;
    stop.disabled = !isRunning;
    if (hasFocus) moveFocus(isRunning ? stop : run);
  };
  byId(`${section}-form`).addEventListener('submit', async (event) => {
    event.preventDefault();
    const controller = new AbortController();
    stop.onclick = () => controller.abort();
    tell(`${section}-error`);
    const { work, onEnd } = begin();
    setRunning(true);
    const ending = await work(controller.signal).then(
      (): Ending => ({ state: 'finished', error: null }),
      (error): Ending =>
        controller.signal.aborted ? { state: 'stopped', error: null } : { state: 'failed', error: messageOf(error) },
    );
    if (ending.error) tell(`${section}-error`, ending.error);
    onEnd(ending);
    setRunning(false);
  });
}

/** Fills the elements `<section>-progress` and `-status`. `now` is what is running, or else how the run ended. */
export function showProgress(section: string, done: number, total: number, now: string | Ending): void {
  Object.assign(byId(`${section}-progress`), { max: Math.max(total, 1), value: done });
  const count = `${grouped(done)} of ${grouped(total)}`;
  const isRunning = typeof now === 'string';
  // A screen reader is told of the end, and not of every step.
  byId(`${section}-status`).setAttribute('aria-live', isRunning ? 'off' : 'polite');
  if (total === 0) tell(`${section}-status`, isRunning ? 'Starting…' : 'Nothing ran.');
  else if (isRunning) tell(`${section}-status`, `${count} done. Running ${now}`);
  else tell(`${section}-status`, now.state === 'finished' ? `Finished ${count}.` : `Stopped after ${count}.`);
}
