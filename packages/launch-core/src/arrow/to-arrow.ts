import { DataType as ArrowType, type Dictionary, type List, Vector } from 'apache-arrow';
import type { DeviceArray } from '../api/objects.ts';
import type { CallOptions } from '../api/streams.ts';
import { checkKeys, isRecord } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import { kindOf, runCall } from '../launch/algorithm.ts';
import { type ScalarType, type U32, u16 } from '../types/scalars.ts';
import { encodeColumn } from './encode.ts';
import type { ArrowList, ArrowSource, CodedSources, ListSources, ValueSources } from './shapes.ts';
import { ARROW_TYPES, type ArrowTypes, type ItemName } from './types.ts';

/** The options of `toArrow`. */
export interface ToArrowOptions<A extends ArrowType = ArrowType> extends CallOptions {
  /** The type of the result, such as that of the column which the data came from. Every value must fit it exactly. */
  readonly type: A;
}

type Parts = Partial<ValueSources<U32> & CodedSources & ListSources>;

const NAME = 'toArrow';
const WORDS = ['u32', 'i32'];
const WORD_PARTS = ['validity', 'offsets', 'listValidity'] as const;

function checkStored(site: Site, what: string, data: unknown, typeNames: readonly string[]): void {
  if (kindOf(data) !== 'array' && kindOf(data) !== 'counted') {
    invalid(site, `${what} is ${describe(data)}.`, 'Pass a DeviceArray or a CountedArray. To store a view, use copy.');
  }
  if (typeNames.includes((data as DeviceArray).type.name)) return;
  fail(site, 'unsupported', `${what} is ${describe(data)}.`, `Use one of ${typeNames.join(', ')}.`);
}

/** Checks the parts, and gives the array of values or of codes. */
function checkParts(site: Site, parts: Parts): ArrowSource<U32> {
  const isCoded = 'codes' in parts;
  checkKeys(site, parts, 'part', [...(isCoded ? ['codes', 'dictionary'] : ['values']), ...WORD_PARTS]);
  if (isCoded) checkStored(site, 'codes', parts.codes, WORDS);
  else checkStored(site, 'values', parts.values, Object.keys(ARROW_TYPES));
  if (isCoded && !Array.isArray(parts.dictionary)) {
    invalid(site, `dictionary is ${describe(parts.dictionary)}.`, 'Pass the list of what the codes stand for.');
  }
  for (const part of WORD_PARTS) if (parts[part] !== undefined) checkStored(site, part, parts[part], WORDS);
  if (parts.listValidity && !parts.offsets) invalid(site, 'there is listValidity, but no lists.', 'Pass offsets too.');
  return (parts.codes ?? parts.values) as ArrowSource<U32>;
}

/**
 * Reads an array back as a column of one chunk. It also takes the parts that `arrayFromArrow` and `listsFromArrow` give:
 * flags make nulls, `offsets` make a `List`, and `codes` a `Dictionary`. All parts are read in one wait.
 *
 * @example
 * const earliest = await toArrow(sort(times), { type: table.getChild('time').type });
 */
export function toArrow<A extends ArrowType>(
  lists: (ValueSources<ScalarType> | CodedSources) & ListSources,
  options: ToArrowOptions<A>,
): Promise<Vector<A extends ArrowList ? A : List<A>>>;
export function toArrow<A extends ArrowType>(
  data: ArrowSource<ScalarType> | ValueSources<ScalarType> | CodedSources,
  options: ToArrowOptions<A>,
): Promise<Vector<A>>;
export function toArrow<T extends ScalarType>(
  lists: ValueSources<T> & ListSources,
  options?: CallOptions,
): Promise<Vector<List<ArrowTypes[T['name']]>>>;
export function toArrow<T extends ScalarType>(
  data: ArrowSource<T> | ValueSources<T>,
  options?: CallOptions,
): Promise<Vector<ArrowTypes[T['name']]>>;
export function toArrow(lists: CodedSources & ListSources, options?: CallOptions): Promise<Vector<List<Dictionary>>>;
export function toArrow(data: CodedSources, options?: CallOptions): Promise<Vector<Dictionary>>;
export function toArrow(data: unknown, options?: Partial<ToArrowOptions>): Promise<Vector> {
  const parts = (isRecord(data) && ('values' in data || 'codes' in data) ? data : { values: data }) as Parts;
  const main = checkParts({ name: NAME, label: options?.label }, parts);
  return runCall(main, NAME, options, ['type'], (call) => {
    const { type } = call.options;
    if (type !== undefined && !ArrowType.isDataType(type)) {
      invalid(call, `type is ${describe(type)}.`, "Pass one of Arrow's types, such as new TimestampMillisecond().");
    }
    const name = main.type.name as ItemName;
    for (const part of WORD_PARTS) if (parts[part]) call.checkAlive(part, parts[part]);
    // Arrow holds halves as their bits.
    const read = (name === 'f16' ? main.reinterpret(u16) : main).read();
    const words = WORD_PARTS.map((part) => parts[part]?.read());
    const dictionary = parts.dictionary?.slice();
    return Promise.all([read, ...words]).then(([values, validity, offsets, listValidity]) => {
      const host = { name, values, dictionary, validity, offsets, listValidity };
      return new Vector([encodeColumn(call, host, new ARROW_TYPES[name](), type)]);
    });
  });
}
