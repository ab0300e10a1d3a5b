/** Cuts one variant of a scenario down to what its fights use, so that nothing else is named in it. */

import { TARGET_RULES } from '../../engine/setup/fight-setup.js';
import { foldSpelling, isAmong } from '../../schema/spelling.js';
import { Problems } from '../problems.js';
import { builtInEntry, resolveExtends } from '../resolve/inheritance.js';
import { documentSchema, NON_FIGHT_KEYS, ORDER_KEYWORDS, tacticsSchema } from '../schema/document-schema.js';
import { childSchema, type Schema, shapeOf } from '../schema/shape.js';
import {
  child,
  emptyMap,
  filterKeys,
  findChild,
  findKey,
  itemsOf,
  keysIn,
  type MapNode,
  mapChildren,
  mapValues,
  merge,
  omitKeys,
  pickKeys,
  type TreeNode,
  textAt,
  toFlowText,
  toTree,
  updateAt,
  withEntry,
} from '../tree/tree.js';
import { isLibrarySection, LIBRARY_SECTIONS, type UsedNames } from './used-names.js';

/** Returns true if `node` is the built-in entry of this name, unchanged. */
export function isBuiltIn(section: string, name: string, node: TreeNode | undefined): boolean {
  const original = builtInEntry(section, name);
  return original !== undefined && node !== undefined && toFlowText(original) === toFlowText(node);
}

/** Drops each `null` that has nothing left to remove. `listed` holds the shared abilities that the creature lists. */
function withoutUnusedNulls(node: TreeNode, inherited: TreeNode | undefined, listed: string[], key = ''): TreeNode {
  if (node.kind !== 'map') return node;
  const removable = [
    ...keysIn(inherited),
    ...(key === 'abilities' ? listed : []),
    ...[node.traits?.implicitName ?? []].flat(),
  ];
  const kept = filterKeys(node, (name, { kind }) => kind !== 'null' || isAmong(name, removable));
  return mapValues(kept, (inner, name) => withoutUnusedNulls(inner, findChild(inherited, name), listed, name));
}

/**
 * Keeps only the `kept` creatures, and inlines what they inherit from the others. With `keepsExtends`, each still
 * extends its nearest kept or built-in ancestor, so that a change to that ancestor reaches it as in the original.
 */
function pruneCreatures(all: MapNode, kept: ReadonlySet<string>, keepsExtends: boolean): MapNode {
  const resolved = resolveExtends(all, new Problems());
  return mapValues(pickKeys(all, [...kept]), (written, name) => {
    const flattened = child(resolved, name) ?? written;
    const listed = itemsOf(child(flattened, 'abilities')).map(toFlowText);
    // This walks up from the creature, and merges each ancestor that is to be dropped into `own`.
    let current = name;
    let own = written;
    while (keepsExtends && own.kind === 'map') {
      const parent = findKey(all, textAt(all, current, 'extends') ?? '');
      const parentNode = child(all, parent);
      if (parent === undefined || parentNode === undefined) break;
      // A creature that extends its own name starts from the built-in one.
      if (parent === current || kept.has(parent) || isBuiltIn('creatures', parent, parentNode)) {
        const inherited = parent === current ? builtInEntry('creatures', current) : child(resolved, parent);
        return withoutUnusedNulls(withEntry(own, 'extends', toTree(parent, own.origin)), inherited, listed);
      }
      current = parent;
      own = merge(parentNode, omitKeys(own, ['extends']));
    }
    return withoutUnusedNulls(flattened, undefined, listed);
  });
}

const filterList = (map: MapNode, key: string, keeps: (item: TreeNode) => boolean): MapNode =>
  updateAt(map, [key], (list) => (list.kind === 'list' ? { ...list, items: list.items.filter(keeps) } : list));

/** Removes members whose count is always 0, and orders that name only unused creatures or actions. */
function withoutAbsentMembers(node: TreeNode, schema: Schema | undefined, used: UsedNames): TreeNode {
  if (schema === undefined || shapeOf(schema).kind === 'leaf') return node;
  const map = mapChildren(node, (inner, key) => withoutAbsentMembers(inner, childSchema(schema, key), used));
  if (map.kind !== 'map') return map;
  // Only a map of members has this trait, because a group's name may stand for it.
  if (shapeOf(schema).traits.acceptsName) {
    const present = filterKeys(map, (name, { kind }) => kind !== 'null' && used.members.has(name));
    // A member that was given as a bare name has no keys, and reads better with its count.
    return mapValues(present, (member) => (keysIn(member).length > 0 ? member : toTree('1', member.origin)));
  }
  if (schema === tacticsSchema) {
    const targets = [...TARGET_RULES, 'best', ...used.creatures, ...used.members];
    const targeted = filterList(map, 'target', (name) => isAmong(toFlowText(name), new Set(targets)));
    const isKnown = (use = ''): boolean =>
      used.actions.has(foldSpelling(use)) || ORDER_KEYWORDS.includes(foldSpelling(use));
    return filterList(targeted, 'actions', (order) => isKnown(textAt(order, 'use')));
  }
  const members = child(map, 'members');
  const present = keysIn(members).flatMap((name) => [name, textAt(members, name, 'creature') ?? name]);
  return filterList(map, 'ends_when_down', (name) => present.some((member) => isAmong(toFlowText(name), [member])));
}

const isStacking = (state: TreeNode): boolean => child(state, 'max_stacks') !== undefined;

/** Returns the states that have this name or tag. */
const statesCalled = (states: MapNode, tag: string): MapNode =>
  filterKeys(states, (name, state) => isAmong(tag, [name, ...itemsOf(child(state, 'tags')).map(toFlowText)]));

/**
 * An effect may end a state that no participant can cause. The state must still exist, and still stack if the effect
 * takes stacks away, so this adds one that does nothing else.
 */
function withEndedStates(kept: MapNode, all: MapNode, ended: ReadonlySet<string>): MapNode {
  const stackingOf = (states: MapNode) => keysIn(filterKeys(states, (_, state) => isStacking(state)));
  return [...ended].reduce((states, tag) => {
    const remaining = statesCalled(states, tag);
    const [stacking] = stackingOf(statesCalled(all, tag));
    if (keysIn(remaining).length > 0 && (stacking === undefined || stackingOf(remaining).length > 0)) return states;
    const original = child(all, stacking);
    return withEntry(states, tag, original?.kind === 'map' ? pickKeys(original, ['max_stacks']) : emptyMap(all.origin));
  }, kept);
}

/** Prunes one variant, given its trees before and after inheritance and the names of groups are resolved. */
export function prune(unresolved: MapNode, resolved: MapNode, used: UsedNames, keepsExtends: boolean): MapNode {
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
    result = withEntry(result, key, key === 'states' ? withEndedStates(section, all, used.ended) : section);
  }
  return withoutAbsentMembers(result, documentSchema, used) as MapNode;
}

/** Removes unchanged built-in entries, which every scenario has anyway, and any sections that this leaves empty. */
export function withoutBuiltIns(tree: MapNode): MapNode {
  const trimmed = mapValues(tree, (section, key) =>
    section.kind === 'map' ? filterKeys(section, (name, node) => !isBuiltIn(key, name, node)) : section,
  );
  return filterKeys(trimmed, (key, section) => keysIn(section).length > 0 || !isLibrarySection(key));
}
