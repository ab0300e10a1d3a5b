/** Computes the difference between two scenario trees, as a list of overrides. */

import { asText } from '../editing/write-yaml.js';
import { documentSchema } from '../schema/document-schema.js';
import { childSchema, type Schema, shapeOf } from '../schema/shape.js';
import { child, itemName, keysIn, type MapNode, pickKeys, type TreeNode, toFlowText, withEntry } from '../tree/tree.js';

/** A path and its new value, as in `--set` or a variant's `set`. */
export type Assignment = readonly [path: string, value: TreeNode];

const isSameList = (a: readonly string[], b: readonly string[]): boolean => JSON.stringify(a) === JSON.stringify(b);

function mapDifferences(before: MapNode, after: MapNode, schema: Schema, path: readonly string[]): Assignment[] {
  const { kind, traits } = shapeOf(schema);
  const [oldKeys, newKeys] = [keysIn(before), keysIn(after)];
  const removal: TreeNode = { kind: 'null', origin: after.origin };
  const mergedOrder = [
    ...oldKeys.filter((key) => newKeys.includes(key)),
    ...newKeys.filter((key) => !oldKeys.includes(key)),
  ];
  if (traits.exclusiveKeys ? !isSameList(oldKeys, newKeys) : traits.replacedWhole && !isSameList(mergedOrder, newKeys))
    return [[path.join('.'), after]];
  // The order of weapons or abilities can matter, and the only way to change it is to remove them all first.
  if (kind === 'named' && path.length > 2 && !traits.keepsLatestLast && !isSameList(mergedOrder, newKeys)) {
    const emptied = withEntry(pickKeys(after, []), path[path.length - 1], removal);
    return [
      [path.slice(0, -1).join('.'), emptied],
      [path.join('.'), after],
    ];
  }
  const added = [...after.entries.keys()].filter(
    (key) => !oldKeys.includes(key) && (child(after, key) || !before.entries.has(key)),
  );
  const changed = oldKeys.flatMap((key): Assignment[] => {
    const [oldValue, newValue, inner] = [child(before, key), child(after, key), childSchema(schema, key)];
    if (oldValue === undefined || newValue === undefined || inner === undefined)
      return [[[...path, key].join('.'), removal]];
    const parts = differences(oldValue, newValue, inner, [...path, key]);
    // A count is clearer as one number than as one for each system.
    const isShorthand = asText(oldValue) !== undefined && asText(newValue) !== undefined;
    return isShorthand && parts.length > (traits.acceptsName ? 0 : 1) ? [[[...path, key].join('.'), newValue]] : parts;
  });
  // A new name may contain a dot, so it goes in the value and not in the path, unless that would replace the map.
  if (kind === 'named' && !traits.replacedWhole)
    return added.length > 0 ? [[path.join('.'), pickKeys(after, added)], ...changed] : changed;
  return [...added.map((key): Assignment => [[...path, key].join('.'), child(after, key) ?? removal]), ...changed];
}

/** Lists the assignments that turn the tree `before` into `after`. */
export function differences(
  before: TreeNode,
  after: TreeNode,
  schema: Schema = documentSchema,
  path: readonly string[] = [],
): Assignment[] {
  if (before === after) return [];
  if (before.kind === 'map' && after.kind === 'map') return mapDifferences(before, after, schema, path);
  const itemSchema = childSchema(schema, 0);
  if (
    before.kind === 'list' &&
    after.kind === 'list' &&
    itemSchema !== undefined &&
    shapeOf(itemSchema).kind === 'section'
  ) {
    const names = after.items.map(itemName);
    if (isSameList(before.items.map(itemName), names))
      return names.flatMap((name, index) =>
        differences(before.items[index], after.items[index], itemSchema, [...path, name]),
      );
  }
  return toFlowText(before) === toFlowText(after) ? [] : [[path.join('.'), after]];
}
