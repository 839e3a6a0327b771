// Runs cases in Chromium or Deno. The host loads a bundle of them all from a server on loopback, and then asks it for
// one case after another, each time with its verdict on the last.
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { join, relative, sep } from 'node:path';
import { json } from 'node:stream/consumers';
import { build } from 'esbuild';
import { startHost } from './hosts.ts';
import { ROOT } from './node.ts';

const PAGE = '<!doctype html><meta charset="utf-8"><script type="module" src="cases.js"></script>';

/** Scripts by their URL's path. Each module keeps a file of its name, since cases check where a call is said to be. */
async function bundle(paths, level) {
  const lists = paths.map((path) => `...(await import(${JSON.stringify(path)})).default`);
  const contents = `import { serve } from './remote-host.ts'; await serve('${level}', [${lists}]);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(ROOT, 'test') },
    bundle: true,
    splitting: true,
    outdir: ROOT,
    entryNames: 'cases',
    chunkNames: '[hash]/[name]',
    format: 'esm',
    conditions: [`gridlaunch-debug-${level}`],
    // The `paths` of a package's tsconfig.json would override the condition.
    tsconfigRaw: {},
    target: 'es2022',
    write: false,
    logLevel: 'error',
  });
  return new Map(outputFiles.map(({ path, text }) => [`/${relative(ROOT, path).replaceAll(sep, '/')}`, text]));
}

export class RemoteJudge {
  #events = new EventEmitter();
  #server;
  #host;
  #ended;
  /** The response that the host is waiting for. */
  #waiting;

  /** `paths` are those of the modules of cases, seen from this folder. */
  static async start(run, paths) {
    const judge = new RemoteJudge();
    const origin = await judge.#listen(await bundle(paths, run.build));
    judge.#host = startHost(run, origin);
    judge.#ended = judge.#host.ended.then((reason) => [{ status: 'failed', reason }]);
    const { status, reason } = await judge.#nextVerdict();
    if (status === 'failed') throw new Error(reason);
    return judge;
  }

  async #listen(scripts) {
    this.#server = createServer(async (request, response) => {
      if (request.method === 'POST') {
        this.#waiting = response;
        this.#events.emit('verdict', await json(request));
      } else {
        const script = scripts.get(request.url);
        response.writeHead(200, { 'content-type': script ? 'text/javascript' : 'text/html' }).end(script ?? PAGE);
      }
    }).listen(0, '127.0.0.1');
    // No connection may close while a case runs, or a request could be sent twice.
    this.#server.keepAliveTimeout = 0;
    await once(this.#server, 'listening');
    return `http://127.0.0.1:${this.#server.address().port}`;
  }

  async #nextVerdict() {
    return (await Promise.race([once(this.#events, 'verdict'), this.#ended]))[0];
  }

  /** `index` is the case's place among all those of the modules. */
  judge({ profile }, index) {
    this.#waiting.end(JSON.stringify({ profile, index }));
    return this.#nextVerdict();
  }

  async dispose() {
    await this.#host.stop();
    this.#server.close().closeAllConnections();
  }
}
