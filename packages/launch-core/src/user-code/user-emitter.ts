// Writes what only users' code has: directives, parts of items, compound assignments, lists and launch slots.

import type { Declaration } from '../wgsl/declarations.ts';
import { asIndex, Emitter, type Pieces, wrap } from '../wgsl/emit.ts';
import type { Node, NodeOf, Part } from '../wgsl/nodes.ts';
import { lengthName } from './unsized.ts';
import { misuse } from './user-usage.ts';

const DIRECTIVES = new Set(['enable', 'requires', 'diagnostic']);
// Enabled by use, and only then.
const AUTOMATIC_EXTENSIONS = new Set(['f16', 'subgroups']);

export class UserEmitter extends Emitter {
  /** The aliases that are being written out. */
  readonly #expanding = new Set<Declaration>();

  protected override declare(declarations: readonly Declaration[]): void {
    for (const directive of declarations.filter(({ keyword }) => DIRECTIVES.has(keyword))) {
      if (directive.keyword !== 'enable') super.declare([directive]);
      else
        for (const token of directive.tokens.slice(1))
          if (token.kind === 'word' && !AUTOMATIC_EXTENSIONS.has(token.text))
            this.write(token, [`enable ${token.text};\n`]);
    }
    super.declare(declarations.filter(({ keyword }) => !DIRECTIVES.has(keyword)));
  }

  protected override piecesOf(node: Node): Pieces {
    const { params } = this.target;
    switch (node.kind) {
      case 'builtin':
        if (node.token.text !== 'hasRaised') break;
        // Where nothing can raise it becomes `bool()`, which is false.
        return [this.usage.raises.length > 0 ? 'gl_hasRaised' : 'bool'];
      case 'declared':
        if (node.declaration.keyword === 'alias') return this.#alias(node);
        break;
      case 'value':
        if (node.part.path.length === 0) break;
        return [`${params.mover(node.param, 'load', node.part.type)}(0u`, ...this.#offsetOf(node.part), ')'];
      case 'item':
        return this.#item(node);
      case 'push':
        return [`gl_push${node.param}(`, node.args[0] ?? [], ')'];
      case 'length':
        return [lengthName(node.name)];
      case 'deviceLaunch':
        return [`atomicMax(&${params.reference(node.param as number)?.join('0')}, `, node.items, ')'];
    }
    return super.piecesOf(node);
  }

  #alias(node: NodeOf<'declared'>): Pieces {
    const { token, declaration } = node;
    if (this.#expanding.has(declaration))
      misuse(declaration.unit, token, `the alias ${token.text} refers to itself.`, 'Correct the WGSL.');
    this.#expanding.add(declaration);
    const pieces = super.piecesOf(node);
    this.#expanding.delete(declaration);
    return pieces;
  }

  /** What adds a part's offset in bytes to a position. */
  #offsetOf({ path }: Part): Pieces {
    return path.flatMap((step) =>
      'index' in step
        ? [` + ${step.stride} * `, ...this.within(step.length, asIndex(step.index))]
        : ` + ${step.byteOffset}`,
    );
  }

  /** What selects a part from a reference. A literal index is left for the compiler to check. */
  #selectorsOf({ path }: Part): Pieces {
    return path.flatMap((step) => {
      if ('selector' in step) return step.selector;
      const isLiteral = step.index.length === 1 && step.index[0]?.token.kind === 'number';
      return wrap(['[', ']'], isLiteral ? [step.index] : this.within(step.length, asIndex(step.index)));
    });
  }

  #item(node: NodeOf<'item'>): Pieces {
    const { param, part, assignment } = node;
    const { params } = this.target;
    const index = this.indexOf(node);
    const reference = params.reference(param);
    if (reference) {
      const place = [...wrap(reference, index), ...this.#selectorsOf(part)];
      return assignment ? [...place, assignment.rest, ` ${assignment.operator}`, assignment.value] : place;
    }
    // Only the part itself is stored, since the right side or another thread may store the rest of the item.
    const at = [...wrap(params.position(param), index), ...this.#offsetOf(part)];
    const call = (kind: 'load' | 'store'): string => `${params.mover(param, kind, part.type)}(`;
    if (!assignment) return [call('load'), ...at, ')'];
    const { operator, value } = assignment;
    if (operator === '=') return [call('store'), ...at, ',', value, ')'];
    // One statement, so that it can stand in a `for` header, which evaluates the indices once.
    const operand = operator.endsWith('=') ? [operator.slice(0, -1), '(', value, ')'] : [operator.slice(1), '1'];
    return [call('store'), 'gl_keep(', ...at, `), ${call('load')}gl_kept) `, ...operand, ')'];
  }
}
