// The ways to a parameter that only users' code takes: textures, parts of values, and groups that may be out of range.
import { Accessors, LANES } from '../kernel/accessors.ts';
import type { DataType } from '../types/data-type.ts';

export class UserAccessors extends Accessors {
  override value(param: number): string {
    return this.about(param).resource ? `gl_resource${param}` : super.value(param);
  }

  protected override moverCode(param: number, kind: 'load' | 'store', type: DataType): string {
    if (this.about(param).access !== 'value') return super.moverCode(param, kind, type);
    return this.valueLoader(param, type, 'offset: u32', 'let at = offset + ');
  }

  /** Of a group that the array ends in or before, confined code loads the last item again, and stores only what fits. */
  override quadMover(param: number, kind: 'load4' | 'store4', isConfined: boolean): string {
    if (!isConfined) return super.quadMover(param, kind, false);
    return this.define(`gl_${kind}Within${param}`, () => {
      const { view, type } = this.about(param);
      const quad = `vec4<${type.wgsl}>`;
      const capacity = this.capacity(param);
      const ifWhole = (statement: string): string => `if (q < ${capacity} / 4) { ${statement} }`;
      const unconfined = (): string => super.quadMover(param, kind, false);
      if (kind === 'load4') {
        const loads = LANES.map((lane) => this.load(param, `gl_within(4 * q + ${lane}, ${capacity})`));
        return `(q: u32) -> ${quad} { ${view.quads ? ifWhole(`return ${unconfined()}(q);`) : ''} return ${quad}(${loads}); }`;
      }
      const some = LANES.slice(0, 3).map(
        (lane) => `if (${lane} < ${capacity} % 4) { ${this.store(param, `4 * q + ${lane}`, `value[${lane}]`)} }`,
      );
      return `(q: u32, value: ${quad}) { ${ifWhole(`${unconfined()}(q, value);`)} else if (q == ${capacity} / 4) { ${some.join(' ')} } }`;
    });
  }
}
