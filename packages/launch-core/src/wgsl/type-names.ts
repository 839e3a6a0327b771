import type { ArrayType } from '../types/composite.ts';
import type { DataType } from '../types/data-type.ts';

/** Names the types of one module, and declares the structs among them. */
export class TypeNames {
  readonly #structs = new Map<string, { name: string; declaration: string }>();

  of(type: DataType): string {
    if (type.kind === 'array') return `array<${this.of((type as ArrayType).element)}, ${type.members.length}>`;
    if (type.kind !== 'struct') return type.wgsl;
    let struct = this.#structs.get(type.name);
    if (!struct) {
      const members = type.members.map((member) => `${member.name}: ${this.of(member.type)}`);
      const name = `gl_Struct${this.#structs.size}`;
      struct = { name, declaration: `struct ${name} { ${members.join(', ')} }` };
      this.#structs.set(type.name, struct);
    }
    return struct.name;
  }

  declarations(): string {
    return [...this.#structs.values()].map(({ declaration }) => `\n${declaration}`).join('');
  }
}
