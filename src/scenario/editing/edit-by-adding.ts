/** Writes a value that has no text of its own, because it is a default, is inherited, or shares its text. */

import { Document, isCollection, isPair, parse, visit } from 'yaml';
import { BUILT_IN_SOURCE } from '../resolve/inheritance.js';
import { BASE_VARIANT } from '../resolve/variants.js';
import type { Scenario } from '../scenario.js';
import { child, findEntry, itemName, nodeAt, nodesIn, type Path, type TreeNode, toFlowText } from '../tree/tree.js';
import { type ValueEdit, valuesFrom } from './edit-in-place.js';
import { followKeys, withValue, writtenTree } from './yaml-text.js';

/** A value in flow style, and the keys to write it at. */
type Addition = readonly [keys: Path, flow: string];

/** The number of keys that lead to one creature, side or similar entry. A shorter path would copy a whole section. */
const ENTRY_DEPTH = 2;

/** Shortens a member's count to one number where it is the same under every system. */
const collapseCounts = (flow: string): string => flow.replace(/\{count: \{\w+: (\d+)(?:, \w+: \1)*\}\}/g, '$1');

/** Returns `keys`, or those of the outermost parent that has to be written out whole, since it cannot take one key. */
function keysToWrite({ tree }: Scenario, written: TreeNode, keys: Path): Path {
  const reached = followKeys(written, keys);
  const canTakeKey = reached.node.kind === 'empty' || (reached.node.kind === 'map' && !reached.node.aliasOrigin);
  // Find the first key that cannot be added to its parent on its own.
  const depth = keys.findIndex((key, index) => {
    if (index === reached.depth && !canTakeKey) return true;
    // A new list would replace the inherited one, since lists do not merge.
    if (index >= reached.depth && typeof key === 'number') return true;
    // A new map would replace one that was merged in by `<<`, which merges only one level.
    if (index === reached.depth + 1 && findEntry(reached.node, String(keys[reached.depth]))) return true;
    const parent = nodeAt(tree, keys.slice(0, index));
    if (parent?.kind !== 'map') return parent?.kind === 'text';
    // A spell of the same name would replace the built-in one, and only creatures have `extends`.
    const isBuiltInSpell = index === ENTRY_DEPTH && keys[0] !== 'creatures' && parent.origin.source === BUILT_IN_SOURCE;
    return isBuiltInSpell || (parent.traits?.exclusiveKeys && !child(parent, key));
  });
  return depth < 0 ? keys : keys.slice(0, depth);
}

/**
 * Finds the smallest addition that has the effect of the change. Returns the text with it as `draft`, and a function
 * that formats it as YAML `lines`, for the user to add by hand.
 */
export function editByAdding(scenario: Scenario, text: string, change: ValueEdit) {
  const written = writtenTree(text, scenario.file);
  if (written === undefined) return undefined;
  const keys = keysToWrite(scenario, written, change.keys);
  if (keys.length < Math.min(ENTRY_DEPTH, change.keys.length)) return undefined;
  const additionAt = (path: Path, node = nodeAt(change.after, path)): Addition => [
    path,
    node ? collapseCounts(toFlowText(node)) : 'null',
  ];
  const reached = followKeys(written, keys);
  const replaced = reached.depth === keys.length ? reached.node : undefined;
  const newValue = nodeAt(change.after, keys);
  // An override merges with the old value, so whatever remains of that has to be written again.
  const keepsOldValues = nodesIn(replaced).some(({ node }) => valuesFrom(newValue, node.origin).length > 0);
  const isValueEnough = keys.length === change.keys.length && !keepsOldValues;
  const own = additionAt(keys, isValueEnough ? change.value : newValue);
  // An anchor's aliases would change along with it, so they are given their old values.
  const anchor = replaced?.aliasOrigin ? undefined : replaced?.origin;
  const aliases = (anchor ? valuesFrom(scenario.unresolvedTree(BASE_VARIANT, [change]), anchor) : [])
    .filter(({ path }) => keys.some((key, index) => key !== path[index]))
    .map(({ path }) => additionAt(keysToWrite(scenario, written, path)));
  // A creature of the same name would replace the built-in one, so it has to extend it.
  const isBuiltIn = nodeAt(scenario.tree, keys.slice(0, ENTRY_DEPTH))?.origin.source === BUILT_IN_SOURCE;
  const extension: Addition[] =
    keys[0] === 'creatures' && isBuiltIn ? [[['creatures', keys[1], 'extends'], String(keys[1])]] : [];
  const aliasesByPath = new Map(aliases.map((alias) => [String(alias[0]), alias]));
  const additions = [...extension, own, ...aliasesByPath.values()];
  return {
    draft: additions.reduce<string | undefined>((draft, [path, flow]) => draft && withValue(draft, path, flow), text),
    lines: () => formatSnippet(change.after, additions, aliases.length > 0),
  };
}

/** Formats only these additions as YAML lines, under their parent keys. A list item is identified by its name. */
function formatSnippet(tree: TreeNode, additions: readonly Addition[], isCompact: boolean): string[] {
  const snippet = new Document({});
  for (const [path, flow] of additions) {
    const snippetPath = path.map((key) => (typeof key === 'number' ? 0 : key));
    for (const [index, key] of path.slice(0, -1).entries()) {
      if (typeof key !== 'number') continue;
      const name = itemName(nodeAt(tree, path.slice(0, index + 1)), key);
      snippet.setIn([...snippetPath.slice(0, index + 1), 'name'], name);
    }
    snippet.setIn(snippetPath, parse(flow));
  }
  visit(snippet, (_key, node, parents) => {
    if (isCompact && isCollection(node)) node.flow = parents.filter(isPair).length >= ENTRY_DEPTH;
  });
  return snippet.toString().trimEnd().split('\n');
}
