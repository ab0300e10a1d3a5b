/** Finds where the value at a dotted path is written, in a file or in a spreadsheet's cell. */

import { foldSpelling } from '../../schema/spelling.js';
import { formatOrigin, type Origin } from '../problems.js';
import { shapeOf } from '../schema/shape.js';
import { child, entriesOf, nodeAt, type Path, type PathKey, type TreeNode } from '../tree/tree.js';
import { followPath } from './paths.js';

/** Converts a dotted path to the keys that lead to its value in the tree. Throws if the path is invalid. */
export const keysOfPath = (tree: TreeNode, path: string, valueKind: TreeNode['kind'] = 'text'): PathKey[] =>
  followPath(tree, path, valueKind).flatMap(({ key, schema }) => (shapeOf(schema).traits.isInlined ? [] : [key]));

/** Returns the cell in a creature's own spreadsheet row that holds a value, or that would if it were filled in. */
export function cellFor(tree: TreeNode, keys: Path): Origin | undefined {
  const [section, creature, ...keysInRow] = keys;
  const row = entriesOf(child(tree, section)).get(String(creature))?.keyOrigin;
  if (section !== 'creatures' || row?.worksheet === undefined) return undefined;
  const origin = nodeAt(tree, keys)?.origin;
  const { cells = new Map<string, Origin>() } = row.worksheet;
  // An inherited value is written in another creature's row.
  const isInRow =
    origin !== undefined && [row, ...cells.values()].some((cell) => formatOrigin(cell) === formatOrigin(origin));
  return isInRow ? origin : cells.get(foldSpelling(keysInRow.join(' ')));
}

/**
 * Describes where the value at a dotted path is written, as `orcs.yaml:12` or `orcs.xlsx, sheet "Orcs", cell D5`. Pass
 * a bestiary's `parsed.tree`. Returns undefined if the value is not written anywhere.
 */
export function locate(tree: TreeNode, path: string, displayName = (file: string) => file): string | undefined {
  const keys = keysOfPath(tree, path);
  const origin = nodeAt(tree, keys)?.origin ?? cellFor(tree, keys);
  return origin && formatOrigin({ ...origin, source: displayName(origin.source) });
}
