// What concerns a whole process: its registry of plugins, its garbage collector and its unhandled rejections.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { ROOT, runModule } from '../../../test/node.ts';

const PREAMBLE = `
import { ABI_VERSION, createContext, defineKernel, GridlaunchError, output, registerPlugin, u32 } from '@gridlaunch/launch-core';
const kernel = (value) => defineKernel({ name: 'set', params: { y: output(u32) }, code: 'fn main() { y[0] = ' + value + '; }' });
const print = (...values) => console.log(JSON.stringify(values));`;

async function printed(source, flags = []) {
  const { status, stdout, stderr } = await runModule(`${PREAMBLE}\n${source}`, flags);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const copy = mkdtempSync(join(ROOT, 'node_modules', '.launch-core-'));
for (const part of ['package.json', 'dist']) {
  cpSync(join(ROOT, 'packages/launch-core', part), join(copy, part), { recursive: true });
}
const OTHER = `const other = await import('${pathToFileURL(join(copy, 'dist/index.js'))}');`;
afterAll(() => rmSync(copy, { recursive: true }));

test('an ignored failure is printed once, and is no unhandled rejection', async () => {
  const { status, stderr } = await runModule(`${PREAMBLE}
    const gpu = await createContext();
    gpu.launch(kernel('missing'), { items: 1 }, { y: gpu.alloc(u32, 1) });
    gpu.dispose();`);
  expect(status).toBe(0);
  expect(stderr.match(/GridlaunchError: set: .*missing/g)).toHaveLength(1);
});

test('an exit while a kernel compiles first destroys the device, which waits for the compiler', async () => {
  const events = await printed(`
    const before = process.listenerCount('exit');
    const gpu = await createContext();
    const events = [];
    const destroy = gpu.device.destroy.bind(gpu.device);
    gpu.device.destroy = () => events.push('destroyed') && destroy();
    await gpu.launch(kernel(1), { items: 1 }, { y: gpu.alloc(u32, 1) });
    events.push(process.listenerCount('exit') - before);
    gpu.launch(kernel(2), { items: 1 }, { y: gpu.alloc(u32, 1) });
    process.on('exit', () => print(...events));
    process.exit();`);
  expect(events).toEqual([0, 'destroyed']);
});

test('a registered plugin reaches contexts that exist, and those of another copy of the package, once', async () => {
  const calls = await printed(`${OTHER}
    const calls = [];
    const early = await createContext();
    const plugin = (tag) => ({ name: 'spy', abiVersion: ABI_VERSION, onCall: ({ name }) => void calls.push(tag + name) });
    registerPlugin(plugin('first '));
    other.registerPlugin(plugin('second '));
    const late = await other.createContext({ device: early.device });
    early.alloc(u32, 1);
    late.scalar(u32);
    late.dispose();
    early.dispose();
    print(...calls);`);
  expect(calls).toEqual(['first alloc', 'first scalar']);
});

test('two copies of the package accept each other’s kernels, types and errors', async () => {
  const results = await printed(`${OTHER}
    const gpu = await other.createContext({ device: (await createContext()).device });
    const y = gpu.alloc(u32, 1);
    gpu.launch(kernel(7), { items: 1 }, { y });
    const [value] = await y.read();
    const error = await gpu.launch(kernel('missing'), { items: 1 }, { y }).catch((thrown) => thrown);
    gpu.device.destroy();
    print(other.u32 === u32, value, error instanceof GridlaunchError);`);
  expect(results).toEqual([false, 7, true]);
});

test('another ABI version in the process is a mismatch', async () => {
  const results = await printed(`
    globalThis[Symbol.for('gridlaunch.registry')] = { abiVersion: 99, plugins: new Map() };
    const { code, message } = await createContext().catch((thrown) => thrown);
    print(code, message);`);
  expect(results).toEqual(['abi-mismatch', expect.stringMatching(/ABI 99 and launch ABI 1\b/)]);
});

test('the garbage collector frees forgotten arrays, but not what a subarray holds', async () => {
  const results = await printed(
    `const gpu = await createContext();
    const part = (() => {
      gpu.alloc(u32, 1024);
      return gpu.upload(u32, [1, 2]).subarray(1);
    })();
    const before = gpu.memory.used;
    for (let tries = 0; tries < 100 && gpu.memory.used === before; tries++) await gpu.synchronize().then(() => gc());
    gpu.upload(u32, [8, 9]).dispose();
    print(before, gpu.memory.used, ...(await part.read()));
    gpu.dispose();`,
    ['--expose-gc'],
  );
  expect(results).toEqual([4352, 256, 2]);
});

test('the garbage collector frees a forgotten graph, but not a result that is still held', async () => {
  const results = await printed(
    `const gpu = await createContext();
    const y = await (async () => {
      const result = gpu.alloc(u32, 1);
      await gpu.capture((stream) => {
        for (const y of [gpu.alloc(u32, 1024), result]) gpu.launch(kernel(7), { items: 1 }, { y }, { stream });
      }).launch();
      return result;
    })();
    for (let tries = 0; tries < 100 && gpu.memory.used > 256; tries++) await gpu.synchronize().then(() => gc());
    print(gpu.memory.used, ...(await y.read()));
    gpu.dispose();`,
    ['--expose-gc'],
  );
  expect(results).toEqual([256, 7]);
});

test('a cooperative launch names the import that it needs, and works once that is made', async () => {
  const results = await printed(`
    const gpu = await createContext();
    const y = gpu.alloc(u32, 1);
    const launch = async () => gpu.launch(kernel('1; gridSync(); y[0]++'), { items: 1, cooperative: true }, { y });
    const { code, message } = await launch().catch((thrown) => thrown);
    await import('@gridlaunch/launch-core/cooperative');
    await launch();
    print(code, message, ...(await y.read()));
    gpu.dispose();`);
  expect(results).toEqual(['unsupported', expect.stringContaining('@gridlaunch/launch-core/cooperative'), 2]);
});

test('with no adapter, createContext says how to get one', async () => {
  const results = await printed(`
    Object.defineProperty(globalThis, 'navigator', { value: { gpu: { requestAdapter: async () => null } } });
    const { code, message } = await createContext().catch((thrown) => thrown);
    print(code, message);`);
  expect(results).toEqual(['unsupported', expect.stringMatching(/no adapter.*install the package webgpu/)]);
});

test.each([
  ['a context that is never disposed', ''],
  ['work that is still pending', 'for (let n = 0; n < 500; n++) gpu.launch(kernel(n % 3), { items: 1 }, { y });'],
  [
    'a recording that is never ended',
    'gpu.launch(kernel(7), { items: 1 }, { y }, { stream: gpu.record(gpu.device.createCommandEncoder()) });',
  ],
  ['a lost device', 'y.read().catch(() => {}); gpu.device.destroy();'],
])('the process exits by itself with %s', async (_, last) => {
  const results = await printed(`
    const gpu = await createContext();
    const y = gpu.alloc(u32, 1);
    gpu.launch(kernel(7), { items: 1 }, { y });
    print(...(await y.read()));
    ${last}`);
  expect(results).toEqual([7]);
});

test('forced collection, of forgotten contexts too, disturbs no work under way', async () => {
  const results = await printed(
    `const collecting = setInterval(gc, 2);
    const reads = [];
    for (let round = 0; round < 30; round++) {
      const gpu = await createContext();
      const y = gpu.alloc(u32, 1 + 1000 * round);
      gpu.capture((stream) => gpu.launch(kernel(round), { items: 1 }, { y }, { stream })).launch();
      reads.push(y.scalarAt(0).read());
      if (round % 2) gpu.dispose();
      gc();
    }
    print(...(await Promise.all(reads)));
    clearInterval(collecting);
    gc();`,
    ['--expose-gc'],
  );
  expect(results).toEqual(Array.from({ length: 30 }, (_, round) => round));
});
