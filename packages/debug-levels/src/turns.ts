// Lets one launch at a time have the device, across streams and contexts.
import type { LaunchRecord } from '@gridlaunch/launch-core/abi';
import { noticeOnce } from './log/sink.ts';

const lastTurns = new WeakMap<GPUDevice, Promise<void>>();
const endings = new WeakMap<LaunchRecord, () => void>();

/** Calls `start` once every earlier launch has finished. */
export function takeTurn(launch: LaunchRecord, start: () => void): Promise<void> | undefined {
  if (launch.stream.mode === 'record') {
    noticeOnce("launches in a caller's encoder are submitted together, so they cannot be run one at a time.");
    start();
    return undefined;
  }
  const { device } = launch.call.context;
  const previous = lastTurns.get(device);
  lastTurns.set(device, new Promise((resolve) => endings.set(launch, resolve)));
  return Promise.resolve(previous).then(start);
}

export function endTurn(launch: LaunchRecord): void {
  endings.get(launch)?.();
}
