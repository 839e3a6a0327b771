// Writes what only users' code has: directives, indexed parts, compound assignments, lists and launch slots.

import type { Declaration } from '../wgsl/declarations.ts';
import { asIndex, Emitter, type Pieces, wrap } from '../wgsl/emit.ts';
import type { Assignment, Node, NodeOf, Step } from '../wgsl/nodes.ts';
import { lengthName } from './unsized.ts';
import { misuse } from './user-usage.ts';

const DIRECTIVES = new Set(['enable', 'requires', 'diagnostic']);
// These extensions are enabled if the code uses them, and only then.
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
        // In a kernel that cannot raise, `hasRaised()` becomes `bool()`, which is false.
        return [this.usage.raises.length > 0 ? 'gl_hasRaised' : 'bool'];
      case 'declared':
        if (node.declaration.keyword === 'alias') return this.#alias(node);
        break;
      case 'value': {
        const offset = node.part.path.flatMap((step) => this.stepOf(step, false));
        if (offset.length === 0) break;
        return [`${params.mover(node.param, 'load', node.part.type)}(0u`, ...offset, ')'];
      }
      case 'item':
        if (!node.assignment || node.assignment.operator === '=' || params.reference(node.param)) break;
        return this.#update(node, node.assignment);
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

  protected override stepOf(step: Step, isReference: boolean): Pieces {
    if ('selector' in step) return super.stepOf(step, isReference);
    const index = this.within(step.length, asIndex(step.index));
    if (!isReference) return [` + ${step.stride} * `, ...index];
    // A literal index is left for the compiler to check.
    const isLiteral = step.index.length === 1 && step.index[0]?.token.kind === 'number';
    return wrap(['[', ']'], isLiteral ? [step.index] : index);
  }

  /**
   * Writes a compound assignment to an item. It is one statement, so that it can stand in a `for` header, and evaluates
   * the indices once.
   */
  #update(node: NodeOf<'item'>, { operator, value }: Assignment): Pieces {
    const call = (kind: 'load' | 'store'): string => `${this.target.params.mover(node.param, kind, node.part.type)}(`;
    const operand = operator.endsWith('=') ? [operator.slice(0, -1), '(', value, ')'] : [operator.slice(1), '1'];
    return [
      call('store'),
      'gl_keep(',
      ...this.placeOf(node, undefined),
      `), ${call('load')}gl_kept) `,
      ...operand,
      ')',
    ];
  }
}
