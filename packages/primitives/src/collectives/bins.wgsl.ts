// Histogram bins as atomic words, in workgroup memory or in storage.
import { type DataType, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { constants } from '../common/constants.ts';

/**
 * Statements that add `amount`, of `type`, to the word that `place` points to. WGSL has no atomics of floats, so those
 * try again until no other thread has come between. One of them always gets through.
 */
export function atomicAddStatements(type: DataType, place: Fragment): Fragment {
  if (type.name !== 'f32') return wgsl`atomicAdd(${place}, bitcast<u32>(amount));`;
  return wgsl`
    var old = atomicLoad(${place});
    loop {
      let exchange = atomicCompareExchangeWeak(${place}, old, bitcast<u32>(bitcast<f32>(old) + amount));
      if (exchange.exchanged) { break; }
      old = exchange.old_value;
    }`;
}

/** Declares `BINS` bins in workgroup memory, `addToBin(bin, amount)`, and `takeBin(bin)`, which also empties it. */
export function workgroupBinsCode(bins: number, type: DataType): Fragment {
  return wgsl`
    ${constants({ BINS: bins })}
    var<workgroup> bins: array<atomic<u32>, BINS>;

    fn addToBin(bin: u32, amount: ${type}) { ${atomicAddStatements(type, wgsl`&bins[bin]`)} }
    fn takeBin(bin: u32) -> ${type} { return bitcast<${type}>(atomicExchange(&bins[bin], 0)); }`;
}
