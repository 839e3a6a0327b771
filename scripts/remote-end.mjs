// The other end of remote.mjs, within a page or Deno.

/** Fetches one request after another, each time with the answer to the last. */
export async function answerRequests(answer) {
  const unhandled = [];
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    console.error(event.reason);
    unhandled.push({ error: `A rejection was left unhandled: ${event.reason}` });
  });
  for (let reply = {}; ; ) {
    const response = await fetch(new URL('/reply', import.meta.url), { method: 'POST', body: JSON.stringify(reply) });
    reply = await answer(await response.json()).then(
      (value) => ({ value }),
      (error) => ({ error: String(error) }),
    );
    // A rejection that was left unhandled is reported in a later task.
    await new Promise((resolve) => setTimeout(resolve));
    reply = unhandled.splice(0)[0] ?? reply;
  }
}
