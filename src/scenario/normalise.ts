import { type Traits, Unreadable } from '../engine/fields.js';
import { fold, nearest, quote, remedy } from '../engine/spelling.js';
import type { Problems } from './problems.js';
import { type Schema, shapeOf } from './shape.js';
import { type Entry, itemName, type MapNode, type Node, treeOf } from './tree.js';

/**
 * The one place where ways of typing become one: keys take their schema's spelling, shorthands are written
 * out, and a lone item becomes a list. It comes before any merging, so `HP` overrides `hp`.
 */
export function normalise(node: Node, schema: Schema, path: string, problems: Problems): Node {
  const shape = shapeOf(schema);
  const { traits } = shape;
  const refuse = (cause: string): Node => {
    problems.add(node.at, cause, path);
    return { kind: 'bad', at: node.at };
  };
  if (traits.raw || (node.kind !== 'text' && node.kind !== 'list' && node.kind !== 'map')) return node;
  if (shape.kind === 'list') {
    const items = (node.kind === 'list' ? node.items : [node]).filter(
      ({ kind }) => kind !== 'empty' && kind !== 'null',
    );
    return {
      kind: 'list',
      items: items.map((item, at) => normalise(item, shape.item, below(path, itemName(item, at)), problems)),
      at: node.at,
    };
  }
  if (node.kind === 'map') {
    if (shape.kind === 'leaf') return refuse('write a single value here, with no keys below it');
    return shape.kind === 'section'
      ? section(node, shape.keys, traits, path, problems)
      : named(node, shape.value, traits, path, problems);
  }
  const typed =
    node.kind === 'text' ? node.text : node.items.flatMap((item) => (item.kind === 'text' ? [item.text] : []));
  const isPlain = node.kind === 'text' || typed.length === node.items.length;
  if (shape.kind === 'leaf') return isPlain ? node : refuse('this list should hold plain values only');
  if (traits.orName && node.kind === 'text') return node;
  if (traits.shorthand === undefined || !isPlain) {
    const example =
      shape.kind === 'section'
        ? `keys (${Object.keys(shape.keys).slice(0, 6).join(', ')})`
        : 'names, each with a colon and a value,';
    return refuse(`${example} belong here, not ${node.kind === 'text' ? quote(node.text) : 'a list'}`);
  }
  try {
    const expanded = treeOf(traits.shorthand.expand(typed), node.at);
    return normalise(expanded, schema, path, problems);
  } catch (error) {
    if (error instanceof Unreadable) return refuse(error.message);
    throw error;
  }
}

const below = (path: string, key: string): string => (path ? `${path}.${key}` : key);

function section(
  map: MapNode,
  keys: Readonly<Record<string, Schema>>,
  traits: Traits,
  path: string,
  problems: Problems,
): Node {
  const entries = new Map<string, Entry>();
  const spread = new Map<string, Entry>();
  for (const [typed, entry] of map.entries) {
    let key: string | undefined = fold(typed);
    if (!Object.hasOwn(keys, key)) {
      problems.add(entry.keyAt, unknownKey(typed, Object.keys(keys)), path);
      // Read on as if it were the key that was meant, so that this one slip is not also told as a missing key.
      key = nearest(typed, Object.keys(keys));
      if (key === undefined || map.entries.has(key)) continue;
    }
    if (entries.has(key)) problems.add(entry.keyAt, `${quote(key)} is given twice; keep one`, path);
    const node = normalise(entry.node, keys[key], below(path, key), problems);
    if (shapeOf(keys[key]).traits.spreads && node.kind === 'map')
      for (const [inner, value] of node.entries) spread.set(inner, value);
    else if (node.kind !== 'empty') entries.set(key, { ...entry, node });
  }
  return { kind: 'map', entries: new Map([...spread, ...entries]), at: map.at, traits };
}

const SPLIT_NUMBER =
  'inside { } a comma ends a value: leave it out of the number, or put quotes around the whole value';

function unknownKey(typed: string, keys: string[]): string {
  if (/^\d+%?$/.test(typed)) return SPLIT_NUMBER;
  return `${quote(typed)} is not a key here. ${typed.includes(':') ? 'Put a space after the colon.' : remedy(typed, keys)}`;
}

function named(map: MapNode, value: Schema, traits: Traits, path: string, problems: Problems): Node {
  const entries = new Map<string, Entry>();
  for (const [name, entry] of map.entries) {
    let node = normalise(entry.node, value, below(path, name), problems);
    if (node.kind === 'empty') {
      const hint = name.includes(':') ? 'put a space after the colon' : 'give it one, or take it out';
      problems.add(entry.keyAt, /^\d{3}$/.test(name) ? SPLIT_NUMBER : `${quote(name)} has no value; ${hint}`, path);
      node = { kind: 'bad', at: entry.keyAt };
    }
    entries.set(name, { ...entry, node });
  }
  return { kind: 'map', entries, at: map.at, traits };
}
