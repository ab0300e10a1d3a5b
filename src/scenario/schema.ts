import { z } from 'zod';
import { conditions } from '../abilities/read-condition.js';
import { abilityKeys, stateKeys } from '../abilities/schema.js';
import { tags } from '../abilities/tags.js';
import { PLAYS, TARGET_RULES, type Wounds } from '../engine/matchup.js';
import type { SystemReader, Vocabulary } from '../engine/system-reader.js';
import {
  decimal,
  dice,
  FLAG_WORDS,
  flag,
  type JsonSchema,
  LIMITS,
  leaf,
  leafOrList,
  list,
  mayBeThousands,
  NUMBER_OR_TEXT,
  named,
  offering,
  oneOf,
  readChoice,
  readDice,
  readShare,
  readWhole,
  readYesOrNo,
  share,
  shorthand,
  text,
  Unreadable,
  who,
  whole,
  withTraits,
} from '../schema/fields.js';
import { fold } from '../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../systems/all-readers.js';
import { awardKeys } from './awards.js';
import { houseRuleField } from './house-rules.js';
import type { Node } from './tree.js';

export const FORMAT_VERSION = 2;

/** These keys decide no fight, once includes are read and groups are written out. */
export const UNPLAYED_KEYS = ['$schema', 'version', 'name', 'credit', 'include', 'groups', 'expect'];

const bySystem = <T>(value: (reader: SystemReader) => T): Record<string, T> =>
  Object.fromEntries(SYSTEM_NAMES.map((name) => [name, value(READERS[name])]));

/** The keys that the systems add to a section. Each system reads its own, so they are left out of its type. */
const fromSystems = (keys: (reader: SystemReader) => z.ZodRawShape): Record<never, never> =>
  Object.assign({}, ...Object.values(bySystem(keys)));

export const SYSTEM_SECTIONS = Object.keys(fromSystems((reader) => reader.sections));
export const HAZARDS = Object.keys(fromSystems((reader) => reader.hazards));
export const SCENE_KEYS = Object.keys(fromSystems((reader) => reader.sceneKeys ?? {}));

const raw = () => withTraits(z.custom<Node>(), { raw: true, leaf: {} });
const headcount = whole(0, LIMITS.combatants);

export const ORDERS = ['attack', 'routine', 'escape', 'help'];

const order = shorthand(
  z.object({
    use: text(ORDERS).describe('An ability, a spell, a weapon, or attack, routine, escape or help.'),
    if: conditions.optional().describe('All of these must hold.'),
  }),
  offering(ORDERS, { type: 'string' }),
  (use) => ({ use }),
);

/** An order, or `best` for none. */
const orBest = <T>(json: JsonSchema, read: (typed: string) => T) =>
  leaf(offering(['best'], json), (typed): T | 'best' => (fold(typed) === 'best' ? 'best' : read(typed)));
const flagOrBest = () =>
  leaf(offering(['best'], { type: ['boolean', 'string'] }), (typed) =>
    readChoice(typed, ['best', ...FLAG_WORDS]) === 'best' ? ('best' as const) : readYesOrNo(typed),
  );

export const tacticsSchema = z
  .object({
    play: oneOf(PLAYS)
      .optional()
      .describe('How well it is played. The other keys are orders, which narrow its choices.'),
    target: list(text([...TARGET_RULES, 'best']))
      .optional()
      .describe('Creatures to attack first, then best, weakest, strongest, random, first or deadliest.'),
    charge: flagOrBest().optional().describe('Whether it runs, and gives up DEF, to attack in this turn.'),
    delay: flagOrBest().optional().describe('Whether, with no foe in reach, it waits for the last place in the order.'),
    keep_distance: orBest({ type: ['integer', 'string'] }, (typed) => readWhole(typed, 0, LIMITS.metres))
      .optional()
      .describe('Metres that it tries to keep from the nearest foe. At 0 it closes in, and never gives ground.'),
    cast: oneOf(['best', 'always', 'never']).optional().describe('When it casts spells.'),
    flee_below: share().optional().describe('It flees below this share of its HP.'),
    surrender_below: share().optional().describe('It surrenders below this share of its HP.'),
    heal_below: share().optional().describe('It heals only those below this share of their HP.'),
    finish_downed: flag().optional().describe('It attacks fallen foes before standing ones.'),
    actions: list(order).optional().describe('What to do, in order of preference, before it decides for itself.'),
  })
  .optional()
  .describe('How it is played.');

function readStartHp(typed: string): Wounds {
  if (!/%|^[01]?\./.test(typed) || mayBeThousands(typed)) return { hp: readWhole(typed, 1, LIMITS.hp) };
  const share = readShare(typed);
  if (share === 0) throw new Unreadable('it must start with some HP; to leave it out, give it a count of 0');
  return { share };
}

const awardOf = (keys: (reader: SystemReader) => string[]) =>
  z.object(
    Object.fromEntries(
      Object.values(READERS).flatMap((reader) =>
        keys(reader).map((key) => [key, whole(0, LIMITS.hp).optional().describe(`For ${reader.title}`)] as const),
      ),
    ),
  );

const award = awardOf(awardKeys).optional().describe('What each spends on its plan before the fight.');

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
    arrives: whole(1, LIMITS.rounds).default(1).describe('The round in which it joins.'),
    behind: whole(0, LIMITS.metres).optional().describe("Metres behind its side's line."),
    start_hp: leaf(NUMBER_OR_TEXT, readStartHp).optional().describe('A wounded start: HP, or a share such as 50%.'),
    award,
    tactics: tacticsSchema,
  }),
  NUMBER_OR_TEXT,
  (count) => ({ count }),
);

const lineUp = () => named(member, { open: true, replaced: true, orName: true });

const sideKeys = {
  members: lineUp().describe('Creatures with their numbers, or the name of a group.'),
  pc: flag().optional().describe('Whether they are player characters. Default: only the first side.'),
  award,
  tactics: tacticsSchema,
  ends_when_down: list(text()).default([]).describe('The side is beaten once none of these members stands.'),
};

const checkKeys = fromSystems((reader) => reader.checkKeys);

const modifier = (name: string) =>
  [name, whole(-LIMITS.rank, LIMITS.rank).optional().describe(`Added to everyone's ${name}.`)] as const;

const scene = z.object({
  modify: z
    .object(Object.fromEntries(Object.values(READERS).flatMap(({ modifiable }) => modifiable.map(modifier))))
    .optional()
    .describe('What changes for everyone, such as to_hit in low light. Each system reads its own keys.'),
  tags: list(text()).default([]).describe('What conditions can ask of the scene, such as sunlight.'),
  ...fromSystems((reader) => reader.sceneKeys ?? {}),
});

export const CHECK_KEYS = Object.keys(checkKeys);

/** What is named once for all systems may use the words of any. */
const anySystem: Vocabulary = {
  checkKeys,
  modifiable: [...new Set(Object.values(READERS).flatMap(({ modifiable }) => modifiable))],
  hasSpace: true,
  damageWords: Object.values(READERS).flatMap(({ damageWords = [] }) => damageWords),
  readDamage: (typed) =>
    (Object.values(READERS).find(({ damageWords }) => damageWords?.includes(fold(typed)))?.readDamage ?? readDice)(
      typed,
    ),
};

const overlays = (schema: (reader: SystemReader) => z.ZodType): Record<never, never> =>
  bySystem((reader) => schema(reader).optional().describe(`What differs under ${reader.title}`));

export const abilitySchemas = bySystem((reader) => z.object(abilityKeys(reader)));

const sharedAbility = z
  .object({ ...abilityKeys(anySystem), ...overlays((reader) => z.object(abilityKeys(reader)).partial()) })
  .partial();

const state = z.object({ ...stateKeys(anySystem), ...overlays((reader) => z.object(stateKeys(reader))) });

const fieldKeys = {
  distance: whole(0, LIMITS.metres).optional().describe('Metres between the sides at the start. Default: 0.'),
  frontage: whole(1, LIMITS.combatants).optional().describe('The most melee attackers of one target in a round.'),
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
    score: whole(-LIMITS.hp, LIMITS.hp).default(0).describe("Added to the party's score."),
    surprise: oneOf(['party', 'foes']).optional().describe('Who springs a surprise in the next fight.'),
    skip_to: text().optional().describe('A later step to go on from.'),
    lose: flag().default(false).describe('The adventure ends here, unfinished.'),
  }),
).default([]);

const step = z.object({
  name: text().describe('What paths and reports call it.'),
  system: list(oneOf(SYSTEM_NAMES)).optional().describe('The step is played under these systems only.'),
  fight: z
    .object({ ...sideKeys, ...fieldKeys })
    .optional()
    .describe('A fight against these foes.'),
  check: z
    .object({ ...checkKeys, who: who('best') })
    .optional()
    .describe('A plain or an opposed check.'),
  rest: z
    .object({
      hours: decimal(0, 100_000).default(8).describe('How long.'),
      heal: whole(0, LIMITS.hp).optional().describe("What each of the living regains, in place of the system's rule."),
    })
    .optional()
    .describe('A rest.'),
  award: awardOf(({ experience }) => [experience])
    .optional()
    .describe("Experience, spent by each character's plan."),
  ...fromSystems((reader) => reader.hazards),
  on_success: consequences.describe('What follows a success.'),
  on_failure: consequences.describe('What follows a failure.'),
  on_critical_success: consequences.describe('What follows a critical success, as well.'),
  on_critical_failure: consequences.describe('What follows a critical failure, as well.'),
});

const expect = named(
  z.object({
    min: text().optional().describe('The lowest value that passes.'),
    max: text().optional().describe('The highest value that passes.'),
    tolerance: text().optional().describe('How much drift from the baseline does not matter. Default: 0.'),
  }),
  { open: true },
)
  .default(new Map())
  .describe('What check and tune hold each metric to.');

/** A line is never split at its commas, as other lists are. */
const credit = leafOrList({ type: ['string', 'array'] }, (lines) =>
  [lines].flat().map((line) => line.trim()),
).optional();

const creature = z.object({
  extends: text().optional().describe('A creature to start from.'),
  description: text().optional().describe('What it is, in a line. It changes no fight.'),
  credit: credit.describe('An author and licence line. It is added to those of its file and of what it extends.'),
  tags: tags().describe('What conditions know it by, such as undead.'),
  abilities: list(text()).optional().describe('Abilities that are named at the top of a file, for every system.'),
  behind: whole(0, LIMITS.metres).default(0).describe("Metres behind its side's line."),
  tactics: tacticsSchema,
  ...(bySystem((reader) => reader.block.optional().describe(`Its stats under ${reader.title}`)) as Record<
    never,
    never
  >),
});

const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, at) => at + 1);

const version = leaf({ enum: [...VERSIONS, ...VERSIONS.map(String)] }, (typed) => {
  if (VERSIONS.includes(Number(typed))) return Number(typed);
  throw new Unreadable(`this is the version of the file format, not of your scenario: write ${FORMAT_VERSION}`);
});

export const documentSchema = z.object({
  $schema: text().optional().describe('For editors.'),
  version: version.optional().describe('The version of this file format.'),
  name: text().optional().describe("What reports call it. Default: the file's name."),
  credit: credit.describe('An author and licence line, for every creature that this file defines.'),
  system: list(oneOf(SYSTEM_NAMES)).optional().describe('Default: each system that every member has a block for.'),
  include: list(text())
    .optional()
    .describe('Files to take creatures, groups, states, abilities, spells, a skill list and rules from.'),
  runs: whole(1, LIMITS.runs).default(100_000).describe('How many fights to play.'),
  seed: whole(0, Number.MAX_SAFE_INTEGER).default(1).describe('Decides the dice.'),
  max_rounds: whole(1, LIMITS.rounds).default(100).describe('A fight still going after this many rounds is a timeout.'),
  ...fieldKeys,
  rules: z
    .object(
      bySystem((reader) =>
        z
          .object(
            Object.fromEntries<z.ZodType<string>>([
              ...Object.entries(reader.switches).map(
                ([name, { values, about }]) => [name, oneOf(values).default(values[0]).describe(about)] as const,
              ),
              ...Object.entries(reader.houseRules ?? {}).map(([name, rule]) => [name, houseRuleField(rule)] as const),
            ]),
          )
          .prefault({})
          .describe(`The switches of ${reader.title}`),
      ),
    )
    .prefault({})
    .describe('Rulings that you can change.'),
  ...fromSystems((reader) => reader.sections),
  states: named(state).default(new Map()).describe('What can last on a creature, such as being held or asleep.'),
  abilities: named(sharedAbility).optional().describe('Abilities that any creature can list by name.'),
  creatures: named(withTraits(creature, { accumulates: 'credit' }))
    .default(new Map())
    .describe('Characters and monsters.'),
  groups: named(lineUp()).default(new Map()).describe('Named line-ups.'),
  sides: named(z.object(sideKeys)).default(new Map()).describe('Two sides for a fight; one for an adventure.'),
  steps: list(step)
    .max(LIMITS.steps, `the limit is ${LIMITS.steps} steps`)
    .optional()
    .describe('An adventure, in order.'),
  expect,
  variants: named(z.object({ set: named(raw()).optional().describe('Paths and their new values.'), expect }))
    .optional()
    .describe('More matchups, each with results of its own.'),
  for_each: named(raw()).optional().describe('A variant for every combination of these paths and values.'),
});

export type Document = z.infer<typeof documentSchema>;
export type SideEntry = z.infer<z.ZodObject<typeof sideKeys>>;
export type FieldEntry = z.infer<z.ZodObject<typeof fieldKeys>>;
export type MemberEntry = z.infer<typeof member>;
export type TacticsEntry = NonNullable<z.infer<typeof tacticsSchema>>;
export type StepEntry = z.infer<typeof step>;

/** A key that a system added to a section. */
export const systemKey = (section: object, key: string): unknown => (section as Record<string, unknown>)[key];
