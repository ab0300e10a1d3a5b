/** The zod schemas of the homebrew YAML. Most are built for one system, from its `SystemVocabulary`. */

import { z } from 'zod';
import { constantDice, type Dice, maxTotal, normaliseSigns } from '../../dice/notation.js';
import { rollOf } from '../../dice/roll.js';
import type { SystemVocabulary } from '../../engine/system/system-reader.js';
import {
  dice,
  FieldError,
  flag,
  fraction,
  integer,
  keywordSchema,
  leaf,
  leafOrList,
  list,
  NUMBER_OR_TEXT,
  namedMap,
  oneOf,
  readChoice,
  readDice,
  readInteger,
  reference,
  type SchemaTraits,
  shorthand,
  text,
  withSuggestions,
  withTraits,
} from '../../schema/fields.js';
import { LIMITS } from '../../schema/limits.js';
import { foldSpelling } from '../../schema/spelling.js';
import { ALL_TARGETS, DAMAGE_WORDS, type DamageWord, MAX_STACKS } from '../spec/ability-spec.js';
import { conditionSchema } from './read-condition.js';
import { defencesSchema, referencedTags, tagList } from './tags.js';
import { ACTION_COSTS, FORBID_WORDS, keysOf, MUST_WORDS, TARGET_WORDS, TRIGGER_WORDS } from './words.js';

const POTENCIES = [1, 2, 3, 4, 5, 6];

/**
 * Builds a field that holds one value, or six: one for each potency of a spell. The words `potency` and `-potency`
 * stand for the lists 1 to 6 and -1 to -6. Editors offer `suggestions`.
 */
function byPotency<T>(read: (text: string) => T, suggestions: readonly string[] = []) {
  const json = withSuggestions([...suggestions, 'potency'], { type: ['number', 'string', 'array'] });
  return leafOrList(json, (value): T[] => {
    if (Array.isArray(value)) {
      if (value.length === POTENCIES.length) return value.map(read);
      throw new FieldError(`a list needs six values, one for each potency, not ${value.length}`);
    }
    const sign = /^\s*([-+]?)\s*potency\s*$/i.exec(normaliseSigns(value))?.[1];
    if (sign === undefined) return [read(value)];
    return POTENCIES.map((potency) => read(String(sign === '-' ? -potency : potency)));
  });
}

const readTargetCount = (input: string, min: number): number =>
  foldSpelling(input) === 'all' ? ALL_TARGETS : readInteger(input, min, ALL_TARGETS);
const targetCount = () => byPotency((input) => readTargetCount(input, 0), ['all']);
const countUpTo = (max: number) => byPotency((input) => readInteger(input, 1, max));
const statChange = () => byPotency((input): Dice => constantDice(readInteger(input, -LIMITS.rank, LIMITS.rank)));
const statLoss = () =>
  byPotency((input) =>
    /d/i.test(input) ? readDiceUpTo(input, LIMITS.rank) : constantDice(readInteger(input, 1, LIMITS.rank)),
  );
const diceOrDamage = (read = readDice, suggestions: readonly string[] = []) =>
  byPotency(
    (input) => DAMAGE_WORDS.find((word) => word === foldSpelling(input)) ?? read(input),
    [...suggestions, ...DAMAGE_WORDS],
  );
const diceUpTo = (max: number) => byPotency((input) => readDiceUpTo(input, max));
const stackCount = () =>
  byPotency((input): Dice | DamageWord => {
    if (foldSpelling(input) === 'true')
      throw new FieldError(
        'give a state "max_stacks" to make it stack or, for a loss that adds up, write "drain" in place of "modify"',
      );
    const word = DAMAGE_WORDS.find((each) => each === foldSpelling(input));
    if (word !== undefined) return word;
    const dice = readDiceUpTo(input, MAX_STACKS);
    if (rollOf(dice).min < 1)
      throw new FieldError('it must come to 1 or more; to take stacks away, write "end" in place of "state"');
    return dice;
  });
const oneOrSeveral = <T>(read: (text: string) => T) =>
  leafOrList({ type: ['number', 'string', 'array'] }, (value) => [value].flat().map(read));
const harderPerDamage = () =>
  integer(1, LIMITS.hp)
    .optional()
    .describe('The check is 1 harder for each time that this goes into the damage that set it off.');
const ignoresArmour = () => flag().optional().describe('Its damage passes through ARMOUR and damage_reduction.');

function readDiceUpTo(input: string, max: number): Dice {
  const dice = readDice(input);
  if (maxTotal(dice) > max) throw new FieldError(`the limit is ${max}`);
  return dice;
}

const TRIGGER_NAMES = keysOf(TRIGGER_WORDS);
export const TARGET_GROUPS = keysOf(TARGET_WORDS);
const UNTIL_WORDS = [
  'escapes',
  'helped',
  'hurt',
  'attacks',
  'turn_starts',
  'source_hurt',
  'source_falls',
  'source_turn_starts',
  'source_turn_ends',
] as const;
const SINGLE_TARGETS = ['self', 'attacker', 'victim', 'active_foe'] as const;

const when = shorthand(
  z.object({
    on: oneOf(TRIGGER_NAMES).optional().describe('The event that sets it off.'),
    hp_below: fraction().optional().describe('It fires once, when HP first fall below this share.'),
  }),
  keywordSchema(TRIGGER_NAMES),
  (event) => ({ on: readChoice(event, TRIGGER_NAMES) }),
);

const targets = shorthand(
  z.object({
    foes: targetCount().optional().describe('How many standing foes, or all.'),
    allies: targetCount().optional().describe('How many of its own side, the most hurt first.'),
    other_allies: targetCount().optional().describe('As for allies, but never itself.'),
    fallen: targetCount().optional().describe('How many of its own side who are down but alive.'),
    fallen_foes: targetCount().optional().describe('How many foes who are down but alive.'),
    everyone: targetCount().optional().describe('How many others who stand, friend or foe.'),
    one: oneOf(SINGLE_TARGETS)
      .optional()
      .describe('Itself, the other party to the hit that set it off, or the foe whose turn it is.'),
  }),
  keywordSchema([...SINGLE_TARGETS, ...TARGET_GROUPS]),
  (input) => {
    const word = readChoice(input, [...SINGLE_TARGETS, ...TARGET_GROUPS]);
    return TARGET_GROUPS.some((group) => group === word) ? { [word]: 'all' } : { one: word };
  },
);

for (const schema of [when, targets]) withTraits(schema, { exclusiveKeys: true });

const action = () => oneOf(keysOf(ACTION_COSTS)).optional().describe('The action that it costs. Default: standard.');

/** Returns `keys` only for a system that has distances and move or minor actions. */
const spatialKeys = <Keys extends z.ZodRawShape>({ hasSpace }: SystemVocabulary, keys: Keys): Keys =>
  hasSpace ? keys : ({} as Keys);

/** Returns a system's keys for a check. They are hidden from the type, because only that system reads them. */
const checkKeysOf = ({ checkKeys }: SystemVocabulary): Record<never, never> => checkKeys;

/** Returns one key for each stat that the system lets homebrew modify. */
const byStat = <T extends z.ZodType>({ modifiable }: SystemVocabulary, value: (stat: string) => T): Record<string, T> =>
  Object.fromEntries(modifiable.map((stat) => [stat, value(stat)]));

/** Returns the keys that say how a state ends. A state can have them, and so can an effect that gives it. */
function untilKeys(vocabulary: SystemVocabulary) {
  const escapeAction = () =>
    withTraits(z.object({ ...checkKeysOf(vocabulary), ...spatialKeys(vocabulary, { action: action() }) }), {
      acceptsFlag: true,
    }).optional();
  const optionalCheck = <Keys extends z.ZodRawShape>(keys: Keys) =>
    withTraits(z.object({ ...checkKeysOf(vocabulary), ...keys }), { acceptsFlag: true }).optional();
  const wound = conditionSchema.optional().describe('Only such damage counts. The target is whoever dealt it.');
  const until = z.object({
    escapes: escapeAction().describe('Its bearer spends an action: true, or a check that it must also pass.'),
    helped: escapeAction().describe('A friend within reach spends an action: true, or a check that it must also pass.'),
    cut: z
      .object({
        hp: integer(1, LIMITS.hp).describe('The damage that destroys it.'),
        ...spatialKeys(vocabulary, { def: integer(0, LIMITS.rank).optional().describe('Its DEF. Default: 0.') }),
        defences: defencesSchema(),
      })
      .optional()
      .describe('Its bearer, or a friend within reach, destroys what holds it, such as a web, by attacking that.'),
    passes: z.object(checkKeysOf(vocabulary)).optional().describe('A check at the end of each of its turns.'),
    hurt: optionalCheck({ if: wound }).describe('Its bearer loses HP: true, or a check that it must then pass.'),
    attacks: flag().optional().describe('Its bearer attacks.'),
    turn_starts: flag().optional().describe('The next turn of its bearer starts.'),
    source_hurt: optionalCheck({ harder_per_damage: harderPerDamage() }).describe(
      'Whoever caused it loses HP: true, or a check by which it keeps the state going.',
    ),
    source_falls: flag().optional().describe('Whoever caused it falls.'),
    source_uses: referencedTags().describe('Whoever caused it uses an ability or spell that has one of these tags.'),
    source_turn_starts: flag().optional().describe('The next turn of whoever caused it starts.'),
    source_turn_ends: flag().optional().describe('The next turn of whoever caused it ends.'),
    if: conditionSchema.optional().describe('This holds of its bearer. The target is whoever caused it.'),
  });
  const keyword = keywordSchema(UNTIL_WORDS);
  const json = { anyOf: [keyword, { type: 'array', items: keyword }, { type: 'string', pattern: ',' }] };
  const expand = (value: string | string[]) => {
    const input = [value].flat().flatMap((word) => word.split(','));
    if (input.some((word) => foldSpelling(word) === 'passes'))
      throw new FieldError('say what it passes: { passes: { a check } }');
    if (input.some((word) => foldSpelling(word) === 'cut'))
      throw new FieldError('say what it takes: { cut: { hp: 5 } }');
    if (input.some((word) => foldSpelling(word) === 'source_uses'))
      throw new FieldError('say what it uses: { source_uses: a tag }');
    return Object.fromEntries(input.map((word) => [readChoice(word.trim(), UNTIL_WORDS), 'true']));
  };
  return {
    until: withTraits(until, { shorthand: { json, expand }, isShorthandAList: true })
      .optional()
      .describe('The state ends with the first of these.'),
    // biome-ignore lint/suspicious/noThenProperty: the user's word; its value is never a function
    then: reference('states')
      .optional()
      .describe('Once the state has ended, its bearer gets this one, which ends in its own way.'),
    else: reference('states')
      .optional()
      .describe('If its bearer fails the check of "passes", it gets this state instead.'),
  };
}

/** Returns the keys of an entry under `states`. */
export function stateKeys(vocabulary: SystemVocabulary) {
  const { readDamage = readDice, damageWords = [] } = vocabulary;
  return {
    modify: z
      .object(byStat(vocabulary, (stat) => integer(-LIMITS.rank, LIMITS.rank).optional().describe(`Added to ${stat}.`)))
      .optional()
      .describe('Changes to its bearer.'),
    forbids: list(oneOf(keysOf(FORBID_WORDS)))
      .optional()
      .describe('What its bearer cannot do, or have done to it.'),
    tags: tagList().describe('Its name is a tag too.'),
    defences: defencesSchema(),
    // The text is validated but kept as written, because each system parses damage in its own way.
    damage: leaf(withSuggestions(damageWords, NUMBER_OR_TEXT), (input) => readDamage(input) && input)
      .optional()
      .describe("Damage at the start of each of its bearer's turns."),
    ignores_armour: ignoresArmour(),
    heal: dice().optional().describe("Healing at the start of each of its bearer's turns."),
    max_stacks: integer(2, MAX_STACKS)
      .optional()
      .describe('Doses add up to this many stacks. Its modify, damage and heal count once for each.'),
    one_at_a_time: flag()
      .optional()
      .describe('An escape, help, a cut or a check frees its bearer from only one of those who caused it.'),
    must: oneOf(keysOf(MUST_WORDS))
      .optional()
      .describe(
        'Its bearer spends each turn fleeing, walking to whoever caused it, or attacking its own side or whoever is nearest.',
      ),
    rounds: integer(1, LIMITS.rounds)
      .optional()
      .describe("How many of its bearer's turns it lasts, unless the effect says."),
    ...untilKeys(vocabulary),
  };
}

/** Returns the keys that abilities and spells share. */
export function effectKeys(vocabulary: SystemVocabulary) {
  const { readDamage = readDice, damageWords = [] } = vocabulary;
  // The stats differ by system, so their keys are hidden from the type here, and put back as a record where it is used.
  const drain = z.object({
    hp: diceOrDamage()
      .optional()
      .describe('Taken from its maximum HP: a number, dice, or damage or extra_damage as for heal.'),
    ...(byStat(vocabulary, (stat) =>
      statLoss().optional().describe(`Taken from ${stat}: a number, or dice.`),
    ) as Record<never, never>),
  });
  const effect = z.object({
    damage: diceOrDamage(readDamage, damageWords)
      .optional()
      .describe('Damage, or with rounds, damage each round; damage or extra_damage as for heal.'),
    heal: diceOrDamage()
      .optional()
      .describe(
        'Healing, or with rounds, healing each round; damage for as much as was just dealt, or extra_damage to leave out the hit.',
      ),
    lose_turns: diceUpTo(LIMITS.rounds).optional().describe('Turns that the target loses.'),
    attack: diceUpTo(100).optional().describe('Ordinary attacks on the target.'),
    with: text().optional().describe('With attack: the weapon. Default: what is at hand.'),
    sets_off_hit: flag()
      .optional()
      .describe('With attack, in a trigger: true lets its hits set off "hit" and "is_hit" abilities.'),
    modify: z
      .object(byStat(vocabulary, (stat) => statChange().optional().describe(`Added to ${stat}.`)))
      .optional()
      .describe('Changes to the target, for its rounds or else the whole fight.'),
    summon: shorthand(
      z.object({
        creature: reference('creatures').describe('What is summoned.'),
        count: diceUpTo(LIMITS.combatants)
          .default([constantDice(1)])
          .describe('How many at a time.'),
        reserve: integer(1, LIMITS.combatants).describe('How many it can bring in the whole fight.'),
        shares_hp: flag().optional().describe('It splits: the user and those summoned share its present HP equally.'),
      }),
      NUMBER_OR_TEXT,
      (creature) => ({ creature, reserve: '1' }),
    )
      .optional()
      .describe('Brings creatures to its own side.'),
    state: reference('states')
      .optional()
      .describe('A state for the target: for its rounds, until something, or else for the whole fight.'),
    ...spatialKeys(vocabulary, {
      zone: integer(0, LIMITS.metres)
        .optional()
        .describe(
          'With state: it lies on the ground within these metres of the target, and holds for whoever stands there.',
        ),
      drift: integer(1, LIMITS.metres)
        .optional()
        .describe('With zone: the metres that it moves away from its user as each of their turns starts.'),
    }),
    end: referencedTags({ matchesState: true }).describe('Ends the states that have one of these names or tags.'),
    stacks: stackCount()
      .optional()
      .describe(
        'With state or end: how many stacks it adds, or takes away. With state, it may be damage or extra_damage, as for heal.',
      ),
    push: countUpTo(LIMITS.metres).optional().describe('Metres away from the user.'),
    pull: countUpTo(LIMITS.metres).optional().describe('Metres toward the user.'),
    teleport: countUpTo(LIMITS.metres).optional().describe('Metres, for the user unless there are targets.'),
    move: countUpTo(LIMITS.metres).optional().describe('Metres on foot, for the user unless there are targets.'),
    toward: flag().optional().describe('With move or teleport: it is the user who goes, toward the target.'),
    drain: (drain as z.ZodType<z.infer<typeof drain> & Record<string, Dice[] | undefined>>)
      .optional()
      .describe("Losses that last until a night's rest."),
    permanent: flag().optional().describe('With drain: no rest gives the loss back.'),
    down_to: integer(1, LIMITS.hp).optional().describe('With drain: it takes nothing below this.'),
    fatal: flag().optional().describe('With drain: a target with none of the stat left dies.'),
    corrode: diceUpTo(LIMITS.hp)
      .optional()
      .describe(
        "Taken for good from the damage, or else the bonus, of the weapon that has just hit or is in the target's hand.",
      ),
    breaks_at: integer(1, LIMITS.hp).optional().describe('With corrode: the weapon breaks once it has lost this much.'),
    flee: flag().optional().describe('The target flees: for its rounds, until something, or else out of the fight.'),
    leave: flag().optional().describe('The target is gone from the fight at once, as if it had fled.'),
    take_out: flag().optional().describe('Leaves the target at 0 HP, down but alive.'),
    kill: flag().optional().describe('Kills the target.'),
    prevent: flag().optional().describe('What was about to happen does not.'),
    reflect: flag().optional().describe('Like prevent, and the attack, ability or spell then strikes its own user.'),
    instead: flag().optional().describe('The target may accept this, with no check, in place of the other effects.'),
    ...untilKeys(vocabulary),
    if: conditionSchema.optional().describe('This effect happens only if all of these hold.'),
    tags: tagList().describe('Its own, beside those of its ability.'),
    ignores_armour: ignoresArmour(),
    rounds: countUpTo(LIMITS.rounds).optional().describe("How many of the target's turns it lasts."),
    to: oneOf(['target', 'self']).default('target').describe('self: this effect is on the user, once for each target.'),
  });
  return {
    targets: targets.optional().describe('Whom it affects.'),
    if: conditionSchema.optional().describe('All of these must hold.'),
    tags: tagList().describe('What defences and conditions know it by.'),
    repeat: countUpTo(100).default([1]).describe('How many times it strikes, picking its targets anew.'),
    resist: z
      .object({
        ...checkKeysOf(vocabulary),
        halves: flag().default(false).describe('A success halves damage, and stops the rest.'),
        even_if_down: flag()
          .default(false)
          .describe('A target who is down, as one just felled is, makes the check too.'),
        harder_per_damage: harderPerDamage(),
      })
      .optional()
      .describe('A check by each target; a success stops the effects.'),
    effects: list(effect).max(20, 'the limit is 20 effects').describe('What it does, in order.'),
  };
}

export const abilityKeys = (vocabulary: SystemVocabulary) => ({
  when: when.optional().describe('What sets it off. By default it takes an action.'),
  uses: integer(1, LIMITS.hp).optional().describe("How often it can be used between nights' rests."),
  cooldown: integer(0, LIMITS.rounds).default(0).describe('How many of its turns must pass between uses.'),
  recharge: integer(1, 6).optional().describe('Once used, it comes back on a d6 of this or more, rolled each turn.'),
  reaction: flag()
    .optional()
    .describe('With about_to_be_hit: false makes it work even while a state forbids reactions, as a shell does.'),
  chance: fraction().optional().describe('A trigger goes off only this often. A failure spends nothing.'),
  pool: oneOrSeveral((input) => input.trim())
    .optional()
    .describe("One of its owner's pools, which it draws on, or a list of them."),
  cost: oneOrSeveral((input) => readInteger(input, 1, LIMITS.hp))
    .optional()
    .describe('What it takes from its pool, or a list with a cost for each pool. Default: 1.'),
  ...spatialKeys(vocabulary, {
    action: action(),
    range: integer(1, LIMITS.metres).optional().describe('Metres. Default: the whole field.'),
    area: integer(0, LIMITS.metres)
      .optional()
      .describe("It also catches others of the target's side within these metres of it."),
    area_targets: leaf(withSuggestions(['all'], { type: ['integer', 'string'] }), (input) => readTargetCount(input, 1))
      .optional()
      .describe('The most that one blast or zone catches, its target included, or all. Default: its metres + 1.'),
  }),
  weapon: oneOrSeveral((input) => input.trim())
    .optional()
    .describe('With "when: hit", misses or fells: the only weapon that sets it off, or a list of them.'),
  ...effectKeys(vocabulary),
});

const pool = shorthand(
  z.object({
    uses: integer(0, LIMITS.hp).describe('How many it holds.'),
    each_round: flag().default(false).describe("They come back as its turn starts, and not with a night's rest."),
    each_turn: flag().default(false).describe("They come back for every turn, whoever's it is."),
  }),
  NUMBER_OR_TEXT,
  (uses) => ({ uses }),
);

/** A plain list of names takes each of those abilities as it is defined at the top of the file. */
const abilityListShorthand: SchemaTraits['shorthand'] = {
  json: { type: ['array', 'string'], items: { type: 'string' } },
  expand(value) {
    const names = Array.isArray(value) ? value : value.split(',');
    return Object.fromEntries(names.map((name) => [name.trim(), 'true']));
  },
};

/** Returns the homebrew keys that a creature's block has under every system. */
export const homebrewKeys = (vocabulary: SystemVocabulary) => ({
  tags: tagList().describe("Tags under this system, beside the creature's own."),
  defences: defencesSchema(),
  routine: withTraits(list(list(text()).max(100, 'the limit is 100 attacks')), { acceptsOneRow: true })
    .optional()
    .describe('The attacks of one action, as in [bite, claw or tail]; or a list of such lists to choose from.'),
  pools: namedMap(pool, { allowsNewNames: true }).optional().describe('Uses that several abilities share.'),
  abilities: namedMap(withTraits(z.object(abilityKeys(vocabulary)), { acceptsFlag: true }), {
    shorthand: abilityListShorthand,
  })
    .default(new Map())
    .describe('Homebrew abilities. For one that is named at the top of a file: true, false, or keys to change.'),
});

/** The homebrew keys that a weapon has under every system. */
export const weaponKeys = {
  tags: tagList().describe('What defences and conditions know it by, beside weapon.'),
  ignores_armour: ignoresArmour(),
  only_by_ability: flag().optional().describe('Only an ability that names it, with "attack" and "with", can use it.'),
  if: conditionSchema.optional().describe('It can be used only while all of these hold.'),
};

/** The name of the attack that a creature has without a weapon. `fists: null` among its weapons takes it away. */
export const FISTS = 'fists';

/** Builds a system's `weapons` key from its schema for one weapon. */
export const weaponMap = <T extends z.ZodType>(weapon: T) =>
  namedMap(weapon.nullable(), { implicitName: FISTS }).default(new Map());

type Inferred<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;
type EffectKeysEntry = Inferred<ReturnType<typeof effectKeys>>;

export type EffectEntry = EffectKeysEntry['effects'][number];
/** An ability or a spell as it is written in YAML. */
export type AbilityEntry = EffectKeysEntry & Partial<Inferred<ReturnType<typeof abilityKeys>>>;
export type HomebrewEntry = Inferred<ReturnType<typeof homebrewKeys>>;
export type StateEntry = Inferred<ReturnType<typeof stateKeys>>;
export type UntilEntry = NonNullable<StateEntry['until']>;
