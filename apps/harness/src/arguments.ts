import { parseArgs } from 'node:util';
import { BUILDS, PROFILES, type ProfileName } from '@gridlaunch/testing';
import { messageOf, type Settings, UsageError } from './command.ts';

const DEFAULT_PORT = 8642;

export const HELP = `Usage: gridlaunch <command> [options]

Commands:
  info     The adapter, its features and its limits
  check    Every package's GPU cases, against CPU references
  bench    GPU-timed medians, verified, beside a copy kernel and, where nvcc exists, CUB;
           the cost of a launch, beside hand-written WebGPU; of a chain of senders; of a sort to the
           host; of other WebGPU libraries; of WGSL text; and in memory
  targets  Every figure that gridlaunch has a target for, beside that target
  tune     Tries tile policies, and prints the best as data for withTuning
  demo     Three million real flights, on the GPU and in plain JavaScript
  serve    Serves info, check, bench and the flights as a web page, on 127.0.0.1, for your browser's GPU

Options of all but serve:
  --json            Print a report as JSON. Progress still goes to standard error
  --profile NAMES   native: all that the adapter has. portable: default limits, no subgroups.
                    compatibility: 128 threads, no subgroups. borrowed: default limits.
                    The default is native; check takes a list, and defaults to all four
  -h, --help        Print this

Options of check:
  --build NAMES     Debug levels, hatch-off and hatch-on, each in a process of its own.
                    The default is all of them
  --cases MODULE    Add the cases that MODULE exports by default. May be repeated
  --filter TEXT     Only cases whose module or name contains TEXT
  --jobs N          Run N processes side by side. The default is 1
  --shard I/N       Only the I-th of N parts, which can run side by side
  --sample N        Only one case in N, and those that between them run every kernel
  --seed N          Draw another sample. The default is 1

Options of bench and tune:
  --sizes LIST      Lengths as powers of two, such as 20,24,28
  --filter TEXT     Only these workloads: names, or parts of names, between commas
  --repeats COUNT   Timed runs for each median. Below 10, it also shortens memory-cost
  --no-cub          Leave CUB out of bench

Options of targets:
  --sizes LIST      Only the targets at these sizes
  --repeats COUNT   Timed runs for each median

Options of serve:
  --port N          The default is ${DEFAULT_PORT}, and 0 takes any that is free

The exit status is 0 on success, 1 on any failure, and 2 for a bad command line.`;

const OWN_OPTIONS = {
  info: [],
  check: ['build', 'cases', 'filter', 'jobs', 'shard', 'sample', 'seed'],
  bench: ['sizes', 'filter', 'repeats', 'no-cub'],
  targets: ['sizes', 'repeats'],
  tune: ['sizes', 'filter', 'repeats'],
  demo: [],
  serve: ['port'],
};

type CommandName = keyof typeof OWN_OPTIONS;

export interface ServeLine {
  readonly command: 'serve';
  readonly port: number;
}

/** The parsed command line of a command that opens an adapter. */
export interface CommandLine {
  readonly command: Exclude<CommandName, 'serve'>;
  readonly json: boolean;
  readonly settings: Settings;
}

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  json: { type: 'boolean' },
  profile: { type: 'string' },
  build: { type: 'string' },
  cases: { type: 'string', multiple: true },
  filter: { type: 'string' },
  jobs: { type: 'string' },
  shard: { type: 'string' },
  sample: { type: 'string' },
  seed: { type: 'string' },
  sizes: { type: 'string' },
  repeats: { type: 'string' },
  'no-cub': { type: 'boolean' },
  port: { type: 'string' },
} as const;

function wholeNumber(option: string, text: string, least: number, most: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : -1;
  if (value < least || value > most)
    throw new UsageError(`--${option} takes whole numbers from ${least} to ${most}, not "${text}".`);
  return value;
}

function shardOf(text = '1/1'): Settings['shard'] {
  const [, index = '', of] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!of) throw new UsageError(`--shard takes a form such as 2/8, not "${text}".`);
  const count = wholeNumber('shard', of, 1, 1000);
  return { index: wholeNumber('shard', index, 1, count) - 1, count };
}

function sampleOf(oneIn: string | undefined, seed: string | undefined): Settings['sample'] {
  if (oneIn !== undefined) {
    return { oneIn: wholeNumber('sample', oneIn, 1, 1_000_000), seed: wholeNumber('seed', seed ?? '1', 0, 2 ** 31) };
  }
  if (seed !== undefined) throw new UsageError('--seed needs --sample.');
  return undefined;
}

function namesIn<Name extends string>(
  text: string | undefined,
  noun: string,
  known: readonly Name[],
): Name[] | undefined {
  return text?.split(',').map((name) => {
    if (known.includes(name as Name)) return name as Name;
    throw new UsageError(`There is no ${noun} named "${name}". The ${noun}s are ${known.join(', ')}.`);
  });
}

function split(args: string[]): ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

export function parseCommandLine(args: string[]): CommandLine | ServeLine | 'help' {
  const { values, positionals } = split(args);
  if (values.help) return 'help';
  const command = positionals.join(' ') as CommandName;
  if (!Object.hasOwn(OWN_OPTIONS, command)) {
    const problem = command ? `There is no command named "${command}".` : 'A command is missing.';
    throw new UsageError(`${problem} The commands are ${Object.keys(OWN_OPTIONS).join(', ')}.`);
  }
  const known = [...(command === 'serve' ? [] : ['json', 'profile']), ...OWN_OPTIONS[command]];
  const stray = Object.keys(values).find((option) => !known.includes(option));
  if (stray) throw new UsageError(`${command} has no option --${stray}.`);
  if (command === 'serve') return { command, port: wholeNumber('port', values.port ?? `${DEFAULT_PORT}`, 0, 65_535) };
  const profiles = namesIn(values.profile, 'profile', Object.keys(PROFILES) as ProfileName[]);
  if (profiles && profiles.length > 1 && command !== 'check') throw new UsageError(`${command} takes one profile.`);

  const settings = {
    profiles,
    builds: namesIn(values.build, 'build', BUILDS),
    filter: values.filter,
    jobs: wholeNumber('jobs', values.jobs ?? '1', 1, 256),
    shard: shardOf(values.shard),
    sample: sampleOf(values.sample, values.seed),
    caseModules: values.cases ?? [],
    log2Lengths: values.sizes?.split(',').map((size) => wholeNumber('sizes', size, 0, 30)),
    repeats: values.repeats === undefined ? undefined : wholeNumber('repeats', values.repeats, 1, 10_000),
    withCub: !values['no-cub'],
  };
  return { command, json: values.json ?? false, settings };
}
