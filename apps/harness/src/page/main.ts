import { openAdapter, showAdapter } from './adapter.ts';
import { setUpBench } from './bench/section.ts';
import { setUpCheck } from './check/section.ts';
import { byId, tell } from './dom.ts';
import { download, type Findings } from './findings.ts';
import { setUpFlights } from './flights/section.ts';

const findings: Findings = {};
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
  setUpBench(opened, (bench) => Object.assign(findings, { bench }));
  await Promise.all([
    setUpCheck((check) => Object.assign(findings, { check })),
    setUpFlights((flights) => Object.assign(findings, { flights })),
  ]);
}
