import { FieldError } from '../../schema/fields.js';
import { didYouMean, foldSpelling, lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { documentSchema } from '../schema/document-schema.js';
import { type Schema, shapeOf, suggestableKeys } from '../schema/shape.js';
import { BUILT_IN_SOURCE } from './inheritance.js';
import { child, itemName, keysIn, type PathKey, type TreeNode } from './tree.js';

/** One step along a dotted path: its key, and the schema of the value that it leads to. */
export interface PathStep {
  key: PathKey;
  schema: Schema;
}

/** These keys are processed before overrides apply. */
const NOT_OVERRIDABLE = ['include', 'variants', 'for_each', 'version'];

/** Finds the longest run of leading segments that is one of `names`, since a name may contain dots. */
function matchLongestName(
  segments: readonly string[],
  names: readonly string[],
): { name: string; used: number } | undefined {
  for (let used = Math.min(segments.length, 20); used > 0; used--) {
    const prefix = segments.slice(0, used).join('.');
    // Compare only names with as many segments, because lookup ignores dots and would match `a.b` to `ab`.
    const name = lookUpName(
      prefix,
      names.filter((candidate) => candidate.split('.').length === used),
    );
    if (name !== undefined) return { name, used };
  }
  return undefined;
}

/**
 * Resolves a dotted path in a tree whose inheritance is already resolved, and throws if the path is invalid.
 * `valueKind` is the kind of node to be set there. A map may go under a new name, as when a weapon is added, but a null
 * needs an existing entry to remove.
 */
export function followPath(root: TreeNode, path: string, valueKind: TreeNode['kind']): PathStep[] {
  const segments = path.normalize('NFC').split('.');
  const steps: PathStep[] = [];
  let node: TreeNode | undefined = root;
  let schema: Schema = documentSchema;
  if (NOT_OVERRIDABLE.includes(foldSpelling(segments[0]))) throw new FieldError(`${segments[0]} cannot be overridden`);
  for (let index = 0; index < segments.length; ) {
    const rest = segments.slice(index);
    const shape = shapeOf(schema);
    const parent = index === 0 ? 'a scenario' : segments.slice(0, index).join('.');
    const notFound = (names: readonly string[]) => {
      const suggestions = suggestFullPaths(root, segments);
      const offered = index === 0 ? names.filter((name) => !NOT_OVERRIDABLE.includes(name)) : names;
      const hint = suggestions.length > 0 ? didYouMean(suggestions) : suggestFix(rest[0], offered);
      return new FieldError(`${parent} has no ${quote(rest[0])}. ${hint}`);
    };
    let match: { name: PathKey; used: number } | undefined;
    if (shape.kind === 'section') {
      if (!Object.hasOwn(shape.keys, foldSpelling(rest[0]))) throw notFound(suggestableKeys(shape.keys));
      match = { name: foldSpelling(rest[0]), used: 1 };
      schema = shape.keys[match.name];
    } else if (shape.kind === 'named') {
      match = matchLongestName(rest, keysIn(node));
      if (shape.traits.acceptsName) match ??= matchLongestName(rest, keysIn(child(root, 'creatures')));
      if (shapeOf(shape.value).traits.acceptsFlag && rest.length === 1)
        match ??= matchLongestName(rest, keysIn(child(root, 'abilities')));
      const isOpen = shape.traits.allowsNewNames && (valueKind !== 'null' || shape.traits.removedValue !== undefined);
      const mayAdd = rest[0].trim() !== '' && (isOpen || (valueKind === 'map' && rest.length === 1));
      if (match === undefined && !mayAdd) throw notFound(keysIn(node));
      match ??= takeNewName(rest, shape.value);
      schema = shape.value;
    } else {
      if (node?.kind !== 'list') throw new FieldError(`${parent} has nothing below it`);
      const names = node.items.map(itemName);
      const item = matchLongestName(rest, names);
      if (item === undefined) throw notFound(names);
      match = { name: names.indexOf(item.name), used: item.used };
      if (shape.kind === 'list') schema = shape.item;
    }
    steps.push({ key: match.name, schema });
    node = child(node, match.name);
    index += match.used;
  }
  return steps;
}

/** Lists a node's children with their schemas. A section's keys are all listed, even those that are not set. */
function childrenOf(node: TreeNode, schema: Schema): [string, TreeNode | undefined, Schema][] {
  const shape = shapeOf(schema);
  if (shape.kind === 'section')
    return suggestableKeys(shape.keys).map((key) => [key, child(node, key), shape.keys[key]]);
  if (shape.kind === 'named') return keysIn(node).map((name) => [name, child(node, name), shape.value]);
  if (shape.kind !== 'list' || node.kind !== 'list') return [];
  return node.items.map((item, index) => [itemName(item, index), item, shape.item]);
}

const MAX_SUGGESTIONS = 3;

/** Suggests full paths for one that skips keys, such as `creatures.ogre.arse.hp` for `ogre.hp`. */
function suggestFullPaths(root: TreeNode, segments: readonly string[]): string[] {
  const wanted = segments.map(foldSpelling);
  const found: { path: string; isBuiltIn: boolean; isDefault: boolean }[] = [];
  const search = (node: TreeNode, schema: Schema, keys: readonly string[], matched: number): void => {
    for (const [key, inner, innerSchema] of childrenOf(node, schema)) {
      const reached = matched + Number(foldSpelling(key) === wanted[matched]);
      const isBuiltIn = (inner ?? node).origin.source === BUILT_IN_SOURCE;
      if (reached === wanted.length)
        found.push({ path: [...keys, key].join('.'), isBuiltIn, isDefault: inner === undefined });
      else if (inner !== undefined) search(inner, innerSchema, [...keys, key], reached);
    }
  };
  search(root, documentSchema, [], 0);
  const custom = found.filter(({ isBuiltIn }) => !isBuiltIn);
  const likeliest = [custom.filter(({ isDefault }) => !isDefault), custom].find(({ length }) => length > 0) ?? found;
  return likeliest.slice(0, MAX_SUGGESTIONS).map(({ path }) => path);
}

/** A new name may contain dots, so it extends up to the first segment that is a key of its value. */
function takeNewName(segments: readonly string[], valueSchema: Schema): { name: string; used: number } {
  const shape = shapeOf(valueSchema);
  const firstKey = segments.findIndex(
    (segment, index) => index > 0 && shape.kind === 'section' && Object.hasOwn(shape.keys, foldSpelling(segment)),
  );
  const used = firstKey < 0 ? segments.length : firstKey;
  return { name: segments.slice(0, used).join('.'), used };
}
