import { z } from 'zod';
import { conditionSchema } from '../../abilities/read/read-condition.js';
import { FLAG_WORDS, type JsonSchema, keywordSchema } from '../../schema/fields.js';
import { spellingPattern } from '../../schema/spelling.js';
import { documentSchema } from './document-schema.js';
import { type Schema, shapeOf, wrappersOf } from './shape.js';

/**
 * Builds the JSON Schema that editors use for hints and checks. It is lenient: no key is required, since anything may
 * be inherited, and any value may be null. Zod's own converter supports neither our shorthands nor maps.
 */
export const scenarioJsonSchema = (): JsonSchema => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'fairfight scenario',
  description: 'An encounter, an adventure, or creatures for others to include.',
  ...convert(documentSchema),
  definitions: { condition: inlineFormsOf(conditionSchema)[0] },
});

function convert(schema: Schema): JsonSchema {
  const wrappers = wrappersOf(schema);
  const description = wrappers.map((wrapper) => z.globalRegistry.get(wrapper)?.description).find(Boolean);
  const defaultValue = wrappers.find((wrapper) => wrapper instanceof z.ZodDefault)?.def.defaultValue;
  const [mainForm, ...otherForms] = formsOf(schema);
  return {
    description,
    default: typeof defaultValue === 'object' ? undefined : defaultValue,
    ...(otherForms.length === 0 ? orNull(mainForm) : { anyOf: [orNull(mainForm), ...otherForms] }),
  };
}

/** Lists the forms in which a value may be written. A recursive schema becomes a `$ref`. */
function formsOf(schema: Schema): JsonSchema[] {
  const { definitionName } = shapeOf(schema).traits;
  return definitionName === undefined ? inlineFormsOf(schema) : [{ $ref: `#/definitions/${definitionName}` }];
}

function inlineFormsOf(schema: Schema): JsonSchema[] {
  const shape = shapeOf(schema);
  const { leaf = {}, shorthand, acceptsName, acceptsFlag } = shape.traits;
  const shortForms = [
    ...(shorthand ? [shorthand.json] : []),
    ...(acceptsName ? [{ type: ['string', 'number'] }] : []),
    ...(acceptsFlag ? [keywordSchema(FLAG_WORDS)] : []),
  ];
  switch (shape.kind) {
    case 'leaf':
      return [leaf];
    case 'list':
      return [{ type: 'array', items: convert(shape.item) }, ...formsOf(shape.item), { type: 'string', pattern: ',' }];
    case 'named':
      return [{ type: 'object', additionalProperties: convert(shape.value) }, ...shortForms];
    case 'section': {
      const properties = Object.fromEntries(Object.entries(shape.keys).map(([key, inner]) => [key, convert(inner)]));
      // Other spellings of the keys are allowed, but their values are not checked.
      const patternProperties = { [spellingPattern(Object.keys(shape.keys))]: true };
      return [{ type: 'object', properties, patternProperties, additionalProperties: false }, ...shortForms];
    }
  }
}

/** Makes a form accept null too. An empty form already accepts anything. */
function orNull(form: JsonSchema): JsonSchema {
  if (form.type !== undefined) return { ...form, type: [form.type, 'null'].flat() };
  return Object.keys(form).length === 0 ? form : { anyOf: [form, { type: 'null' }] };
}
