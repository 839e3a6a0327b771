import type { Context } from '@gridlaunch/launch-core';
import { type CommandLine, HELP, parseCommandLine } from './arguments.ts';
import { bench } from './bench/bench.ts';
import { check } from './check/check.ts';
import { messageOf, UsageError } from './command.ts';
import { demo } from './demo/demo.ts';
import { info } from './info.ts';
import { openProfile } from './open-profile.ts';
import { adapterLine, adapterOf, newReport } from './report.ts';
import { serve } from './serve/serve.ts';
import { targets } from './targets/targets.ts';
import { tune } from './tune/tune.ts';

const COMMANDS = { info, check, bench, targets, tune, demo };
const TIMED = ['bench', 'targets', 'tune'];

async function run({ command, json, settings }: CommandLine): Promise<boolean> {
  let report = newReport(command);
  let gpu: Context | undefined;
  try {
    const unawaited: unknown[] = [];
    gpu = await openProfile(settings.profiles?.[0], (error) => unawaited.push(error), TIMED.includes(command));
    const adapter = adapterOf(gpu);
    report = { ...report, adapter };
    if (!json) console.log(adapterLine(adapter));
    const { ok, result, text } = await COMMANDS[command]({ gpu, settings, progress: (line) => console.error(line) });
    await gpu.synchronize();
    if (unawaited.length > 0) throw unawaited[0];
    report = { ...report, ok, result };
    if (!json) console.log(`\n${text}`);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    report = { ...report, error: messageOf(error) };
    console.error(report.error);
  } finally {
    gpu?.dispose();
  }
  if (json) console.log(JSON.stringify(report, null, 2));
  return report.ok;
}

try {
  const commandLine = parseCommandLine(process.argv.slice(2));
  if (commandLine === 'help') console.log(HELP);
  else if (!(await (commandLine.command === 'serve' ? serve(commandLine.port) : run(commandLine))))
    process.exitCode = 1;
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`gridlaunch: ${error.message}\nRun gridlaunch --help for the usage.`);
  process.exitCode = 2;
}
