import type { SourceLocation } from '../errors/error.ts';
import type { Indexing } from '../wgsl/emit.ts';
import type { MappedText } from '../wgsl/mapped-text.ts';
import { locate } from '../wgsl/source.ts';
import { HOLE, type Token } from '../wgsl/tokenize.ts';
import { capacityOf } from './accessors.ts';
import { END_OF_ENTRY } from './entry-point.ts';
import type { PluginReport } from './kernel.ts';
import type { KernelCode } from './kernel-code.ts';
import { type IndexUse, type ModuleInfo, type Probe, pluginError, type SourcePlugin } from './source-plugin.ts';

/** Asks the plugins for their part of one module. */
export class SourceHooks {
  constructor(
    readonly code: KernelCode,
    readonly module: ModuleInfo,
    readonly plugins: readonly SourcePlugin[],
  ) {}

  /** The statement of the first plugin that has one for a probe. */
  lower(token: Token, args: () => string[]): string | undefined {
    const { module } = this;
    if (module.probesErased) return undefined;
    for (const plugin of this.plugins) {
      const statement = this.#as(plugin, () =>
        plugin.lowerProbe?.({ module, name: token.text as Probe['name'], args: args(), location: locate(token) }),
      );
      if (statement !== undefined) return statement;
    }
    return undefined;
  }

  guard({ kind, param, token }: Indexing): [before: string, after: string] {
    const { code, module } = this;
    const use = (): IndexUse => {
      const name = code.program.slots[param]?.name;
      const length = capacityOf(code.offsets[param] as number);
      const array = name === HOLE ? undefined : name;
      return { module, array, kind: kind as IndexUse['kind'], length, location: locate(token) };
    };
    let around: [string, string] = ['', ''];
    for (const plugin of this.plugins) {
      const own = this.#as(plugin, () => plugin.guardIndex?.(use()));
      if (own) around = [own[0] + around[0], around[1] + own[1]];
    }
    return around;
  }

  /** Applies each plugin's changes, and returns the bindings that they ask for. */
  transform(text: MappedText): PluginReport[] {
    return this.plugins.flatMap((plugin) => this.#as(plugin, () => this.#transformBy(plugin, text)));
  }

  #transformBy(plugin: SourcePlugin, text: MappedText): PluginReport[] {
    const locateOffset = (offset: number): SourceLocation | undefined => {
      const origin = text.originAt(offset);
      return origin && locate(origin);
    };
    const changes = plugin.transformSource?.({ module: this.module, code: text.toString(), locate: locateOffset });
    const { edits = [], append = '', epilogue, bindings = [] } = changes ?? {};
    for (const edit of edits.toSorted((a, b) => a.start - b.start).reverse()) text.edit(edit);
    if (epilogue) {
      const start = text.toString().indexOf(END_OF_ENTRY);
      text.edit({ start, end: start, text: `${epilogue}\n` });
    }
    text.add(append && `\n${append}`);
    return bindings.map((binding) => {
      if (
        !/^[_\p{XID_Start}]\p{XID_Continue}*$/u.test(binding.name) ||
        !(binding.byteLength > 0) ||
        binding.byteLength % 4
      )
        throw new Error(
          'a binding needs a WGSL identifier as its name, and a byteLength that is a positive multiple of 4',
        );
      return { ...binding, plugin };
    });
  }

  #as<R>(plugin: SourcePlugin, hook: () => R): R {
    try {
      return hook();
    } catch (thrown) {
      throw pluginError(this.code, plugin, thrown, 'compile-failed');
    }
  }
}
