// The other end of remote-judge.ts, within a page or Deno.
import '@gridlaunch/debug-levels/register';
import { Judge } from '@gridlaunch/testing';

export async function serve(level, cases) {
  const judge = new Judge(level);
  const unhandled = [];
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    console.error(event.reason);
    unhandled.push({ status: 'failed', reason: `A rejection was left unhandled: ${event.reason}` });
  });
  for (let verdict = {}; ; ) {
    const response = await fetch(new URL('verdict', import.meta.url), {
      method: 'POST',
      body: JSON.stringify(verdict),
    });
    const { profile, index } = await response.json();
    const { status, reason } = await judge.judge({ profile, testCase: cases[index] });
    await new Promise((resolve) => setTimeout(resolve));
    verdict = unhandled.splice(0)[0] ?? { status, reason };
  }
}
