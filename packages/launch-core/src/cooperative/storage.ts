// Where a split kernel keeps what lives across its syncs.
import type { Site } from '../errors/error.ts';
import type { WorkgroupMemory } from '../kernel/workgroup-memory.ts';
import { initialValue, type Values } from '../user-code/evaluate.ts';
import type { Layout, Meanings } from '../user-code/layout.ts';
import type { UserProgram } from '../user-code/user-program.ts';
import { misuse } from '../user-code/user-usage.ts';
import { readDeclared, type Tokens } from '../user-code/variables.ts';
import { Memo } from '../util/memo.ts';
import type { Declaration } from '../wgsl/declarations.ts';
import type { FlatToken } from '../wgsl/flatten.ts';
import { codeAt } from './code.ts';
import type { Flow, Sync } from './flow.ts';
import type { Variable } from './parse.ts';
import { type Home, PLACE, restoreCode, saveCode, wordsIn } from './words.ts';

interface Kept {
  readonly layout: Layout;
  readonly home: Home;
  /** Where the variable starts among the words of its thread or workgroup. */
  readonly offset: number;
}

function layoutOrRefusal(site: Site, name: FlatToken, type: Tokens, meanings: Meanings, values?: Values): Layout {
  const layout = meanings.layoutOf(type, values);
  if (layout) return layout;
  const [fact, fix] =
    type.length === 0
      ? ['has no declared type', `Declare one, as in ${name.text}: u32.`]
      : [
          'is of a type that cannot be saved',
          'Keep no pointer across it, and give arrays a length of plain integer arithmetic.',
        ];
  return misuse(site, name, `${name.text} lives across a gridSync(), but ${fact}.`, fix);
}

/** `text` with `place` for each mention of `PLACE`. Errors point at `origin`. */
function about(origin: FlatToken, text: string, place: Tokens): Tokens {
  return codeAt(origin)`${text}`.flatMap((token) => (token.text === PLACE ? place : [token]));
}

export class Storage {
  /** The most words that any sync saves for each thread, and for each workgroup. */
  threadWords = 0;
  workgroupWords = 0;
  /** Statements that all threads of a workgroup run together, for the module's private and workgroup variables. */
  readonly saveGlobals: Tokens;
  readonly restoreGlobals: Tokens;
  readonly usesWorkgroupMemory: boolean;
  readonly #kept = new Map<Sync, Map<Variable, Kept>>();
  readonly #numbers = new Map<Variable, number>();

  constructor(
    site: Site,
    program: UserProgram,
    reached: Iterable<Declaration>,
    memory: WorkgroupMemory,
    flow: Flow,
    uniformAt: (sync: Sync) => ReadonlySet<Variable>,
  ) {
    const meaningsIn = program.meanings(memory);
    const base = { thread: 0, workgroup: 0 };
    const place = (used: typeof base, layout: Layout, home: Home): Kept => {
      const area = home === 'thread' ? home : 'workgroup';
      const offset = used[area];
      used[area] += wordsIn(layout);
      this.threadWords = Math.max(this.threadWords, used.thread);
      this.workgroupWords = Math.max(this.workgroupWords, used.workgroup);
      return { layout, home, offset };
    };

    const globals = [...reached].flatMap((declaration) => {
      const { name, modes, type } = readDeclared(declaration.keyword === 'var' ? declaration.tokens : []);
      if (!name || !/^(private|workgroup)$/.test(modes[0] ?? '')) return [];
      const layout = layoutOrRefusal(site, name, type, meaningsIn(declaration.unit));
      // A device function's variable has a name only in the finished module.
      const global: FlatToken = { ...name, kind: 'generated', text: program.nameOf(declaration), gap: ' ' };
      return { global, ...place(base, layout, modes[0] === 'private' ? 'thread' : 'workgroup') };
    });
    const forGlobals = (code: typeof saveCode): Tokens =>
      globals.flatMap(({ global, layout, home, offset }) => about(global, code(layout, home, offset), [global]));
    this.saveGlobals = forGlobals(saveCode);
    this.restoreGlobals = forGlobals(restoreCode);
    this.usesWorkgroupMemory = base.workgroup > 0;

    const meanings = meaningsIn(program.kernel);
    const constants = new Memo((variable: Variable) => initialValue(variable, values));
    const values: Values = {
      numberOf: (token) => {
        const local = flow.meanings.get(token);
        return local ? constants.of(local) : meanings.numberOf(token);
      },
      countOf: (token) => meanings.countOf(token),
    };
    for (const sync of flow.syncs) {
      const used = { ...base };
      const uniform = uniformAt(sync);
      const kept = new Map<Variable, Kept>();
      for (const variable of sync.live) {
        if (variable.keyword === 'const') continue;
        const layout = layoutOrRefusal(site, variable.name, variable.type, meanings, values);
        kept.set(variable, place(used, layout, uniform.has(variable) ? 'uniform' : 'thread'));
        if (!this.#numbers.has(variable)) this.#numbers.set(variable, this.#numbers.size);
      }
      this.#kept.set(sync, kept);
    }
  }

  /** What follows a variable's declaration: a second name, by which it can be saved even while its own is hidden. */
  alias(variable: Variable): Tokens {
    const number = this.#numbers.get(variable);
    const { name, keyword } = variable;
    return number === undefined
      ? []
      : codeAt(name)`let gl_syncAlias${number} = ${keyword === 'var' ? '&' : ''}${name.text};`;
  }

  save(sync: Sync): Tokens {
    return [...(this.#kept.get(sync) ?? [])].flatMap(([variable, { layout, home, offset }]) => {
      const alias = codeAt(
        variable.name,
      )`(${variable.keyword === 'var' ? '*' : ''}gl_syncAlias${this.#numbers.get(variable) as number})`;
      return about(variable.name, saveCode(layout, home, offset), alias);
    });
  }

  /** Declares the variable again, as it was at the sync. */
  restore(sync: Sync, variable: Variable): Tokens {
    const kept = this.#kept.get(sync)?.get(variable);
    if (!kept) return variable.tokens;
    const { name, keyword, type } = variable;
    const code = codeAt(name);
    const saved = code`gl_syncSaved${this.#numbers.get(variable) as number}`;
    const loads = about(name, restoreCode(kept.layout, kept.home, kept.offset), saved);
    return code`var ${saved}: ${type}; ${loads} ${keyword} ${name.text} = ${saved}; ${this.alias(variable)}`;
  }
}
