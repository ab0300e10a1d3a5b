/** Inspects zod schemas, so that a tree can be walked together with its schema. */

import { z } from 'zod';
import { type SchemaTraits, traitsOf } from '../../schema/fields.js';
import { foldSpelling } from '../../schema/spelling.js';
import { childrenOf, type Path, type PathKey, type TreeNode } from '../tree/tree.js';

export type Schema = z.core.$ZodType;
export type SectionKeys = Readonly<Record<string, Schema>>;

/**
 * The structure of a schema, ignoring optional and default wrappers. A `section` is a map with fixed keys, and `named`
 * is a map whose keys the user chooses.
 */
type SchemaShape = { traits: SchemaTraits } & (
  | { kind: 'section'; keys: SectionKeys }
  | { kind: 'named'; value: Schema }
  | { kind: 'list'; item: Schema }
  | { kind: 'leaf' }
);

const shapeCache = new WeakMap<Schema, SchemaShape>();

export function shapeOf(schema: Schema): SchemaShape {
  const shape = shapeCache.get(schema) ?? inspect(wrappersOf(schema).at(-1) ?? schema);
  shapeCache.set(schema, shape);
  return shape;
}

/** Returns a schema and each schema that it wraps, outermost first. */
export const wrappersOf = (schema: Schema): Schema[] =>
  schema instanceof z.ZodOptional ||
  schema instanceof z.ZodNullable ||
  schema instanceof z.ZodDefault ||
  schema instanceof z.ZodPrefault
    ? [schema, ...wrappersOf(schema.def.innerType)]
    : [schema];

function inspect(schema: Schema): SchemaShape {
  const traits = traitsOf(schema);
  if (schema instanceof z.ZodObject) return { kind: 'section', keys: schema.shape, traits };
  if (schema instanceof z.ZodMap) return { kind: 'named', value: schema.def.valueType, traits };
  if (schema instanceof z.ZodArray) return { kind: 'list', item: schema.element, traits };
  return { kind: 'leaf', traits };
}

/** Returns the schema of a map's or a list's value under `key`, or undefined if there is none. */
export function childSchema(schema: Schema, key: PathKey): Schema | undefined {
  const shape = shapeOf(schema);
  if (shape.kind === 'section') return shape.keys[key];
  if (shape.kind === 'named') return shape.value;
  return shape.kind === 'list' ? shape.item : undefined;
}

export const schemaAt = (root: Schema, path: readonly PathKey[]): Schema | undefined =>
  path.reduce<Schema | undefined>((parent, key) => parent && childSchema(parent, key), root);

/** Returns the key of a section that `text` spells, or undefined if there is none or the schema is not a section. */
export function sectionKey(schema: Schema, text: string): string | undefined {
  const shape = shapeOf(schema);
  return shape.kind === 'section' && Object.hasOwn(shape.keys, foldSpelling(text)) ? foldSpelling(text) : undefined;
}

/** Yields `node` and everything below it, each with its schema and its path from `node`. */
export function* descendants(
  node: TreeNode,
  schema: Schema,
  path: Path = [],
): Generator<{ node: TreeNode; schema: Schema; path: Path }> {
  yield { node, schema, path };
  for (const [key, inner] of childrenOf(node)) {
    const innerSchema = childSchema(schema, key);
    if (innerSchema !== undefined) yield* descendants(inner, innerSchema, [...path, key]);
  }
}

/** Returns the keys of a section that a message may suggest. `$schema` is left out, as it is only for editors. */
export const suggestableKeys = (keys: object): string[] => Object.keys(keys).filter((key) => !key.startsWith('$'));
