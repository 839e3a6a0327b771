// The structure and the byte layout of a type that is written in WGSL.

import type { DataType } from '../types/data-type.ts';
import { wideTypeNamed } from '../types/scalars.ts';
import { roundUp } from '../util/math.ts';
import { Memo } from '../util/memo.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import { deeper, spend } from '../wgsl/effort.ts';
import type { Token } from '../wgsl/tokenize.ts';
import { evaluate, initialValue, type Values } from './evaluate.ts';
import { lengthName } from './unsized.ts';
import { readAttributes, readDeclared, splitAtCommas, type Tokens, templateArguments } from './variables.ts';

export interface Member {
  readonly name: string;
  readonly layout: Layout;
  readonly offset: number;
}

export type Layout = { readonly size: number; readonly align: number } & (
  | { readonly kind: 'scalar'; readonly name: string; readonly atomic?: boolean }
  /** An array whose length is left to run time has a `length` of 0, and the size of one element. */
  | {
      readonly kind: 'vec' | 'mat' | 'array';
      readonly element: Layout;
      readonly length: number;
      readonly stride: number;
    }
  | { readonly kind: 'struct'; readonly members: readonly Member[] }
);

/** The scalar type that a suffix stands for, as in `vec2f` or `1u`. */
export const SUFFIXES: Record<string, string> = { f: 'f32', h: 'f16', i: 'i32', u: 'u32' };

function scalar(name: string): Layout {
  const size = name === 'f16' ? 2 : 4;
  return { kind: 'scalar', name, size, align: size };
}

function list(kind: 'vec' | 'mat' | 'array', element: Layout, length: number): Layout {
  const stride = roundUp(element.size, element.align);
  const align = kind === 'vec' ? roundUp(length, 2) * stride : element.align;
  return { kind, element, length, stride, align, size: Math.max(1, length) * stride };
}

function struct(fields: readonly { name: string; layout: Layout; size: number; align: number }[]): Layout {
  let end = 0;
  const members = fields.map(({ name, layout, size, align }) => {
    const offset = roundUp(end, align);
    end = offset + size;
    return { name, layout, offset };
  });
  const align = fields.reduce((most, field) => Math.max(most, field.align), 1);
  return { kind: 'struct', members, align, size: roundUp(end, align) };
}

function layoutOfType(type: DataType): Layout {
  spend(1);
  const { kind, members } = type;
  if (kind === 'struct') {
    return struct(
      members.map(({ name, type }) => ({
        name: name as string,
        layout: layoutOfType(type),
        size: type.size,
        align: type.align,
      })),
    );
  }
  if (!members[0]) return scalar(type.wgsl);
  return list(kind === 'scalar' ? 'vec' : kind, layoutOfType(members[0].type), members.length);
}

/** What the names of one namespace mean on the host. */
export class Meanings implements Values {
  readonly #numbers = new Memo((declaration: Declaration) => initialValue(readDeclared(declaration.tokens), this));
  readonly #layouts = new Memo((declaration: Declaration) => this.#declared(declaration));

  constructor(
    readonly declarationOf: (name: string) => Declaration | undefined,
    /** Gives the values that come from outside the code, which take the place of the code's own. */
    readonly given: (token: Token) => number | undefined,
  ) {}

  numberOf(token: Token): number | undefined {
    const declaration = this.declarationOf(token.text);
    const isConstant = declaration?.keyword === 'const' || declaration?.keyword === 'override';
    return this.given(token) ?? (isConstant ? this.#numbers.of(declaration) : undefined);
  }

  countOf(token: Token): number | undefined {
    return this.given({ ...token, text: lengthName(token.text) });
  }

  /** Gives the layout of a type, or nothing if it is no type of data or has a length that the host cannot work out. */
  layoutOf(type: Tokens = [], values: Values = this): Layout | undefined {
    const [head] = type;
    if (!head) return undefined;
    if (head.type) return layoutOfType(head.type);
    const declaration = this.declarationOf(head.text);
    if (declaration) return this.#layouts.of(declaration);
    const wide = wideTypeNamed(head.text);
    if (wide) return layoutOfType(wide);
    if (/^(bool|[fiu]32|f16)$/.test(head.text)) return scalar(head.text);

    const [first, count] = templateArguments(type);
    const [, kind, length, rows, suffix = ''] = /^(vec|mat)([234])(?:x([234]))?([fhiu])?$/.exec(head.text) ?? [];
    const element = suffix ? scalar(SUFFIXES[suffix] as string) : deeper(() => this.layoutOf(first, values));
    if (!element) return undefined;
    if (kind) return list(kind as 'vec' | 'mat', rows ? list('vec', element, Number(rows)) : element, Number(length));
    if (head.text === 'atomic') return { ...element, atomic: true } as Layout;
    const items = count ? evaluate(count, values) : 0;
    return head.text === 'array' && items !== undefined ? list('array', element, items) : undefined;
  }

  #declared({ keyword, tokens }: Declaration): Layout | undefined {
    if (keyword === 'alias') return this.layoutOf(readDeclared(tokens).value);
    if (keyword !== 'struct') return undefined;
    const fields = splitAtCommas(tokens.slice(3, -1), true).map((member) => {
      const [attributes, [name, , ...type]] = readAttributes(member);
      const layout = this.layoutOf(type);
      const [size, align] = (['size', 'align'] as const).map((key) => {
        const [given] = attributes.get(key) ?? [];
        return given ? evaluate(given, this) : layout?.[key];
      });
      return name && layout && size && size >= layout.size && align && align > 0
        ? { name: name.text, layout, size, align }
        : undefined;
    });
    return fields.every((field) => field !== undefined) ? struct(fields) : undefined;
  }
}
