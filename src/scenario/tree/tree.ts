/** The tree that every input file is read into, and functions that query it, copy it with changes, and merge it. */

import type { RawValue, SchemaTraits } from '../../schema/fields.js';
import { foldSpelling, lookUpName } from '../../schema/spelling.js';
import type { Origin } from '../problems.js';

/** A node of a parsed YAML document, with the position that it came from. Nodes are immutable. */
export type TreeNode = TextNode | ListNode | MapNode | BlankNode;

interface Located {
  origin: Origin;
  /** The position of the YAML alias that stands for this node, if any. `origin` is then that of its anchor. */
  aliasOrigin?: Origin;
}

export interface TextNode extends Located {
  kind: 'text';
  text: string;
}

interface ListNode extends Located {
  kind: 'list';
  items: readonly TreeNode[];
}

export interface MapEntry {
  node: TreeNode;
  keyOrigin: Origin;
  /** The origin of the map in which the entry was written. Merging the entry into another map keeps it. */
  mapOrigin: Origin;
}

export interface MapNode extends Located {
  kind: 'map';
  entries: ReadonlyMap<string, MapEntry>;
  /** The traits of the map's schema, which normalising copies here so that merging needs no schema. */
  traits?: SchemaTraits;
  /** True if this map was set over a `null`. It then replaces an inherited map instead of merging with it. */
  replacesBase?: boolean;
  /** If this is a creature's block for one system, these are the reasons that it cannot be played under it. */
  incompatibilities?: readonly Incompatibility[];
}

/** A problem that is reported only if the creature is used under the system that it concerns. */
export interface Incompatibility {
  origin: Origin;
  cause: string;
  path: string;
}

/** `null` removes what it is merged over, `empty` is a key with no value, and `bad` was reported as invalid. */
export interface BlankNode extends Located {
  kind: 'null' | 'empty' | 'bad';
  /** True once a `null` has removed something. One that never does gets a warning. */
  hasRemoved?: boolean;
}

export type PathKey = string | number;
export type Path = readonly PathKey[];

export const emptyMap = (origin: Origin, traits?: SchemaTraits): MapNode => ({
  kind: 'map',
  entries: new Map(),
  origin,
  traits,
});

export const badNode = (origin: Origin): BlankNode => ({ kind: 'bad', origin });

/** Builds a map whose keys, like the map itself, have no position but `origin`. */
export function mapOf(values: Iterable<readonly [string, TreeNode]>, origin: Origin): MapNode {
  const entries = [...values].map(([key, node]) => [key, { node, keyOrigin: origin, mapOrigin: origin }] as const);
  return { kind: 'map', entries: new Map(entries), origin };
}

/** Returns a map's value or a list's item. A `null` counts as absent. */
export function child(node: TreeNode | undefined, key: PathKey | undefined): TreeNode | undefined {
  if (key === undefined) return undefined;
  const found = node?.kind === 'list' ? node.items[Number(key)] : entriesOf(node).get(String(key))?.node;
  return found?.kind === 'null' ? undefined : found;
}

/** Follows a path with `child`, and returns undefined if it leads nowhere. */
export const nodeAt = (root: TreeNode | undefined, path: Path): TreeNode | undefined => path.reduce(child, root);

export const textOf = (node: TreeNode | undefined): string | undefined =>
  node?.kind === 'text' ? node.text : undefined;

export const textAt = (root: TreeNode | undefined, ...path: PathKey[]): string | undefined =>
  textOf(nodeAt(root, path));

const NO_ENTRIES: MapNode['entries'] = new Map();

/** Returns a map's entries, including those set to `null`. Any other node has none. */
export const entriesOf = (node: TreeNode | undefined) => (node?.kind === 'map' ? node.entries : NO_ENTRIES);

/** Lists a map's keys, except those set to `null`. */
export const keysIn = (node: TreeNode | undefined): string[] =>
  [...entriesOf(node)].filter(([, entry]) => entry.node.kind !== 'null').map(([name]) => name);

/** Returns the key of a map that `name` refers to, in any spelling. */
export const findKey = (node: TreeNode | undefined, name: string) => lookUpName(name, keysIn(node));

export const findChild = (node: TreeNode | undefined, name: string) => child(node, findKey(node, name));

/** Unlike `findChild`, this also finds an entry that is set to `null`. */
export const findEntry = (node: TreeNode | undefined, name: string): MapEntry | undefined =>
  entriesOf(node).get(lookUpName(name, entriesOf(node).keys()) ?? name);

/** Lists a map's values with their keys, or a list's items with their indexes. */
export const childrenOf = (node: TreeNode | undefined): [PathKey, TreeNode][] =>
  node?.kind === 'list' ? [...node.items.entries()] : [...entriesOf(node)].map(([key, entry]) => [key, entry.node]);

/** Lists `node` and everything below it, each with its path, which starts with `path`. */
export function nodesIn(node: TreeNode | undefined, path: Path = []): { node: TreeNode; path: Path }[] {
  return node ? [{ node, path }, ...childrenOf(node).flatMap(([key, inner]) => nodesIn(inner, [...path, key]))] : [];
}

/** Lists the nodes of `nodesIn` that have nothing below them. */
export const leavesOf = (root: TreeNode | undefined, path?: Path) =>
  nodesIn(root, path).filter(({ node }) => childrenOf(node).length === 0);

/** Returns a copy of `map` with `key` set to `node`, following the map's traits. */
export function withEntry(map: MapNode, key: string, node: TreeNode): MapNode {
  const old = map.entries.get(key);
  const entries = new Map(map.traits?.exclusiveKeys && old === undefined ? [] : map.entries);
  if (map.traits?.keepsLatestLast) entries.delete(key);
  // A map or a list is usually the old one with a change inside, so errors should still point at the old key.
  const origins = old && node.kind !== 'text' ? old : { keyOrigin: node.origin, mapOrigin: node.origin };
  entries.set(key, { ...origins, node });
  return { ...map, entries };
}

export function mapValues(map: MapNode, transform: (node: TreeNode, key: string) => TreeNode): MapNode {
  const entries = new Map(map.entries);
  for (const [key, entry] of map.entries) entries.set(key, { ...entry, node: transform(entry.node, key) });
  return { ...map, entries };
}

/** Transforms a map's values or a list's items. Any other node is returned as it is. */
export function mapChildren(node: TreeNode, transform: (inner: TreeNode, key: PathKey) => TreeNode): TreeNode {
  if (node.kind === 'list') return { ...node, items: node.items.map(transform) };
  return node.kind === 'map' ? mapValues(node, transform) : node;
}

/** Replaces the node at `path` with the result of `update`. Nothing changes if there is no such node. */
export function updateAt<T extends TreeNode>(root: T, path: Path, update: (old: TreeNode) => TreeNode): T {
  const [key, ...rest] = path;
  const inner = child(root, key);
  if (inner === undefined) return root;
  const changed = rest.length === 0 ? update(inner) : updateAt(inner, rest, update);
  if (root.kind === 'list') return { ...root, items: root.items.with(Number(key), changed) };
  return root.kind === 'map' ? { ...root, ...withEntry(root, String(key), changed) } : root;
}

export function filterKeys(map: MapNode, keeps: (key: string, node: TreeNode) => boolean): MapNode {
  return { ...map, entries: new Map([...map.entries].filter(([key, { node }]) => keeps(key, node))) };
}

export const omitKeys = (map: MapNode, keys: readonly string[]) => filterKeys(map, (key) => !keys.includes(key));
export const pickKeys = (map: MapNode, keys: readonly string[]) => filterKeys(map, (key) => keys.includes(key));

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
  const { keepsLatestLast, accumulatedKey } = overlay.traits ?? {};
  const entries = new Map(base.entries);
  const matchKey = keyMatcher(base, overlay);
  for (const [rawKey, entry] of overlay.entries) {
    const key = keepsLatestLast ? rawKey : matchKey(rawKey);
    const earlier = entries.get(key)?.node;
    const node = key === accumulatedKey ? unionOf(earlier, entry.node) : merge(earlier, entry.node, replacesWhole);
    if (keepsLatestLast) entries.delete(key);
    entries.set(key, { ...entry, node });
  }
  return { ...overlay, entries, replacesBase: base.replacesBase };
}

/** Returns a list's items. A text counts as a list of one, and any other node as an empty list. */
export function itemsOf(node: TreeNode | undefined): readonly TreeNode[] {
  if (node?.kind === 'text') return [node];
  return node?.kind === 'list' ? node.items : [];
}

/** Returns the items of both nodes without duplicates. A `null` overlay still removes them all. */
function unionOf(base: TreeNode | undefined, overlay: TreeNode): TreeNode {
  if (itemsOf(base).length === 0 || itemsOf(overlay).length === 0) return overlay;
  const items = new Map([...itemsOf(base), ...itemsOf(overlay)].map((item) => [toFlowText(item), item]));
  return { kind: 'list', items: [...items.values()], origin: overlay.origin };
}

/**
 * Returns a function from a key of `overlay` to its match in `base` (`Club` to `club`), or else to itself. Each key of
 * `base` is matched at most once, so two keys that `overlay` spells differently stay separate.
 */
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
  if (value === null) return { kind: 'null', origin };
  if (typeof value === 'string') return { kind: 'text', text: value, origin };
  if (Array.isArray(value)) return { kind: 'list', items: value.map((item) => toTree(item, origin)), origin };
  const values = Object.entries(value).map(([key, item]) => [key, toTree(item, origin)] as const);
  return mapOf(values, origin);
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
export const itemName = (item: TreeNode | undefined, index: number): string => textAt(item, 'name') ?? `${index + 1}`;

export const joinPath = (path: string, key: string): string => (path ? `${path}.${key}` : key);

/** Adds every value below `node` to `into`, keyed by its dotted path. */
export function flatten(node: TreeNode, path = '', into = new Map<string, string>()): Map<string, string> {
  if (node.kind === 'map') for (const [key, entry] of node.entries) flatten(entry.node, joinPath(path, key), into);
  else if (node.kind === 'list' && node.items.some(({ kind }) => kind === 'map')) {
    for (const [index, item] of node.items.entries()) flatten(item, joinPath(path, itemName(item, index)), into);
  } else if (node.kind !== 'null') into.set(path, toFlowText(node));
  return into;
}
