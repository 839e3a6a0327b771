import { readFile, realpath } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findFlights } from '../demo/find-flights.ts';
import { DATA_FILE } from '../demo/flights.ts';

/** The build puts the page in this folder, beside the bundle. */
export const PAGE_FOLDER = fileURLToPath(new URL('page', import.meta.url));

const TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.md': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/**
 * The host names that are served. A request under any other comes from a site that has pointed its own DNS record at
 * this machine.
 */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

interface Content {
  readonly type: string;
  readonly bytes: Buffer;
}

async function pathOf(target: string): Promise<string | undefined> {
  const name = decodeURIComponent(target.replace(/\?.*/s, ''));
  if (name === `/${DATA_FILE}`) return findFlights();
  const folder = await realpath(PAGE_FOLDER);
  const path = await realpath(join(folder, name === '/' ? 'index.html' : name));
  return path.startsWith(folder + sep) ? path : undefined;
}

/**
 * Reads the file that a request names. Gives nothing if the target is malformed, absent, a folder, or outside the
 * page's folder.
 */
async function contentOf(target: string): Promise<Content | undefined> {
  try {
    const path = await pathOf(target);
    return path ? { type: TYPES[extname(path)] ?? 'application/octet-stream', bytes: await readFile(path) } : undefined;
  } catch {
    return undefined;
  }
}

export async function hasPage(): Promise<boolean> {
  return (await contentOf('/')) !== undefined;
}

export async function respond(
  { method, url = '/', headers }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const send = (status: number, { type, bytes }: Content): void => {
    response.writeHead(status, {
      allow: 'GET, HEAD',
      'cache-control': 'no-cache',
      'content-length': bytes.length,
      'content-type': type,
      'x-content-type-options': 'nosniff',
    });
    response.end(bytes);
  };
  const refuse = (status: number, text: string): void => send(status, { type: 'text/plain', bytes: Buffer.from(text) });
  if (!OWN_HOST.test(headers.host ?? '')) return refuse(403, 'Open the harness at 127.0.0.1 or localhost.');
  if (method !== 'GET' && method !== 'HEAD') return refuse(405, 'The harness only serves files.');
  const content = await contentOf(url);
  return content ? send(200, content) : refuse(404, 'The harness has no such file.');
}
