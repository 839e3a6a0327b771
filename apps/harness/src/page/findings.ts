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
  check?: CheckFinding;
  bench?: BenchFinding;
  flights?: FlightsFinding;
  /** Why there is no adapter. */
  error?: string;
}

function reportOf({ adapter, info, check, bench, flights, error }: Findings): Report {
  const errors = [error, check?.error, bench?.error, flights?.error].filter(Boolean);
  return {
    ...newReport('page'),
    ok: errors.length === 0 && !check?.failed && !bench?.rows.some(({ problem }) => problem),
    adapter: adapter ?? null,
    result: {
      userAgent: navigator.userAgent,
      info: info ?? null,
      check: check ?? null,
      bench: bench ?? null,
      flights: flights ?? null,
    },
    error: errors.join('\n') || null,
  };
}

export function download(findings: Findings): void {
  const report = reportOf(findings);
  const href = URL.createObjectURL(new Blob([JSON.stringify(report, null, 2)], { type: 'application/json' }));
  element('a', { href, download: `gridlaunch-report-${report.date.slice(0, 19).replaceAll(':', '-')}.json` }).click();
  // Some browsers read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
