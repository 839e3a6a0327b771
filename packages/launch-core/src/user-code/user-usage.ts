// What users' code reaches and needs, and the mistakes in it, which count only if the kernel can reach them.

import { fail, type Site } from '../errors/error.ts';
import { u32 } from '../types/scalars.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import type { Unit } from '../wgsl/flatten.ts';
import { indicesIn, type Node, type NodeOf, readOnly } from '../wgsl/nodes.ts';
import type { Slot } from '../wgsl/slots.ts';
import { locate } from '../wgsl/source.ts';
import type { Token } from '../wgsl/tokenize.ts';
import { explainWith, type RaisedError, Usage } from '../wgsl/usage.ts';
import type { UserProgram } from './user-program.ts';

const F16_NUMBER = /^[\d.].*h$/;

export function misuse(site: Site, token: Token, problem: string, fix: string): never {
  return fail(site, 'compile-failed', problem, fix, { location: locate(token) });
}

export class UserUsage extends Usage {
  declare readonly program: UserProgram;
  /** Each mention of `gridSync`. */
  readonly syncs: Token[] = [];
  /** The workgroup arrays whose lengths the launch must give. */
  unsized: readonly string[] = [];
  /** The units that work in only one size of workgroup. */
  sized: readonly Unit[] = [];
  readonly #measured = new Set<string>();

  constructor(
    readonly site: Site,
    program: UserProgram,
    withProbes: boolean,
  ) {
    super(program, withProbes);
  }

  override analyze(): this {
    const { program, reached } = this;
    if (program.syntaxProblem) return this;
    super.analyze();
    this.unsized = [...program.unsized].filter(
      (name) => this.#measured.has(name) || reached.has(program.declaredIn(program.kernel, name) as Declaration),
    );
    this.sized = [...new Set(Array.from(reached, ({ unit }) => unit))].filter(({ threads }) => threads !== undefined);
    return this;
  }

  protected override visit(owner: Declaration, node: Node): void {
    this.#check(owner, node);
    super.visit(owner, node);
    const { token } = node;
    switch (node.kind) {
      case 'text':
        if (F16_NUMBER.test(token.text)) this.need('shader-f16', token);
        return;
      case 'builtin':
        if (token.text === 'gridSync') this.syncs.push(token);
        return;
      case 'value':
        this.visitAll(owner, indicesIn(node.part));
        return;
      case 'item':
        this.visitAll(owner, [...indicesIn(node.part), node.assignment?.rest]);
        return;
      case 'push':
        this.#push(node.param, token);
        this.visitAll(owner, node.args);
        return;
      case 'length':
        this.#measured.add(node.name);
        return;
      case 'deviceLaunch':
        if (!this.program.slots[node.param ?? -1]?.isLaunchSlot) this.need('deviceLaunch', token);
        else Object.assign(this.useSlot(node.param as number, token), { bound: true, address: token });
        this.visitAll(owner, [node.items]);
    }
  }

  protected override explainerOf(unit: Unit, node: NodeOf<'raise'>): RaisedError['explain'] {
    if (unit.explanation) return super.explainerOf(unit, node);
    return (payload, thread) => {
      const shown = JSON.stringify(payload, (_, value) => (typeof value === 'bigint' ? `${value}` : value));
      const problem = `thread ${thread} raised ${node.name}${node.payload ? ` with ${typeof payload === 'object' ? shown : payload}` : ''}.`;
      return { problem, fix: 'Correct the input, or catch this error.', location: locate(node.token) };
    };
  }

  #push(param: number, token: Token): void {
    const { name, list } = this.program.slots[param] as Slot;
    if (!list) misuse(this.site, token, `${name} is not a list to push to.`, 'Make it an append(…) parameter.');
    // Only a push uses the slot of a list's count. If that is unused so far, this is the first push, which declares the
    // error.
    if (!this.slots[param + 1])
      this.raises.push({
        name: 'capacityExceeded',
        payload: u32,
        explain: explainWith('capacityExceeded', list.overflowOf(name)),
        token,
        list: param,
      });
    Object.assign(this.useSlot(param, token), { bound: true, storesApart: true });
    Object.assign(this.useSlot(param + 1, token), { bound: true, address: token });
  }

  #check({ unit }: Declaration, node: Node): void {
    const refuse = (problem: string, fix: string): never => misuse(this.site, node.token, problem, fix);
    if (node.kind === 'misuse') {
      refuse(node.problem, node.fix);
    } else if (node.kind === 'load4' || node.kind === 'store4') {
      const { name, access, type } = this.program.slots[node.param] as Slot;
      if (access === 'atomic' || type.kind !== 'scalar' || type.size !== 4)
        refuse(`${node.kind} cannot move the items of ${name}.`, 'Use it on plain arrays of u32, i32 or f32.');
      if (node.kind === 'store4' && access === 'input') refuse(...readOnly(name));
    } else if (node.kind === 'raise') {
      if (!Object.hasOwn(unit.errors, node.name))
        refuse(`${unit.name} declares no error named ${node.name}.`, `Add errors: { ${node.name}: payloadType }.`);
      const payload = unit.errors[node.name];
      if (!payload === !node.payload) return;
      const usage = payload ? `raise(${node.name}, payload)` : `raise(${node.name})`;
      refuse(`${node.name} takes ${payload ? `a payload of ${payload.name}` : 'no payload'}.`, `Write ${usage}.`);
    }
  }
}
