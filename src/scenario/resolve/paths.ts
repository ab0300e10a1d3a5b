/** Resolves dotted paths such as `creatures.ogre.arse.hp`, by walking the tree and the schema together. */

import { FieldError } from '../../schema/fields.js';
import { didYouMean, foldSpelling, lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { documentSchema } from '../schema/document-schema.js';
import { childSchema, type Schema, sectionKey, shapeOf, suggestableKeys } from '../schema/shape.js';
import { child, itemName, itemsOf, keysIn, type PathKey, type TreeNode } from '../tree/tree.js';
import { BUILT_IN_SOURCE } from './inheritance.js';

/** One step along a dotted path: its key, and the schema of the value that it leads to. */
export interface PathStep {
  key: PathKey;
  schema: Schema;
}

/** These keys are processed before overrides apply. */
const NOT_OVERRIDABLE = ['include', 'variants', 'for_each', 'version'];
const MAX_SEGMENTS_PER_NAME = 20;

/** A key, and the number of a path's segments that spell it. A name may contain dots, and so take several. */
interface KeyMatch {
  key: PathKey;
  used: number;
}

/** Finds the longest run of leading segments that is one of `names`. */
function matchLongestName(segments: readonly string[], names: readonly string[]): KeyMatch | undefined {
  for (let used = Math.min(segments.length, MAX_SEGMENTS_PER_NAME); used > 0; used--) {
    // Compare only names with as many segments, because lookup ignores dots and would match `a.b` to `ab`.
    const candidates = names.filter((name) => name.split('.').length === used);
    const key = lookUpName(segments.slice(0, used).join('.'), candidates);
    if (key !== undefined) return { key, used };
  }
  return undefined;
}

/** A new name extends up to the first segment that is a key of its value. */
function takeNewName(segments: readonly string[], valueSchema: Schema): KeyMatch {
  const firstKey = segments.findIndex((segment, index) => index > 0 && sectionKey(valueSchema, segment) !== undefined);
  const used = firstKey < 0 ? segments.length : firstKey;
  return { key: segments.slice(0, used).join('.'), used };
}

/**
 * Matches the start of `segments` to a key of `node`. A map may be set under a new name, as when a weapon is added, but
 * a null needs an existing entry to remove, unless the schema turns it into a `removedValue`.
 */
function matchKey(root: TreeNode, node: TreeNode | undefined, schema: Schema, segments: string[], valueKind: string) {
  const shape = shapeOf(schema);
  if (shape.kind === 'section') {
    const key = sectionKey(schema, segments[0]);
    return key === undefined ? undefined : { key, used: 1 };
  }
  const names = namesBelow(node, schema);
  let match = matchLongestName(segments, names);
  // A list item is written as its name, but its key is its index.
  if (shape.kind !== 'named') return match && { ...match, key: names.indexOf(String(match.key)) };
  const { acceptsName, allowsNewNames, removedValue, implicitName } = shape.traits;
  const isLast = segments.length === 1;
  if (implicitName !== undefined) match ??= matchLongestName(segments, [implicitName]);
  // A line-up may gain any creature, and a creature may gain any shared ability.
  if (acceptsName) match ??= matchLongestName(segments, keysIn(child(root, 'creatures')));
  if (shapeOf(shape.value).traits.acceptsFlag && isLast)
    match ??= matchLongestName(segments, keysIn(child(root, 'abilities')));
  const isOpen = allowsNewNames && (valueKind !== 'null' || removedValue !== undefined);
  const mayAdd = segments[0].trim() !== '' && (isOpen || (valueKind === 'map' && isLast));
  return match ?? (mayAdd ? takeNewName(segments, shape.value) : undefined);
}

/** Lists the names by which a path can go on from `node`. A section's keys are all listed, even if they are not set. */
function namesBelow(node: TreeNode | undefined, schema: Schema): string[] {
  const shape = shapeOf(schema);
  if (shape.kind === 'section') return suggestableKeys(shape.keys);
  return shape.kind === 'named' ? keysIn(node) : itemsOf(node).map(itemName);
}

/**
 * Resolves a dotted path in a tree whose inheritance is already resolved, and throws if the path is invalid.
 * `valueKind` is the kind of node to be set there.
 */
export function followPath(root: TreeNode, path: string, valueKind: TreeNode['kind']): PathStep[] {
  const segments = path.normalize('NFC').split('.');
  if (NOT_OVERRIDABLE.includes(foldSpelling(segments[0]))) throw new FieldError(`${segments[0]} cannot be overridden`);
  const steps: PathStep[] = [];
  let node: TreeNode | undefined = root;
  let schema: Schema = documentSchema;
  for (let index = 0; index < segments.length; ) {
    const parent = index === 0 ? 'a scenario' : segments.slice(0, index).join('.');
    const isMap = ['section', 'named'].includes(shapeOf(schema).kind);
    if (!isMap && node?.kind !== 'list') throw new FieldError(`${parent} has nothing below it`);
    const match = matchKey(root, node, schema, segments.slice(index), valueKind);
    if (match === undefined) {
      const fullPaths = suggestFullPaths(root, segments);
      const names = namesBelow(node, schema).filter((name) => index > 0 || !NOT_OVERRIDABLE.includes(name));
      const hint = fullPaths.length > 0 ? didYouMean(fullPaths) : suggestFix(segments[index], names);
      throw new FieldError(`${parent} has no ${quote(segments[index])}. ${hint}`);
    }
    node = child(node, match.key);
    schema = childSchema(schema, match.key) ?? schema;
    steps.push({ key: match.key, schema });
    index += match.used;
  }
  return steps;
}

const MAX_SUGGESTIONS = 3;

/** Suggests full paths for one that skips keys, such as `creatures.ogre.arse.hp` for `ogre.hp`. */
function suggestFullPaths(root: TreeNode, segments: readonly string[]): string[] {
  const wanted = segments.map(foldSpelling);
  const found: { path: string; isBuiltIn: boolean; isDefault: boolean }[] = [];
  // `matched` counts the wanted segments that have appeared, in order, among `keys`.
  const search = (node: TreeNode, schema: Schema, keys: readonly string[], matched: number): void => {
    for (const [index, key] of namesBelow(node, schema).entries()) {
      const inner = child(node, node.kind === 'list' ? index : key);
      const innerSchema = childSchema(schema, key);
      if (innerSchema === undefined) continue;
      const reached = foldSpelling(key) === wanted[matched] ? matched + 1 : matched;
      const isBuiltIn = (inner ?? node).origin.source === BUILT_IN_SOURCE;
      if (reached === wanted.length)
        found.push({ path: [...keys, key].join('.'), isBuiltIn, isDefault: inner === undefined });
      else if (inner !== undefined) search(inner, innerSchema, [...keys, key], reached);
    }
  };
  search(root, documentSchema, [], 0);
  // Prefer values that the user wrote, then defaults of the user's own definitions, then built-in ones.
  const custom = found.filter(({ isBuiltIn }) => !isBuiltIn);
  const likeliest = [custom.filter(({ isDefault }) => !isDefault), custom].find(({ length }) => length > 0) ?? found;
  return likeliest.slice(0, MAX_SUGGESTIONS).map(({ path }) => path);
}
