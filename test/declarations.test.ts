// A library that is built on these packages emits declarations, which must be able to name every type that it infers.
import ts from 'typescript';
import { expect, test } from 'vitest';
import { OPTIONS } from './compile.ts';
import { packedProject } from './packed.ts';

const { write } = packedProject('launch-core', 'primitives', 'execution');

const LIBRARY = `
import * as core from '@gridlaunch/launch-core';
import * as abi from '@gridlaunch/launch-core/abi';
import { kernelFromWgsl } from '@gridlaunch/launch-core/reflect';
import * as p from '@gridlaunch/primitives';
import * as ex from '@gridlaunch/execution';
const { f32, u32, wgsl } = core;

export const gpu = await core.createContext();
export const point = core.struct({ at: core.vec(f32, 3), turn: core.mat(f32, 2, 2) });
export const params = { x: core.input(f32), y: core.output(point), slot: core.launchSlot(), image: core.texture(f32), sampler: core.sampler };
export const kernel = core.defineKernel({ name: 'k', params, code: '' });
export const reflected = kernelFromWgsl('');
export const root = core.deviceFn({ params: { x: f32 }, returns: f32, errors: { negative: f32 }, code: 'x' });
export const x = gpu.upload(Uint32Array.of(1));
export const parts = [x.chunks, x.scalarAt(0), x.read(), gpu.memory, gpu.limits, u32(1), wgsl\`x\`, point.leaves] as const;
export const graph = gpu.capture((stream) => p.sortPairs(x, x, { stream }));
export const bound = abi.bindArray(x, 'output');
export const call = abi.runCall(gpu, 'call', undefined, [], (call) => call);

export const views = [p.counting(gpu, 1), p.zipped({ x }), p.mapped(p.selectIf(x, 'x > 0'), f32, 'f32(x)')] as const;
export const operators = [p.ops, p.ops.sum, p.binaryOp(u32, { identity: 0, code: 'a + b' })] as const;
export const scalars = [p.sum(x, { as: core.u64 }), p.minMax(x), p.argMin(x)] as const;
export const compounds = [p.partition(x, 'true'), p.runLengthEncode(x), p.reduceByKey(x, x, p.ops.sum), p.topKPairs(x, x, 1)] as const;
export const counts = p.histogramEven(x, { bins: 2, lower: 0, upper: 2, channels: 2 });
export const collective = p.workgroupScan;
export const sorted = <T extends core.U32 | core.F32>(keys: p.Input<T>) => p.sort(keys);
export const selected = <T extends core.DataType>(items: p.Input<T>) => p.partition(items, 'true');
export const summed = <T extends core.U32 | core.F32>(items: p.Input<T>) => p.sum(items);

export const schedulers = [ex.gpuScheduler(gpu), ex.manualScheduler(), ex.inlineScheduler] as const;
export const step = ex.thenValue(root);
export const chain = ex.on(schedulers[0], ex.just(f32(4)).pipe(step, ex.enqueue(() => p.sum(x))));
export const joined = ex.whenAll(chain, ex.schedule(schedulers[1]), ex.readEnv('scheduler'));
export const values = ex.syncWait(joined);
`;

test('the declarations of a library that exports what it infers can be emitted', () => {
  const program = ts.createProgram([write('library.ts', LIBRARY)], { ...OPTIONS, noEmit: false, declaration: true });
  expect(
    ts.getPreEmitDiagnostics(program).map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')),
  ).toEqual([]);
});
