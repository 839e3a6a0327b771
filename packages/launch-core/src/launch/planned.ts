import type { Call } from '../api/call.ts';
import type { Plugin } from '../api/plugin.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { Cache } from '../util/cache.ts';
import { Description } from './description.ts';
import { bindPlan, type Plan, planOf } from './plan.ts';
import type { ActiveCall } from './runtime.ts';
import { watchesLaunches } from './start.ts';

/** The most steps that a context's plans have in all. */
const MAX_STEPS = 4096;
const NOT_PLANNED = ['stream', 'label'];

/**
 * Each context's plans. They name pipelines, which are compiled anew when a plugin is added. That also gives the context
 * a new list of plugins, so keying by the list drops the plans at the right time. Null means that none may be kept.
 */
const caches = /* @__PURE__ */ new WeakMap<readonly Plugin[], Cache<string, Plan> | null>();

const owners = /* @__PURE__ */ new WeakMap<object, number>();
let ownerCount = 0;

function numberOf(call: Call, owner: object): number {
  if (Object(owner) !== owner || Array.isArray(owner))
    invalid(
      call,
      `the owner of the plan is ${describe(owner)}.`,
      "Pass the algorithm's function, and then its arguments.",
    );
  if (!owners.has(owner)) owners.set(owner, ownerCount++);
  return owners.get(owner) as number;
}

function plansFor(plugins: readonly Plugin[]): Cache<string, Plan> | null {
  let plans = caches.get(plugins);
  if (plans === undefined) {
    // These plugins are shown each launch with the caller's own arrays and templates, which a plan does not keep.
    const isWatched = plugins.some((plugin) => watchesLaunches(plugin) || plugin.onPrecondition);
    plans = isWatched ? null : new Cache(MAX_STEPS, ({ steps }) => 1 + steps.length);
    caches.set(plugins, plans);
  }
  return plans;
}

/**
 * Runs `body` the first time, and keeps what it did as a plan. A later call with the same `owner` and name, whose `args`
 * and options have the same description, binds that plan to its own data, and does not run `body`. `owner` is any object
 * that lasts, such as the algorithm's own function. It keeps algorithms of one name apart.
 *
 * `body` must therefore depend on nothing else that varies, and must not look at the values that templates pass.
 */
export function planned<R>(given: Call, owner: object, args: readonly unknown[], body: () => R): R {
  const call = given as Call & ActiveCall;
  const plans = plansFor(call.runtime.plugins);
  if (!plans) return body();
  const description = new Description(call.runtime.device);
  description.key = `${numberOf(call, owner)}:${call.name.length}:${call.name}`;
  for (const argument of args) description.add(argument);
  description.addFields(call.options, NOT_PLANNED);
  const known = description.isWhole ? plans.get(description.key) : undefined;
  if (known) return bindPlan(call, known, description) as R;
  // Within another algorithm that is being planned, the steps become a part of that one's plan.
  if (!description.isWhole || call.trace) return body();

  const trace = { steps: [], allocations: [] };
  call.trace = trace;
  try {
    const result = body();
    const plan = call.trace && planOf(call, description, trace, result);
    if (plan) plans.obtain(description.key, () => plan);
    return result;
  } finally {
    call.trace = undefined;
  }
}
