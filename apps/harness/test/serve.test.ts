import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { node } from '../../../test/node.ts';
import { served } from './served.ts';

const address = await served();

/** Unlike `fetch`, it sends the path and the host as they are. */
async function ask(path, options = {}) {
  const [response] = await once(request(address, { path, ...options }).end(), 'response');
  return { status: response.statusCode, type: response.headers['content-type'], body: await text(response) };
}

test('it listens on loopback, and serves the page, its Workers and the flights', async () => {
  expect(address.hostname).toBe('127.0.0.1');
  expect(await ask('/?from=bookmark')).toMatchObject({ status: 200, body: expect.stringContaining('<title>gridl') });
  expect(await ask('/sync/worker.js')).toMatchObject({ status: 200, type: expect.stringContaining('javascript') });
  expect(await ask('/flights-3m.parquet', { method: 'HEAD' })).toMatchObject({ status: 200, body: '' });
});

test.each(['/absent.js', '/chunks', '/../cli.js', '/%2e%2e/cli.js', '/..%2fcli.js', '/%', '/%00'])(
  '%s is not a file of the page',
  async (path) => expect(await ask(path)).toMatchObject({ status: 404, body: 'The harness has no such file.' }),
);

test('it answers only to its own names, and only to reads', async () => {
  expect((await ask('/', { headers: { host: `localhost:${address.port}` } })).status).toBe(200);
  expect((await ask('/', { headers: { host: 'localhost.example' } })).status).toBe(403);
  expect((await ask('/', { method: 'POST' })).status).toBe(405);
});

test('a port that is in use fails, with the way out', async () => {
  expect(await node(['apps/harness/bin/gridlaunch.js', 'serve', '--port', address.port])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/port \d+ is in use.* --port 0/),
  });
});
