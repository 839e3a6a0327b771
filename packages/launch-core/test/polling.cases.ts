// Firefox notices finished work only when something is submitted, so a wait there submits empty work meanwhile.
import { u32 } from '@gridlaunch/launch-core';
import { cases, equal, rejects } from '@gridlaunch/testing';
import { append, broken, watch } from './kernels.ts';

/** Long enough for many polls. A slower machine makes fewer of them, so it cannot fail a case. */
const pause = () => new Promise((resolve) => setTimeout(resolve, 60));

export default cases({
  async 'nothing polls once a wait has ended, well or badly'({ openDevice }) {
    const gpu = await openDevice();
    const y = gpu.upload(u32, [1]);
    const calls = watch(gpu.device.queue, 'submit', 'onSubmittedWorkDone');
    const waits = {
      'a launch': () => gpu.launch(append, { items: 1 }, { y, digit: 2 }),
      'a read': async () => equal(await y.read(), [12]),
      synchronize: () => gpu.synchronize(),
      'a failure': () => rejects(gpu.launch(broken, { items: 1 }, { y }), 'compile-failed'),
    };
    for (const [name, wait] of Object.entries(waits)) {
      await wait();
      // The failure is known before the rest of its batch has been submitted.
      await gpu.flush();
      calls.length = 0;
      await pause();
      equal(calls, [], `the calls after ${name}`);
    }
  },

  async 'nothing polls for a launch that nobody awaits'({ openDevice }) {
    const gpu = await openDevice();
    const y = gpu.upload(u32, [1]);
    await gpu.launch(append, { items: 1 }, { y, digit: 2 });
    const { queue } = gpu.device;
    const submit = queue.submit.bind(queue);
    const sizes = [];
    queue.submit = (commands) => {
      sizes.push(commands.length);
      submit(commands);
    };
    gpu.launch(append, { items: 1 }, { y, digit: 3 });
    await pause();
    equal(sizes.includes(0), false, 'whether empty work was submitted');
    equal(await y.read(), [123]);
  },
});
