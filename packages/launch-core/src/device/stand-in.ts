// A kernel that is slow to compile may have a stand-in: the same code, with a flag set that picks a simpler way to the same
// result. As in a JIT compiler, the stand-in serves the first launches, while the full kernel compiles behind it.
import type { Site } from '../errors/error.ts';
import type { Device } from './device.ts';
import { Pipeline, type PipelineSource } from './pipeline.ts';

/**
 * The name of a WGSL constant that is true in a kernel's stand-in, and false in the kernel itself. A kernel has a
 * stand-in if its code names this. Both must give the same bits.
 */
export const IS_STAND_IN = 'gl_isStandIn';

/** The first results are on their way for about so many milliseconds, and the full kernel must not hold them up. */
const HEAD_START = 50;

/** The pipeline of a kernel, which starts as its stand-in if it has one. */
export function pipelineOf(device: Device, site: Site, source: PipelineSource): Pipeline {
  const compile = (isStandIn: boolean): Pipeline =>
    new Pipeline(device.native, site, { ...source, code: source.code.replaceAll(IS_STAND_IN, `${isStandIn}`) });
  if (!device.standIns || !source.code.includes(IS_STAND_IN)) return compile(false);
  const standIn = compile(true);
  const isDue = standIn.compiling?.then(() => new Promise((resolve) => setTimeout(resolve, HEAD_START)));
  // Full kernels compile one at a time, which leaves the compiler's other threads to kernels that are waited for.
  device.replaced = Promise.all([device.replaced, isDue]).then(async () => {
    if (standIn.error || device.isClosed) return;
    const full = compile(false);
    await full.compiling;
    if (!full.error) standIn.replacement = full;
  });
  return standIn;
}
