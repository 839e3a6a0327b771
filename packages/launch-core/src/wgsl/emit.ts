// Writes a program's reachable declarations back out, with parameters and intrinsics turned into plain WGSL.

import type { DataType } from '../types/data-type.ts';
import type { Declaration } from './declarations.ts';
import { deeper, spend } from './effort.ts';
import { MappedText } from './mapped-text.ts';
import type { Intrinsic, Node, NodeOf, Part } from './nodes.ts';
import type { Program } from './program.ts';
import type { Token } from './tokenize.ts';
import type { TypeNames } from './type-names.ts';
import { lengthName } from './unsized.ts';
import { misuse, type Usage } from './usage.ts';

export type Indexing = NodeOf<'item' | Intrinsic>;

/** Text to go before and after an expression. */
export type Around = readonly [before: string, after: string];

type Pieces = (string | readonly Node[])[];

/** How a module reaches the parameters. Each method takes a parameter's number. */
export interface ParamAccess {
  /** Makes of an index a reference to that item. Nothing if the items have no address in their binding. */
  reference(param: number): Around | undefined;
  /** Makes of an index the position of that item's first byte, for `mover`. */
  position(param: number): Around;
  /** A function that loads or stores a part of this type, given the position of its first byte. */
  mover(param: number, kind: 'load' | 'store', type: DataType): string;
  /** The function for `load4` or `store4`. */
  quadMover(param: number, kind: 'load4' | 'store4', isConfined: boolean): string;
  /** Expressions for an array's capacity, and for the number of its live items. */
  capacity(param: number): string;
  count(param: number): string;
  /** The expression for a parameter that is no array. */
  value(param: number): string;
}

export interface EmitTarget {
  readonly types: TypeNames;
  readonly params: ParamAccess;
  /** The text around an index that plugins check. */
  guard(node: Indexing): Around;
  /** The statement that replaces `assert(…)` or `printf(…)`, or nothing to erase it. */
  lower(token: Token, args: () => string[]): string | undefined;
}

const DIRECTIVES = new Set(['enable', 'requires', 'diagnostic']);
// Enabled by use, and only then.
const AUTOMATIC_EXTENSIONS = new Set(['f16', 'subgroups']);

export function emit(program: Program, usage: Usage, target: EmitTarget): MappedText {
  const { params } = target;
  let out = new MappedText();
  let owner: Declaration;
  const expanding = new Set<Declaration>();
  // Where the splitter has copied a raise, the first copy's function serves all.
  const raiseNumbers = new Map(usage.raises.map(({ token }, index) => [token, index] as const).reverse());

  /** Writes a mixture of generated text, which is charged to `token`, and nodes. */
  function write(token: Token, ...parts: Pieces): void {
    spend(1);
    for (const part of parts) {
      if (typeof part === 'string') out.addToken(part, token);
      else for (const node of part) deeper(() => writeNode(node));
    }
  }

  function textOf(nodes: readonly Node[]): string {
    const outer = out;
    out = new MappedText();
    for (const node of nodes) writeNode(node);
    const text = out.toString().trim();
    spend(text.length);
    out = outer;
    return text;
  }

  const wrap = ([before, after]: Around, pieces: Pieces): Pieces => [before, ...pieces, after];
  /** `| 0` refuses what WGSL refuses as an index, where `u32()` alone would truncate a float. */
  const asIndex = (nodes: readonly Node[]): Pieces => ['u32((', nodes, ') | 0)'];
  const guarded = (node: Indexing): Pieces =>
    wrap(target.guard(node), asIndex((node.kind === 'item' ? node.index : node.args[0]) ?? []));
  const within = (length: string | number, index: Pieces): Pieces =>
    owner.unit.isUnconfined ? index : wrap(['gl_within(', `, ${length})`], index);

  /** What adds a part's offset in bytes to a position. */
  function offsetOf({ path }: Part): Pieces {
    return path.flatMap((step) =>
      'index' in step ? [` + ${step.stride} * `, ...within(step.length, asIndex(step.index))] : ` + ${step.byteOffset}`,
    );
  }

  /** What selects a part from a reference. A literal index is left for the compiler to check. */
  function selectorsOf({ path }: Part): Pieces {
    return path.flatMap((step) => {
      if ('selector' in step) return step.selector;
      const isLiteral = step.index.length === 1 && step.index[0]?.token.kind === 'number';
      return wrap(['[', ']'], isLiteral ? [step.index] : within(step.length, asIndex(step.index)));
    });
  }

  function writeItem(node: NodeOf<'item'>): void {
    const { token, param, part, assignment } = node;
    const index = within(params.capacity(param), guarded(node));
    const reference = params.reference(param);
    if (reference) {
      write(token, ...wrap(reference, index), ...selectorsOf(part));
      if (assignment) write(token, assignment.rest, ` ${assignment.operator}`, assignment.value);
      return;
    }
    // Only the part itself is stored, since the right side or another thread may store the rest of the item.
    const at = [...wrap(params.position(param), index), ...offsetOf(part)];
    const call = (kind: 'load' | 'store'): string => `${params.mover(param, kind, part.type)}(`;
    if (!assignment) {
      write(token, call('load'), ...at, ')');
    } else if (assignment.operator === '=') {
      write(token, call('store'), ...at, ',', assignment.value, ')');
    } else {
      // One statement, so that it can stand in a `for` header, which evaluates the indices once.
      const { operator, value } = assignment;
      const operand = operator.endsWith('=') ? [operator.slice(0, -1), '(', value, ')'] : [operator.slice(1), '1'];
      write(token, call('store'), 'gl_keep(', ...at, `), ${call('load')}gl_kept) `, ...operand, ')');
    }
  }

  function writeValue({ token, param, part }: NodeOf<'value'>): void {
    if (part.path.length === 0) write(token, params.value(param));
    else write(token, `${params.mover(param, 'load', part.type)}(0u`, ...offsetOf(part), ')');
  }

  /** No alias enters a module: naga takes each for a type of its own, and then defines constructors twice in HLSL. */
  function writeAlias(token: Token, alias: Declaration): void {
    if (expanding.has(alias))
      misuse(alias.unit, token, `the alias ${token.text} refers to itself.`, 'Correct the WGSL.');
    expanding.add(alias);
    write(
      token,
      deeper(() => textOf(program.resolved(alias).nodes.slice(3, -1))),
    );
    expanding.delete(alias);
  }

  function writeRaise({ token, payload = [] }: NodeOf<'raise'>): void {
    write(token, `{ gl_raise${raiseNumbers.get(token)}(`, payload, ');');
    // Leaving early would strand the other threads at the next barrier.
    if (!usage.collective.has(owner)) {
      const { returnType } = program.resolved(owner);
      write(token, ' return', returnType, returnType.length > 0 ? '();' : ';');
    }
    write(token, ' }');
  }

  function writeNode(node: Node): void {
    const { token } = node;
    out.add(token.gap, token);
    switch (node.kind) {
      case 'text':
      case 'local':
        write(token, node.text);
        break;
      case 'builtin':
        // Where nothing can raise it becomes `bool()`, which is false.
        write(token, token.text !== 'hasRaised' ? token.text : usage.raises.length > 0 ? 'gl_hasRaised' : 'bool');
        break;
      case 'type':
        write(token, target.types.of(node.type));
        break;
      case 'declared':
        if (node.declaration.keyword === 'alias') writeAlias(token, node.declaration);
        else write(token, program.nameOf(node.declaration));
        break;
      case 'value':
        writeValue(node);
        break;
      case 'countOf':
        write(token, params.count(node.param));
        break;
      case 'capacityOf':
        write(token, params.capacity(node.param));
        break;
      case 'push':
        write(token, `gl_push${node.param}(`, node.args[0] ?? [], ')');
        break;
      case 'item':
        writeItem(node);
        break;
      case 'load4':
      case 'store4': {
        const mover = params.quadMover(node.param, node.kind, !owner.unit.isUnconfined);
        write(token, `${mover}(`, ...guarded(node), ',', node.args[1] ?? [], ')');
        break;
      }
      case 'length':
        write(token, lengthName(node.name));
        break;
      case 'deviceLaunch':
        write(token, `atomicMax(&${params.reference(node.param as number)?.join('0')}, `, node.items, ')');
        break;
      case 'raise':
        writeRaise(node);
        break;
      case 'probe':
        write(token, target.lower(token, () => node.args.map(textOf)) ?? '');
    }
  }

  if (usage.features.has('shader-f16')) out.add('enable f16;\n');
  if (usage.features.has('subgroups')) out.add('enable subgroups;\n');
  const reached = program.declarations.filter(
    (each) => usage.reached.has(each) && !(each.keyword === 'alias' && each.name),
  );
  const isDirective = ({ keyword }: Declaration): boolean => DIRECTIVES.has(keyword);
  for (owner of [...reached.filter(isDirective), ...reached.filter((declaration) => !isDirective(declaration))]) {
    if (owner.keyword === 'enable') {
      for (const token of owner.tokens.slice(1)) {
        if (token.kind === 'word' && !AUTOMATIC_EXTENSIONS.has(token.text)) write(token, `enable ${token.text};\n`);
      }
      continue;
    }
    for (const node of program.resolved(owner).nodes) writeNode(node);
    out.add('\n', owner.tokens.at(-1));
  }
  return out;
}
