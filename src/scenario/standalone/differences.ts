/** Computes the difference between two scenario trees, as a list of overrides. */

import equal from 'fast-deep-equal';
import { asText } from '../editing/write-yaml.js';
import { documentSchema } from '../schema/document-schema.js';
import { childSchema, type Schema, shapeOf } from '../schema/shape.js';
import { child, itemName, keysIn, type MapNode, pickKeys, type TreeNode, toFlowText, withEntry } from '../tree/tree.js';

/** A path and its new value, as in `--set` or a variant's `set`. */
type Assignment = readonly [path: string, value: TreeNode];

/** Lists the assignments that turn the tree `before` into `after`. */
export const differences = (before: TreeNode, after: TreeNode) => compare(before, after, documentSchema, []);

function compare(before: TreeNode, after: TreeNode, schema: Schema, path: readonly string[]): Assignment[] {
  if (before === after) return [];
  if (before.kind === 'map' && after.kind === 'map')
    return replaceWholeMap(before, after, schema, path) ?? compareEntries(before, after, schema, path);
  // A list of sections, such as an adventure's steps, is compared item by item if it still has the same items.
  const item = childSchema(schema, 0);
  if (before.kind === 'list' && after.kind === 'list' && item !== undefined && shapeOf(item).kind === 'section') {
    const names = after.items.map(itemName);
    if (equal(before.items.map(itemName), names))
      return names.flatMap((name, index) => compare(before.items[index], after.items[index], item, [...path, name]));
  }
  return toFlowText(before) === toFlowText(after) ? [] : [[path.join('.'), after]];
}

const removalAt = ({ origin }: TreeNode): TreeNode => ({ kind: 'null', origin });

/** Returns assignments that replace a map, or undefined if changing it key by key gives the right keys and order. */
function replaceWholeMap(before: MapNode, after: MapNode, schema: Schema, path: readonly string[]) {
  const { kind, traits } = shapeOf(schema);
  const oldKeys = keysIn(before);
  const newKeys = keysIn(after);
  const mergedOrder = new Set([...oldKeys.filter((key) => newKeys.includes(key)), ...newKeys]);
  const isReordered = !equal([...mergedOrder], newKeys);
  const replacement: Assignment = [path.join('.'), after];
  if (traits.exclusiveKeys ? !equal(oldKeys, newKeys) : traits.replacedWhole && isReordered) return [replacement];
  // The order of weapons or abilities can matter, and the only way to change it is to remove them all first.
  const isWithinEntry = path.length > 2;
  if (!isReordered || kind !== 'named' || !isWithinEntry || traits.keepsLatestLast) return undefined;
  const emptied = withEntry(pickKeys(after, []), path[path.length - 1], removalAt(after));
  return [[path.slice(0, -1).join('.'), emptied] as const, replacement];
}

function compareEntries(before: MapNode, after: MapNode, schema: Schema, path: readonly string[]): Assignment[] {
  const { kind, traits } = shapeOf(schema);
  const assign = (key: string): Assignment => [[...path, key].join('.'), child(after, key) ?? removalAt(after)];
  // A `null` counts as added too, unless it was there before, because it may remove something that is inherited.
  const added = [...after.entries.keys()].filter(
    (key) => !child(before, key) && (child(after, key) || !before.entries.has(key)),
  );
  const changed = keysIn(before).flatMap((key) => {
    const oldValue = child(before, key);
    const newValue = child(after, key);
    const inner = childSchema(schema, key);
    if (oldValue === undefined || newValue === undefined || inner === undefined) return [assign(key)];
    const parts = compare(oldValue, newValue, inner, [...path, key]);
    // A value that has a short form is set whole if that saves assignments. A member always is: `members.orc=3`.
    const isShorthand = asText(oldValue) !== undefined && asText(newValue) !== undefined;
    const isMember = traits.acceptsName;
    return isShorthand && parts.length > (isMember ? 0 : 1) ? [assign(key)] : parts;
  });
  // A new name may contain a dot, so it goes in the value and not in the path, unless that would replace the map.
  if (kind === 'named' && !traits.replacedWhole && added.length > 0)
    return [[path.join('.'), pickKeys(after, added)], ...changed];
  return [...added.map(assign), ...changed];
}
