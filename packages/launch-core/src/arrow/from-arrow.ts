import { type Field, RecordBatch, Table, type TypeMap, Vector } from 'apache-arrow';
import type { Context, DeviceArray } from '../api/objects.ts';
import type { AllocOptions } from '../api/options.ts';
import { checkContext } from '../errors/check-context.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import { runCall } from '../launch/algorithm.ts';
import { compound } from '../launch/compound.ts';
import { f16 } from '../types/half.ts';
import { flattenLists, validityOf } from './chunks.ts';
import { decodeColumn, type HostColumn, type Subject } from './decode.ts';
import type { ArrowCoded, ArrowList, ArrowPlain, ColumnFromArrow, ColumnsFromArrow, ListsFromArrow } from './shapes.ts';
import { isList } from './types.ts';

/** The options for copying an Arrow column to the device. `usage` applies to the values or the codes. */
export interface ArrowOptions<Validity = boolean> extends AllocOptions {
  /**
   * Accepts nulls, and adds flags to the result: 1 where there is a value, and 0 for a null. The default is false.
   * `columnsFromArrow` also takes a list of the columns that may have nulls.
   */
  readonly validity?: Validity | undefined;
}

const OPTIONS = ['usage', 'validity'] as const;

function checkNoNulls({ site, item }: Subject, flags: Uint32Array | undefined): void {
  if (!flags) return;
  const nulls = flags.reduce((count, flag) => count - flag, flags.length);
  const problem = `${item(flags.indexOf(0))} is null${nulls > 1 ? `, and ${nulls - 1} more` : ''}.`;
  invalid(site, problem, 'Pass { validity: true } to get flags beside the values, or remove the nulls first.');
}

/** Uploads a column of any type. `name` is its name in a table, for errors. */
function upload(site: Site, gpu: Context, column: Vector, { usage, validity }: ArrowOptions, name?: string): unknown {
  const whole = name === undefined ? 'the column' : `column ${describe(name)}`;
  const about = (noun: string, what = whole): Subject => ({
    site,
    column: what,
    item: (index) => `${noun} ${index}${name === undefined ? '' : ` of ${whole}`}`,
  });
  const lists = isList(column.type) ? flattenLists(column.data) : undefined;
  const subject = lists
    ? about('value', `a value in the lists${name === undefined ? '' : ` of ${whole}`}`)
    : about('row');
  const type = lists ? (column.type.children[0] as Field).type : column.type;
  const host: HostColumn = decodeColumn(subject, type, lists?.values ?? column.data);
  const listValidity = lists && validityOf(column.data);
  if (!validity) {
    checkNoNulls(about('list'), listValidity);
    checkNoNulls(subject, host.validity);
  }

  const bits = gpu.upload(host.values as Uint32Array, { usage });
  const values = host.name === 'f16' ? bits.reinterpret(f16) : bits;
  if (!lists && !validity && !host.dictionary) return values;
  const flags = (known: Uint32Array | undefined, length: number): DeviceArray =>
    gpu.upload(known ?? new Uint32Array(length).fill(1));
  return compound({
    [host.dictionary ? 'codes' : 'values']: values,
    ...(host.dictionary && { dictionary: host.dictionary }),
    ...(lists && { offsets: gpu.upload(lists.offsets) }),
    ...(validity && { validity: flags(host.validity, values.length) }),
    ...(validity && lists && { listValidity: flags(listValidity, column.length) }),
  });
}

function uploadOne(name: string, gpu: Context, column: Vector, options: ArrowOptions | undefined): unknown {
  checkContext(name, gpu);
  return runCall(gpu, name, options, OPTIONS, (call) => {
    if (!Vector.isVector(column)) {
      const fix = "Pass a Vector, such as table.getChild('name') for a name that the table has.";
      invalid(call, `the column is ${describe(column)}.`, fix);
    }
    const { validity = false } = call.options;
    if (typeof validity !== 'boolean') invalid(call, `validity is ${describe(validity)}.`, 'Pass true or false.');
    if (isList(column.type) !== (name === 'listsFromArrow')) {
      const fix = 'Use listsFromArrow for a List, a LargeList or a FixedSizeList, and otherwise use arrayFromArrow.';
      fail(call, 'unsupported', `the column has the type ${column.type}.`, fix);
    }
    return upload(call, gpu, column, call.options);
  });
}

/**
 * Copies a column, which may be sliced or chunked, into one array. Numbers keep their bits. Booleans become `u32` flags,
 * times the integers that Arrow stores, and decimals their unscaled `i64`. Strings and dictionaries give
 * `{ codes, dictionary }`. A null throws, unless `validity` is set: then its flag is 0, and its value means nothing.
 *
 * @example
 * const { codes, dictionary } = arrayFromArrow(gpu, table.getChild('origin'));
 */
export function arrayFromArrow<A extends ArrowPlain | ArrowCoded, Validity extends boolean = false>(
  gpu: Context,
  column: Vector<A>,
  options?: ArrowOptions<Validity>,
): ColumnFromArrow<A, Validity> {
  return uploadOne('arrayFromArrow', gpu, column, options) as never;
}

/**
 * Copies a column of lists, which may be sliced or chunked, as its `values` or `codes` end to end and n + 1 `offsets`
 * from 0, which serve as segments. A null throws, unless `validity` is set: then the result's `validity` flags the
 * values and its `listValidity` the lists, and a null list is an empty segment.
 */
export function listsFromArrow<L extends ArrowList, Validity extends boolean = false>(
  gpu: Context,
  column: Vector<L>,
  options?: ArrowOptions<Validity>,
): ListsFromArrow<L['valueType'], Validity> {
  return uploadOne('listsFromArrow', gpu, column, options) as never;
}

function checkNames(site: Site, what: string, names: unknown, known: readonly string[]): readonly string[] {
  if (!Array.isArray(names)) invalid(site, `${what} is ${describe(names)}.`, 'Pass a list of the names of columns.');
  for (const name of names) {
    const count = known.filter((each) => each === name).length;
    if (count === 0)
      invalid(site, `there is no column named ${describe(name)}.`, `The columns are ${known.join(', ')}.`);
    if (count > 1) invalid(site, `${count} columns are named ${describe(name)}.`, 'Choose among them with selectAt.');
  }
  return [...new Set(names)];
}

/**
 * Copies the named columns of a table, or all of them. Each is what `arrayFromArrow` or `listsFromArrow` gives for it.
 *
 * @example
 * using flights = columnsFromArrow(gpu, table, ['date', 'origin', 'delay'], { validity: ['delay'] });
 */
export function columnsFromArrow<
  Types extends TypeMap,
  Name extends keyof Types & string = keyof Types & string,
  const Validity extends boolean | readonly Name[] = false,
>(
  gpu: Context,
  table: Table<Types> | RecordBatch<Types>,
  names?: readonly Name[],
  options?: ArrowOptions<Validity>,
): ColumnsFromArrow<
  Types,
  Name,
  Validity extends readonly (infer Each)[] ? Each : Validity extends true ? Name : never
> {
  checkContext('columnsFromArrow', gpu);
  return runCall(gpu, 'columnsFromArrow', options, OPTIONS, (call) => {
    if (!(table instanceof Table || table instanceof RecordBatch)) {
      invalid(call, `the table is ${describe(table)}.`, 'Pass a Table or a RecordBatch, such as tableFromIPC gives.');
    }
    const all = table.schema.fields.map(({ name }) => name);
    const chosen = checkNames(call, 'names', names ?? all, all);
    const { usage, validity = false } = call.options;
    const nullable =
      typeof validity === 'boolean' ? (validity ? chosen : []) : checkNames(call, 'validity', validity, chosen);
    // If a column is refused, the scope frees those before it.
    const columns = gpu.scope(() =>
      chosen.map((name) => {
        const column = table.getChildAt(all.indexOf(name)) as Vector;
        return [
          name,
          upload(call, gpu, column, { usage, validity: nullable.includes(name) }, name) as DeviceArray,
        ] as const;
      }),
    );
    return compound(Object.fromEntries(columns));
  }) as never;
}
