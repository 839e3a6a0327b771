// Firefox notices finished work only when something is submitted, so a wait there submits empty work meanwhile.
import { u32 } from '@gridlaunch/launch-core';
import { cases, equal, rejects } from '@gridlaunch/testing';
import { append, broken } from './kernels.ts';

/** Long enough for many polls. A slower machine makes fewer of them, so it cannot fail a case. */
const pause = () => new Promise((resolve) => setTimeout(resolve, 60));

/** Lists each submission of nothing from now on. */
function watchPolls({ device: { queue } }) {
  const [polls, submit] = [[], queue.submit.bind(queue)];
  queue.submit = (commands) => {
    if (commands.length === 0) polls.push('poll');
    submit(commands);
  };
  return polls;
}

export default cases({
  async 'nothing polls once a wait has ended, well or badly'({ openDevice }) {
    const gpu = await openDevice();
    const y = gpu.upload(u32, [1]);
    const polls = watchPolls(gpu);
    const waits = {
      'a launch': () => gpu.launch(append, { items: 1 }, { y, digit: 2 }),
      'a read': async () => equal(await y.read(), [12]),
      flush: () => gpu.flush(),
      synchronize: () => gpu.synchronize(),
      'a failure': () => rejects(gpu.launch(broken, { items: 1 }, { y }), 'compile-failed'),
    };
    for (const [name, wait] of Object.entries(waits)) {
      await wait();
      polls.length = 0;
      await pause();
      equal(polls, [], `the polls after ${name}`);
    }
  },

  async 'nothing polls for a launch that nobody awaits'({ openDevice }) {
    const gpu = await openDevice();
    const y = gpu.upload(u32, [1]);
    await gpu.launch(append, { items: 1 }, { y, digit: 2 });
    const polls = watchPolls(gpu);
    gpu.launch(append, { items: 1 }, { y, digit: 3 });
    await pause();
    equal(polls, [], 'the polls');
    equal(await y.read(), [123]);
  },
});
