import { Unreadable } from '../schema/fields.js';
import { didYouMean, fold, lookUp, quote, remedy } from '../schema/spelling.js';
import { BUILT_IN_SOURCE } from './inheritance.js';
import { documentSchema } from './schema.js';
import { keysToOffer, type Schema, shapeOf } from './shape.js';
import { child, itemName, type Key, type Node, namesIn } from './tree.js';

/** One step along a path: its key, and the schema of what it leads to. */
export interface Stride {
  key: Key;
  schema: Schema;
}

/** These are used up before overrides apply. */
const FIXED = ['include', 'variants', 'for_each', 'version'];

/** The longest run of leading segments that is one of `names`, since a name may have dots in it. */
function matchName(segments: readonly string[], names: readonly string[]): { name: string; used: number } | undefined {
  for (let used = Math.min(segments.length, 20); used > 0; used--) {
    const typed = segments.slice(0, used).join('.');
    // Folding drops dots, which would make `a.b` a match for `ab`.
    const name = lookUp(
      typed,
      names.filter((each) => each.split('.').length === used),
    );
    if (name !== undefined) return { name, used };
  }
  return undefined;
}

/**
 * Follows a dotted path through a scenario whose inheritance has been written out, to set a value of this kind.
 * A map may go under a new name, as when a whole new weapon is set; a null must have something to remove.
 */
export function followPath(root: Node, path: string, value: Node['kind']): Stride[] {
  const segments = path.normalize('NFC').split('.');
  const strides: Stride[] = [];
  let node: Node | undefined = root;
  let schema: Schema = documentSchema;
  if (FIXED.includes(fold(segments[0]))) throw new Unreadable(`${segments[0]} cannot be overridden`);
  for (let at = 0; at < segments.length; ) {
    const rest = segments.slice(at);
    const shape = shapeOf(schema);
    const here = at === 0 ? 'a scenario' : segments.slice(0, at).join('.');
    const missing = (names: readonly string[]) => {
      const whole = fullPaths(root, segments);
      const offered = at === 0 ? names.filter((name) => !FIXED.includes(name)) : names;
      const hint = whole.length > 0 ? didYouMean(whole) : remedy(rest[0], offered);
      return new Unreadable(`${here} has no ${quote(rest[0])}. ${hint}`);
    };
    let match: { name: Key; used: number } | undefined;
    if (shape.kind === 'section') {
      if (!Object.hasOwn(shape.keys, fold(rest[0]))) throw missing(keysToOffer(shape.keys));
      match = { name: fold(rest[0]), used: 1 };
      schema = shape.keys[match.name];
    } else if (shape.kind === 'named') {
      match = matchName(rest, namesIn(node));
      if (shape.traits.orName) match ??= matchName(rest, namesIn(child(root, 'creatures')));
      if (shapeOf(shape.value).traits.orFlag && rest.length === 1)
        match ??= matchName(rest, namesIn(child(root, 'abilities')));
      const isOpen = shape.traits.open && (value !== 'null' || shape.traits.removed !== undefined);
      const mayAdd = rest[0].trim() !== '' && (isOpen || (value === 'map' && rest.length === 1));
      if (match === undefined && !mayAdd) throw missing(namesIn(node));
      match ??= newName(rest, shape.value);
      schema = shape.value;
    } else {
      if (node?.kind !== 'list') throw new Unreadable(`${here} has nothing below it`);
      const names = node.items.map(itemName);
      const item = matchName(rest, names);
      if (item === undefined) throw missing(names);
      match = { name: names.indexOf(item.name), used: item.used };
      if (shape.kind === 'list') schema = shape.item;
    }
    strides.push({ key: match.name, schema });
    node = child(node, match.name);
    at += match.used;
  }
  return strides;
}

/** A section's keys count even where they are left at their defaults. */
function childrenOf(node: Node, schema: Schema): [string, Node | undefined, Schema][] {
  const shape = shapeOf(schema);
  if (shape.kind === 'section') return keysToOffer(shape.keys).map((key) => [key, child(node, key), shape.keys[key]]);
  if (shape.kind === 'named') return namesIn(node).map((name) => [name, child(node, name), shape.value]);
  if (shape.kind !== 'list' || node.kind !== 'list') return [];
  return node.items.map((item, at) => [itemName(item, at), item, shape.item]);
}

const MOST_OFFERED = 3;

/** The paths that `segments` would be with keys put back in, as `ogre.hp` is of `creatures.ogre.arse.hp`. */
function fullPaths(root: Node, segments: readonly string[]): string[] {
  const wanted = segments.map(fold);
  const found: { path: string; isBuiltIn: boolean; isDefault: boolean }[] = [];
  const search = (node: Node, schema: Schema, keys: readonly string[], matched: number): void => {
    for (const [key, inner, innerSchema] of childrenOf(node, schema)) {
      const reached = matched + Number(fold(key) === wanted[matched]);
      const isBuiltIn = (inner ?? node).at.source === BUILT_IN_SOURCE;
      if (reached === wanted.length)
        found.push({ path: [...keys, key].join('.'), isBuiltIn, isDefault: inner === undefined });
      else if (inner !== undefined) search(inner, innerSchema, [...keys, key], reached);
    }
  };
  search(root, documentSchema, [], 0);
  const own = found.filter(({ isBuiltIn }) => !isBuiltIn);
  const likeliest = [own.filter(({ isDefault }) => !isDefault), own].find(({ length }) => length > 0) ?? found;
  return likeliest.slice(0, MOST_OFFERED).map(({ path }) => path);
}

/** A new name runs up to the first segment that is a key of its value. */
function newName(segments: readonly string[], value: Schema): { name: string; used: number } {
  const shape = shapeOf(value);
  const firstKey = segments.findIndex(
    (segment, at) => at > 0 && shape.kind === 'section' && Object.hasOwn(shape.keys, fold(segment)),
  );
  const used = firstKey < 0 ? segments.length : firstKey;
  return { name: segments.slice(0, used).join('.'), used };
}
