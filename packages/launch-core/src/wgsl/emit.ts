// Writes a program's reachable declarations back out, with parameters and intrinsics turned into plain WGSL.

import type { Declaration } from './declarations.ts';
import { deeper, spend } from './effort.ts';
import { MappedText } from './mapped-text.ts';
import type { Intrinsic, Node } from './nodes.ts';
import type { Program } from './program.ts';
import type { Token } from './tokenize.ts';
import type { TypeNames } from './type-names.ts';
import { lengthName } from './unsized.ts';
import type { Usage } from './usage.ts';

export type Indexing = Extract<Node, { readonly kind: 'item' | Intrinsic }>;

export interface EmitTarget {
  readonly types: TypeNames;
  /**
   * The text around an index that makes a reference to that item of an array parameter. Nothing if the items
   * have no address in their binding, and go through `gl_load…` and `gl_store…`.
   */
  reference(param: number): readonly [before: string, after: string] | undefined;
  /** The expression for a parameter that is no array. */
  value(param: number): string;
  /** The text around an index that plugins check. */
  guard(node: Indexing): readonly [before: string, after: string];
  /** The statement that replaces `assert(…)` or `printf(…)`, or nothing to erase it. */
  lower(token: Token, args: () => string[]): string | undefined;
}

const DIRECTIVES = new Set(['enable', 'requires', 'diagnostic']);
// Enabled by use, and only then.
const AUTOMATIC_EXTENSIONS = new Set(['f16', 'subgroups']);

export function emit(program: Program, usage: Usage, target: EmitTarget): MappedText {
  let out = new MappedText();
  let owner: Declaration;
  // Where the splitter has copied a raise, the first copy's function serves all.
  const raiseNumbers = new Map(usage.raises.map(({ token }, index) => [token, index] as const).reverse());

  /** Writes a mixture of generated text, which is charged to `token`, and nodes. */
  function write(token: Token, ...parts: readonly (string | readonly Node[])[]): void {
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

  /** `| 0` refuses what WGSL refuses as an index, where `u32()` alone would truncate a float. */
  function indexOf(node: Indexing): (string | readonly Node[])[] {
    const [before, after] = target.guard(node);
    return [`${before}u32((`, (node.kind === 'item' ? node.index : node.args[0]) ?? [], `) | 0)${after}`];
  }

  function writeItem(node: Extract<Node, { kind: 'item' }>): void {
    const { token, param, assignment } = node;
    const index = indexOf(node);
    const reference = target.reference(param);
    if (reference) {
      write(token, reference[0], ...index, reference[1]);
      if (assignment) write(token, assignment.path, ` ${assignment.operator}`, assignment.value);
    } else if (!assignment) {
      write(token, `gl_load${param}(`, ...index, ')');
    } else if (assignment.operator === '=' && assignment.path.length === 0) {
      write(token, `gl_store${param}(`, ...index, ',', assignment.value, ')');
    } else if (assignment.path.length === 0) {
      // One statement, so that it can stand in a `for` header, which evaluates the index once.
      const { operator, value } = assignment;
      const operand = operator.endsWith('=') ? [operator.slice(0, -1), '(', value, ')'] : [operator.slice(1), '1'];
      write(token, `gl_store${param}(gl_keep(`, ...index, `), gl_load${param}(gl_kept) `, ...operand, ')');
    } else {
      write(token, '{ let gl_index = ', ...index, `; let gl_old = gl_load${param}(gl_index); var gl_new = gl_old;`);
      write(token, ' gl_new', assignment.path, ` ${assignment.operator}`, assignment.value);
      write(token, `; gl_update${param}(gl_index, gl_old, gl_new); }`);
    }
  }

  function writeRaise({ token, payload = [] }: Extract<Node, { kind: 'raise' }>): void {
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
        write(token, program.nameOf(node.declaration));
        break;
      case 'value':
        write(token, target.value(node.param));
        break;
      case 'countOf':
        write(token, `gl_count${node.param}()`);
        break;
      case 'item':
        writeItem(node);
        break;
      case 'load4':
        write(token, `gl_loadQuad${node.param}(`, ...indexOf(node), ')');
        break;
      case 'store4':
        write(token, `gl_storeQuad${node.param}(`, ...indexOf(node), ',', node.args[1] ?? [], ')');
        break;
      case 'length':
        write(token, lengthName(node.name));
        break;
      case 'deviceLaunch':
        write(token, `atomicMax(&${target.reference(node.param as number)?.join('0')}, `, node.items, ')');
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
  const reached = program.declarations.filter((declaration) => usage.reached.has(declaration));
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
