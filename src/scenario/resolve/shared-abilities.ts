/**
 * Shared abilities are defined once, under `abilities` at the top of a file, for all systems. This file copies them
 * into the creatures that use them, keeping only the keys that each system understands.
 */

import { lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Problems } from '../problems.js';
import { abilitySchemas, CHECK_KEYS } from '../schema/document-schema.js';
import { type Schema, shapeOf } from '../schema/shape.js';
import {
  badNode,
  child,
  emptyMap,
  findKey,
  type Incompatibility,
  itemsOf,
  keysIn,
  type MapNode,
  mapChildren,
  mapValues,
  merge,
  omitKeys,
  type PathKey,
  type TreeNode,
  textAt,
  updateAt,
  withEntry,
} from '../tree/tree.js';

/** Describes the block being expanded, which is one creature's stats under one system. */
interface BlockContext {
  /** The scenario's top-level `abilities` section. */
  library: TreeNode | undefined;
  states: TreeNode | undefined;
  system: string;
  creatureName: string;
  problems: Problems;
  incompatibilities: Incompatibility[];
}

/** Copies a creature's tags, and the shared abilities that it lists, into its block for each system. */
export function expandSharedAbilities(root: MapNode, problems: Problems): MapNode {
  const sections = { library: child(root, 'abilities'), states: child(root, 'states') };
  const expandCreature = (creature: TreeNode, name: PathKey): TreeNode =>
    mapChildren(creature, (block, system) => {
      if (block.kind !== 'map' || !SYSTEM_NAMES.includes(String(system))) return block;
      const context = { ...sections, system: String(system), creatureName: String(name), problems };
      return expandBlock(block, creature, { ...context, incompatibilities: [] });
    });
  return updateAt(root, ['creatures'], (creatures) => mapChildren(creatures, expandCreature));
}

function expandBlock(block: MapNode, creature: TreeNode, context: BlockContext): MapNode {
  const tags = [...itemsOf(child(creature, 'tags')), ...itemsOf(child(block, 'tags'))];
  const tagged =
    tags.length > 0 ? withEntry(block, 'tags', { kind: 'list', items: tags, origin: tags[0].origin }) : block;
  const listed = itemsOf(child(creature, 'abilities'));
  const own = child(block, 'abilities') ?? (listed.length > 0 ? emptyMap(listed[0].origin) : undefined);
  if (own?.kind !== 'map') return tagged;
  const abilities = resolveAbilities(own, listed, context);
  return { ...withEntry(tagged, 'abilities', abilities), incompatibilities: context.incompatibilities };
}

/** Merges a block's own abilities over the shared ones of the same name, and adds those that the creature lists. */
function resolveAbilities(own: MapNode, listed: readonly TreeNode[], context: BlockContext): MapNode {
  const { library, system, creatureName: creature, problems } = context;
  const names = keysIn(library);
  const reportUnknown = (text: string, { origin }: TreeNode, path: string): TreeNode => {
    const where = origin.worksheet ? 'in a YAML file, and name that file beside this one' : 'at the top of the file';
    const hint = names.length > 0 ? suggestFix(text, names) : `Define it under "abilities:" ${where}.`;
    if (library?.kind !== 'bad') problems.add(origin, `there is no ability ${quote(text)}. ${hint}`, path);
    return badNode(origin);
  };
  let all = own;
  const listedNames = new Set<string>();
  for (const item of listed) {
    if (item.kind !== 'text') continue;
    const name = lookUpName(item.text, names);
    if (name === undefined) reportUnknown(item.text, item, `creatures.${creature}.abilities`);
    else if (lookUpName(name, all.entries.keys()) === undefined) all = withEntry(all, name, emptyMap(item.origin));
    listedNames.add(name ?? '');
  }
  return mapValues(all, (node, text) => {
    const path = `creatures.${creature}.${system}.abilities.${text}`;
    const name = lookUpName(text, names) ?? '';
    const shared = child(library, name);
    if (node.kind === 'null') return shared ? { ...node, hasRemoved: true } : node;
    if (node.kind !== 'map') return node;
    if (shared === undefined) return node.entries.size === 0 ? reportUnknown(text, node, path) : node;
    if (shared.kind !== 'map') return shared;
    const definition = merge(omitKeys(shared, SYSTEM_NAMES), child(shared, system) ?? emptyMap(shared.origin));
    // An ability with effects of its own may share its name with one in an included file by accident. So may one that
    // also says when it happens, with one in the same file.
    const effects = child(node, 'effects');
    const looksUnrelated =
      effects !== undefined && (effects.origin.source !== shared.origin.source || node.entries.has('when'));
    const inheritedKeys = keysIn(definition).filter((key) => !node.entries.has(key));
    const isWrittenInFile = node.origin.line > 0;
    if (looksUnrelated && isWrittenInFile && !listedNames.has(name) && inheritedKeys.length > 0) {
      const cause = `it takes ${inheritedKeys.join(', ')} from the ability of this name in ${shared.origin.source}`;
      problems.warn(node.origin, `${cause}. If that is not meant, rename it.`, path);
    }
    // A map that was set over a `null` replaces what the creature inherits, but still builds on the shared ability.
    const merged = merge(definition, { ...node, replacesBase: false });
    const ability = narrowToSystem(merged, abilitySchemas[system], path, context);
    for (const effect of itemsOf(child(ability, 'effects'))) checkStateEnding(effect, context);
    return ability;
  });
}

/** Records an incompatibility if an effect causes a state whose `until` check is only for other systems. */
function checkStateEnding(effect: TreeNode, context: BlockContext): void {
  const { states, system } = context;
  const stateName = textAt(effect, 'state');
  // An effect's own `until` replaces that of the state.
  if (stateName === undefined || child(effect, 'until')) return;
  const name = findKey(states, stateName);
  const state = child(states, name);
  const until = child(child(state, system), 'until') ?? child(state, 'until');
  for (const key of keysIn(until)) recordIfIncompatible(child(until, key), `states.${name}.until.${key}`, context);
}

/** Records a check that has keys for other systems but none for this one. */
function recordIfIncompatible(check: TreeNode | undefined, path: string, context: BlockContext): void {
  const { system, incompatibilities } = context;
  const { title, checkKeys } = READERS[system];
  const keys = keysIn(check).filter((key) => CHECK_KEYS.includes(key));
  if (check === undefined || keys.length === 0 || keys.some((key) => Object.hasOwn(checkKeys, key))) return;
  const remedies = [
    `add "${Object.keys(checkKeys)[0]}:" to it`,
    `set the ability to false in the creature's "${system}:"`,
    'or leave that system out with "system:"',
  ];
  const cause = `this check says nothing for ${title}: ${remedies.join(', ')}`;
  incompatibilities.push({ origin: check.origin, cause, path });
}

/** Removes the keys of other systems. A check that is left with none is incompatible, since it would always pass. */
function narrowToSystem(node: TreeNode, schema: Schema, path: string, context: BlockContext): TreeNode {
  const shape = shapeOf(schema);
  if (node.kind === 'list' && shape.kind === 'list')
    return mapChildren(node, (item) => narrowToSystem(item, shape.item, path, context));
  if (node.kind !== 'map' || shape.kind !== 'section') return node;
  const foreignKeys = [...node.entries.keys()].filter((key) => !Object.hasOwn(shape.keys, key));
  // Require all of the keys, because `modify` may share one with a check, such as `skill`.
  const isCheck = Object.keys(READERS[context.system].checkKeys).every((key) => Object.hasOwn(shape.keys, key));
  if (isCheck) recordIfIncompatible(node, path, context);
  return mapValues(omitKeys(node, foreignKeys), (inner, key) => narrowToSystem(inner, shape.keys[key], path, context));
}
