// The calls on tables against DuckDB, on seeded tables and on the flights.
import { fileURLToPath } from 'node:url';
import { DuckDBInstance } from '@duckdb/node-api';
import { f64, i32, u8, u32 } from '@gridlaunch/launch-core';
import {
  aggregate,
  distinct,
  gather,
  groupBy,
  histogram2d,
  join,
  mean,
  quantiles,
  selectFlagged,
  variance,
} from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import { afterAll, describe, expect, test } from 'vitest';
import { contextForFile } from './adapters.ts';

const gpu = await contextForFile();
const instance = await DuckDBInstance.create(':memory:', { threads: '1', autoinstall_known_extensions: 'false' });
const db = await instance.connect();
afterAll(() => instance.closeSync());

const each = (record, convert) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value, name)]));

/** The columns of a query's result, as lists. */
async function query(sql) {
  const reader = await db.runAndReadAll(sql);
  const columns = reader.getColumnsJS();
  return Object.fromEntries(reader.columnNames().map((name, at) => [name, columns[at] ?? []]));
}

/** The columns in which DuckDB rounds at each step. They must agree to 11 digits, and all others exactly. */
const ROUNDED = ['usual', 'spread', 'prices'];

/** SQL's null stands for NaN, and −0 for +0. */
function expectColumns(actual, expected) {
  expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort());
  for (const [name, column] of Object.entries(expected)) {
    expect(actual[name].length, `the length of ${name}`).toBe(column.length);
    const wrong = column.findIndex((value, row) => {
      const [ours, theirs] = [Number(actual[name][row]), Number(value ?? Number.NaN)];
      return (
        !Object.is(ours, theirs) &&
        !(Math.abs(ours - theirs) <= (ROUNDED.includes(name) ? 1e-11 * Math.abs(theirs) : 0))
      );
    });
    expect(wrong, `${name} has ${actual[name][wrong]}, not ${column[wrong]}`).toBe(-1);
  }
}

const WEIGHTS = [Number.NaN, -0, 0, Number.POSITIVE_INFINITY, 0.1, -7.5];

/** A table in DuckDB and on the device. `amount` is null where `isKnown` is 0, and `price` has a few NaN. */
async function seededTable(name, length, ids, seed) {
  const column = (offset, convert) => Array.from(randomWords(length, 10 * seed + offset), convert);
  const host = {
    id: column(1, (word) => (word % ids) - 2),
    weight: column(2, (word) => WEIGHTS[word % WEIGHTS.length]),
    amount: column(3, (word) => (word % 3 ? word | 0 : 2 ** 31 - 1)),
    isKnown: column(4, (word) => Number(word % 4 > 0)),
    price: column(5, (word) => (word % 499 ? word / 777 : Number.NaN)),
  };
  await db.run(`create or replace table ${name} (n integer, id integer, weight double, amount integer, price double)`);
  const appender = await db.createAppender(name);
  for (let row = 0; row < length; row++) {
    appender.appendInteger(row);
    appender.appendInteger(host.id[row]);
    appender.appendDouble(host.weight[row]);
    if (host.isKnown[row]) appender.appendInteger(host.amount[row]);
    else appender.appendNull();
    appender.appendDouble(host.price[row]);
    appender.endRow();
  }
  appender.closeSync();
  return each({ id: i32, weight: f64, amount: i32, isKnown: u8, price: f64 }, (type, name) =>
    gpu.upload(type, host[name]),
  );
}

describe('seeded tables', () => {
  test.each([
    [0, 1],
    [5000, 1],
    [5000, 60],
    [5000, 4000],
  ])('%i rows of %i ids are grouped alike', async (length, ids) => {
    const { id, weight, amount, isKnown: where, price } = await seededTable('t', length, ids, 1);
    const { keys, values } = await groupBy(
      { id, weight },
      {
        size: aggregate.count(),
        known: aggregate.count({ where }),
        total: aggregate.sum(amount, { where }),
        usual: aggregate.mean(amount, { where }),
        spread: aggregate.variance(amount, { where }),
        least: aggregate.min(amount, { where }),
        best: aggregate.argMax(amount, { where }),
        prices: aggregate.sum(price),
      },
    ).read();
    const expected = await query(`
      select id, weight, count(*) as size, count(amount) as known, coalesce(sum(amount), 0) as total, avg(amount) as usual,
        var_samp(amount) as spread, coalesce(min(amount), 2147483647) as least, sum(price) as prices,
        coalesce(first(n order by amount desc, n) filter (amount is not null), ${length}) as best
      from t group by id, weight order by min(n)`);
    expectColumns({ ...keys, ...values }, expected);
    expectColumns(
      await distinct({ weight, id }, { where }).read(),
      await query('select weight, id from t where amount is not null group by all order by min(n)'),
    );
    const known = selectFlagged(amount, where);
    expectColumns(
      { usual: [await mean(known).read()], spread: [await variance(known, { ddof: 0 }).read()] },
      await query('select avg(amount) as usual, var_pop(amount) as spread from t'),
    );
  });

  test.each([
    [0, 50],
    [50, 0],
    [3000, 40],
    [3000, 2000],
  ])('%i and %i rows are joined alike', async (...lengths) => {
    const [left, right] = [await seededTable('l', lengths[0], 300, 2), await seededTable('r', lengths[1], 200, 3)];
    const on = 'on l.id = r.id and l.weight = r.weight';
    const pairs = `select l.n as left, coalesce(r.n, ${lengths[1]}) as right from l`;
    const queries = {
      inner: `${pairs} join r ${on}`,
      left: `${pairs} left join r ${on}`,
      semi: `select l.n as left, min(r.n) as right from l join r ${on} group by l.n`,
      anti: `select l.n as left, ${lengths[1]} as right from l anti join r ${on}`,
    };
    for (const [how, sql] of Object.entries(queries)) {
      const [a, b] = [left, right].map(({ id, weight }) => ({ id, weight }));
      expectColumns(await join(a, b, { how, capacity: 10_000 }).read(), await query(`${sql} order by 1, 2`));
    }
  });
});

test('the flights are joined, grouped, ranked and binned alike', async () => {
  const data = (name) =>
    fileURLToPath(new URL(`../data/${name}`, import.meta.resolve('vega-datasets'))).replaceAll("'", "''");
  const word = (code) => `(hash(${code}) >> 32)::uinteger`;
  await db.run(`
    create table flights as select origin, ${word('origin')} as code, delay::integer as delay, distance::integer as distance
      from '${data('flights-3m.parquet')}';
    create table airports as select iata, ${word('iata')} as code, ${word('state')} as state from '${data('airports.csv')}'`);
  const upload = async (sql, types) => each(await query(sql), (items, name) => gpu.upload(types[name], items));
  const flights = await upload('select code, delay, distance from flights', { code: u32, delay: i32, distance: i32 });
  const airports = await upload('select code, state from airports', { code: u32, state: u32 });

  const pairs = join(flights.code, airports.code);
  const delay = gather(flights.delay, pairs.left);
  const aggregates = {
    size: aggregate.count(),
    total: aggregate.sum(delay),
    usual: aggregate.mean(delay),
    least: aggregate.min(delay),
  };
  const { keys, values } = await groupBy(gather(airports.state, pairs.right), aggregates, { sorted: true }).read();
  const byState = await query(`
    select state, count(*) as size, sum(delay) as total, avg(delay) as usual, min(delay) as least
    from flights join airports on origin = iata group by state order by state`);
  expect(byState.state.length).toBeGreaterThan(50);
  expectColumns({ state: keys, ...values }, byState);

  const fractions = [0, 0.05, 0.5, 0.99, 1];
  expectColumns(
    { delay: await quantiles(flights.delay, fractions).read() },
    await query(`select unnest(quantile_disc(delay, [${fractions}])) as delay from flights`),
  );
  const grid = histogram2d(flights.distance, flights.delay, { bins: [4, 3], lower: [0, 0], upper: [2000, 180] });
  const binned = await query(`
    select count(*) as size from flights where distance < 2000 and delay >= 0 and delay < 180
    group by delay // 60, distance // 500 order by delay // 60, distance // 500`);
  expectColumns({ size: await grid.read() }, binned);
});
