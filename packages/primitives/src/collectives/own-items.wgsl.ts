// Folds the items that a thread has loaded, in the order in which it holds them. `plusOwnItems(total)` combines them in.
import { wgsl } from '../common/bare.ts';
import type { Declares } from '../common/declares.ts';
import type { Shortcut } from '../operators/monoid.ts';
import type { TileShape } from '../tuning/policies.ts';
import type { LoaderCode } from './loaders.wgsl.ts';
import type { TileFoldCode } from './tile.wgsl.ts';

export type OwnItemsCode = Declares<'plusOwnItems'>;

/** Takes a quad at a time, whose items it combines in pairs. */
export function ownQuadsCode(tiles: TileFoldCode, loader: LoaderCode): OwnItemsCode {
  return wgsl`
    ${tiles}
    ${loader}
    fn pairAt(step: u32) -> Value { return combine(lift(items[step], indexOf(step)), lift(items[step + 1], indexOf(step + 1))); }

    fn plusOwnItems(first: Value) -> Value {
      var total = first;
      for (var round = 0u; round < QUADS; round++) { total = combine(total, combine(pairAt(4 * round), pairAt(4 * round + 2))); }
      return total;
    }` as OwnItemsCode;
}

/** Where the shortcut does not serve, the items are read again, since a rolled loop over `items` would put them in memory. */
export function shortcutCode(
  tiles: TileFoldCode,
  { quads }: TileShape,
  loader: LoaderCode,
  shortcut: Shortcut,
): OwnItemsCode {
  return wgsl`
    ${tiles}
    ${shortcut(loader, 4 * quads)}

    fn plusOwnItems(first: Value) -> Value {
      var total = first;
      if (indexOf(ITEMS - 1) < itemCount() && addAtOnce(&total)) { return total; }
      for (var step = 0u; step < ITEMS && indexOf(step) < itemCount(); step++) {
        total = combine(total, liftLive(itemAt(indexOf(step)), indexOf(step)));
      }
      return total;
    }` as OwnItemsCode;
}
