// Finds what a kernel can reach from `main`, and what that needs. Everything else stays out of its module.

import type { SourceLocation } from '../errors/error.ts';
import { type DataType, usesF16 } from '../types/data-type.ts';
import type { Declaration } from './declarations.ts';
import type { Explanation } from './device-fn.ts';
import type { Unit } from './flatten.ts';
import type { Node, NodeOf } from './nodes.ts';
import type { Program } from './program.ts';
import type { Slot } from './slots.ts';
import type { Token } from './tokenize.ts';

export interface SlotUsage {
  /** Whether the code reads or writes items, so that the array needs a binding. `countOf` alone needs none. */
  bound?: boolean;
  /** Where the code takes an item's address, if it does. */
  address?: Token;
  /** Whether the code moves items four at a time. */
  quads?: boolean;
  /** Threads may store neighbouring items of one group of four, so the binding's elements must not be such groups. */
  storesApart?: boolean;
}

export interface RaisedError {
  readonly name: string;
  readonly payload: DataType | null;
  explain(payload: unknown, thread: number): Explanation & { readonly location?: SourceLocation };
  /** If it is the overflow of a list: that list's slot. */
  readonly list?: number;
  readonly token: Token;
}

/** Fills in an explanation with the payload of the error `name`. */
export function explainWith(name: string, { problem, fix }: Explanation): RaisedError['explain'] {
  return (payload) => {
    const filled = problem.replace(
      /\{(\w+)\}/g,
      (_, field) => `${(payload as Record<string, unknown>)[field] ?? payload}`,
    );
    return { problem: `${name}: ${filled}`, fix };
  };
}

type Feature = 'subgroups' | 'shader-f16' | 'deviceLaunch';

const SUBGROUP_FUNCTION =
  /^(subgroup(Add|All|And|Any|Ballot|Broadcast|Elect|Exclusive|Inclusive|Max|Min|Mul|Or|Shuffle|Xor)\w*|quad(Broadcast|Swap\w+))$/;
const LANE_FUNCTION = /^lane(Id|Count)$/;
const BARRIER = /^((workgroup|storage|texture)Barrier|workgroupUniformLoad)$/;
const F16_WORD = /^(f16|vec[234]h|mat[234]x[234]h)$/;

/** Whether all threads must call this built-in function together. */
export function isCollectiveBuiltin(name: string): boolean {
  return SUBGROUP_FUNCTION.test(name) || BARRIER.test(name);
}

/**
 * What a kernel reaches and needs. The arguments of `assert` and `printf` count only `withProbes`, which is when a
 * plugin lowers them.
 */
export class Usage {
  readonly reached = new Set<Declaration>();
  /** Functions that all threads must reach together: those with barriers or subgroup operations, and their callers. */
  readonly collective = new Set<Declaration>();
  /** How each slot is used. There is no entry for a slot that the code never names. */
  readonly slots: (SlotUsage | undefined)[] = [];
  /** The optional device features in use, each with its first use. No device has `deviceLaunch` without a slot. */
  readonly features = new Map<Feature, Token>();
  /** One for each `raise`, and for each list that is pushed to. */
  readonly raises: RaisedError[] = [];
  readonly #callers = new Map<Declaration, Declaration[]>();

  constructor(
    readonly program: Program,
    readonly withProbes: boolean,
  ) {}

  /** Walks the code from `main`, and fills in the fields. */
  analyze(): this {
    const { program, reached, collective } = this;
    for (const each of program.declarations) if (!each.name || each === program.main) reached.add(each);
    // Both sets grow during the loop, whose iterator also visits what is added.
    for (const each of reached) if (each.keyword !== 'enable') this.visitAll(each, [program.resolved(each).nodes]);
    for (const callee of collective) for (const caller of this.#callers.get(callee) ?? []) collective.add(caller);
    return this;
  }

  protected need(feature: Feature, token: Token): void {
    if (!this.features.has(feature)) this.features.set(feature, token);
  }

  /** If the type has halves, this asks for `shader-f16`, and for the prelude's functions that their accessors call. */
  #useHalves(type: DataType, token: Token): void {
    if (!usesF16(type)) return;
    this.need('shader-f16', token);
    for (const name of ['f16ToBits', 'f16FromBits']) this.reached.add(this.program.prelude.get(name) as Declaration);
  }

  protected useSlot(param: number, token: Token): SlotUsage {
    if (!this.slots[param]) this.#useHalves((this.program.slots[param] as Slot).type, token);
    this.slots[param] ??= {};
    return this.slots[param];
  }

  /** Bare code raises only through `raiseFn`, which explains its error. */
  protected explainerOf({ explanation }: Unit, { name }: NodeOf<'raise'>): RaisedError['explain'] {
    return explainWith(name, explanation as Explanation);
  }

  protected visitAll(owner: Declaration, lists: readonly (readonly Node[] | undefined)[]): void {
    for (const nodes of lists) for (const node of nodes ?? []) this.visit(owner, node);
  }

  protected visit(owner: Declaration, node: Node): void {
    const { token } = node;
    const { unit } = owner;
    switch (node.kind) {
      case 'builtin':
        if (SUBGROUP_FUNCTION.test(token.text) || LANE_FUNCTION.test(token.text)) this.need('subgroups', token);
        if (isCollectiveBuiltin(token.text)) this.collective.add(owner);
        if (F16_WORD.test(token.text)) this.need('shader-f16', token);
        return;
      case 'type':
        if (usesF16(node.type)) this.need('shader-f16', token);
        return;
      case 'declared':
        this.reached.add(node.declaration);
        if (!this.#callers.get(node.declaration)?.push(owner)) this.#callers.set(node.declaration, [owner]);
        return;
      case 'value':
      case 'countOf':
      case 'capacityOf':
        this.useSlot(node.param, token);
        return;
      case 'item': {
        const slot = this.useSlot(node.param, token);
        slot.bound = true;
        if (node.addressTaken) slot.address ??= token;
        slot.storesApart ||= !!node.assignment && !unit.isUnconfined;
        this.visitAll(owner, [node.index, node.assignment?.value]);
        return;
      }
      case 'load4':
      case 'store4':
        Object.assign(this.useSlot(node.param, token), { bound: true, quads: true });
        this.visitAll(owner, node.args);
        return;
      case 'raise': {
        const payload = unit.errors[node.name] ?? null;
        if (payload) this.#useHalves(payload, token);
        this.raises.push({ name: node.name, payload, explain: this.explainerOf(unit, node), token });
        this.visitAll(owner, [node.payload]);
        return;
      }
      case 'probe':
        if (this.withProbes) this.visitAll(owner, node.args);
    }
  }
}
