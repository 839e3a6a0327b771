// Importing this module installs the plugin for every context of the process.
import { ABI_VERSION, type Plugin, registerPlugin } from '@gridlaunch/launch-core';
import { checkReport } from './device/check.ts';
import { instrumentation } from './device/instrument.ts';
import { checkPrecondition } from './host/preconditions.ts';
import { noteCallSite } from './log/call-site.ts';
import { logFinish, logStart } from './log/launches.ts';
import { deviceAssertionsEnabled, hostAssertionsEnabled, level, logEnabled, syncEnabled } from './switches.ts';
import { endTurn, takeTurn } from './turns.ts';

const synchronizing: Partial<Plugin> = {
  timesLaunches: true,
  beforeSubmit: (launch) => takeTurn(launch, () => logStart(launch)),
  onComplete(launch, result) {
    endTurn(launch);
    logFinish(launch, result);
    if (deviceAssertionsEnabled) checkReport(launch, result);
  },
};

if (logEnabled || hostAssertionsEnabled) {
  registerPlugin({
    name: 'debug-levels',
    abiVersion: ABI_VERSION,
    variant: level,
    onCall: noteCallSite,
    ...(logEnabled && { beforeSubmit: logStart }),
    ...(syncEnabled && synchronizing),
    ...(hostAssertionsEnabled && { onPrecondition: checkPrecondition }),
    ...(deviceAssertionsEnabled && instrumentation),
  });
}
