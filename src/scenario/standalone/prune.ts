import { TARGET_RULES } from '../../engine/setup/fight-setup.js';
import { foldSpelling, lookUpName } from '../../schema/spelling.js';
import { Problems } from '../problems.js';
import { documentSchema, NON_FIGHT_KEYS, ORDER_KEYWORDS, tacticsSchema } from '../schema/document-schema.js';
import { childSchema, type Schema, shapeOf } from '../schema/shape.js';
import { builtInEntry, resolveExtends } from '../tree/inheritance.js';
import {
  child,
  emptyMap,
  itemsOf,
  keysIn,
  type MapNode,
  mapValues,
  merge,
  nodeAt,
  omitKeys,
  pickKeys,
  type TreeNode,
  toFlowText,
  toTree,
  withEntry,
} from '../tree/tree.js';
import { LIBRARY_SECTIONS, type Participants } from './participants.js';

/** Cuts one variant of a scenario down to what its participants need, so that nothing else is named in it. */

const isAmong = (text: string, names: Iterable<string>): boolean => lookUpName(text, names) !== undefined;

const textAt = (node: TreeNode | undefined, key: string): string | undefined => {
  const found = child(node, key);
  return found?.kind === 'text' ? found.text : undefined;
};

export function isBuiltIn(section: string, name: string, node: TreeNode | undefined): boolean {
  const original = builtInEntry(section, name);
  return original !== undefined && node !== undefined && toFlowText(original) === toFlowText(node);
}

/** Drops each `null` that has nothing left to remove. `listed` holds the shared abilities that the creature lists. */
function withoutUnusedNulls(
  node: TreeNode,
  inherited: TreeNode | undefined,
  listed: readonly string[],
  key = '',
): TreeNode {
  if (node.kind !== 'map') return node;
  const unused = [...node.entries.keys()].filter(
    (name) => !child(node, name) && !isAmong(name, [...keysIn(inherited), ...(key === 'abilities' ? listed : [])]),
  );
  return mapValues(omitKeys(node, unused), (inner, name) =>
    withoutUnusedNulls(inner, child(inherited, lookUpName(name, keysIn(inherited)) ?? name), listed, name),
  );
}

/**
 * Keeps only the `kept` creatures, and inlines what they inherit from the others. With `keepsExtends`, each still
 * extends its nearest kept or built-in ancestor, so that a change to that ancestor reaches it as in the original.
 */
function pruneCreatures(all: MapNode, kept: ReadonlySet<string>, keepsExtends: boolean): MapNode {
  const resolved = resolveExtends(all, new Problems());
  return mapValues(pickKeys(all, [...kept]), (written, start) => {
    const flattened = child(resolved, start) ?? written;
    const listed = itemsOf(child(flattened, 'abilities')).map(toFlowText);
    let [name, node, own] = [start, written, written];
    while (keepsExtends && own.kind === 'map') {
      const parent = lookUpName(textAt(node, 'extends') ?? '', keysIn(all));
      const next = parent === undefined ? undefined : child(all, parent);
      if (parent === undefined || next === undefined) break;
      // A creature that extends its own name starts from the built-in one.
      if (parent === name || kept.has(parent) || isBuiltIn('creatures', parent, next)) {
        const inherited = parent === name ? builtInEntry('creatures', name) : child(resolved, parent);
        return withoutUnusedNulls(withEntry(own, 'extends', toTree(parent, own.origin)), inherited, listed);
      }
      [name, node, own] = [parent, next, merge(next, omitKeys(own, ['extends']))];
    }
    return withoutUnusedNulls(flattened, undefined, listed);
  });
}

function filterList(map: MapNode, key: string, predicate: (item: TreeNode) => boolean): MapNode {
  const list = child(map, key);
  return list?.kind === 'list' ? withEntry(map, key, { ...list, items: list.items.filter(predicate) }) : map;
}

/** Removes members whose count is always 0, and orders that name only unused creatures or actions. */
function withoutAbsentMembers(node: TreeNode, schema: Schema | undefined, used: Participants): TreeNode {
  if (schema === undefined || shapeOf(schema).kind === 'leaf') return node;
  if (node.kind === 'list')
    return { ...node, items: node.items.map((item) => withoutAbsentMembers(item, childSchema(schema, 0), used)) };
  if (node.kind !== 'map') return node;
  const map = mapValues(node, (inner, key) => withoutAbsentMembers(inner, childSchema(schema, key), used));
  if (shapeOf(schema).traits.acceptsName) {
    // A member that was given as a bare name has no keys, and reads better with its count.
    const withCount = (member: TreeNode): TreeNode => (keysIn(member).length > 0 ? member : toTree('1', member.origin));
    return mapValues(
      pickKeys(
        map,
        keysIn(map).filter((name) => used.members.has(name)),
      ),
      withCount,
    );
  }
  if (schema === tacticsSchema) {
    const targets = [...TARGET_RULES, 'best', ...used.creatures, ...used.members];
    const targeted = filterList(map, 'target', (name) => isAmong(toFlowText(name), new Set(targets)));
    const isKnown = (use = ''): boolean =>
      used.actions.has(foldSpelling(use)) || ORDER_KEYWORDS.includes(foldSpelling(use));
    return filterList(targeted, 'actions', (order) => isKnown(textAt(order, 'use')));
  }
  const members = child(map, 'members');
  const present = keysIn(members).flatMap((name) => [name, textAt(child(members, name), 'creature') ?? name]);
  return filterList(map, 'ends_when_down', (name) =>
    present.some((candidate) => isAmong(toFlowText(name), [candidate])),
  );
}

/** An effect may end a state that no participant can cause. The state must still exist, so this adds an empty one. */
function withEndedStates(states: MapNode, ended: ReadonlySet<string>): MapNode {
  const known = keysIn(states).flatMap((name) =>
    [name, ...itemsOf(nodeAt(states, [name, 'tags'])).map(toFlowText)].map(foldSpelling),
  );
  return [...ended]
    .filter((tag) => !known.includes(tag))
    .reduce((all, tag) => withEntry(all, tag, emptyMap(all.origin)), states);
}

/** `unresolved` is a variant before inheritance is resolved, and `resolved` is the same variant afterwards. */
export function prune(unresolved: MapNode, resolved: MapNode, used: Participants, keepsExtends: boolean): MapNode {
  let result = omitKeys(unresolved, NON_FIGHT_KEYS);
  for (const key of ['sides', 'steps']) {
    const expanded = child(resolved, key);
    if (expanded !== undefined) result = withEntry(result, key, expanded);
  }
  for (const key of LIBRARY_SECTIONS) {
    const all = child(unresolved, key);
    if (all?.kind !== 'map') continue;
    const section =
      key === 'creatures' ? pruneCreatures(all, used.creatures, keepsExtends) : pickKeys(all, [...used[key]]);
    result = withEntry(result, key, key === 'states' ? withEndedStates(section, used.ended) : section);
  }
  return withoutAbsentMembers(result, documentSchema, used) as MapNode;
}

/** Removes unchanged built-in entries, which every scenario has anyway, and any sections that this leaves empty. */
export function withoutBuiltIns(tree: MapNode): MapNode {
  const trimmed = mapValues(tree, (section, key) =>
    section.kind === 'map'
      ? omitKeys(
          section,
          keysIn(section).filter((name) => isBuiltIn(key, name, child(section, name))),
        )
      : section,
  );
  return omitKeys(
    trimmed,
    LIBRARY_SECTIONS.filter((key) => keysIn(child(trimmed, key)).length === 0),
  );
}
