import { chromium } from 'playwright-core';
import { createServer } from 'vite';
import { onTestFinished } from 'vitest';
import { CHROMIUM_FLAGS } from '../scripts/hosts.mjs';
import { CHROMIUM } from './matrix.ts';
import { ROOT } from './node.ts';

/** Without these, a headless Chromium loses the device as soon as a canvas is presented. */
const COMPOSITING = ['--enable-features=Vulkan', '--use-vulkan=swiftshader', '--use-angle=swiftshader'];

/** Opens a file of the repository in Chromium, until the test ends. `errors` gets what the page throws or logs as one. */
export async function openPage(path) {
  const server = await createServer({
    root: ROOT,
    configFile: false,
    logLevel: 'error',
    // Vite would reload the page once it had found the dependencies.
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0, watch: null, hmr: false },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const env = { ...process.env, ...CHROMIUM.env };
  const browser = await chromium.launch({
    executablePath: CHROMIUM.program,
    args: [...CHROMIUM_FLAGS, ...COMPOSITING],
    env,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
  const errors = [];
  page.setDefaultTimeout(300_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(new URL(path, server.resolvedUrls.local[0]).href);
  return { page, errors };
}
