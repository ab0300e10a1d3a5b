import { z } from 'zod';
import { type Traits, traitsOf } from '../schema/fields.js';
import type { Key, Node } from './tree.js';

export type Schema = z.core.$ZodType;

/** What a schema asks for, with its wrappers off. */
export type Shape = { traits: Traits } & (
  | { kind: 'section'; keys: Readonly<Record<string, Schema>> }
  | { kind: 'named'; value: Schema }
  | { kind: 'list'; item: Schema }
  | { kind: 'leaf' }
);

const shapes = new WeakMap<Schema, Shape>();

export function shapeOf(schema: Schema): Shape {
  const shape = shapes.get(schema) ?? inspect(wrappersOf(schema).at(-1) ?? schema);
  shapes.set(schema, shape);
  return shape;
}

/** A schema, and each that it wraps, down to the one that says what it asks for. */
export const wrappersOf = (schema: Schema): Schema[] =>
  schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault
    ? [schema, ...wrappersOf(schema.def.innerType)]
    : [schema];

function inspect(schema: Schema): Shape {
  const traits = traitsOf(schema);
  if (schema instanceof z.ZodObject) return { kind: 'section', keys: schema.shape, traits };
  if (schema instanceof z.ZodMap) return { kind: 'named', value: schema.def.valueType, traits };
  if (schema instanceof z.ZodArray) return { kind: 'list', item: schema.element, traits };
  return { kind: 'leaf', traits };
}

/** Gives the schema of what a map or a list holds under `key`. A single value holds nothing. */
export function schemaBelow(schema: Schema, key: Key): Schema | undefined {
  const shape = shapeOf(schema);
  if (shape.kind === 'section') return shape.keys[key];
  return shape.kind === 'named' ? shape.value : shape.kind === 'list' ? shape.item : undefined;
}

/** Yields `node` and everything below it, each with its schema and its path from `node`. */
export function* descendants(
  node: Node,
  schema: Schema,
  path: readonly Key[] = [],
): Generator<{ node: Node; schema: Schema; path: readonly Key[] }> {
  yield { node, schema, path };
  const children: [Key, Node][] =
    node.kind === 'list'
      ? [...node.items.entries()]
      : node.kind === 'map'
        ? [...node.entries].map(([key, entry]) => [key, entry.node])
        : [];
  for (const [key, inner] of children) {
    const below = schemaBelow(schema, key);
    if (below !== undefined) yield* descendants(inner, below, [...path, key]);
  }
}

/** A section's keys as a message lists them: `$schema` is for editors alone. */
export const keysToOffer = (keys: object): string[] => Object.keys(keys).filter((key) => !key.startsWith('$'));
