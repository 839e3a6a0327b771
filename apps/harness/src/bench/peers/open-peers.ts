// A build in the workspace holds the libraries. An installed umbrella looks for them among its user's packages.
import { packagesOf } from './packages.ts';
import type { Peer } from './peer.ts';

async function open(library: string, load: () => Promise<Omit<Peer, 'library'>>): Promise<Peer> {
  try {
    return { library, ...(await load()) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    const specs = packagesOf(library).map((each) => each.join('@'));
    console.error(`${library} is not installed. To time it, run: npm install ${specs.join(' ')}`);
    const refuse = (): never => {
      throw new Error('not installed');
    };
    return { library, scan: refuse, sort: refuse, group: refuse, join: refuse };
  }
}

/** A library that is missing fails each job, so the rest is still measured. */
export async function openPeers(device: GPUDevice): Promise<Peer[]> {
  return [
    await open('playcanvas', async () => (await import('./playcanvas.ts')).playcanvas(device)),
    await open('luma.gl', async () => (await import('./luma.ts')).luma(device)),
  ];
}
