/** The programs that cases run in. Every browser on an iPhone counts as Safari, whose engine it uses. */
export type HostName = 'Node' | 'Deno' | 'Chromium' | 'Firefox' | 'Safari';

/** `scope` is the global object of a page, a Worker or a process. */
export function thisHost(scope: { navigator?: { userAgent?: string } } = globalThis): HostName {
  const agent = scope.navigator?.userAgent ?? '';
  if ('Deno' in scope) return 'Deno';
  if (agent.includes('Firefox/')) return 'Firefox';
  // Chromium's agent names WebKit and Safari too, so it must be tested first.
  if (agent.includes('Chrome/')) return 'Chromium';
  return agent.includes('AppleWebKit/') ? 'Safari' : 'Node';
}

/** Deno and Firefox have wgpu instead, and Safari has an implementation of its own. */
export function hasDawn(host: HostName): boolean {
  return host === 'Node' || host === 'Chromium';
}
