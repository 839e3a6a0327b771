// Calls a function in a browser or in Deno, which loads a bundle from a server on loopback and then asks it for work.
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { join, relative, sep } from 'node:path';
import { json } from 'node:stream/consumers';
import { build } from 'esbuild';
import { startHost } from './hosts.mjs';
import { root } from './workspace.mjs';

const PAGE = '<!doctype html><meta charset="utf-8"><script type="module" src="main.js"></script>';

/** A host that has not answered by then has hung, or has lost the process of its page. */
const PATIENCE_MINUTES = 8;

/** Scripts by their URL's path. Each module keeps a file of its name, since cases check where a call is said to be. */
async function bundle(source, level) {
  const contents = `import { answerRequests } from './remote-end.mjs'; ${source}; await answerRequests(answer);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(root, 'scripts') },
    bundle: true,
    splitting: true,
    outdir: root,
    entryNames: 'main',
    chunkNames: '[hash]/[name]',
    format: 'esm',
    conditions: [`gridlaunch-debug-${level}`],
    // The `paths` of a package's tsconfig.json would override the condition.
    tsconfigRaw: {},
    target: 'es2022',
    write: false,
    logLevel: 'error',
  });
  return new Map(outputFiles.map(({ path, text }) => [`/${relative(root, path).replaceAll(sep, '/')}`, text]));
}

export class Remote {
  #replies = new EventEmitter();
  #target;
  #server;
  #host;
  /** The response that the host is waiting for. */
  #waiting;

  /** `source` is a module that defines `async function answer(request)`. It is bundled for that debug level. */
  static async open(target, source, level = 'none') {
    const remote = new Remote();
    remote.#target = target;
    await remote.#listen(await bundle(source, level));
    return remote;
  }

  async #listen(scripts) {
    this.#server = createServer(async (request, response) => {
      if (request.method === 'POST') {
        this.#waiting = response;
        this.#replies.emit('reply', await json(request));
      } else {
        const script = scripts.get(request.url);
        response.writeHead(200, { 'content-type': script ? 'text/javascript' : 'text/html' }).end(script ?? PAGE);
      }
    }).listen(0, '127.0.0.1');
    // No connection may close while the host works, or a request could be sent twice.
    this.#server.keepAliveTimeout = 0;
    await once(this.#server, 'listening');
  }

  async #nextValue() {
    const signal = AbortSignal.timeout(PATIENCE_MINUTES * 60_000);
    const { value, error, ended } = await Promise.race([
      once(this.#replies, 'reply', { signal }).then(
        ([reply]) => reply,
        () => ({ ended: `${this.#target.host} did not answer in ${PATIENCE_MINUTES} minutes.` }),
      ),
      this.#host.ended.then((reason) => ({ ended: reason })),
    ]);
    if (ended) await this.#stopHost();
    if (ended ?? error) throw new Error(ended ?? error);
    return value;
  }

  async #stopHost() {
    await this.#host?.stop();
    this.#host = undefined;
  }

  /** A request that ends the host fails alone, since the next one starts it again. */
  async ask(request) {
    if (!this.#host) {
      this.#host = startHost(this.#target, `http://127.0.0.1:${this.#server.address().port}`);
      await this.#nextValue();
    }
    this.#waiting.end(JSON.stringify(request));
    return this.#nextValue();
  }

  async close() {
    await this.#stopHost();
    this.#server.close().closeAllConnections();
  }
}
