import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { richScenarios } from '../../support/generated.js';
import { load } from '../../support/scenarios.js';
import { sides, withHero } from '../samples.js';

const schema = JSON.parse(readFileSync('dist/scenario.schema.json', 'utf8'));
const validate = new Ajv({ allowUnionTypes: true, allowMatchingProperties: true }).compile(schema);
const schemaErrors = (yaml) => (validate(parse(yaml, { merge: true })) ? [] : validate.errors);

test('the JSON Schema accepts every shipped, stored and documented scenario', () => {
  const read = (patterns) => globSync(patterns).map((file) => readFileSync(file, 'utf8'));
  const shown = read('docs/*.md').flatMap((page) =>
    [...page.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, yaml]) => yaml),
  );
  const files = read(['scenarios/**/*.yaml', 'test/{formats,conformance}/**/*.{yaml,json}']);
  expect(files.length).toBeGreaterThan(20);
  for (const yaml of [...files, ...shown]) expect(schemaErrors(yaml), yaml).toEqual([]);
});

test('it accepts generated scenarios', () => {
  fc.assert(
    fc.property(richScenarios(), (scenario) => validate(scenario)),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  `version: "1"\nsystem: ARSE, S.M.A.R.T.\nruns: 10,000\nseed:\n${sides('orc')}`,
  `rules: { arse: { critical_misses: false, npc_death: As PC }, smart: { Turn-Order: listed } }\n${sides()}`,
  withHero('{ extends: ogre, arse: { HP: 5, defense: 2, weapons: { club: null, axe: Very High } } }'),
  withHero('{ smart: { armor: 1, resilience: "2" }, tactics: { target: first, flee_below: 0.5 } }'),
])('it accepts what the loader does: %j', (yaml) => {
  expect(load(yaml).matchups).not.toEqual([]);
  expect(schemaErrors(yaml)).toEqual([]);
});

test.each([
  'rnus: 5',
  'runs: 0',
  'rules: { smart: { turn_order: sideways } }',
  'sides: [a, b]',
  withHero('{ arse: { weapons: { axe: { damge: 1 } } } }'),
])('it refuses %j', (yaml) => expect(schemaErrors(yaml)).not.toEqual([]));

test('every key has a description', () => {
  const undescribed = [];
  JSON.stringify(schema, (key, value) => {
    if (key === 'properties') undescribed.push(...Object.keys(value).filter((name) => !value[name].description));
    return value;
  });
  expect([...new Set(undescribed)]).toEqual([]);
});

test.each([
  ['target', 'deadliest'],
  ['who', 'each'],
  ['actions', 'attack'],
  ['foes', 'all'],
  ['repeat', 'potency'],
  ['weapons', 'very_high'],
  ['difficulty', 'very_hard'],
  ['against', 'stealth'],
  ['plan', 'hp'],
])('%s suggests the value %s', (key, word) => {
  const offered = [];
  const gather = (name, value) => {
    if (name === 'enum') offered.push(...value);
    return name === 'properties' ? undefined : value;
  };
  JSON.stringify(schema, (name, value) => {
    if (name === 'properties') JSON.stringify(value[key], gather);
    return value;
  });
  expect(offered).toContain(word);
});
