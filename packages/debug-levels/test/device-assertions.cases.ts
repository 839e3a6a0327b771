import '@gridlaunch/launch-core/cooperative';
import { atomic, defineKernel, deviceFn, inout, input, output, struct, u8, u32, wgsl } from '@gridlaunch/launch-core';
import { mergeSort, transform } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { equal, PROFILES, randomWords, rejects } from '@gridlaunch/testing';
import { evaluate, SAVED, WAYS } from '../../launch-core/test/kernels.ts';
import { atLevels, linesOf, matches } from './support.ts';

const failure = (result, pattern) => rejects(result, 'assertion-failed', pattern);
const everyProfile = (run) => ({ profiles: Object.keys(PROFILES), run });

const small = defineKernel({
  name: 'small',
  params: { x: input(u32), y: output(u32) },
  code: `fn main(t: Thread) {
  assert(x[t.index] < 10, "x[%u] is %u", t.index, x[t.index]);
  y[t.index] = x[t.index];
}`,
});

export default atLevels(['device-assertions'], {
  'a failure rejects that launch alone, with its line, its thread and its values': everyProfile(async ({ gpu }) => {
    const [bad, good] = [gpu.alloc(u32, 3), gpu.alloc(u32, 3)];
    const handle = gpu.launch(small, { items: 3 }, { x: gpu.upload(u32, [1, 2, 30]), y: bad }, { label: 'step' });
    gpu.launch(small, { items: 3 }, { x: gpu.upload(u32, [1, 2, 3]), y: good });
    const error = await failure(
      handle,
      /^small \(step\): thread 2 at small:2: x\[2\] is 30\. .*The call is at .*assertions/,
    );
    const { thread, location, payload } = error;
    equal([thread, location.line, location.column], [2, 2, 3]);
    equal(payload, { threads: 1, first: [{ thread, location, message: 'x[2] is 30', values: [2, 30] }] });
    equal(await failure(bad.read()), error);
    equal(await good.read(), [1, 2, 3]);
  }),

  async 'a million failing threads give the first few and a count'({ gpu }) {
    const code =
      'fn main(t: Thread) { for (var i = 0u; i < 3; i++) { assert(t.index < 5, "%u %u", i, 7 * t.index); } }';
    const result = evaluate(gpu, code, { config: { items: 1_000_005 } });
    const { first, threads } = (await failure(result, /1000000 threads failed, of which the first 8 are:\n/)).payload;
    equal([threads, new Set(first.map(({ thread }) => thread)).size], [1_000_000, 8]);
    for (const { thread, values } of first) equal([thread >= 5, values], [true, [0, 7 * thread]]);
  },

  async 'in a recording, and at each replay of a graph'({ gpu }) {
    const [x, y] = [gpu.upload(u32, [11]), gpu.alloc(u32, 1)];
    const work = (stream) => gpu.launch(small, { items: 1 }, { x, y }, { stream });
    await failure(WAYS.recorded(gpu, work), /is 11/);
    using graph = gpu.capture(work);
    await failure(graph.launch(), /is 11/);
    x.write([1]);
    await graph.launch();
  },

  async 'in a device function, also inside an algorithm'({ gpu }) {
    const half = deviceFn({
      name: 'half',
      params: { x: u32 },
      returns: u32,
      code: '\nassert(x % 2 == 0);\nreturn x / 2;',
    });
    const result = transform(gpu.upload(u32, [2, 4, 5]), u32, half).read();
    const { location } = await failure(result, /^transform: thread 0 at half:2: an assertion failed/);
    equal(location.text, 'assert(x % 2 == 0);');
    equal(await transform(gpu.upload(u32, [2, 4, 6]), u32, half).read(), [1, 2, 3]);
  },

  'between barriers, with a checked item guarding one': everyProfile(async ({ gpu }) => {
    const code = `var<workgroup> stage: array<u32, 64>;
      fn main(t: Thread) {
        stage[t.local] = t.local;
        for (var round = 0u; round < rounds[0]; round++) {
          workgroupBarrier();
          let next = stage[(t.local + 1) % 64];
          assert(round < 2 || t.index != 70, "next is %u", next);
          workgroupBarrier();
          stage[t.local] = next;
        }
        y[t.index] = stage[t.local];
      }`;
    const rotate = defineKernel({ name: 'rotate', params: { rounds: input(u32), y: output(u32) }, code });
    const y = gpu.alloc(u32, 128);
    const launch = (rounds) =>
      gpu.launch(rotate, { items: 128, workgroupSize: 64 }, { rounds: gpu.upload(u32, [rounds]), y });
    launch(2);
    equal((await y.read())[127], 1);
    await failure(launch(3), /thread 70 at rotate:7: next is 9/);
  }),

  async 'in a cooperative kernel, where it ends a loop that would not end'({ gpu, log }) {
    const code = `fn main(t: Thread) {
      var step: u32 = 0;
      while (y[0] == 0) {
        gridSync();
        step++;
        if (t.index == 0) { printf("step %u", step); }
        assert(step < 3 || t.index != 299, "at step %u", step);
      }
    }`;
    await failure(
      evaluate(gpu, code, { config: { items: 300, cooperative: true } }),
      /thread 299 at evaluate:7: at step 3/,
    );
    equal(linesOf(log, 'printf'), ['step 1', 'step 2', 'step 3']);
  },

  async 'every way to index an array is checked, and a stray store reaches no neighbour'({ gpu }) {
    const Pair = struct({ a: u32, b: u32 });
    const params = { y: inout(u32), bytes: input(u8), counts: atomic(u32), pairs: inout(Pair) };
    const [whole, table] = [gpu.alloc(u32, 12), gpu.alloc(u32, 2)];
    const others = { bytes: gpu.alloc(u8, 5), counts: gpu.alloc(u32, 0), pairs: gpu.alloc(Pair, 2) };
    for (const [statement, message] of [
      [wgsl`y[6] = 9`, 'index 6 is out of bounds for y, which has 6 items'],
      [wgsl`y[i32(t.index) - 1] += 9`, 'index 4294967295 \\(-1 as i32\\) is out of bounds for y'],
      [wgsl`y[0] = bytes[5]`, 'index 5 is out of bounds for bytes, which has 5'],
      [wgsl`atomicAdd(&counts[0], 1)`, 'index 0 is out of bounds for counts, which has 0'],
      [wgsl`pairs[y[0] + 2].b = 1`, 'index 2 is out of bounds for pairs'],
      [wgsl`y[0] = ${table}[2]`, 'index 2 is out of bounds for an array in a template'],
      [wgsl`y[0] = load4(y, 2).x`, 'load4 of group 2 is out of bounds'],
      [wgsl`store4(y, 1, load4(y, 1) + 9)`, 'store4 of group 1 is out of bounds'],
    ]) {
      const kernel = defineKernel({ name: 'stray', params, code: wgsl`fn main(t: Thread) { ${statement}; }` });
      await failure(gpu.launch(kernel, { items: 1 }, { y: whole.subarray(4, 10), ...others }), new RegExp(message));
      for (const array of [whole, ...Object.values(others)]) array.clearError();
      const after = await whole.read();
      equal([...after.subarray(0, 4), ...after.subarray(10)], [0, 0, 0, 0, 0, 0]);
      whole.write(new Uint32Array(12));
    }
  },

  async 'the values of an assertion that holds are not worked out'({ gpu }) {
    const code = 'fn main(t: Thread) { for (assert(true); y[0] < 2; assert(t.index == 0, "%u", y[5])) { y[0]++; } }';
    equal(await evaluate(gpu, code), [2]);
  },

  async 'positions do not depend on how the code was saved, and comments hold no probes'({ gpu, log }) {
    const code =
      '// assert(false); printf("no");\nfn main() {\n  let size = 3u; /* ............... */ assert(size < 2, "é} // %u", size);\n}';
    for (const save of Object.values(SAVED)) {
      const { location } = await failure(evaluate(gpu, save(code)), /é\} \/\/ 3\./);
      equal([location.line, location.column], [3, 40]);
    }
    equal(linesOf(log, 'printf'), []);
  },

  async 'a kernel may have its own functions of the names that the checks use'({ gpu }) {
    const code = `fn min() -> u32 { return 1; } fn atomicAdd() -> u32 { return 2; } fn printf() -> u32 { return 4; }
      fn main() { y[0] = min() + atomicAdd() + printf(); }`;
    equal(await evaluate(gpu, code), [7]);
  },

  async 'a raise stays the launch’s error, and a failed assertion beside it is logged'({ gpu, log }) {
    const code = 'fn main() { assert(false, "first"); raise(second); }';
    await rejects(evaluate(gpu, code, { errors: { second: null } }), 'device-raised');
    matches(linesOf(log, 'notice'), [/thread 0 at evaluate:1: first/]);
  },

  async 'the library’s own kernels catch a comparison that is no order'({ gpu }) {
    const keys = gpu.upload(randomWords(5000));
    const sorted = withTuning(gpu, { merge: { threads: 16, items: 3 } }, () =>
      mergeSort(keys, 'a != b && ((a ^ (b >> 3)) & 8) > 0'),
    );
    await failure(sorted.read(), /^mergeSort: .*no strict weak order/s);
  },
});
