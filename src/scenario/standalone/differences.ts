import { documentSchema } from '../schema.js';
import { type Schema, schemaBelow, shapeOf } from '../shape.js';
import { child, inline, itemName, type MapNode, type Node, namesIn, only, withEntry } from '../tree.js';
import { asText } from '../write-yaml.js';

/** A path and its new value, as in `--set` or a variant's `set`. */
export type Assignment = readonly [path: string, value: Node];

const isSame = (one: readonly string[], other: readonly string[]): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

function withinMap(before: MapNode, after: MapNode, schema: Schema, path: readonly string[]): Assignment[] {
  const { kind, traits } = shapeOf(schema);
  const [old, now] = [namesIn(before), namesIn(after)];
  const removal: Node = { kind: 'null', at: after.at };
  const mergedOrder = [...old.filter((key) => now.includes(key)), ...now.filter((key) => !old.includes(key))];
  if (traits.oneKey ? !isSame(old, now) : traits.replaced && !isSame(mergedOrder, now))
    return [[path.join('.'), after]];
  // The order of weapons or abilities can matter, and only removing them first lets it change.
  if (kind === 'named' && path.length > 2 && !traits.latestLast && !isSame(mergedOrder, now)) {
    const emptied = withEntry(only(after, []), path[path.length - 1], removal);
    return [
      [path.slice(0, -1).join('.'), emptied],
      [path.join('.'), after],
    ];
  }
  const added = [...after.entries.keys()].filter(
    (key) => !old.includes(key) && (child(after, key) || !before.entries.has(key)),
  );
  const changed = old.flatMap((key): Assignment[] => {
    const [was, is, inner] = [child(before, key), child(after, key), schemaBelow(schema, key)];
    if (was === undefined || is === undefined || inner === undefined) return [[[...path, key].join('.'), removal]];
    const parts = differences(was, is, inner, [...path, key]);
    // A count is clearer as one number than as one for each system.
    const isShorthand = asText(was) !== undefined && asText(is) !== undefined;
    return isShorthand && parts.length > (traits.orName ? 0 : 1) ? [[[...path, key].join('.'), is]] : parts;
  });
  // A new name may hold a dot, so it goes into the value and not into the path, unless that would replace the map.
  if (kind === 'named' && !traits.replaced)
    return added.length > 0 ? [[path.join('.'), only(after, added)], ...changed] : changed;
  return [...added.map((key): Assignment => [[...path, key].join('.'), child(after, key) ?? removal]), ...changed];
}

/** Lists assignments that turn one scenario's values into another's. */
export function differences(
  before: Node,
  after: Node,
  schema: Schema = documentSchema,
  path: readonly string[] = [],
): Assignment[] {
  if (before === after) return [];
  if (before.kind === 'map' && after.kind === 'map') return withinMap(before, after, schema, path);
  const item = schemaBelow(schema, 0);
  if (before.kind === 'list' && after.kind === 'list' && item !== undefined && shapeOf(item).kind === 'section') {
    const names = after.items.map(itemName);
    if (isSame(before.items.map(itemName), names))
      return names.flatMap((name, at) => differences(before.items[at], after.items[at], item, [...path, name]));
  }
  return inline(before) === inline(after) ? [] : [[path.join('.'), after]];
}
