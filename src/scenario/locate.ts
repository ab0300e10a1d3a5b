import { fold } from '../schema/spelling.js';
import { followPath } from './paths.js';
import { type Origin, whereIs } from './problems.js';
import { shapeOf } from './shape.js';
import { child, type Key, type Node, nodeAt } from './tree.js';

/** The keys that lead to a dotted path's value. Throws an `Unreadable` for a path that leads nowhere. */
export const keysOf = (tree: Node, path: string, value: Node['kind'] = 'text'): Key[] =>
  followPath(tree, path, value).flatMap(({ key, schema }) => (shapeOf(schema).traits.spreads ? [] : [key]));

/** The cell of a creature's own row that holds a value, or would if it were filled in. */
export function cellFor(tree: Node, keys: readonly Key[]): Origin | undefined {
  const creatures = child(tree, 'creatures');
  const row = keys[0] === 'creatures' && creatures?.kind === 'map' && creatures.entries.get(String(keys[1]))?.keyAt;
  if (!row || row.sheet === undefined) return undefined;
  const at = nodeAt(tree, keys)?.at;
  const { cells = new Map<string, Origin>() } = row.sheet;
  const isOwn = at !== undefined && [row, ...cells.values()].some((cell) => whereIs(cell) === whereIs(at));
  return isOwn ? at : cells.get(fold(keys.slice(2).join(' ')));
}

/**
 * Where the value of a dotted path stands in a bestiary's `parsed.tree`: `orcs.yaml:12`, or
 * `orcs.xlsx, sheet "Orcs", cell D5`. Nothing, for a value that is not written.
 */
export function locate(tree: Node, path: string, nameOf = (file: string) => file): string | undefined {
  const keys = keysOf(tree, path);
  const at = nodeAt(tree, keys)?.at ?? cellFor(tree, keys);
  return at && whereIs({ ...at, source: nameOf(at.source) });
}
