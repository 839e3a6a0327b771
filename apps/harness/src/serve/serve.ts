import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../command.ts';
import { findFlights } from '../demo/find-flights.ts';
import { DATA_ADVICE } from '../demo/flights.ts';
import { hasPage, PAGE_FOLDER, respond } from './respond.ts';

const LOOPBACK = '127.0.0.1';

function whyNot(port: number, error: unknown): string {
  const facts: Partial<Record<string, string>> = { EADDRINUSE: 'is in use', EACCES: 'is not open to this user' };
  const fact = facts[(error as NodeJS.ErrnoException).code ?? ''] ?? `cannot be opened (${messageOf(error)})`;
  return `serve: port ${port} ${fact}. Choose another with --port, or any free one with --port 0.`;
}

/** Gives whether it could start. The server then keeps the process alive. */
export async function serve(port: number): Promise<boolean> {
  if (!(await hasPage())) {
    console.error(`serve: ${PAGE_FOLDER} holds no page. Build the harness again.`);
    return false;
  }
  const server = createServer(respond).listen(port, LOOPBACK);
  try {
    await once(server, 'listening');
  } catch (error) {
    console.error(whyNot(port, error));
    return false;
  }
  const { address, port: opened } = server.address() as AddressInfo;
  if (!findFlights()) console.error(DATA_ADVICE);
  console.log(`The harness is at http://${address}:${opened}/\nPress Ctrl+C to stop.`);
  return true;
}
