// All that the adapter knows of three.js beyond its documented API. A new release of three can break only this file.
// @ts-expect-error: three has no declarations of its own, and users need not have installed any.
import { REVISION } from 'three/webgpu';
import { fail, type Site } from '../errors/error.ts';
import { COPY_DST, COPY_SRC, INDIRECT, STORAGE } from '../util/usage-flags.ts';

/** A `WebGPURenderer`. */
export interface ThreeRenderer {
  init(): Promise<unknown>;
  readonly backend: object;
}

/** A `BufferAttribute` of any kind, or an `InterleavedBufferAttribute`. */
export interface ThreeAttribute {
  readonly array: ArrayBufferView;
  readonly itemSize: number;
  readonly count: number;
}

/** What TSL's `storage`, `instancedArray` and `attributeArray` give. */
export interface ThreeStorageNode {
  readonly isStorageBufferNode: true;
  readonly value: unknown;
}

/** The object that three keeps a buffer for: an attribute, or the `data` of an interleaved one. */
interface Owner {
  array: ArrayBufferView & ArrayLike<number> & { readonly BYTES_PER_ELEMENT: number };
  readonly stride?: number;
}

interface Attribute extends Owner {
  readonly itemSize: number;
  readonly count: number;
  readonly normalized: boolean;
  readonly data?: Owner;
  readonly offset?: number;
  readonly isBufferAttribute?: true;
  readonly isInterleavedBufferAttribute?: true;
  readonly isIndirectStorageBufferAttribute?: true;
}

interface Internals {
  readonly backend: {
    readonly isWebGPUBackend?: true;
    readonly device: GPUDevice;
    get(owner: Owner): { readonly buffer?: GPUBuffer; readonly _itemSize?: number };
    readonly attributeUtils: { createAttribute(attribute: Attribute, usage: number): void };
  };
  readonly _attributes: { update(owner: Owner, kind: number): void };
}

/** Where an attribute's items lie in three's buffer. */
export interface AttributeLayout {
  readonly buffer: GPUBuffer;
  readonly byteOffset: number;
  readonly stride: number;
  readonly count: number;
  /** The number of an item's components, without padding. */
  readonly components: number;
  /** The bytes that belong to one item, with padding. */
  readonly itemBytes: number;
  /** The array whose kind of numbers the components are. It is absent if they are normalized, or a struct's. */
  readonly numbers: ArrayBufferView | undefined;
  readonly isIndirect: boolean;
}

/** The releases that pass the adapter's tests. r184 does not: it forgets that it padded a `vec3`. */
const TESTED = [188];
const [INDEX, VERTEX] = [16, 32];
/** These are values of three's `AttributeType`. */
const [AS_STORAGE, AS_INDIRECT] = [3, 4];

function unknownInternals(site: Site): never {
  return fail(
    site,
    'unsupported',
    `three r${REVISION} keeps its buffers in a way that is not known here.`,
    `Use three r${TESTED.join(' or r')}.`,
  );
}

export function checkRevision(site: Site): void {
  if (TESTED.includes(Number.parseInt(REVISION, 10))) return;
  const fix = `Use three r${TESTED.join(' or r')}, or pass { anyRevision: true } to try this one.`;
  fail(site, 'unsupported', `three r${REVISION} has not been tested with gridlaunch.`, fix);
}

/** The renderer must have been initialised. */
export function deviceOf(site: Site, renderer: ThreeRenderer): GPUDevice {
  const { backend, _attributes } = renderer as unknown as Internals;
  if ('isWebGLBackend' in backend) {
    fail(
      site,
      'unsupported',
      'the renderer has fallen back on WebGL.',
      'Use a browser with WebGPU, and not forceWebGL.',
    );
  }
  const needed = [
    backend.device?.createBuffer,
    backend.get,
    backend.attributeUtils?.createAttribute,
    _attributes?.update,
  ];
  return needed.every((member) => typeof member === 'function') ? backend.device : unknownInternals(site);
}

/** The attribute that `source` is, or that it is a storage node of. */
export function attributeIn(source: unknown): ThreeAttribute | undefined {
  const node = source as ThreeStorageNode | undefined;
  const attribute = (node?.isStorageBufferNode ? node.value : source) as Attribute | undefined;
  return attribute?.isBufferAttribute || attribute?.isInterleavedBufferAttribute ? attribute : undefined;
}

/** Has three make the attribute's buffer if it has none yet, and upload any change that is pending. */
export function layoutOf(
  site: Site,
  renderer: ThreeRenderer,
  source: ThreeAttribute | ThreeStorageNode,
): AttributeLayout {
  const { backend, _attributes } = renderer as unknown as Internals;
  const attribute = attributeIn(source) as Attribute;
  const owner = attribute.data ?? attribute;
  const isIndirect = attribute.isIndirectStorageBufferAttribute === true;
  if (!backend.get(owner).buffer) {
    // The array is widened here. three would do so too, but in a buffer that can be an index it would take 65,535 for
    // the end of a strip.
    if (owner === attribute && !attribute.normalized && owner.array instanceof Uint16Array) {
      owner.array = new Uint32Array(owner.array);
    }
    // The buffer is made first, with every usage. three would give it only the usage that it first needs, but keeps a
    // buffer that exists.
    backend.attributeUtils.createAttribute(attribute, STORAGE | VERTEX | INDEX | INDIRECT | COPY_SRC | COPY_DST);
  }
  _attributes.update(owner, isIndirect ? AS_INDIRECT : AS_STORAGE);

  const { buffer, _itemSize: components = attribute.itemSize } = backend.get(owner);
  const { count, itemSize, offset = 0 } = attribute;
  const bytes = owner.array.BYTES_PER_ELEMENT;
  // A storage attribute's `itemSize` now includes its padding. Other items are padded to whole words, unless they are one number.
  const itemBytes = owner !== attribute || itemSize === 1 ? itemSize * bytes : 4 * Math.ceil((itemSize * bytes) / 4);
  const stride = owner.stride === undefined ? itemBytes : owner.stride * bytes;
  if (buffer?.size !== 4 * Math.ceil((count * stride) / 4)) return unknownInternals(site);
  const isOpaque = attribute.normalized || (source as { structTypeNode?: unknown }).structTypeNode;
  const numbers = isOpaque && !isIndirect ? undefined : owner.array;
  return { buffer, byteOffset: offset * bytes, stride, count, components, itemBytes, numbers, isIndirect };
}
