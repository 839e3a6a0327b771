/** The local names in force at a point of a function. */
export class Scopes {
  readonly #stack: string[][] = [[]];
  readonly #counts = new Map<string, number>();

  /** How many enclosing declarations of `name` there are. */
  count(name: string): number {
    return this.#counts.get(name) ?? 0;
  }

  declare(name: string): void {
    this.#stack.at(-1)?.push(name);
    this.#counts.set(name, this.count(name) + 1);
  }

  /** Runs `body` in a scope of its own. */
  nested(body: () => void): void {
    this.#stack.push([]);
    body();
    for (const name of this.#stack.pop() ?? []) this.#counts.set(name, this.count(name) - 1);
  }
}
