// How `push` adds to a list. A device takes the atomics on one word in turn, so a workgroup makes one for all its
// threads: each holds its first item until `main` has ended, where the entry point can have barriers. A thread's
// further items take an atomic each.
import type { ListNames } from './params.ts';

/** Declares `gl_push…(item)`, and `gl_flush…(local)`, which all threads of a workgroup must call at their end. */
export function listCode({ slot, type, count, live, capacity, store, raise, excess }: ListNames): string {
  return /* wgsl */ `
var<private> gl_held${slot}: ${type};
// The place of this thread's held item among those of its workgroup, counted from 1.
var<private> gl_place${slot}: u32;
// This first counts the items that the workgroup holds, and later says where they start in the list.
var<workgroup> gl_shared${slot}: atomic<u32>;

// What does not fit is taken off the count again, so that a draw which reads the count stays within the list. The
// count of a list that starts full is left alone, since it may be so large that it would wrap.
fn gl_reserve${slot}(wanted: u32) -> u32 {
  let hadRoom = ${live} < ${capacity};
  let first = select(${capacity}, min(atomicAdd(&${count}, wanted * u32(hadRoom)), ${capacity}), hadRoom);
  let excess = wanted - min(wanted, ${capacity} - first);
  if (excess > 0) {
    atomicSub(&${count}, excess * u32(hadRoom));
    atomicAdd(&${excess}, excess);
    ${raise}(${capacity});
  }
  return first;
}

fn gl_put${slot}(first: u32, offset: u32, item: ${type}) {
  if (offset < ${capacity} - first) { ${store('first + offset', 'item')} }
}

fn gl_push${slot}(item: ${type}) {
  if (gl_place${slot} > 0) {
    gl_put${slot}(gl_reserve${slot}(1), 0, item);
  } else {
    gl_held${slot} = item;
    gl_place${slot} = atomicAdd(&gl_shared${slot}, 1) + 1;
  }
}

fn gl_flush${slot}(local: u32) {
  workgroupBarrier();
  if (local == 0) {
    let held = atomicLoad(&gl_shared${slot});
    if (held > 0) { atomicStore(&gl_shared${slot}, gl_reserve${slot}(held)); }
  }
  workgroupBarrier();
  if (gl_place${slot} > 0) { gl_put${slot}(atomicLoad(&gl_shared${slot}), gl_place${slot} - 1, gl_held${slot}); }
}`;
}
