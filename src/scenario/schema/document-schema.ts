/** The zod schema of a scenario file. It also drives normalising, dotted paths and the JSON Schema for editors. */

import { z } from 'zod';
import { conditionSchema } from '../../abilities/read/read-condition.js';
import { abilityKeys, stateKeys } from '../../abilities/read/schema.js';
import { tagList } from '../../abilities/read/tags.js';
import { DEFAULT_FRONTAGE, DEFAULT_ROOM } from '../../engine/rules/space-limits.js';
import { PLAY_LEVELS, type StartingWounds, TARGET_RULES } from '../../engine/setup/fight-setup.js';
import type { SystemReader, SystemVocabulary } from '../../engine/system/system-reader.js';
import {
  decimal,
  dice,
  FieldError,
  FLAG_WORDS,
  flag,
  fraction,
  integer,
  type JsonSchema,
  leaf,
  leafOrList,
  list,
  mayBeThousands,
  NUMBER_OR_TEXT,
  namedMap,
  oneOf,
  readBoolean,
  readChoice,
  readDice,
  readFraction,
  readInteger,
  shorthand,
  text,
  whoField,
  withSuggestions,
  withTraits,
} from '../../schema/fields.js';
import { LIMITS } from '../../schema/limits.js';
import { foldSpelling } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { DEFAULT_GRADE_SCALE, type GradeScale, isValidScale } from '../grade-scale.js';
import type { TreeNode } from '../tree/tree.js';
import { switchesSchema } from './house-rules.js';

export const FORMAT_VERSION = 2;

/** These keys have no effect on a fight, once includes are merged and groups are expanded. */
export const NON_FIGHT_KEYS = ['$schema', 'version', 'name', 'credit', 'include', 'groups', 'expect'];

const ALL_READERS = Object.values(READERS);

const bySystem = <T>(value: (reader: SystemReader) => T): Record<string, T> =>
  Object.fromEntries(SYSTEM_NAMES.map((name) => [name, value(READERS[name])]));

/** Collects the keys that the systems add to a section. Each system reads its own, so the section's type omits them. */
const fromSystems = (keys: (reader: SystemReader) => z.ZodRawShape): Record<never, never> =>
  Object.assign({}, ...ALL_READERS.map(keys));

// These list the keys that systems add to the top of a file, to an adventure's steps, and to a `scene`.
export const SYSTEM_SECTIONS = Object.keys(fromSystems((reader) => reader.sections));
export const HAZARDS = Object.keys(fromSystems((reader) => reader.hazards));
export const SCENE_KEYS = Object.keys(fromSystems((reader) => reader.sceneKeys ?? {}));

/** Creates a field whose value stays a tree node, because its schema depends on the path that it is set at. */
const raw = () => withTraits(z.custom<TreeNode>(), { raw: true, leaf: {} });
const headcount = integer(0, LIMITS.combatants);

export const ORDER_KEYWORDS = ['attack', 'routine', 'escape', 'help'];

const order = shorthand(
  z.object({
    use: text(ORDER_KEYWORDS).describe('An ability, a spell, a weapon, or attack, routine, escape or help.'),
    if: conditionSchema.optional().describe('All of these must hold.'),
  }),
  withSuggestions(ORDER_KEYWORDS, { type: 'string' }),
  (use) => ({ use }),
);

/** Creates a tactics field that may also be `best`, which means that no order is given. */
const orBest = <T>(json: JsonSchema, read: (input: string) => T) =>
  leaf(withSuggestions(['best'], json), (input): T | 'best' => (foldSpelling(input) === 'best' ? 'best' : read(input)));
const flagOrBest = () =>
  orBest({ type: ['boolean', 'string'] }, (input) => readBoolean(readChoice(input, ['best', ...FLAG_WORDS])));

export const tacticsSchema = z
  .object({
    play: oneOf(PLAY_LEVELS)
      .optional()
      .describe('How well it is played. The other keys are orders, which narrow its choices.'),
    target: list(text([...TARGET_RULES, 'best']))
      .optional()
      .describe('Creatures to attack first, then best, weakest, strongest, random, first or deadliest.'),
    charge: flagOrBest().optional().describe('Whether it runs, and gives up DEF, to attack in this turn.'),
    delay: flagOrBest().optional().describe('Whether, with no foe in reach, it waits for the last place in the order.'),
    keep_distance: orBest({ type: ['integer', 'string'] }, (input) => readInteger(input, 0, LIMITS.metres))
      .optional()
      .describe('Metres that it tries to keep from the nearest foe. At 0 it closes in, and never gives ground.'),
    cast: oneOf(['best', 'always', 'never']).optional().describe('When it casts spells.'),
    flee_below: fraction().optional().describe('It flees below this share of its HP.'),
    surrender_below: fraction().optional().describe('It surrenders below this share of its HP.'),
    heal_below: fraction().optional().describe('It heals only those below this share of their HP.'),
    finish_downed: flag().optional().describe('It attacks fallen foes before standing ones.'),
    actions: list(order).optional().describe('What to do, in order of preference, before it decides for itself.'),
  })
  .optional()
  .describe('How it is played.');

/** Reads `50%` or `0.5` as a share of full HP, and any other number as HP. */
function readStartHp(input: string): StartingWounds {
  const isShare = /%|^[01]?\./.test(input) && !mayBeThousands(input);
  if (!isShare) return { hp: readInteger(input, 1, LIMITS.hp) };
  const share = readFraction(input);
  if (share === 0) throw new FieldError('it must start with some HP; to leave it out, give it a count of 0');
  return { share };
}

/** Returns the keys of a side's or a member's `award` that this system reads. */
export const awardKeys = ({ stageCountKey, experienceKey }: SystemReader): string[] =>
  stageCountKey === undefined ? [experienceKey] : [stageCountKey, experienceKey];

function awardSchema(keys: (reader: SystemReader) => string[]) {
  const field = ({ title }: SystemReader) => integer(0, LIMITS.hp).optional().describe(`For ${title}`);
  return z.object(Object.fromEntries(ALL_READERS.flatMap((reader) => keys(reader).map((key) => [key, field(reader)]))));
}

const award = awardSchema(awardKeys).optional().describe('What each spends on its plan before the fight.');

const member = shorthand(
  z.object({
    creature: text().optional().describe("What it is. Default: the member's own name."),
    count: shorthand(
      z.object(bySystem((reader) => headcount.optional().describe(`How many under ${reader.title}`))),
      NUMBER_OR_TEXT,
      (count) => bySystem(() => count),
    )
      .optional()
      .describe('How many. Default: 1.'),
    arrives: integer(1, LIMITS.rounds).default(1).describe('The round in which it joins.'),
    behind: integer(0, LIMITS.metres).optional().describe("Metres behind its side's line."),
    start_hp: leaf(NUMBER_OR_TEXT, readStartHp).optional().describe('A wounded start: HP, or a share such as 50%.'),
    award,
    tactics: tacticsSchema,
  }),
  NUMBER_OR_TEXT,
  (count) => ({ count }),
);

const lineUp = () => namedMap(member, { allowsNewNames: true, replacedWhole: true, acceptsName: true });

const sideKeys = {
  members: lineUp().describe('Creatures with their numbers, or the name of a group.'),
  pc: flag().optional().describe('Whether they are player characters. Default: only the first side.'),
  award,
  tactics: tacticsSchema,
  ends_when_down: list(text()).default([]).describe('The side is beaten once none of these members stands.'),
};

const checkKeys = fromSystems((reader) => reader.checkKeys);

const modifier = (name: string) =>
  [name, integer(-LIMITS.rank, LIMITS.rank).optional().describe(`Added to everyone's ${name}.`)] as const;

const scene = z.object({
  modify: z
    .object(Object.fromEntries(ALL_READERS.flatMap(({ modifiable }) => modifiable.map(modifier))))
    .optional()
    .describe('What changes for everyone, such as to_hit in low light. Each system reads its own keys.'),
  tags: list(text()).default([]).describe('What conditions can ask of the scene, such as sunlight.'),
  ...fromSystems((reader) => reader.sceneKeys ?? {}),
});

export const CHECK_KEYS = Object.keys(checkKeys);

/** Shared abilities and states are defined once for all systems, so they may use the vocabulary of any system. */
const allSystemsVocabulary: SystemVocabulary = {
  checkKeys,
  modifiable: [...new Set(ALL_READERS.flatMap(({ modifiable }) => modifiable))],
  hasSpace: true,
  damageWords: ALL_READERS.flatMap(({ damageWords = [] }) => damageWords),
  readDamage(input) {
    const owner = ALL_READERS.find(({ damageWords }) => damageWords?.includes(foldSpelling(input)));
    return (owner?.readDamage ?? readDice)(input);
  },
};

/** Returns a key for each system, which the section's type omits. Its description is `lead` and the system's title. */
const systemBlocks = (lead: string, schema: (reader: SystemReader) => z.ZodType): Record<never, never> =>
  bySystem((reader) => schema(reader).optional().describe(`${lead} under ${reader.title}`));

export const abilitySchemas = bySystem((reader) => z.object(abilityKeys(reader)));

const sharedAbility = z
  .object({
    ...abilityKeys(allSystemsVocabulary),
    ...systemBlocks('What differs', (reader) => z.object(abilityKeys(reader)).partial()),
  })
  .partial();

const state = z.object({
  ...stateKeys(allSystemsVocabulary),
  ...systemBlocks('What differs', (reader) => z.object(stateKeys(reader))),
});

const battlefieldKeys = {
  distance: integer(0, LIMITS.metres).optional().describe('Metres between the sides at the start. Default: 0.'),
  frontage: integer(1, LIMITS.combatants)
    .optional()
    .describe(`The most melee attackers of one target in a round. Default: ${DEFAULT_FRONTAGE}.`),
  room: integer(0, LIMITS.metres)
    .optional()
    .describe(`Metres that each side can give ground behind its starting place. Default: ${DEFAULT_ROOM}.`),
  surprise: z
    .object({
      by: text().describe('The side that springs it.'),
      check: z.object(checkKeys).optional().describe('What its best member must pass. Default: nothing.'),
    })
    .optional()
    .describe('The other side loses its first turn.'),
  scene: scene.optional().describe('Where it is fought: light, cover, fire, smoke or water.'),
};

const consequences = list(
  z.object({
    damage: dice().optional().describe('Damage to whoever rolled.'),
    heal: dice().optional().describe('Healing for whoever rolled.'),
    to: oneOf(['roller', 'party']).default('roller').describe('party: the damage or healing is for everyone.'),
    score: integer(-LIMITS.hp, LIMITS.hp).default(0).describe("Added to the party's score."),
    surprise: oneOf(['party', 'foes']).optional().describe('Who springs a surprise in the next fight.'),
    skip_to: text().optional().describe('A later step to go on from.'),
    lose: flag().default(false).describe('The adventure ends here, unfinished.'),
  }),
).default([]);

const step = z.object({
  name: text().describe('What paths and reports call it.'),
  system: list(oneOf(SYSTEM_NAMES)).optional().describe('The step is played under these systems only.'),
  fight: z
    .object({ ...sideKeys, ...battlefieldKeys })
    .optional()
    .describe('A fight against these foes.'),
  check: z
    .object({ ...checkKeys, who: whoField('best') })
    .optional()
    .describe('A plain or an opposed check.'),
  rest: z
    .object({
      hours: decimal(0, 100_000).default(8).describe('How long.'),
      heal: integer(0, LIMITS.hp)
        .optional()
        .describe("What each of the living regains, in place of the system's rule."),
    })
    .optional()
    .describe('A rest.'),
  award: awardSchema(({ experienceKey }) => [experienceKey])
    .optional()
    .describe("Experience, spent by each character's plan."),
  ...fromSystems((reader) => reader.hazards),
  on_success: consequences.describe('What follows a success.'),
  on_failure: consequences.describe('What follows a failure.'),
  on_critical_success: consequences.describe('What follows a critical success, as well.'),
  on_critical_failure: consequences.describe('What follows a critical failure, as well.'),
});

const expect = namedMap(
  z.object({
    min: text().optional().describe('The lowest value that passes.'),
    max: text().optional().describe('The highest value that passes.'),
    tolerance: text().optional().describe('How much drift from the baseline does not matter. Default: 0.'),
  }),
  { allowsNewNames: true },
)
  .default(new Map())
  .describe('What check and tune hold each metric to.');

const gradeStart = (grade: keyof GradeScale) =>
  fraction().default(DEFAULT_GRADE_SCALE[grade]).describe(`A fight is ${grade} from this risk.`);

function scaleProblem({ tense, hard, deadly }: GradeScale): string {
  const percent = (start: number): string => `${Number((100 * start).toPrecision(6))}%`;
  const starts = `tense starts at ${percent(tense)}, hard at ${percent(hard)} and deadly at ${percent(deadly)}`;
  return `${starts}; each must be above the one before, and between 0% and 100%`;
}

const grades = z
  .object({ tense: gradeStart('tense'), hard: gradeStart('hard'), deadly: gradeStart('deadly') })
  .superRefine((scale, context) => {
    if (!isValidScale(scale)) context.addIssue({ code: 'custom', message: scaleProblem(scale) });
  })
  .prefault({})
  .describe("The party's risk at which each grade of fight starts.");

/** Unlike other lists, a credit line is never split at its commas. */
const credit = leafOrList({ type: ['string', 'array'] }, (lines) =>
  [lines].flat().map((line) => line.trim()),
).optional();

const creature = z.object({
  extends: text().optional().describe('A creature to start from.'),
  description: text().optional().describe('What it is, in a line. It changes no fight.'),
  credit: credit.describe('An author and licence line. It is added to those of its file and of what it extends.'),
  tags: tagList().describe('What conditions know it by, such as undead.'),
  abilities: list(text()).optional().describe('Abilities that are named at the top of a file, for every system.'),
  behind: integer(0, LIMITS.metres).default(0).describe("Metres behind its side's line."),
  tactics: tacticsSchema,
  ...systemBlocks('Its stats', (reader) => reader.block),
});

const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

const version = leaf({ enum: [...VERSIONS, ...VERSIONS.map(String)] }, (input) => {
  if (VERSIONS.includes(Number(input))) return Number(input);
  throw new FieldError(`this is the version of the file format, not of your scenario: write ${FORMAT_VERSION}`);
});

export const documentSchema = z.object({
  $schema: text().optional().describe('For editors.'),
  version: version.optional().describe('The version of this file format.'),
  name: text().optional().describe("What reports call it. Default: the file's name."),
  credit: credit.describe('An author and licence line, for every creature that this file defines.'),
  system: list(oneOf(SYSTEM_NAMES)).optional().describe('Default: each system that every member has a block for.'),
  include: list(text())
    .optional()
    .describe('Files to take creatures, groups, states, abilities, spells, a skill list, rules and grades from.'),
  runs: integer(1, LIMITS.runs).default(10_000).describe('How many fights to play.'),
  seed: integer(0, Number.MAX_SAFE_INTEGER).default(1).describe('Decides the dice.'),
  max_rounds: integer(1, LIMITS.rounds)
    .default(100)
    .describe('A fight still going after this many rounds is a timeout.'),
  grades,
  ...battlefieldKeys,
  rules: z.object(bySystem(switchesSchema)).prefault({}).describe('Rulings that you can change.'),
  ...fromSystems((reader) => reader.sections),
  states: namedMap(state).default(new Map()).describe('What can last on a creature, such as being held or asleep.'),
  abilities: namedMap(sharedAbility).optional().describe('Abilities that any creature can list by name.'),
  creatures: namedMap(withTraits(creature, { accumulatedKey: 'credit' }))
    .default(new Map())
    .describe('Characters and monsters.'),
  groups: namedMap(lineUp()).default(new Map()).describe('Named line-ups.'),
  sides: namedMap(z.object(sideKeys)).default(new Map()).describe('Two sides for a fight; one for an adventure.'),
  steps: list(step)
    .max(LIMITS.steps, `the limit is ${LIMITS.steps} steps`)
    .optional()
    .describe('An adventure, in order.'),
  expect,
  variants: namedMap(z.object({ set: namedMap(raw()).optional().describe('Paths and their new values.'), expect }))
    .optional()
    .describe('More matchups, each with results of its own.'),
  for_each: namedMap(raw()).optional().describe('A variant for every combination of these paths and values.'),
});

export type ScenarioDocument = z.infer<typeof documentSchema>;
export type SideEntry = z.infer<z.ZodObject<typeof sideKeys>>;
export type BattlefieldEntry = z.infer<z.ZodObject<typeof battlefieldKeys>>;
export type MemberEntry = z.infer<typeof member>;
export type TacticsEntry = NonNullable<z.infer<typeof tacticsSchema>>;
export type StepEntry = z.infer<typeof step>;

/** Returns the value of a key that a system added to a section, which the section's type omits. */
export const systemValue = (section: object, key: string): unknown => (section as Record<string, unknown>)[key];
