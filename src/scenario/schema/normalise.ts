import { z } from 'zod';
import { FieldError, FLAG_WORDS, readBoolean, type SchemaTraits } from '../../schema/fields.js';
import { foldSpelling, nearestName, quote, suggestFix } from '../../schema/spelling.js';
import { InputError } from '../input-error.js';
import { Problems } from '../problems.js';
import {
  type BlankNode,
  emptyMap,
  itemName,
  type MapEntry,
  type MapNode,
  type TreeNode,
  toTree,
} from '../tree/tree.js';
import { type Schema, shapeOf, suggestableKeys } from './shape.js';

type SectionKeys = Readonly<Record<string, Schema>>;

/**
 * Converts every accepted way of writing a value to one canonical form: keys take the schema's spelling, shorthands are
 * expanded, and a single item becomes a list. It runs before any merging, so that `HP` overrides `hp`. `outerKeys`
 * holds the keys of the enclosing sections, innermost first, for hints about indentation.
 */
export function normalise(
  node: TreeNode,
  schema: Schema,
  path: string,
  problems: Problems,
  outerKeys: readonly SectionKeys[] = [],
): TreeNode {
  const shape = shapeOf(schema);
  const { traits } = shape;
  const reject = (cause: string): TreeNode => {
    problems.add(node.origin, cause, path);
    return { kind: 'bad', origin: node.origin };
  };
  if (traits.raw || (node.kind !== 'text' && node.kind !== 'list' && node.kind !== 'map')) return node;
  if (shape.kind === 'list') {
    const items = (traits.acceptsOneRow && isOneRow(node) ? [node] : listItemsOf(node)).filter(
      ({ kind }) => kind !== 'empty' && kind !== 'null',
    );
    return {
      kind: 'list',
      items: items.map((item, index) =>
        normalise(item, shape.item, joinPath(path, itemName(item, index)), problems, outerKeys),
      ),
      origin: node.origin,
    };
  }
  if (node.kind === 'map') {
    if (shape.kind === 'leaf') return reject('write a single value here, with no keys below it');
    return shape.kind === 'section'
      ? normaliseSection(node, shape.keys, traits, path, problems, outerKeys)
      : normaliseNamedMap(node, shape.value, traits, path, problems, outerKeys);
  }
  const input =
    node.kind === 'text' ? node.text : node.items.flatMap((item) => (item.kind === 'text' ? [item.text] : []));
  const isTextOnly = node.kind === 'text' || input.length === node.items.length;
  if (shape.kind === 'leaf') return isTextOnly ? node : reject('this list should hold plain values only');
  if (traits.acceptsFlag && node.kind === 'text' && FLAG_WORDS.includes(foldSpelling(node.text)))
    return readBoolean(node.text) ? emptyMap(node.origin, traits) : { kind: 'null', origin: node.origin };
  if (traits.acceptsName && node.kind === 'text') return node;
  if (traits.shorthand === undefined || !isTextOnly) {
    const expected =
      shape.kind === 'section'
        ? `keys (${suggestableKeys(shape.keys).slice(0, 6).join(', ')})`
        : 'names, each with a colon and a value,';
    // Braces would not fix a list of bare names, because those also lack their values.
    const list = isTextOnly && input.length > 0 ? 'a list' : 'a list; take out the dashes, or write { } for [ ]';
    const found = node.kind === 'text' ? quote(node.text) : list;
    const guess = shape.kind === 'section' && node.kind === 'text' ? suggestKeyFor(node, shape.keys) : '';
    return reject(`${traits.acceptsFlag ? 'true, false or ' : ''}${expected} belong here, not ${found}${guess}`);
  }
  try {
    const expanded = toTree(traits.shorthand.expand(input), node.origin);
    return normalise(expanded, schema, path, problems);
  } catch (error) {
    if (error instanceof FieldError) return reject(error.message);
    throw error;
  }
}

function isValidFor(node: TreeNode, schema: Schema): boolean {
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

/** Suggests the key that a bare value belongs under. That is usually the section's first, as in `check: stealth`. */
function suggestKeyFor(node: Extract<TreeNode, { kind: 'text' }>, keys: SectionKeys): string {
  const flag = foldSpelling(node.text);
  if (Object.hasOwn(keys, flag) && isValidFor({ ...node, text: 'true' }, keys[flag]))
    return `. Did you mean { ${flag}: true }?`;
  const [key] = suggestableKeys(keys);
  return isValidFor(node, keys[key]) && /^[^,:{}[\]]{1,40}$/.test(node.text)
    ? `. Did you mean { ${key}: ${node.text} }?`
    : '';
}

const joinPath = (path: string, key: string): string => (path ? `${path}.${key}` : key);

/** A list may be written without brackets, as in `arse, smart`. */
function listItemsOf(node: TreeNode): readonly TreeNode[] {
  if (node.kind !== 'text') return node.kind === 'list' ? node.items : [node];
  const parts = node.text.split(',').map((text) => text.trim());
  return parts.filter((text) => text !== '').map((text) => ({ ...node, text }));
}

/** Returns true for a flat list of values, which stands for a single row where a list of lists is expected. */
const isOneRow = (node: TreeNode): boolean =>
  listItemsOf(node).length > 0 && listItemsOf(node).every((item) => item.kind === 'text' && !item.text.includes(','));

function isListOfScalars(schema: Schema): boolean {
  const shape = shapeOf(schema);
  return shape.kind === 'list' && shapeOf(shape.item).kind === 'leaf';
}

/** Normalises a map whose keys are fixed by the schema. */
function normaliseSection(
  map: MapNode,
  keys: SectionKeys,
  traits: SchemaTraits,
  path: string,
  problems: Problems,
  outerKeys: readonly SectionKeys[],
): TreeNode {
  const entries = new Map<string, MapEntry>();
  const inlinedEntries = new Map<string, MapEntry>();
  for (const [rawKey, entry] of map.entries) {
    let key: string | undefined = foldSpelling(rawKey);
    if (!Object.hasOwn(keys, key)) {
      problems.add(entry.keyOrigin, `${quote(rawKey)} is not a key here. ${unknownKeyHint(rawKey, keys)}`, path);
      // Continue with the nearest valid key, so that one typo is not also reported as a missing key.
      key = nearestName(rawKey, Object.keys(keys));
      if (key === undefined || map.entries.has(key) || entries.has(key) || describeParentKeys(rawKey, keys)) continue;
    }
    if (entry.node.kind === 'map' && isListOfScalars(keys[key]) && describeParentKeys(key, keys)) {
      problems.add(
        entry.keyOrigin,
        `${quote(rawKey)} is a list of names here. With keys, it goes one level down, under ${describeParentKeys(key, keys)}.`,
        path,
      );
      continue;
    }
    const earlier = entries.get(key);
    if (earlier?.mapOrigin === entry.mapOrigin)
      problems.add(entry.keyOrigin, `${quote(key)} is given twice; keep one`, path);
    // The map's own keys win over those merged in with `<<`.
    else if (earlier !== undefined && entry.mapOrigin !== map.origin) continue;
    const node = normalise(entry.node, keys[key], joinPath(path, key), problems, [keys, ...outerKeys]);
    if (shapeOf(keys[key]).traits.isInlined && (node.kind === 'map' || node.kind === 'null')) {
      for (const [inner, value] of entriesToInline(node, keys[key])) inlinedEntries.set(inner, value);
    } else if (node.kind !== 'empty') entries.set(key, { ...entry, node });
  }
  return { kind: 'map', entries: new Map([...inlinedEntries, ...entries]), origin: map.origin, traits };
}

/** Returns the entries that a key with the `isInlined` trait adds to its parent. A null removes each of them. */
export function entriesToInline(node: TreeNode, schema: Schema): ReadonlyMap<string, MapEntry> {
  if (node.kind === 'map') return node.entries;
  const shape = shapeOf(schema);
  const keys = shape.kind === 'section' ? Object.keys(shape.keys) : [];
  return new Map(keys.map((key) => [key, { node, keyOrigin: node.origin, mapOrigin: node.origin }]));
}

/** Returns what a null entry stands for: the map's `removedValue` if it has one, or else the null itself. */
export const removalValue = (node: BlankNode, { removedValue }: SchemaTraits): TreeNode =>
  removedValue === undefined ? node : toTree(removedValue, node.origin);

/** Names the keys one level down that accept `rawKey`, for an error message. Returns '' if there are none. */
function describeParentKeys(rawKey: string, keys: SectionKeys): string {
  const parents = Object.keys(keys).filter((key) => {
    const shape = shapeOf(keys[key]);
    if (shape.kind === 'named') return rawKey.includes('.') && shapeOf(shape.value).traits.raw;
    return shape.kind === 'section' && Object.hasOwn(shape.keys, foldSpelling(rawKey));
  });
  return parents.map((key) => `"${key}:"`).join(' or ');
}

function unknownKeyHint(rawKey: string, keys: SectionKeys): string {
  if (rawKey.includes(':')) return 'Put a space after the colon.';
  const parents = describeParentKeys(rawKey, keys);
  return parents ? `It goes one level down, under ${parents}.` : suggestFix(rawKey, suggestableKeys(keys));
}

function missingValueHint(name: string): string {
  if (name.includes(':')) return 'put a space after the colon';
  const [, words, number] = /^(.+?)[ =]+(\d+)$/.exec(name) ?? [];
  return number === undefined ? 'give it one, or take it out' : `did you mean ${quote(`${words}: ${number}`)}?`;
}

/** Says how to re-indent a name that would also be a valid key one level down, or in an enclosing section. */
function indentationHint(
  name: string,
  node: TreeNode,
  valueSchema: Schema,
  outerKeys: readonly SectionKeys[],
): string | undefined {
  const shape = shapeOf(valueSchema);
  const isKeyIn = (keys: SectionKeys): boolean =>
    Object.hasOwn(keys, foldSpelling(name)) && isValidFor(node, keys[foldSpelling(name)]);
  if (shape.kind === 'section' && isKeyIn(shape.keys))
    return 'put it one level down, under the name that it belongs to';
  return outerKeys.some(isKeyIn) ? 'indent it less' : undefined;
}

/** Normalises a map whose keys are names that the user chooses, such as those of creatures or weapons. */
function normaliseNamedMap(
  map: MapNode,
  valueSchema: Schema,
  traits: SchemaTraits,
  path: string,
  problems: Problems,
  outerKeys: readonly SectionKeys[],
): TreeNode {
  const entries = new Map<string, MapEntry>();
  for (const [name, entry] of map.entries) {
    const hint = shapeOf(valueSchema).traits.raw
      ? undefined
      : indentationHint(name, entry.node, valueSchema, outerKeys);
    if (hint !== undefined) {
      problems.addHint(
        { ...entry.keyOrigin, end: entry.node.origin.end },
        `If ${quote(name)} is meant as a key, ${hint}.`,
      );
      // Only this case needs a warning. In the others, the same mistake causes an error, which gets the hint.
      if (entry.node.kind === 'text' && !traits.allowsNewNames) {
        const cause = `${quote(name)} is read as a name here, not as a key. For the key, ${hint}; otherwise choose another name.`;
        problems.warn(entry.keyOrigin, cause, path);
      }
    }
    let node = normalise(entry.node, valueSchema, joinPath(path, name), problems, outerKeys);
    if (node.kind === 'null') node = removalValue(node, traits);
    if (node.kind === 'empty') {
      problems.add(entry.keyOrigin, `${quote(name)} has no value; ${missingValueHint(name)}`, path);
      node = { kind: 'bad', origin: entry.keyOrigin };
    }
    entries.set(name, { ...entry, node });
  }
  return { kind: 'map', entries, origin: map.origin, traits };
}
