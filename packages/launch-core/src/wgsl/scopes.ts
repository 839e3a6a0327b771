import type { Local } from './nodes.ts';

/** The local names in force at a point of a function. */
export class Scopes {
  readonly #stack: string[][] = [[]];
  /** For each name, its enclosing declarations, the innermost last. */
  readonly #locals = new Map<string, Local[]>();

  get(name: string): Local | undefined {
    return this.#locals.get(name)?.at(-1);
  }

  declare(name: string, local: Local): void {
    this.#stack.at(-1)?.push(name);
    if (!this.#locals.get(name)?.push(local)) this.#locals.set(name, [local]);
  }

  /** Runs `body` in a scope of its own. */
  nested(body: () => void): void {
    this.#stack.push([]);
    body();
    for (const name of this.#stack.pop() ?? []) this.#locals.get(name)?.pop();
  }
}
