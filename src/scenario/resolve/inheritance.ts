/** Fills in what a scenario only names: built-in creatures and spells, `extends`, shared abilities and groups. */

import { lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { Problems } from '../problems.js';
import { documentSchema } from '../schema/document-schema.js';
import { normalise } from '../schema/normalise.js';
import { readYaml } from '../tree/read-yaml.js';
import {
  badNode,
  child,
  emptyMap,
  findChild,
  findKey,
  keyMatcher,
  keysIn,
  type MapNode,
  mapChildren,
  mapValues,
  merge,
  omitKeys,
  type TreeNode,
  toTree,
  updateAt,
  withEntry,
} from '../tree/tree.js';
import { expandSharedAbilities } from './shared-abilities.js';

/** The `source` in the origin of every built-in value. */
export const BUILT_IN_SOURCE = 'the built-in bestiary';
const MAX_GROUP_ALIAS_DEPTH = 100;

let cachedBuiltIns: MapNode | undefined;

function builtInDocument(): MapNode {
  cachedBuiltIns ??= Object.values(READERS)
    .flatMap(({ bestiary }) => readYaml(bestiary, BUILT_IN_SOURCE, new Problems()) ?? [])
    .map((written) => normalise(written, documentSchema, '', new Problems()))
    .reduce((all, own) => (own.kind === 'map' ? merge(all, own) : all)) as MapNode;
  return cachedBuiltIns;
}

/** Returns the built-in creature or spell of this name, if there is one. */
export const builtInEntry = (section: string, name: string) => findChild(child(builtInDocument(), section), name);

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
      // A `null` removes the built-in entry. Merging records that, or the `null` would be warned of as useless.
      else if (existing.node.kind === 'null') entries.set(key, { ...existing, node: merge(entry.node, existing.node) });
    }
    result = withEntry(result, section, { ...own, entries });
  }
  return result;
}

/** Expands `extends`, shared abilities and group names, so that every definition is complete. */
export function resolveInheritance(root: MapNode, problems: Problems): MapNode {
  const extended = updateAt(root, ['creatures'], (all) => (all.kind === 'map' ? resolveExtends(all, problems) : all));
  return expandGroups(expandSharedAbilities(extended, problems), problems);
}

/** Merges each creature over its ancestors. It uses no recursion, so a chain can have any length and any order. */
export function resolveExtends(creatures: MapNode, problems: Problems): MapNode {
  const resolved = new Map<string, TreeNode>();
  const names = keysIn(creatures);

  /**
   * Walks up `extends`, adding unresolved creatures to `chain`. Returns the node that the last of them extends, or
   * undefined after reporting an error.
   */
  const findBase = (name: string, node: TreeNode, chain: Map<string, MapNode>): TreeNode | undefined => {
    while (true) {
      const parentName = child(node, 'extends');
      if (resolved.has(name) || node.kind !== 'map' || parentName?.kind !== 'text') return resolved.get(name) ?? node;
      chain.set(name, node);
      const parent = creatures.entries.has(parentName.text) ? parentName.text : lookUpName(parentName.text, names);
      // A creature may extend its own name, which then means the built-in creature that it replaces.
      const original = parent === name ? builtInEntry('creatures', name) : undefined;
      if (original !== undefined) return original;
      const next = child(creatures, parent);
      if (parent === undefined || next === undefined || chain.has(parent)) {
        const cause =
          next === undefined
            ? `there is no creature ${quote(parentName.text)}. ${suggestFix(parentName.text, names)}`
            : `extends goes round in a circle: ${[...chain.keys(), parent].join(' → ')}`;
        problems.add(parentName.origin, cause, `creatures.${name}.extends`);
        return undefined;
      }
      name = parent;
      node = next;
    }
  };

  return mapValues(creatures, (written, start) => {
    const chain = new Map<string, MapNode>();
    let result = findBase(start, written, chain);
    for (const [name, node] of [...chain].reverse()) {
      result = result?.kind === 'map' ? merge(result, omitKeys(node, ['extends'])) : badNode(node.origin);
      resolved.set(name, result);
    }
    return result ?? written;
  });
}

/** Replaces a line-up that is only the name of a group or a creature with its members. */
function expandLineUp(lineUp: TreeNode, root: MapNode, problems: Problems): TreeNode {
  const groups = child(root, 'groups');
  const creatures = child(root, 'creatures');
  let named = lineUp;
  const followed = new Set<TreeNode>();
  // A group may be just an alias for another group or for a creature.
  while (named.kind === 'text' && !followed.has(named) && followed.size < MAX_GROUP_ALIAS_DEPTH) {
    followed.add(named);
    named = findChild(groups, named.text) ?? named;
  }
  if (named.kind !== 'text') return named;
  const { text, origin } = named;
  if (findKey(creatures, text) !== undefined) return toTree({ [text]: {} }, origin);
  if (findKey(groups, text) === undefined) {
    const hint = suggestFix(text, [...keysIn(groups), ...keysIn(creatures)]);
    problems.add(origin, `there is no group or creature ${quote(text)}. ${hint}`);
  } else if (followed.has(named))
    problems.add(origin, `the group ${quote(text)} leads back to itself; list its members`);
  else
    problems.add(origin, `the limit is ${MAX_GROUP_ALIAS_DEPTH} groups that each only name the next; list the members`);
  return badNode(lineUp.origin);
}

/** Expands every line-up: those under `groups`, those of the sides, and those of an adventure's fights. */
function expandGroups(root: MapNode, problems: Problems): MapNode {
  const expand = (lineUp: TreeNode): TreeNode => expandLineUp(lineUp, root, problems);
  const expandEach = (tree: MapNode, section: string, path: readonly string[]): MapNode =>
    updateAt(tree, [section], (all) => mapChildren(all, (entry) => updateAt(entry, path, expand)));
  const withGroups = updateAt(root, ['groups'], (groups) => mapChildren(groups, expand));
  return expandEach(expandEach(withGroups, 'sides', ['members']), 'steps', ['fight', 'members']);
}
