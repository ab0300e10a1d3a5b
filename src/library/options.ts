/** Checks options at run time. Ignoring a misspelt or ill-typed one would give a plausible but wrong result. */

import { MAX_WORKERS } from '../cli/args/flag-values.js';
import { InputError } from '../scenario/input-error.js';
import { quote, suggestFix } from '../schema/spelling.js';

/** What an option must be: in words, and as a test. */
type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === 'string';
const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';
const isValueList = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && !value.includes(undefined);

const TEXT: Rule = ['a string', isText];
const NUMBER: Rule = ['a number', (value) => typeof value === 'number'];
const BOOLEAN: Rule = ['true or false', (value) => typeof value === 'boolean'];
const NAMES: Rule = ['a name or a list of names', (value) => [value].flat().every(isText)];
/** Text is read as it would be in a scenario, as with `'70%'` or `'10,000'`. */
const NUMBER_OR_TEXT: Rule = ['a number', (value) => typeof value === 'number' || isText(value)];
const SOURCE: Rule = [
  'a path, a URL, a scenario or a name',
  (value) => isText(value) || value instanceof URL || isPlainObject(value),
];
const VALUES_BY_PATH: Rule = [
  "an object that gives each path a range or a list, such as { distance: '0..30:10' }",
  (value) => isPlainObject(value) && Object.values(value).every((values) => isText(values) || isValueList(values)),
];

const LOAD_RULES = {
  set: ['an object of values by path', isPlainObject],
  system: NAMES,
  variant: NAMES,
  runs: NUMBER_OR_TEXT,
  seed: NUMBER_OR_TEXT,
} satisfies Record<string, Rule>;

const RUN_RULES = {
  workers: [
    `a whole number from 1 to ${MAX_WORKERS}`,
    (value) => typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= MAX_WORKERS,
  ],
  cache: BOOLEAN,
  signal: ['an AbortSignal', (value) => value instanceof AbortSignal],
  onProgress: ['a function', (value) => typeof value === 'function'],
} satisfies Record<string, Rule>;

const PARTY_RULES = { ...LOAD_RULES, ...RUN_RULES, party: SOURCE };
const SWEEP_RULES = { ...LOAD_RULES, ...RUN_RULES, vary: VALUES_BY_PATH, metric: TEXT };

/** The options that each of the library's functions takes. */
export const OPTION_RULES = {
  loadScenario: LOAD_RULES,
  parseScenario: { ...LOAD_RULES, file: TEXT },
  simulate: RUN_RULES,
  compare: { ...RUN_RULES, metric: TEXT },
  check: { ...RUN_RULES, strict: BOOLEAN },
  rank: { ...PARTY_RULES, metric: TEXT, maxFoes: NUMBER },
  encounters: { ...PARTY_RULES, grade: TEXT, with: NAMES, maxFoes: NUMBER },
  sweep: SWEEP_RULES,
  tune: { ...SWEEP_RULES, target: NUMBER_OR_TEXT },
};

/** Throws an `InputError` unless each option has a rule and obeys it. An undefined value counts as absent. */
export function checkOptions<Options>(options: Options, rules: Record<keyof Options & string, Rule>): void {
  if (!isPlainObject(options)) throw new InputError('give the options as an object');
  const known = new Map<string, Rule>(Object.entries(rules));
  for (const [name, value] of Object.entries(options)) {
    const rule = known.get(name);
    if (!rule) throw new InputError(`there is no option ${quote(name)}. ${suggestFix(name, [...known.keys()])}`);
    const [expected, accepts] = rule;
    if (value !== undefined && !accepts(value)) throw new InputError(`the option ${quote(name)} must be ${expected}`);
  }
}
