import { openAdapter, showAdapter } from './adapter.ts';
import { setUpBench } from './bench/section.ts';
import { setUpCheck } from './check/section.ts';
import { byId, tell } from './dom.ts';
import { download, type Findings } from './findings.ts';
import { setUpFlights } from './flights/section.ts';
import { showLinks } from './links.ts';

showLinks();
const runs: Findings['runs'] = { check: [], bench: [], flights: [] };
const findings: Findings = { runs };
const opened = await openAdapter();
byId('starting').hidden = true;
byId('export').hidden = false;
byId('export').onclick = () => download(findings);

if ('fact' in opened) {
  findings.error = opened.fact;
  tell('lack-fact', opened.fact);
  tell('lack-fix', opened.fix);
  byId('lack').hidden = false;
} else {
  Object.assign(findings, opened);
  byId('contents').hidden = byId('sections').hidden = false;
  showAdapter(opened);
  setUpBench(opened, runs.bench);
  const loading = [setUpCheck(runs.check), setUpFlights(runs.flights)];
  // The section that the address names was still hidden when the browser tried to scroll to it.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  await Promise.all(loading);
}
