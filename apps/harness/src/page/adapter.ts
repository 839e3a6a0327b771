import { messageOf } from '../command.ts';
import { type Abilities, abilitiesOf, describeSubgroups } from '../info.ts';
import { openProfile } from '../open-profile.ts';
import { type AdapterSummary, adapterOf } from '../report.ts';
import { grouped } from '../table.ts';
import { byId, element, facts, tableParts } from './dom.ts';

export interface Opened {
  readonly adapter: AdapterSummary;
  readonly info: Abilities;
}

export interface Lack {
  readonly fact: string;
  readonly fix: string;
}

export async function openAdapter(): Promise<Opened | Lack> {
  if (!isSecureContext) {
    return {
      fact: 'This page is not in a secure context, so the browser hides WebGPU from it.',
      fix: 'Open it at 127.0.0.1 or localhost, or over HTTPS. From another machine, forward the port with ssh -L.',
    };
  }
  if (!navigator.gpu) {
    return {
      fact: 'This browser has no WebGPU: navigator.gpu is missing.',
      fix: 'Use a current Chrome, Edge, Firefox or Safari. On some systems, Linux among them, WebGPU must first be turned on: chrome://flags/#enable-unsafe-webgpu in Chrome, or dom.webgpu.enabled in Firefox.',
    };
  }
  try {
    using gpu = await openProfile();
    return { adapter: adapterOf(gpu), info: abilitiesOf(gpu) };
  } catch (error) {
    return {
      // The library's advice, which follows its first sentence, is cut off: it is meant for programmers, not for a
      // visitor.
      fact: `This browser has WebGPU, but it opened no GPU. ${messageOf(error).replace(/(?<=\.) Use a browser .*/s, '')}`,
      fix: "Turn on hardware acceleration in the browser's settings, update the graphics driver, and restart the browser. chrome://gpu, or about:support in Firefox, says why a GPU is blocked.",
    };
  }
}

export function showAdapter({ adapter, info }: Opened): void {
  const { vendor, architecture, device, description, software } = adapter;
  const named = Object.entries({
    Vendor: vendor,
    Architecture: architecture,
    Device: device,
    Description: description,
  });
  const { maxComputeInvocationsPerWorkgroup: threads = 0, maxStorageBufferBindingSize: bytes = 0 } = info.limits;
  byId('adapter-facts').append(
    ...facts([
      ...named.filter(([, value]) => value),
      ['Subgroup size', describeSubgroups(info)],
      ['Workgroup threads', grouped(threads)],
      ['Largest binding', `${grouped(Math.round(bytes / 2 ** 20))} MiB`],
    ]),
  );
  byId('adapter-software').hidden = !software;
  byId('adapter-features').append(...info.features.map((name) => element('li', {}, name)));
  const limits = Object.entries(info.limits).map(([name, value]) => [name, grouped(value)]);
  byId('adapter-limits').append(...tableParts(['Limit', 'Value'], limits));
}
