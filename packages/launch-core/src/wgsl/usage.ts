// Finds what a kernel can reach from `main`, and what that needs. Everything else stays out of its module.

import { fail, type Site } from '../errors/error.ts';
import { type DataType, usesF16 } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import type { Declaration } from './declarations.ts';
import type { Explanation } from './device-fn.ts';
import { indicesIn, type Node, readOnly } from './nodes.ts';
import type { Program } from './program.ts';
import type { Slot } from './slots.ts';
import { locate } from './source.ts';
import type { Token } from './tokenize.ts';

export interface SlotUsage {
  /** The code reads or writes items, so the array needs a binding. `countOf` alone does not. */
  bound: boolean;
  /** Where the code takes an item's address, if it does. */
  address: Token | undefined;
  /** The code moves items four at a time. */
  quads: boolean;
  /** Threads may store neighbouring items of one group of four, so the binding's elements must not be such groups. */
  storesApart: boolean;
}

export interface RaisedError {
  readonly name: string;
  readonly payload: DataType | null;
  readonly explanation: Explanation | undefined;
  /** If it is the overflow of a list: that list's slot. */
  readonly list?: number;
  readonly token: Token;
}

type Feature = 'subgroups' | 'shader-f16' | 'deviceLaunch';

export interface Usage {
  readonly reached: ReadonlySet<Declaration>;
  /** Functions that all threads must reach together: those with barriers or subgroup operations, and their callers. */
  readonly collective: ReadonlySet<Declaration>;
  /** By slot index. Absent for slots that the code never names. */
  readonly slots: readonly (SlotUsage | undefined)[];
  /** The optional device features in use, each with its first use. No device has `deviceLaunch` without a slot. */
  readonly features: ReadonlyMap<Feature, Token>;
  /** Each mention of `gridSync`. */
  readonly syncs: readonly Token[];
  /** The workgroup arrays whose lengths the launch must give. */
  readonly unsized: readonly string[];
  /** One for each `raise`, and for each list that is pushed to. */
  readonly raises: readonly RaisedError[];
}

const SUBGROUP_FUNCTION =
  /^(subgroup(Add|All|And|Any|Ballot|Broadcast|Elect|Exclusive|Inclusive|Max|Min|Mul|Or|Shuffle|Xor)\w*|quad(Broadcast|Swap\w+))$/;
const LANE_FUNCTION = /^lane(Id|Count)$/;
const BARRIER = /^((workgroup|storage|texture)Barrier|workgroupUniformLoad)$/;
const F16_WORD = /^(f16|vec[234]h|mat[234]x[234]h)$/;
const F16_NUMBER = /^[\d.].*h$/;

/** Whether all threads must call this built-in function together. */
export function isCollectiveBuiltin(name: string): boolean {
  return SUBGROUP_FUNCTION.test(name) || BARRIER.test(name);
}

export function misuse(site: Site, token: Token, problem: string, fix: string): never {
  return fail(site, 'compile-failed', problem, fix, { location: locate(token) });
}

/** The arguments of `assert` and `printf` count only `withProbes`, which is when a plugin lowers them. */
export function analyze(site: Site, program: Program, withProbes: boolean): Usage {
  const reached = new Set(program.declarations.filter((each) => !each.name || each === program.main));
  const collective = new Set<Declaration>();
  const callers = new Map<Declaration, Declaration[]>();
  const slots: (SlotUsage | undefined)[] = program.slots.map(() => undefined);
  const features = new Map<Feature, Token>();
  const syncs: Token[] = [];
  const measured = new Set<string>();
  const raises: RaisedError[] = [];

  const need = (feature: Feature, token: Token): unknown => features.has(feature) || features.set(feature, token);

  /** The accessors of halves call these. */
  function useHalves(type: DataType, token: Token): void {
    if (!usesF16(type)) return;
    need('shader-f16', token);
    for (const name of ['f16ToBits', 'f16FromBits']) reached.add(program.prelude.get(name) as Declaration);
  }

  function useSlot(param: number, token: Token, writes: boolean): SlotUsage {
    const { access, type } = program.slots[param] as Slot;
    if (writes && access === 'input') misuse(site, token, ...readOnly(token.text));
    if (!slots[param]) useHalves(type, token);
    slots[param] ??= { bound: false, address: undefined, quads: false, storesApart: false };
    return slots[param];
  }

  function visit(owner: Declaration, nodes: readonly Node[] = []): void {
    nodes.forEach((node) => {
      const { token } = node;
      switch (node.kind) {
        case 'text':
          if (F16_NUMBER.test(token.text)) need('shader-f16', token);
          return;
        case 'builtin': {
          const isSubgroupCall = SUBGROUP_FUNCTION.test(token.text);
          if (isSubgroupCall || LANE_FUNCTION.test(token.text)) need('subgroups', token);
          if (isCollectiveBuiltin(token.text)) collective.add(owner);
          if (token.text === 'gridSync') syncs.push(token);
          if (F16_WORD.test(token.text)) need('shader-f16', token);
          return;
        }
        case 'type':
          if (usesF16(node.type)) need('shader-f16', token);
          return;
        case 'declared':
          reached.add(node.declaration);
          if (!callers.get(node.declaration)?.push(owner)) callers.set(node.declaration, [owner]);
          return;
        case 'value':
          useSlot(node.param, token, false);
          for (const index of indicesIn(node.part)) visit(owner, index);
          return;
        case 'countOf':
        case 'capacityOf':
          useSlot(node.param, token, false);
          return;
        case 'push': {
          const { name, list } = program.slots[node.param] as Slot;
          if (!list) misuse(site, token, `${name} is not a list to push to.`, 'Make it an append(…) parameter.');
          // Only a push reaches the count, so this is the list's first.
          if (!slots[node.param + 1])
            raises.push({
              name: 'capacityExceeded',
              payload: u32,
              explanation: list.overflowOf(name),
              token,
              list: node.param,
            });
          Object.assign(useSlot(node.param, token, true), { bound: true, storesApart: true });
          Object.assign(useSlot(node.param + 1, token, true), { bound: true, address: token });
          visit(owner, node.args[0]);
          return;
        }
        case 'item': {
          const slot = useSlot(node.param, token, node.assignment !== undefined);
          slot.bound = true;
          if (node.addressTaken) slot.address ??= token;
          slot.storesApart ||= !!node.assignment && !owner.unit.isUnconfined;
          for (const part of [node.index, ...indicesIn(node.part), node.assignment?.rest, node.assignment?.value])
            visit(owner, part);
          return;
        }
        case 'load4':
        case 'store4': {
          const { name, access, type } = program.slots[node.param] as Slot;
          if (access === 'atomic' || type.kind !== 'scalar' || type.size !== 4) {
            misuse(
              site,
              token,
              `${node.kind} cannot move the items of ${name}.`,
              'Use it on plain arrays of u32, i32 or f32.',
            );
          }
          Object.assign(useSlot(node.param, { ...token, text: name }, node.kind === 'store4'), {
            bound: true,
            quads: true,
          });
          for (const part of node.args) visit(owner, part);
          return;
        }
        case 'length':
          measured.add(node.name);
          return;
        case 'deviceLaunch':
          if (!program.slots[node.param ?? -1]?.isLaunchSlot) need('deviceLaunch', token);
          else Object.assign(useSlot(node.param as number, token, true), { bound: true, address: token });
          visit(owner, node.items);
          return;
        case 'raise': {
          const { errors, name } = owner.unit;
          if (!Object.hasOwn(errors, node.name)) {
            misuse(
              site,
              token,
              `${name} declares no error named ${node.name}.`,
              `Add errors: { ${node.name}: payloadType }.`,
            );
          }
          const payload = errors[node.name] ?? null;
          if (!payload !== !node.payload) {
            const usage = payload ? `raise(${node.name}, payload)` : `raise(${node.name})`;
            misuse(
              site,
              token,
              `${node.name} takes ${payload ? `a payload of ${payload.name}` : 'no payload'}.`,
              `Write ${usage}.`,
            );
          }
          if (payload) useHalves(payload, token);
          raises.push({ name: node.name, payload, explanation: owner.unit.explanation, token });
          visit(owner, node.payload);
          return;
        }
        case 'probe':
          if (withProbes) for (const part of node.args) visit(owner, part);
          return;
        case 'misuse':
          misuse(site, token, node.problem, node.fix);
      }
    });
  }

  // Both sets grow while they are walked.
  for (const declaration of reached) {
    if (declaration.keyword !== 'enable') visit(declaration, program.resolved(declaration).nodes);
  }
  for (const callee of collective) for (const caller of callers.get(callee) ?? []) collective.add(caller);
  const unsized = [...program.unsized].filter(
    (name) => measured.has(name) || reached.has(program.declaredIn(program.kernel, name) as Declaration),
  );
  return { reached, collective, slots, features, raises, syncs, unsized };
}
