import { z } from 'zod';
import { conditions } from '../abilities/read-condition.js';
import { FLAG_WORDS, type JsonSchema, keywords } from '../schema/fields.js';
import { spellingPattern } from '../schema/spelling.js';
import { documentSchema } from './schema.js';
import { type Schema, shapeOf, wrappersOf } from './shape.js';

/**
 * What editors hint and check with. It errs toward accepting: nothing is required, since anything may be
 * inherited, and anything may be null. Zod's own converter knows neither our shorthands nor maps.
 */
export const scenarioJsonSchema = (): JsonSchema => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'fairfight scenario',
  description: 'An encounter, an adventure, or creatures for others to include.',
  ...convert(documentSchema),
  definitions: { condition: spelledOut(conditions)[0] },
});

function convert(schema: Schema): JsonSchema {
  const wrappers = wrappersOf(schema);
  const description = wrappers.map((each) => z.globalRegistry.get(each)?.description).find(Boolean);
  const fallback = wrappers.find((each) => each instanceof z.ZodDefault)?.def.defaultValue;
  const forms = formsOf(schema);
  return {
    description,
    default: typeof fallback === 'object' ? undefined : fallback,
    ...(forms.length === 1 ? orNull(forms[0]) : { anyOf: [orNull(forms[0]), ...forms.slice(1)] }),
  };
}

/** Each way in which a value may be written. */
function formsOf(schema: Schema): JsonSchema[] {
  const { recursAs } = shapeOf(schema).traits;
  return recursAs === undefined ? spelledOut(schema) : [{ $ref: `#/definitions/${recursAs}` }];
}

function spelledOut(schema: Schema): JsonSchema[] {
  const shape = shapeOf(schema);
  const { leaf = {}, shorthand, orName, orFlag } = shape.traits;
  const shorter = [
    ...(shorthand ? [shorthand.json] : []),
    ...(orName ? [{ type: ['string', 'number'] }] : []),
    ...(orFlag ? [keywords(FLAG_WORDS)] : []),
  ];
  switch (shape.kind) {
    case 'leaf':
      return [leaf];
    case 'list':
      return [{ type: 'array', items: convert(shape.item) }, ...formsOf(shape.item), { type: 'string', pattern: ',' }];
    case 'named':
      return [{ type: 'object', additionalProperties: convert(shape.value) }, ...shorter];
    case 'section': {
      const properties = Object.fromEntries(Object.entries(shape.keys).map(([key, inner]) => [key, convert(inner)]));
      const patternProperties = { [spellingPattern(Object.keys(shape.keys))]: true };
      return [{ type: 'object', properties, patternProperties, additionalProperties: false }, ...shorter];
    }
  }
}

function orNull(form: JsonSchema): JsonSchema {
  if (form.type !== undefined) return { ...form, type: [form.type, 'null'].flat() };
  return Object.keys(form).length === 0 ? form : { anyOf: [form, { type: 'null' }] };
}
