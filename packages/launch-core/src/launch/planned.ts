import type { Call } from '../api/call.ts';
import type { Plugin } from '../api/plugin.ts';
import { Cache } from '../util/cache.ts';
import { Description } from './description.ts';
import { bindPlan, type Plan, planOf } from './plan.ts';
import type { ActiveCall } from './runtime.ts';
import { watchesLaunches } from './start.ts';

/** The most steps that a context's plans have in all. */
const MAX_STEPS = 4096;
const NOT_PLANNED = ['stream', 'label'];

/**
 * Holds each context's plans. The key is the context's list of plugins, which is replaced whenever its pipelines are
 * dropped, so stale plans go with them. Null means that a plugin rules plans out.
 */
const caches = /* @__PURE__ */ new WeakMap<readonly Plugin[], Cache<string, Plan> | null>();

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
 * Runs `body` the first time, and keeps what it did as a plan. A later call with the same name and text of `body`,
 * whose `args` and options have the same description, binds that plan to its own data, and does not run `body`.
 *
 * `body` must therefore depend on nothing else that varies, and must not look at the values that templates pass.
 */
export function planned<R>(given: Call, args: readonly unknown[], body: () => R): R {
  const call = given as Call & ActiveCall;
  const plans = plansFor(call.runtime.plugins);
  if (!plans) return body();
  const description = new Description(call.runtime.device);
  // The text of the body is in the key, since two packages may give their algorithms the same name.
  description.add(call.name + body);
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
