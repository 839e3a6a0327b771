// A user's Vite app, which sorts in its page and in a worker, and posts both results.
import { EventEmitter, once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { build, createServer, preview } from 'vite';
import { startHost } from '../scripts/hosts.mjs';

const FILES = {
  'index.html': '<!doctype html><script type="module" src="./page.js"></script>',
  'job.js': `
    import '@gridlaunch/debug-levels/register';
    import { createContext } from '@gridlaunch/launch-core';
    import { sort } from '@gridlaunch/primitives';
    export const sorted = (...keys) =>
      createContext().then((gpu) => sort(gpu.upload(Int32Array.from(keys))).read()).then(String, String);`,
  'worker.js': `import { sorted } from './job.js'; sorted(9, 8, -7).then(postMessage);`,
  'page.js': `
    import { sorted } from './job.js';
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    const fromWorker = new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => resolve(\`The worker failed: \${message}\`);
    });
    const results = { page: await sorted(3, -1, 2), worker: await fromWorker };
    await fetch('/results', { method: 'POST', body: JSON.stringify(results) });`,
};

const START = {
  serve: async (config) => (await createServer(config)).listen(),
  build: (config) => build(config).then(() => preview(config)),
};

/** Gives what the app posts. Its configuration has only what the test needs to hear that. */
export async function runViteApp(root, command, chromium, rewrite = (text) => text) {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), rewrite(text));
  const events = new EventEmitter();
  const posted = once(events, 'post').then(([results]) => results);
  const listen = ({ middlewares }) =>
    void middlewares.use('/results', (request, response) =>
      events.emit(
        'post',
        json(request).finally(() => response.end()),
      ),
    );
  const address = { host: '127.0.0.1', port: 0 };
  const server = await START[command]({
    root,
    configFile: false,
    logLevel: 'error',
    server: address,
    preview: address,
    plugins: [{ name: 'results', configureServer: listen, configurePreviewServer: listen }],
  });
  const host = startHost(chromium, server.resolvedUrls.local[0]);
  try {
    return await Promise.race([posted, host.ended]);
  } finally {
    await host.stop();
    await server.close();
  }
}
