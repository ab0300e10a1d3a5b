/**
 * Converts every accepted way of writing a value to one canonical form: keys take the schema's spelling, shorthands are
 * expanded, and a single item becomes a list. It runs before any merging, so that `HP` overrides `hp`.
 */

import { z } from 'zod';
import { catchFieldError, FLAG_WORDS, readBoolean, type SchemaTraits } from '../../schema/fields.js';
import { foldSpelling, nearestName, quote, suggestFix } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { ignoringInputError } from '../input-error.js';
import { type Problems, throwingProblems } from '../problems.js';
import {
  type BlankNode,
  badNode,
  emptyMap,
  itemName,
  itemsOf,
  joinPath,
  type MapEntry,
  type MapNode,
  mapOf,
  type TextNode,
  type TreeNode,
  textOf,
  toTree,
} from '../tree/tree.js';
import { abilitySchemas } from './document-schema.js';
import { type Schema, type SectionKeys, shapeOf, suggestableKeys } from './shape.js';

interface NormaliseContext {
  path: string;
  problems: Problems;
  /** The keys of the enclosing sections, innermost first, for hints about indentation. */
  outerKeys: readonly SectionKeys[];
}

/** Returns the canonical form of `node`, whose dotted path is `path`. Values of the wrong shape become `bad` nodes. */
export const normalise = (node: TreeNode, schema: Schema, path: string, problems: Problems): TreeNode =>
  normaliseNode(node, schema, { path, problems, outerKeys: [] });

const below = (context: NormaliseContext, key: string) => ({ ...context, path: joinPath(context.path, key) });

function reject({ origin }: TreeNode, cause: string, { path, problems }: NormaliseContext): TreeNode {
  problems.add(origin, cause, path);
  return badNode(origin);
}

function normaliseNode(node: TreeNode, schema: Schema, context: NormaliseContext): TreeNode {
  const shape = shapeOf(schema);
  const { traits } = shape;
  if (traits.raw || (node.kind !== 'text' && node.kind !== 'list' && node.kind !== 'map')) return node;
  if (shape.kind === 'list') {
    const items = (traits.acceptsOneRow && isOneRow(node) ? [node] : listItemsOf(node))
      .filter(({ kind }) => kind !== 'empty' && kind !== 'null')
      .map((item, index) => normaliseNode(item, shape.item, below(context, itemName(item, index))));
    return { kind: 'list', items, origin: node.origin };
  }
  if (shape.kind === 'leaf') {
    if (node.kind === 'map') return reject(node, 'write a single value here, with no keys below it', context);
    return isTextOnly(node) ? node : reject(node, 'this list should hold plain values only', context);
  }
  if (node.kind !== 'map') return expandToMap(node, schema, context);
  return shape.kind === 'section'
    ? normaliseSection(node, shape.keys, traits, context)
    : normaliseNamedMap(node, shape.value, traits, context);
}

const isTextOnly = (node: TreeNode): boolean => itemsOf(node).every(({ kind }) => kind === 'text');

/** Reads a text or a list that stands where a map belongs: a flag, the name of a group, or a shorthand. */
function expandToMap(node: TreeNode, schema: Schema, context: NormaliseContext): TreeNode {
  const { traits } = shapeOf(schema);
  const { shorthand, acceptsFlag, acceptsName } = traits;
  if (acceptsFlag && node.kind === 'text' && FLAG_WORDS.includes(foldSpelling(node.text)))
    return readBoolean(node.text) ? emptyMap(node.origin, traits) : { kind: 'null', origin: node.origin };
  if (acceptsName && node.kind === 'text') return node;
  if (shorthand === undefined || !isTextOnly(node)) return reject(node, describeMissingMap(node, schema), context);
  const { path, problems } = context;
  const expand = () => normalise(toTree(shorthand.expand(shorthandInput(node)), node.origin), schema, path, problems);
  const expanded = catchFieldError(expand, (message) => reject(node, message, context));
  return expanded.kind === 'map' && traits.isShorthandAList ? { ...expanded, replacesBase: true } : expanded;
}

/** Words the error for a text or a list that stands where only a map will do. */
function describeMissingMap(node: TreeNode, schema: Schema): string {
  const shape = shapeOf(schema);
  const expected =
    shape.kind === 'section'
      ? `keys (${suggestableKeys(shape.keys).slice(0, 6).join(', ')})`
      : 'names, each with a colon and a value,';
  // Braces would not fix a list of bare names, because those also lack their values.
  const isBareNames = isTextOnly(node) && itemsOf(node).length > 0;
  const list = isBareNames ? 'a list' : 'a list; take out the dashes, or write { } for [ ]';
  const found = node.kind === 'text' ? quote(node.text) : list;
  const guess = shape.kind === 'section' && node.kind === 'text' ? suggestKeyFor(node, shape.keys) : '';
  return `${shape.traits.acceptsFlag ? 'true, false or ' : ''}${expected} belong here, not ${found}${guess}`;
}

function isValidFor(node: TreeNode, schema: Schema): boolean {
  if (shapeOf(schema).kind === 'leaf') return node.kind === 'text' && z.safeParse(schema, node.text).success;
  return ignoringInputError(() => throwingProblems((problems) => normalise(node, schema, '', problems))) !== undefined;
}

/** Suggests the key that a bare value belongs under. That is usually the section's first, as in `check: stealth`. */
function suggestKeyFor(node: TextNode, keys: SectionKeys): string {
  const word = foldSpelling(node.text);
  const isFlagName = Object.hasOwn(keys, word) && isValidFor({ ...node, text: 'true' }, keys[word]);
  if (isFlagName) return `. Did you mean { ${word}: true }?`;
  const [key] = suggestableKeys(keys);
  const isShortAndPlain = /^[^,:{}[\]]{1,40}$/.test(node.text);
  return isShortAndPlain && isValidFor(node, keys[key]) ? `. Did you mean { ${key}: ${node.text} }?` : '';
}

/** Returns what a shorthand is expanded from: a node's text, or the texts among its items. */
export const shorthandInput = (node: TreeNode): string | string[] =>
  textOf(node) ?? itemsOf(node).flatMap((item) => textOf(item) ?? []);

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
function normaliseSection(map: MapNode, keys: SectionKeys, traits: SchemaTraits, context: NormaliseContext): TreeNode {
  const { path, problems, outerKeys } = context;
  const entries = new Map<string, MapEntry>();
  const inlinedEntries = new Map<string, MapEntry>();

  /** Reports an unknown key, but returns the nearest valid one, so that a typo is not also a missing key. */
  function resolveKey(rawKey: string, { keyOrigin }: MapEntry): string | undefined {
    if (Object.hasOwn(keys, foldSpelling(rawKey))) return foldSpelling(rawKey);
    problems.add(
      keyOrigin,
      `${quote(rawKey)} is not a key here. ${otherSystemHint(rawKey, keys, path) ?? unknownKeyHint(rawKey, keys)}`,
      path,
    );
    const nearest = nearestName(rawKey, Object.keys(keys));
    if (nearest === undefined || describeParentKeys(rawKey, keys)) return undefined;
    return map.entries.has(nearest) || entries.has(nearest) ? undefined : nearest;
  }

  for (const [rawKey, entry] of map.entries) {
    const key = resolveKey(rawKey, entry);
    if (key === undefined) continue;
    if (entry.node.kind === 'map' && isListOfScalars(keys[key]) && describeParentKeys(key, keys)) {
      const advice = `With keys, it goes one level down, under ${describeParentKeys(key, keys)}.`;
      problems.add(entry.keyOrigin, `${quote(rawKey)} is a list of names here. ${advice}`, path);
      continue;
    }
    const earlier = entries.get(key);
    if (earlier?.mapOrigin === entry.mapOrigin)
      problems.add(entry.keyOrigin, `${quote(key)} is given twice; keep one`, path);
    // The map's own keys win over those merged in with `<<`.
    else if (earlier !== undefined && entry.mapOrigin !== map.origin) continue;
    const node = normaliseNode(entry.node, keys[key], below({ ...context, outerKeys: [keys, ...outerKeys] }, key));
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
  const nulls = keys.map((key) => [key, node] as const);
  return mapOf(nulls, node.origin).entries;
}

/** Returns what a null entry stands for: the map's `removedValue` if it has one, or else the null itself. */
export const removalValue = (node: BlankNode, { removedValue }: SchemaTraits): TreeNode =>
  removedValue === undefined ? node : toTree(removedValue, node.origin);

/** Names the keys one level down that accept `rawKey`, for an error message. Returns '' if there are none. */
function describeParentKeys(rawKey: string, keys: SectionKeys): string {
  const parents = Object.keys(keys).filter((key) => {
    const shape = shapeOf(keys[key]);
    // A dotted path belongs under a key such as `set`, whose values are raw.
    if (shape.kind === 'named') return rawKey.includes('.') && shapeOf(shape.value).traits.raw;
    return shape.kind === 'section' && Object.hasOwn(shape.keys, foldSpelling(rawKey));
  });
  return parents.map((key) => `"${key}:"`).join(' or ');
}

/** Returns a system's keys for each kind of section in which the systems differ: checks, stats, abilities and effects. */
function keysByKind(system: string): (readonly string[])[] {
  const reader = READERS[system];
  const ability = abilitySchemas[system].shape;
  return [
    Object.keys(reader.checkKeys),
    reader.modifiable,
    Object.keys(ability),
    Object.keys(ability.effects.element.shape),
  ];
}

/** Recognises a key of one system, where another system's are expected. */
function otherSystemHint(rawKey: string, keys: SectionKeys, path: string): string | undefined {
  const system = path.split('.').find((step) => SYSTEM_NAMES.includes(step));
  if (system === undefined) return undefined;
  const kind = keysByKind(system).findIndex((words) => words.every((word) => Object.hasOwn(keys, word)));
  const owner = SYSTEM_NAMES.find((name) => keysByKind(name)[kind]?.includes(foldSpelling(rawKey)));
  if (owner === undefined) return undefined;
  return `It is for ${READERS[owner].title}, so take it out of this block. An ability under "abilities:" at the top of the file may have the keys of both systems.`;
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
function indentationHint(name: string, node: TreeNode, valueSchema: Schema, { outerKeys }: NormaliseContext) {
  const shape = shapeOf(valueSchema);
  if (shape.traits.raw) return undefined;
  const isKeyIn = (keys: SectionKeys): boolean =>
    Object.hasOwn(keys, foldSpelling(name)) && isValidFor(node, keys[foldSpelling(name)]);
  if (shape.kind === 'section' && isKeyIn(shape.keys))
    return 'put it one level down, under the name that it belongs to';
  return outerKeys.some(isKeyIn) ? 'indent it less' : undefined;
}

/** Normalises a map whose keys are names that the user chooses, such as those of creatures or weapons. */
function normaliseNamedMap(map: MapNode, valueSchema: Schema, traits: SchemaTraits, context: NormaliseContext) {
  const { path, problems } = context;
  const entries = new Map<string, MapEntry>();
  for (const [name, entry] of map.entries) {
    const hint = indentationHint(name, entry.node, valueSchema, context);
    if (hint !== undefined) {
      const span = { ...entry.keyOrigin, end: entry.node.origin.end };
      problems.addHint(span, `If ${quote(name)} is meant as a key, ${hint}.`);
      // Only this case needs a warning. In the others, the same mistake causes an error, which gets the hint.
      if (entry.node.kind === 'text' && !traits.allowsNewNames) {
        const advice = `For the key, ${hint}; otherwise choose another name.`;
        problems.warn(entry.keyOrigin, `${quote(name)} is read as a name here, not as a key. ${advice}`, path);
      }
    }
    let node = normaliseNode(entry.node, valueSchema, below(context, name));
    if (node.kind === 'null') node = removalValue(node, traits);
    if (node.kind === 'empty') {
      problems.add(entry.keyOrigin, `${quote(name)} has no value; ${missingValueHint(name)}`, path);
      node = badNode(entry.keyOrigin);
    }
    entries.set(name, { ...entry, node });
  }
  return { ...emptyMap(map.origin, traits), entries };
}
