// Turns a column's chunks into the numbers that the device will hold.
import { DataType as ArrowType, BinaryView, type Data, type Dictionary, util, Vector } from 'apache-arrow';
import { fail, invalid, type Site } from '../errors/error.ts';
import { eachValid, joinValues, lengthOf, validityOf } from './chunks.ts';
import type { DictionaryEntry } from './shapes.ts';
import { type ItemName, isString, itemNameOf, type Numbers } from './types.ts';

/** The words that errors use: `column "price"`, and `row` or `value`. */
export interface Subject {
  readonly site: Site;
  readonly column: string;
  readonly item: (index: number) => string;
}

export interface HostColumn {
  readonly name: ItemName;
  readonly values: Numbers;
  /** If this is present, the values are codes, which are indices into it. */
  readonly dictionary?: DictionaryEntry[];
  /** A flag for each value, which is 0 for a null. It is absent if there is no null. */
  readonly validity: Uint32Array | undefined;
}

function decodeBooleans(chunks: readonly Data[]): Uint32Array {
  const flags = new Uint32Array(lengthOf(chunks));
  eachValid(chunks, ({ values, offset }, at, row) => {
    flags[row] = (values[(offset + at) >>> 3] >>> ((offset + at) & 7)) & 1;
  });
  return flags;
}

/** A decimal is a signed integer of 1, 2, 4 or 8 words, low first. */
function decodeDecimals({ site, item }: Subject, chunks: readonly Data[]): BigInt64Array {
  const words = new Int32Array(2 * lengthOf(chunks));
  eachValid(chunks, ({ values, stride }, at, row) => {
    const low = values[at * stride];
    const high = stride > 1 ? values[at * stride + 1] : low >> 31;
    for (let word = 2; word < stride; word++) {
      if ((values[at * stride + word] | 0) === high >> 31) continue;
      invalid(
        site,
        `${item(row)} does not fit in 64 bits.`,
        'Lower the scale of the decimals, or convert them to doubles.',
      );
    }
    words[2 * row] = low;
    words[2 * row + 1] = high;
  });
  return new BigInt64Array(words.buffer);
}

function decodeNumbers(subject: Subject, type: ArrowType, chunks: readonly Data[]): HostColumn {
  const name = itemNameOf(subject.site, subject.column, type);
  const values = ArrowType.isBool(type)
    ? decodeBooleans(chunks)
    : ArrowType.isDecimal(type)
      ? decodeDecimals(subject, chunks)
      : joinValues(chunks, name);
  return { name, values: values as Numbers, validity: validityOf(chunks) };
}

type Visitor = (value: DictionaryEntry, row: number) => void;

/** Arrow's own decoder drops a leading byte order mark and replaces bad bytes, and so would merge different strings. */
function eachString({ site, item }: Subject, chunks: readonly Data[], visit: Visitor): void {
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  const asBytes = (chunk: Data): Vector | undefined =>
    ArrowType.isUtf8View(chunk.type) ? new Vector([chunk.clone(new BinaryView())]) : undefined;
  const views = new Map(chunks.map((chunk) => [chunk, asBytes(chunk)]));
  eachValid(chunks, (chunk, at, row) => {
    const { values, valueOffsets } = chunk;
    const bytes = views.get(chunk)?.get(at) ?? values?.subarray(Number(valueOffsets[at]), Number(valueOffsets[at + 1]));
    let text: string;
    try {
      text = decoder.decode(bytes);
    } catch (cause) {
      fail(site, 'invalid-argument', `${item(row)} is not valid UTF-8.`, 'Repair it, or make it null.', { cause });
    }
    visit(text, row);
  });
}

function eachValue(subject: Subject, type: ArrowType, chunks: readonly Data[], visit: Visitor): void {
  if (isString(type)) {
    eachString(subject, chunks, visit);
    return;
  }
  const { name, values } = decodeNumbers(subject, type, chunks);
  eachValid(chunks, (_chunk, _at, row) => {
    visit(name === 'f16' ? util.uint16ToFloat64(values[row] as number) : (values[row] as number), row);
  });
}

/** The order of the sorts: −0 comes before +0, and NaN last. */
function compare(a: DictionaryEntry, b: DictionaryEntry): number {
  if (a === b) return Object.is(a, -0) ? -1 : 1;
  return a < b || Number.isNaN(b) ? -1 : 1;
}

/** Numbers the distinct values as they come, and puts them in order at the end. */
class Codebook {
  readonly #entries: DictionaryEntry[] = [];
  readonly #codes = new Map<DictionaryEntry | undefined, number>();

  codeOf(value: DictionaryEntry): number {
    // A Map treats −0 and +0 as one key, so −0 goes under a key of its own.
    const key = Object.is(value, -0) ? undefined : value;
    let code = this.#codes.get(key);
    if (code === undefined) {
      code = this.#entries.push(value) - 1;
      this.#codes.set(key, code);
    }
    return code;
  }

  /** Sorts the dictionary, and renumbers `codes` in place to match. They have −1 for a null. */
  finish(codes: Int32Array): HostColumn {
    const dictionary = this.#entries.toSorted(compare);
    const ranks = new Uint32Array(dictionary.length);
    for (const [rank, entry] of dictionary.entries()) ranks[this.codeOf(entry)] = rank;
    const validity = codes.includes(-1) ? Uint32Array.from(codes, (code) => Number(code >= 0)) : undefined;
    for (let row = 0; row < codes.length; row++) codes[row] = ranks[codes[row] as number] ?? 0;
    return { name: 'u32', values: new Uint32Array(codes.buffer) as Numbers, dictionary, validity };
  }
}

/** Each chunk may have a dictionary of its own, with repeated and null entries. */
function decodeDictionary(subject: Subject, type: Dictionary, chunks: readonly Data[]): HostColumn {
  const { site, column, item } = subject;
  const entry: Subject = {
    site,
    column: `the dictionary of ${column}`,
    item: (at) => `entry ${at} of ${entry.column}`,
  };
  if (!isString(type.dictionary)) itemNameOf(site, entry.column, type.dictionary);
  const book = new Codebook();
  const recodings = new Map<Vector | undefined, Int32Array>();
  for (const { dictionary } of chunks) {
    if (recodings.has(dictionary)) continue;
    const recoding = new Int32Array(dictionary?.length ?? 0).fill(-1);
    eachValue(entry, type.dictionary, dictionary?.data ?? [], (value, at) => {
      recoding[at] = book.codeOf(value);
    });
    recodings.set(dictionary, recoding);
  }
  const codes = new Int32Array(lengthOf(chunks)).fill(-1);
  eachValid(chunks, ({ dictionary, values }, at, row) => {
    const recoding = recodings.get(dictionary) as Int32Array;
    codes[row] =
      recoding[Number(values[at])] ??
      invalid(
        site,
        `${item(row)} has the index ${values[at]}, but its dictionary has ${recoding.length} entries.`,
        'Repair the column.',
      );
  });
  return book.finish(codes);
}

export function decodeColumn(subject: Subject, type: ArrowType, chunks: readonly Data[]): HostColumn {
  if (ArrowType.isDictionary(type)) return decodeDictionary(subject, type, chunks);
  if (!isString(type)) return decodeNumbers(subject, type, chunks);
  const [book, codes] = [new Codebook(), new Int32Array(lengthOf(chunks)).fill(-1)];
  eachString(subject, chunks, (text, row) => {
    codes[row] = book.codeOf(text);
  });
  return book.finish(codes);
}
