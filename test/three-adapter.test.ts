import { createContext } from '@gridlaunch/launch-core';
import { arrayFromThree, contextFromThree } from '@gridlaunch/launch-core/three';
import { build } from 'esbuild';
import { Float32BufferAttribute } from 'three/webgpu';
import { expect, test } from 'vitest';
import { expectRefusal } from './adapters.ts';
import { openPage } from './browser.ts';
import { CHROMIUM } from './matrix.ts';
import { ROOT } from './node.ts';
import { CHECKS } from './three-checks.ts';
import { rendererUnderNode } from './three-renderer.ts';

const { renderer, gpu } = await rendererUnderNode(4);
const SUPPORTED = /Use three r\d+/;

test.each(Object.entries(CHECKS))('%s', (_, check) => check({ gpu, renderer }));

test.runIf(CHROMIUM)('the same holds in Chromium', async () => {
  const { page, errors } = await openPage('test/three-checks.html');
  expect([await page.evaluate('runChecks()'), errors]).toEqual([Object.keys(CHECKS), []]);
});

test('it takes only a renderer on WebGPU whose internals it knows, and a context of that', async () => {
  const like = (changes) => ({ ...renderer, init: async () => {}, ...changes });
  await expect(contextFromThree({ render() {} })).rejects.toThrow(/Pass a WebGPURenderer/);
  await expect(contextFromThree(like({ backend: { isWebGLBackend: true } }))).rejects.toThrow(/fallen back on WebGL/);
  await expect(contextFromThree(like({ backend: { device: gpu.device } }))).rejects.toThrow(SUPPORTED);
  const attribute = new Float32BufferAttribute(3, 3);
  const backend = Object.create(renderer.backend, { get: { value: () => ({ buffer: { size: 16 } }) } });
  using padding = await contextFromThree(like({ backend }));
  expectRefusal(() => arrayFromThree(padding, attribute), 'unsupported', SUPPORTED);
  using plain = await createContext({ device: gpu.device });
  expectRefusal(() => arrayFromThree(plain, attribute), 'invalid-argument', /contextFromThree/);
});

test('it names the supported releases when it meets another, unless it is told to try', async () => {
  const { outputFiles } = await build({
    stdin: { contents: "export * from '@gridlaunch/launch-core/three';", resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    alias: { 'three/webgpu': 'data:text/javascript,export const REVISION = "999dev";' },
    write: false,
  });
  const adapter = await import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
  );
  await expect(adapter.contextFromThree(renderer)).rejects.toThrow(/r999dev has not been tested.*Use three r\d+/);
  using tried = await adapter.contextFromThree(renderer, { anyRevision: true });
  expect(tried.device).toBe(gpu.device);
});
