import { z } from 'zod';
import { FLAG_WORDS, readYesOrNo, type Traits, Unreadable } from '../schema/fields.js';
import { fold, nearest, quote, remedy } from '../schema/spelling.js';
import { InputError } from './input-error.js';
import { Problems } from './problems.js';
import { keysToOffer, type Schema, shapeOf } from './shape.js';
import { type BlankNode, type Entry, emptyMap, itemName, type MapNode, type Node, treeOf } from './tree.js';

type Keys = Readonly<Record<string, Schema>>;

/**
 * The one place where ways of typing become one: keys take their schema's spelling, shorthands are written
 * out, and a lone item becomes a list. It comes before any merging, so `HP` overrides `hp`. `outer` has the
 * keys of the sections that hold the node.
 */
export function normalise(
  node: Node,
  schema: Schema,
  path: string,
  problems: Problems,
  outer: readonly Keys[] = [],
): Node {
  const shape = shapeOf(schema);
  const { traits } = shape;
  const refuse = (cause: string): Node => {
    problems.add(node.at, cause, path);
    return { kind: 'bad', at: node.at };
  };
  if (traits.raw || (node.kind !== 'text' && node.kind !== 'list' && node.kind !== 'map')) return node;
  if (shape.kind === 'list') {
    const items = (traits.orOneRow && isOneRow(node) ? [node] : itemsOf(node)).filter(
      ({ kind }) => kind !== 'empty' && kind !== 'null',
    );
    return {
      kind: 'list',
      items: items.map((item, at) => normalise(item, shape.item, below(path, itemName(item, at)), problems, outer)),
      at: node.at,
    };
  }
  if (node.kind === 'map') {
    if (shape.kind === 'leaf') return refuse('write a single value here, with no keys below it');
    return shape.kind === 'section'
      ? section(node, shape.keys, traits, path, problems, outer)
      : named(node, shape.value, traits, path, problems, outer);
  }
  const typed =
    node.kind === 'text' ? node.text : node.items.flatMap((item) => (item.kind === 'text' ? [item.text] : []));
  const isPlain = node.kind === 'text' || typed.length === node.items.length;
  if (shape.kind === 'leaf') return isPlain ? node : refuse('this list should hold plain values only');
  if (traits.orFlag && node.kind === 'text' && FLAG_WORDS.includes(fold(node.text)))
    return readYesOrNo(node.text) ? emptyMap(node.at, traits) : { kind: 'null', at: node.at };
  if (traits.orName && node.kind === 'text') return node;
  if (traits.shorthand === undefined || !isPlain) {
    const example =
      shape.kind === 'section'
        ? `keys (${keysToOffer(shape.keys).slice(0, 6).join(', ')})`
        : 'names, each with a colon and a value,';
    // Braces would not fix a list of bare names, because those also lack their values.
    const list = isPlain && typed.length > 0 ? 'a list' : 'a list; take out the dashes, or write { } for [ ]';
    const found = node.kind === 'text' ? quote(node.text) : list;
    const guess = shape.kind === 'section' && node.kind === 'text' ? underFirstKey(node, shape.keys) : '';
    return refuse(`${traits.orFlag ? 'true, false or ' : ''}${example} belong here, not ${found}${guess}`);
  }
  try {
    const expanded = treeOf(traits.shorthand.expand(typed), node.at);
    return normalise(expanded, schema, path, problems);
  } catch (error) {
    if (error instanceof Unreadable) return refuse(error.message);
    throw error;
  }
}

/** Whether `node` would do as the value of a key with this schema. */
function fits(node: Node, schema: Schema): boolean {
  if (shapeOf(schema).kind === 'leaf') return node.kind === 'text' && z.safeParse(schema, node.text).success;
  const problems = new Problems();
  try {
    normalise(node, schema, '', problems);
    problems.throwIfAny();
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** A bare value is most often meant for its section's first key, as in `check: stealth`. */
function underFirstKey(node: Extract<Node, { kind: 'text' }>, keys: Keys): string {
  const flag = fold(node.text);
  if (Object.hasOwn(keys, flag) && fits({ ...node, text: 'true' }, keys[flag]))
    return `. Did you mean { ${flag}: true }?`;
  const [key] = keysToOffer(keys);
  return fits(node, keys[key]) && /^[^,:{}[\]]{1,40}$/.test(node.text)
    ? `. Did you mean { ${key}: ${node.text} }?`
    : '';
}

const below = (path: string, key: string): string => (path ? `${path}.${key}` : key);

/** A list may go without its brackets: `arse, smart`. */
function itemsOf(node: Node): readonly Node[] {
  if (node.kind !== 'text') return node.kind === 'list' ? node.items : [node];
  const parts = node.text.split(',').map((text) => text.trim());
  return parts.filter((text) => text !== '').map((text) => ({ ...node, text }));
}

const isOneRow = (node: Node): boolean =>
  itemsOf(node).length > 0 && itemsOf(node).every((item) => item.kind === 'text' && !item.text.includes(','));

function isPlainList(schema: Schema): boolean {
  const shape = shapeOf(schema);
  return shape.kind === 'list' && shapeOf(shape.item).kind === 'leaf';
}

function section(
  map: MapNode,
  keys: Keys,
  traits: Traits,
  path: string,
  problems: Problems,
  outer: readonly Keys[],
): Node {
  const entries = new Map<string, Entry>();
  const spreadOut = new Map<string, Entry>();
  for (const [typed, entry] of map.entries) {
    let key: string | undefined = fold(typed);
    if (!Object.hasOwn(keys, key)) {
      problems.add(entry.keyAt, `${quote(typed)} is not a key here. ${keyRemedy(typed, keys)}`, path);
      // Read on as if it were the key that was meant, so that this one slip is not also told as a missing key.
      key = nearest(typed, Object.keys(keys));
      if (key === undefined || map.entries.has(key) || entries.has(key) || homeOf(typed, keys)) continue;
    }
    if (entry.node.kind === 'map' && isPlainList(keys[key]) && homeOf(key, keys)) {
      problems.add(
        entry.keyAt,
        `${quote(typed)} is a list of names here. With keys, it goes one level down, under ${homeOf(key, keys)}.`,
        path,
      );
      continue;
    }
    const earlier = entries.get(key);
    if (earlier?.typedIn === entry.typedIn) problems.add(entry.keyAt, `${quote(key)} is given twice; keep one`, path);
    // What `<<` brings in gives way to the map's own keys.
    else if (earlier !== undefined && entry.typedIn !== map.at) continue;
    const node = normalise(entry.node, keys[key], below(path, key), problems, [keys, ...outer]);
    if (shapeOf(keys[key]).traits.spreads && (node.kind === 'map' || node.kind === 'null')) {
      for (const [inner, value] of spread(node, keys[key])) spreadOut.set(inner, value);
    } else if (node.kind !== 'empty') entries.set(key, { ...entry, node });
  }
  return { kind: 'map', entries: new Map([...spreadOut, ...entries]), at: map.at, traits };
}

/** What a key that `spreads` gives to the section that holds it. A null removes each of its keys. */
export function spread(node: Node, schema: Schema): ReadonlyMap<string, Entry> {
  if (node.kind === 'map') return node.entries;
  const shape = shapeOf(schema);
  const keys = shape.kind === 'section' ? Object.keys(shape.keys) : [];
  return new Map(keys.map((key) => [key, { node, keyAt: node.at, typedIn: node.at }]));
}

export const removal = (node: BlankNode, { removed }: Traits): Node =>
  removed === undefined ? node : treeOf(removed, node.at);

/** The keys one level down that have `typed` among their own. */
function homeOf(typed: string, keys: Keys): string {
  const homes = Object.keys(keys).filter((key) => {
    const shape = shapeOf(keys[key]);
    if (shape.kind === 'named') return typed.includes('.') && shapeOf(shape.value).traits.raw;
    return shape.kind === 'section' && Object.hasOwn(shape.keys, fold(typed));
  });
  return homes.map((key) => `"${key}:"`).join(' or ');
}

function keyRemedy(typed: string, keys: Keys): string {
  if (typed.includes(':')) return 'Put a space after the colon.';
  const home = homeOf(typed, keys);
  return home ? `It goes one level down, under ${home}.` : remedy(typed, keysToOffer(keys));
}

function valueHint(name: string): string {
  if (name.includes(':')) return 'put a space after the colon';
  const [, words, number] = /^(.+?)[ =]+(\d+)$/.exec(name) ?? [];
  return number === undefined ? 'give it one, or take it out' : `did you mean ${quote(`${words}: ${number}`)}?`;
}

/** For a name that would also do as a key of its neighbours or of what holds them: how to make it that key. */
function indentRemedy(name: string, node: Node, value: Schema, outer: readonly Keys[]): string | undefined {
  const shape = shapeOf(value);
  const isAmong = (keys: Keys): boolean => Object.hasOwn(keys, fold(name)) && fits(node, keys[fold(name)]);
  if (shape.kind === 'section' && isAmong(shape.keys))
    return 'put it one level down, under the name that it belongs to';
  return outer.some(isAmong) ? 'indent it less' : undefined;
}

function named(
  map: MapNode,
  value: Schema,
  traits: Traits,
  path: string,
  problems: Problems,
  outer: readonly Keys[],
): Node {
  const entries = new Map<string, Entry>();
  for (const [name, entry] of map.entries) {
    const indent = shapeOf(value).traits.raw ? undefined : indentRemedy(name, entry.node, value, outer);
    if (indent !== undefined) {
      problems.suspect({ ...entry.keyAt, end: entry.node.at.end }, `If ${quote(name)} is meant as a key, ${indent}.`);
      // Any other slip of this kind is an error: the names of an open map must be known, and keys must be its own.
      if (entry.node.kind === 'text' && !traits.open) {
        const cause = `${quote(name)} is read as a name here, not as a key. For the key, ${indent}; otherwise choose another name.`;
        problems.warn(entry.keyAt, cause, path);
      }
    }
    let node = normalise(entry.node, value, below(path, name), problems, outer);
    if (node.kind === 'null') node = removal(node, traits);
    if (node.kind === 'empty') {
      problems.add(entry.keyAt, `${quote(name)} has no value; ${valueHint(name)}`, path);
      node = { kind: 'bad', at: entry.keyAt };
    }
    entries.set(name, { ...entry, node });
  }
  return { kind: 'map', entries, at: map.at, traits };
}
