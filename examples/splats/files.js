// Reads the two usual files of Gaussian splats. Colours that depend on the direction of view are left out.
import { packSplats } from './splats.js';

const SPLAT_BYTES = 32;
/** The spherical harmonic of degree 0, which a .ply file's colours are coefficients of. */
const HARMONIC = 0.5 / Math.sqrt(Math.PI);
const LONGEST_HEADER = 1 << 16;
const FIELDS = 'x y z scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3 f_dc_0 f_dc_1 f_dc_2 opacity'.split(' ');
const SIZES = new Map(
  Object.entries({
    1: 'char uchar int8 uint8',
    2: 'short ushort int16 uint16',
    4: 'int uint int32 uint32 float float32',
    8: 'double float64',
  }).flatMap(([size, types]) => types.split(' ').map((type) => [type, Number(size)])),
);

/** Each row is a position and a scale as floats, and then a colour and a rotation as bytes. */
function readSplat(buffer) {
  if (buffer.byteLength % SPLAT_BYTES) {
    throw new Error(
      `its ${buffer.byteLength} bytes are not whole splats of ${SPLAT_BYTES}. It may have been cut short.`,
    );
  }
  const [floats, bytes] = [new Float32Array(buffer), new Uint8Array(buffer)];
  return packSplats(buffer.byteLength / SPLAT_BYTES, (index) => {
    const [x, y, z, ...scale] = floats.subarray(8 * index, 8 * index + 6);
    const rest = Array.from(bytes.subarray(SPLAT_BYTES * index + 24, SPLAT_BYTES * (index + 1)));
    const [color, rotation] = [rest.slice(0, 4).map((byte) => byte / 255), rest.slice(4).map((byte) => byte - 128)];
    return { position: [x, y, z], scale, rotation, color };
  });
}

/** Gives where the rows start, their number and size, where each of FIELDS is in a row, and whether more follows them. */
function readPlyHeader(buffer) {
  // In this encoding each byte is one character, so a place in the text is a place in the file.
  const text = new TextDecoder('latin1').decode(buffer.slice(0, LONGEST_HEADER));
  const [header] = /^ply[ \t]*[\r\n].*?[\r\n]end_header[ \t]*(\r\n?|\n)/s.exec(text) ?? [];
  if (!header) throw new Error('it has no whole PLY header.');
  if (!/^format binary_little_endian /m.test(header))
    throw new Error('it is not binary and little-endian, as splats are saved.');
  const [, first = '', next] = header.split(/^element /m);
  const [, count] = /^vertex (\d+)\s/.exec(first) ?? [];
  if (!count) throw new Error('it does not start with vertices. Compressed splats are not supported.');
  const offsets = new Map();
  let stride = 0;
  for (const [, type, name] of first.matchAll(/^property (\S+) (\S+)/gm)) {
    if (!SIZES.has(type)) throw new Error(`its vertices have a property of the type ${type}.`);
    if (/^float(32)?$/.test(type)) offsets.set(name, stride);
    stride += SIZES.get(type);
  }
  const missing = FIELDS.filter((name) => !offsets.has(name));
  if (missing.length > 0)
    throw new Error(`it lacks the floats ${missing.join(', ')}. It may be a mesh or a point cloud.`);
  const places = FIELDS.map((name) => offsets.get(name));
  return { start: header.length, count: Number(count), stride, offsets: places, hasMore: next !== undefined };
}

/** Where `size` bytes of rows start, if a text editor has left blank space before them or after them. */
function skipBlank(buffer, start, size) {
  const surplus = buffer.byteLength - start - size;
  const isBlank = (at) => new Uint8Array(buffer, at, surplus).every((byte) => [9, 10, 13, 32].includes(byte));
  const [before, after] = [isBlank(start), isBlank(start + size)];
  if (surplus > 0 && before === after)
    throw new Error(`it has ${surplus} bytes more than its header says. It may have been saved or sent as text.`);
  return before ? start + surplus : start;
}

function readPly(buffer) {
  const { start, count, stride, offsets, hasMore } = readPlyHeader(buffer);
  const whole = Math.floor((buffer.byteLength - start) / stride);
  if (whole < count) throw new Error(`it ends after ${whole} of its ${count} splats.`);
  const view = new DataView(buffer, hasMore ? start : skipBlank(buffer, start, count * stride));
  return packSplats(count, (index) => {
    const row = offsets.map((offset) => view.getFloat32(index * stride + offset, true));
    return {
      position: row.slice(0, 3),
      scale: row.slice(3, 6).map(Math.exp),
      rotation: row.slice(6, 10),
      color: [...row.slice(10, 13).map((coefficient) => 0.5 + HARMONIC * coefficient), 1 / (1 + Math.exp(-row[13]))],
    };
  });
}

/** The splats of a `File`. If it is damaged, the error says how. */
export async function readSplats(file) {
  try {
    const read = /\.ply$/i.test(file.name) ? readPly : /\.splat$/i.test(file.name) ? readSplat : undefined;
    if (!read) throw new Error('it is neither a .splat nor a .ply file.');
    if (file.size === 0) throw new Error('it is empty.');
    const splats = read(await file.arrayBuffer());
    if (splats.count === 0) throw new Error('it has no splats.');
    return splats;
  } catch (cause) {
    throw new Error(`Cannot open ${file.name}: ${cause.message}`, { cause });
  }
}
