// What the page has found so far, and its export in the command line's format.
import type { Abilities } from '../info.ts';
import { type AdapterSummary, newReport, type Report } from '../report.ts';
import type { BenchFinding } from './bench/section.ts';
import type { CheckFinding } from './check/section.ts';
import { element } from './dom.ts';
import type { FlightsFinding } from './flights/section.ts';

export interface Findings {
  adapter?: AdapterSummary;
  info?: Abilities;
  /** Every run of each section, oldest first. */
  readonly runs: { readonly check: CheckFinding[]; readonly bench: BenchFinding[]; readonly flights: FlightsFinding[] };
  /** Why there is no adapter. */
  error?: string;
}

function reportOf({ adapter, info, runs, error }: Findings): Report {
  const { check, bench, flights } = runs;
  const errors = [error, ...[...check, ...bench, ...flights].map((run) => run.error)].filter(Boolean);
  const isWrong = check.some(({ failed }) => failed > 0) || bench.some(({ rows }) => rows.some((row) => row.problem));
  return {
    ...newReport('page'),
    ok: errors.length === 0 && !isWrong,
    adapter: adapter ?? null,
    result: {
      userAgent: navigator.userAgent,
      info: info ?? null,
      check: check.at(-1) ?? null,
      bench: bench.at(-1) ?? null,
      flights: flights.at(-1) ?? null,
      runs,
    },
    error: [...new Set(errors)].join('\n') || null,
  };
}

export function download(findings: Findings): void {
  const report = reportOf(findings);
  const href = URL.createObjectURL(new Blob([JSON.stringify(report, null, 2)], { type: 'application/json' }));
  element('a', { href, download: `gridlaunch-report-${report.date.slice(0, 19).replaceAll(':', '-')}.json` }).click();
  // The URL is kept for a minute, since some browsers read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
