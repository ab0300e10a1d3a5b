import type { RawValue, SchemaTraits } from '../../schema/fields.js';
import { foldSpelling } from '../../schema/spelling.js';
import type { Origin } from '../problems.js';

/** A node of a parsed YAML document, with the position that it came from. Nodes are immutable. */
export type TreeNode = TextNode | ListNode | MapNode | BlankNode;

interface TextNode {
  kind: 'text';
  text: string;
  origin: Origin;
}

interface ListNode {
  kind: 'list';
  items: readonly TreeNode[];
  origin: Origin;
}

export interface MapEntry {
  node: TreeNode;
  keyOrigin: Origin;
  /** The origin of the map in which the entry was written. Merging the entry into another map keeps it. */
  mapOrigin: Origin;
}

export interface MapNode {
  kind: 'map';
  entries: ReadonlyMap<string, MapEntry>;
  origin: Origin;
  traits?: SchemaTraits;
  /** True if this map was set over a `null`. It then replaces an inherited map instead of merging with it. */
  replacesBase?: boolean;
  /** Set on a creature's block for one system: the reasons that it cannot be played under that system. */
  incompatibilities?: readonly Incompatibility[];
}

/** A problem that is reported only if the creature is used under the system that it concerns. */
export interface Incompatibility {
  origin: Origin;
  cause: string;
  path: string;
}

/** `null` removes what it is merged over, `empty` is a key with no value, and `bad` was reported as invalid. */
export interface BlankNode {
  kind: 'null' | 'empty' | 'bad';
  origin: Origin;
  /** True once a `null` has removed something. One that never does gets a warning. */
  hasRemoved?: boolean;
}

export type PathKey = string | number;

export const emptyMap = (origin: Origin, traits?: SchemaTraits): MapNode => ({
  kind: 'map',
  entries: new Map(),
  origin,
  traits,
});

/** Returns a map's value or a list's item. A `null` counts as absent. */
export function child(node: TreeNode | undefined, key: PathKey): TreeNode | undefined {
  const found =
    node?.kind === 'map'
      ? node.entries.get(String(key))?.node
      : node?.kind === 'list'
        ? node.items[Number(key)]
        : undefined;
  return found?.kind === 'null' ? undefined : found;
}

export const nodeAt = (root: TreeNode, path: readonly PathKey[]): TreeNode | undefined =>
  path.reduce<TreeNode | undefined>(child, root);

/** Lists a map's keys, except those set to `null`. Any other node has none. */
export const keysIn = (node: TreeNode | undefined): string[] =>
  node?.kind === 'map' ? [...node.entries].filter(([, entry]) => entry.node.kind !== 'null').map(([name]) => name) : [];

export function withEntry(map: MapNode, key: string, node: TreeNode): MapNode {
  const entries = new Map(map.traits?.exclusiveKeys && !map.entries.has(key) ? [] : map.entries);
  const old = entries.get(key);
  if (map.traits?.keepsLatestLast) entries.delete(key);
  entries.set(
    key,
    old && node.kind !== 'text' ? { ...old, node } : { node, keyOrigin: node.origin, mapOrigin: node.origin },
  );
  return { ...map, entries };
}

export function mapValues(map: MapNode, transform: (node: TreeNode, key: string) => TreeNode): MapNode {
  return {
    ...map,
    entries: new Map([...map.entries].map(([key, entry]) => [key, { ...entry, node: transform(entry.node, key) }])),
  };
}

export function omitKeys(map: MapNode, keys: readonly string[]): MapNode {
  return { ...map, entries: new Map([...map.entries].filter(([key]) => !keys.includes(key))) };
}

export function pickKeys(map: MapNode, keys: readonly string[]): MapNode {
  return { ...map, entries: new Map([...map.entries].filter(([key]) => keys.includes(key))) };
}

/**
 * Deep-merges `overlay` into `base`. Maps merge, unless `replacesWhole` selects them, and any other value replaces. A
 * `null` is kept, since it may still have to remove something inherited.
 */
export function merge(
  base: TreeNode | undefined,
  overlay: TreeNode,
  replacesWhole = (traits: SchemaTraits) => traits.exclusiveKeys,
): TreeNode {
  if (overlay.kind === 'null' && base !== undefined) return { ...overlay, hasRemoved: true };
  if (base?.kind === 'null' && overlay.kind === 'map') return { ...overlay, replacesBase: true };
  if (base?.kind !== 'map' || overlay.kind !== 'map' || overlay.replacesBase || replacesWhole(overlay.traits ?? {}))
    return overlay;
  const entries = new Map(base.entries);
  const matchKey = keyMatcher(base, overlay);
  for (const [rawKey, entry] of overlay.entries) {
    const key = overlay.traits?.keepsLatestLast ? rawKey : matchKey(rawKey);
    const earlier = entries.get(key)?.node;
    const node =
      key === overlay.traits?.accumulatedKey ? unionOf(earlier, entry.node) : merge(earlier, entry.node, replacesWhole);
    if (overlay.traits?.keepsLatestLast) entries.delete(key);
    entries.set(key, { ...entry, node });
  }
  return { ...overlay, entries, replacesBase: base.replacesBase };
}

export const itemsOf = (node: TreeNode | undefined): readonly TreeNode[] =>
  node?.kind === 'list' ? node.items : node?.kind === 'text' ? [node] : [];

/** Returns the items of both nodes without duplicates. A `null` overlay still removes them all. */
function unionOf(base: TreeNode | undefined, overlay: TreeNode): TreeNode {
  if (itemsOf(base).length === 0 || itemsOf(overlay).length === 0) return overlay;
  const items = new Map([...itemsOf(base), ...itemsOf(overlay)].map((item) => [toFlowText(item), item]));
  return { kind: 'list', items: [...items.values()], origin: overlay.origin };
}

/** Returns a function from a key of `overlay` to its match in `base` (`Club` to `club`), or else to itself. */
export function keyMatcher(base: MapNode, overlay: MapNode): (key: string) => string {
  const unmatched = [...base.entries.keys()].filter((key) => !overlay.entries.has(key));
  let byFoldedKey: Map<string, string> | undefined;
  return (key) => {
    if (base.entries.has(key)) return key;
    byFoldedKey ??= new Map(unmatched.map((name) => [foldSpelling(name), name]));
    const found = byFoldedKey.get(foldSpelling(key));
    byFoldedKey.delete(foldSpelling(key));
    return found ?? key;
  };
}

/** Converts a plain value to a tree in which every node has the same origin. */
export function toTree(value: RawValue, origin: Origin): TreeNode {
  if (typeof value === 'string') return { kind: 'text', text: value, origin };
  if (Array.isArray(value)) return { kind: 'list', items: value.map((item) => toTree(item, origin)), origin };
  const entries = Object.entries(value).map(
    ([key, item]) => [key, { node: toTree(item, origin), keyOrigin: origin, mapOrigin: origin }] as const,
  );
  return { kind: 'map', entries: new Map(entries), origin };
}

/** Formats a node on one line in YAML's flow style, without quoting. */
export function toFlowText(node: TreeNode): string {
  if (node.kind === 'text') return node.text;
  if (node.kind === 'list') return `[${node.items.map(toFlowText).join(', ')}]`;
  if (node.kind === 'map')
    return `{${[...node.entries].map(([key, entry]) => `${key}: ${toFlowText(entry.node)}`).join(', ')}}`;
  return 'null';
}

/** Returns the name of a list item in a dotted path: its `name`, or else its position counted from 1. */
export function itemName(item: TreeNode | undefined, index: number): string {
  const name = child(item, 'name');
  return name?.kind === 'text' ? name.text : String(index + 1);
}

/** Adds every value below `node` to `into`, keyed by its dotted path. */
export function flatten(node: TreeNode, path: string, into: Map<string, string>): Map<string, string> {
  const childPath = (key: string): string => (path ? `${path}.${key}` : key);
  if (node.kind === 'map') for (const [key, entry] of node.entries) flatten(entry.node, childPath(key), into);
  else if (node.kind === 'list' && node.items.some(({ kind }) => kind === 'map')) {
    for (const [index, item] of node.items.entries()) flatten(item, childPath(itemName(item, index)), into);
  } else if (node.kind !== 'null') into.set(path, toFlowText(node));
  return into;
}
