import { lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { readDocument } from '../files/include-loader.js';
import { Problems } from '../problems.js';
import { expandSharedAbilities } from './shared-abilities.js';
import {
  child,
  emptyMap,
  keyMatcher,
  keysIn,
  type MapNode,
  mapValues,
  merge,
  omitKeys,
  type TreeNode,
  toTree,
  withEntry,
} from './tree.js';

export const BUILT_IN_SOURCE = 'the built-in bestiary';
const MAX_GROUP_ALIAS_DEPTH = 100;

let cachedBuiltIns: MapNode | undefined;

function builtInDocument(): MapNode {
  cachedBuiltIns ??= Object.values(READERS).reduce<TreeNode | undefined>((all, reader) => {
    const own = readDocument(reader.bestiary, BUILT_IN_SOURCE, new Problems());
    return own ? merge(all, own) : all;
  }, undefined) as MapNode;
  return cachedBuiltIns;
}

/** Returns the built-in creature or spell of this name, if there is one. */
export function builtInEntry(section: string, name: string): TreeNode | undefined {
  const entries = child(builtInDocument(), section);
  return child(entries, lookUpName(name, keysIn(entries)) ?? '');
}

/** Adds each built-in creature and spell whose name the scenario does not use itself. */
export function withBuiltIns(root: MapNode): MapNode {
  let result = root;
  for (const [section, { node }] of builtInDocument().entries) {
    const own = child(root, section) ?? emptyMap(root.origin);
    if (own.kind !== 'map' || node.kind !== 'map') continue;
    const entries = new Map(own.entries);
    const matchKey = keyMatcher(own, node);
    for (const [name, entry] of node.entries) {
      const key = matchKey(name);
      const existing = entries.get(key);
      if (existing === undefined) entries.set(name, entry);
      else if (existing.node.kind === 'null') entries.set(key, { ...existing, node: merge(entry.node, existing.node) });
    }
    result = withEntry(result, section, { ...own, entries });
  }
  return result;
}

/** Expands `extends`, shared abilities and group names, so that every definition is complete. */
export function resolveInheritance(root: MapNode, problems: Problems): MapNode {
  const creatures = child(root, 'creatures');
  const extended = creatures?.kind === 'map' ? withEntry(root, 'creatures', resolveExtends(creatures, problems)) : root;
  return expandGroups(expandSharedAbilities(extended, problems), problems);
}

/** Merges each creature over its ancestors. It uses no recursion, so a chain can have any length and any order. */
export function resolveExtends(creatures: MapNode, problems: Problems): MapNode {
  const resolved = new Map<string, TreeNode>();
  const names = keysIn(creatures);

  /** Walks up `extends`, adding unresolved creatures to `chain`. Returns the node that the oldest one builds on. */
  const findBase = (start: string, written: TreeNode, chain: Map<string, MapNode>): TreeNode | undefined => {
    for (let [name, node] = [start, written]; ; ) {
      const parentName = child(node, 'extends');
      if (resolved.has(name) || node.kind !== 'map' || parentName?.kind !== 'text') return resolved.get(name) ?? node;
      chain.set(name, node);
      const parent = creatures.entries.has(parentName.text) ? parentName.text : lookUpName(parentName.text, names);
      // A creature may extend its own name, which then means the built-in creature that it replaces.
      const original = parent === name ? builtInEntry('creatures', name) : undefined;
      if (original !== undefined) return original;
      const next = parent === undefined ? undefined : child(creatures, parent);
      if (parent === undefined || next === undefined || chain.has(parent)) {
        const cause =
          next === undefined
            ? `there is no creature ${quote(parentName.text)}. ${suggestFix(parentName.text, names)}`
            : `extends goes round in a circle: ${[...chain.keys(), parent].join(' → ')}`;
        problems.add(parentName.origin, cause, `creatures.${name}.extends`);
        return undefined;
      }
      [name, node] = [parent, next];
    }
  };

  return mapValues(creatures, (written, start) => {
    const chain = new Map<string, MapNode>();
    let result = findBase(start, written, chain);
    for (const [name, node] of [...chain].reverse()) {
      result =
        result?.kind === 'map' ? merge(result, omitKeys(node, ['extends'])) : { kind: 'bad', origin: node.origin };
      resolved.set(name, result);
    }
    return result ?? written;
  });
}

/** Replaces each line-up that is only the name of a group or a creature with its members. */
function expandGroups(root: MapNode, problems: Problems): MapNode {
  const groups = child(root, 'groups');
  const known = [...keysIn(groups), ...keysIn(child(root, 'creatures'))];
  const expandLineUp = (node: TreeNode): TreeNode => {
    let named = node;
    const followed = new Set<TreeNode>();
    // A group may be just an alias for another group or for a creature.
    while (named.kind === 'text' && !followed.has(named) && followed.size < MAX_GROUP_ALIAS_DEPTH) {
      followed.add(named);
      named = child(groups, lookUpName(named.text, keysIn(groups)) ?? '') ?? named;
    }
    if (named.kind !== 'text') return named;
    const { text, origin } = named;
    if (lookUpName(text, keysIn(child(root, 'creatures'))) !== undefined) return toTree({ [text]: {} }, origin);
    const isGroup = lookUpName(text, keysIn(groups)) !== undefined;
    problems.add(
      origin,
      isGroup
        ? followed.has(named)
          ? `the group ${quote(text)} leads back to itself; list its members`
          : `the limit is ${MAX_GROUP_ALIAS_DEPTH} groups that each only name the next; list the members`
        : `there is no group or creature ${quote(text)}. ${suggestFix(text, known)}`,
    );
    return { kind: 'bad', origin: node.origin };
  };
  const updateChild = (node: TreeNode, key: string, update: (inner: TreeNode) => TreeNode): TreeNode => {
    const inner = child(node, key);
    return node.kind === 'map' && inner !== undefined ? withEntry(node, key, update(inner)) : node;
  };
  const updateEach = (update: (item: TreeNode) => TreeNode) => (node: TreeNode) =>
    node.kind === 'map'
      ? mapValues(node, update)
      : node.kind === 'list'
        ? { ...node, items: node.items.map(update) }
        : node;
  const expandSide = (node: TreeNode): TreeNode => updateChild(node, 'members', expandLineUp);
  const withSides = updateChild(updateChild(root, 'groups', updateEach(expandLineUp)), 'sides', updateEach(expandSide));
  return updateChild(
    withSides,
    'steps',
    updateEach((step) => updateChild(step, 'fight', expandSide)),
  ) as MapNode;
}
