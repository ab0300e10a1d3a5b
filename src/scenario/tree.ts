import type { Traits, Typed } from '../schema/fields.js';
import { fold } from '../schema/spelling.js';
import type { Origin } from './problems.js';

/** A scenario as typed, in which every value remembers where it came from. Nodes are never changed. */
export type Node = TextNode | ListNode | MapNode | BlankNode;

interface TextNode {
  kind: 'text';
  text: string;
  at: Origin;
}

interface ListNode {
  kind: 'list';
  items: readonly Node[];
  at: Origin;
}

export interface Entry {
  node: Node;
  keyAt: Origin;
  /** The start of the map that it was typed in. */
  typedIn: Origin;
}

export interface MapNode {
  kind: 'map';
  entries: ReadonlyMap<string, Entry>;
  at: Origin;
  traits?: Traits;
  /** It was set over a `null`, so what that removed stays removed. */
  afresh?: boolean;
  /** On a creature's block: what keeps it from being played under that system, and is no fault under another. */
  misfits?: readonly Misfit[];
}

export interface Misfit {
  at: Origin;
  cause: string;
  path: string;
}

/** `null` removes what it is merged over, `empty` is a key with nothing after it, and `bad` has been reported. */
export interface BlankNode {
  kind: 'null' | 'empty' | 'bad';
  at: Origin;
  /** Whether a `null` has found something to remove. */
  spent?: boolean;
}

export type Key = string | number;

export const emptyMap = (at: Origin, traits?: Traits): MapNode => ({ kind: 'map', entries: new Map(), at, traits });

export function child(node: Node | undefined, key: Key): Node | undefined {
  const found =
    node?.kind === 'map'
      ? node.entries.get(String(key))?.node
      : node?.kind === 'list'
        ? node.items[Number(key)]
        : undefined;
  return found?.kind === 'null' ? undefined : found;
}

export const nodeAt = (root: Node, path: readonly Key[]): Node | undefined =>
  path.reduce<Node | undefined>(child, root);

export const namesIn = (node: Node | undefined): string[] =>
  node?.kind === 'map' ? [...node.entries].filter(([, entry]) => entry.node.kind !== 'null').map(([name]) => name) : [];

export function withEntry(map: MapNode, key: string, node: Node): MapNode {
  const entries = new Map(map.traits?.oneKey && !map.entries.has(key) ? [] : map.entries);
  const old = entries.get(key);
  if (map.traits?.latestLast) entries.delete(key);
  entries.set(key, old && node.kind !== 'text' ? { ...old, node } : { node, keyAt: node.at, typedIn: node.at });
  return { ...map, entries };
}

export function mapValues(map: MapNode, change: (node: Node, key: string) => Node): MapNode {
  return {
    ...map,
    entries: new Map([...map.entries].map(([key, entry]) => [key, { ...entry, node: change(entry.node, key) }])),
  };
}

export function without(map: MapNode, keys: readonly string[]): MapNode {
  return { ...map, entries: new Map([...map.entries].filter(([key]) => !keys.includes(key))) };
}

export function only(map: MapNode, keys: readonly string[]): MapNode {
  return { ...map, entries: new Map([...map.entries].filter(([key]) => keys.includes(key))) };
}

/**
 * Maps merge; anything else replaces, as do the maps that `isWhole` picks. A `null` stays in place, since it may
 * yet have to remove something inherited.
 */
export function merge(under: Node | undefined, over: Node, isWhole = (traits: Traits) => traits.oneKey): Node {
  if (over.kind === 'null' && under !== undefined) return { ...over, spent: true };
  if (under?.kind === 'null' && over.kind === 'map') return { ...over, afresh: true };
  if (under?.kind !== 'map' || over.kind !== 'map' || over.afresh || isWhole(over.traits ?? {})) return over;
  const entries = new Map(under.entries);
  const counterpart = counterpartsIn(under, over);
  for (const [typed, entry] of over.entries) {
    const key = over.traits?.latestLast ? typed : counterpart(typed);
    const earlier = entries.get(key)?.node;
    const node = key === over.traits?.accumulates ? unionOf(earlier, entry.node) : merge(earlier, entry.node, isWhole);
    if (over.traits?.latestLast) entries.delete(key);
    entries.set(key, { ...entry, node });
  }
  return { ...over, entries, afresh: under.afresh };
}

export const itemsOf = (node: Node | undefined): readonly Node[] =>
  node?.kind === 'list' ? node.items : node?.kind === 'text' ? [node] : [];

/** Lists the values of both, each once. A `null` still removes them all. */
function unionOf(under: Node | undefined, over: Node): Node {
  if (itemsOf(under).length === 0 || itemsOf(over).length === 0) return over;
  const items = new Map([...itemsOf(under), ...itemsOf(over)].map((item) => [inline(item), item]));
  return { kind: 'list', items: [...items.values()], at: over.at };
}

/** For a key of `over`, the key of `under` that it means (`Club` means `club`), or else itself. */
export function counterpartsIn(under: MapNode, over: MapNode): (key: string) => string {
  const unmatched = [...under.entries.keys()].filter((key) => !over.entries.has(key));
  let byFold: Map<string, string> | undefined;
  return (key) => {
    if (under.entries.has(key)) return key;
    byFold ??= new Map(unmatched.map((each) => [fold(each), each]));
    const found = byFold.get(fold(key));
    byFold.delete(fold(key));
    return found ?? key;
  };
}

export function treeOf(value: Typed, at: Origin): Node {
  if (typeof value === 'string') return { kind: 'text', text: value, at };
  if (Array.isArray(value)) return { kind: 'list', items: value.map((item) => treeOf(item, at)), at };
  const entries = Object.entries(value).map(
    ([key, item]) => [key, { node: treeOf(item, at), keyAt: at, typedIn: at }] as const,
  );
  return { kind: 'map', entries: new Map(entries), at };
}

/** A value on one line, as YAML's flow style has it. */
export function inline(node: Node): string {
  if (node.kind === 'text') return node.text;
  if (node.kind === 'list') return `[${node.items.map(inline).join(', ')}]`;
  if (node.kind === 'map')
    return `{${[...node.entries].map(([key, entry]) => `${key}: ${inline(entry.node)}`).join(', ')}}`;
  return 'null';
}

/** The name by which a path knows an item of a list: its own, or else its place counted from 1. */
export function itemName(item: Node | undefined, index: number): string {
  const name = child(item, 'name');
  return name?.kind === 'text' ? name.text : String(index + 1);
}

/** Every value below `node` by its dotted path. */
export function flatten(node: Node, path: string, into: Map<string, string>): Map<string, string> {
  const below = (key: string): string => (path ? `${path}.${key}` : key);
  if (node.kind === 'map') for (const [key, entry] of node.entries) flatten(entry.node, below(key), into);
  else if (node.kind === 'list' && node.items.some(({ kind }) => kind === 'map')) {
    for (const [index, item] of node.items.entries()) flatten(item, below(itemName(item, index)), into);
  } else if (node.kind !== 'null') into.set(path, inline(node));
  return into;
}
