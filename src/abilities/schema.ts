import { z } from 'zod';
import { constant, type Dice, mostOf, plainSigns } from '../dice/notation.js';
import type { Vocabulary } from '../engine/system-reader.js';
import {
  dice,
  flag,
  keywords,
  LIMITS,
  leaf,
  leafOrList,
  list,
  NUMBER_OR_TEXT,
  named,
  offering,
  oneOf,
  readChoice,
  readDice,
  readWhole,
  reference,
  share,
  shorthand,
  type Traits,
  text,
  Unreadable,
  whole,
  withTraits,
} from '../schema/fields.js';
import { fold } from '../schema/spelling.js';
import { conditions } from './read-condition.js';
import { askedTags, defences, tags } from './tags.js';

const POTENCIES = [1, 2, 3, 4, 5, 6];

/** One value, or six by potency. Editors offer `words`. */
function scaled<T>(read: (text: string) => T, words: readonly string[] = []) {
  return leafOrList(offering([...words, 'potency'], { type: ['number', 'string', 'array'] }), (value): T[] => {
    if (!Array.isArray(value)) {
      const sign = /^\s*([-+]?)\s*potency\s*$/i.exec(plainSigns(value))?.[1];
      return sign === undefined ? [read(value)] : POTENCIES.map((each) => read(`${sign === '+' ? '' : sign}${each}`));
    }
    if (value.length !== POTENCIES.length)
      throw new Unreadable(`a list needs six values, one for each potency, not ${value.length}`);
    return value.map(read);
  });
}

const count = (min: number, max: number) =>
  scaled(
    (typed) => (fold(typed) === 'all' && max === LIMITS.combatants ? max : readWhole(typed, min, max)),
    max === LIMITS.combatants ? ['all'] : [],
  );
const bonus = () => scaled((typed): Dice => constant(readWhole(typed, -LIMITS.rank, LIMITS.rank)));
const diceOrDamage = () =>
  scaled((typed) => (fold(typed) === 'damage' ? ('damage' as const) : readDice(typed)), ['damage']);
const fewDice = (most: number) =>
  scaled((typed) => {
    const dice = readDice(typed);
    if (mostOf(dice) > most) throw new Unreadable(`the limit is ${most}`);
    return dice;
  });

const EVENTS = [
  ...([
    'action',
    'always',
    'fight_start',
    'turn_start',
    'turn_end',
    'after_foes_turn',
    'hit',
    'is_hit',
    'fells',
  ] as const),
  ...(['about_to_be_hit', 'about_to_fall', 'about_to_fail', 'down', 'death'] as const),
];
export const GROUPS = ['foes', 'allies', 'fallen', 'fallen_foes', 'everyone'] as const;
export const FORBIDDEN = [
  'move',
  'attack',
  'abilities',
  'turns',
  'reactions',
  'healing',
  'targeted',
  'others',
  'melee',
] as const;
const ENDINGS = ['escapes', 'helped', 'hurt', 'attacks', 'source_falls'] as const;
const INDIVIDUALS = ['self', 'attacker', 'victim'] as const;

const when = shorthand(
  z.object({
    on: oneOf(EVENTS).optional().describe('The event that sets it off.'),
    hp_below: share().optional().describe('It fires once, when HP first fall below this share.'),
  }),
  keywords(EVENTS),
  (event) => ({ on: readChoice(event, EVENTS) }),
);

const targets = shorthand(
  z.object({
    foes: count(0, LIMITS.combatants).optional().describe('How many standing foes, or all.'),
    allies: count(0, LIMITS.combatants).optional().describe('How many of its own side, the most hurt first.'),
    fallen: count(0, LIMITS.combatants).optional().describe('How many of its own side who are down but alive.'),
    fallen_foes: count(0, LIMITS.combatants).optional().describe('How many foes who are down but alive.'),
    everyone: count(0, LIMITS.combatants).optional().describe('How many others who stand, friend or foe.'),
    one: oneOf(INDIVIDUALS).optional().describe('Itself, or the other party to the hit that set it off.'),
  }),
  keywords([...INDIVIDUALS, ...GROUPS]),
  (typed) => {
    const word = readChoice(typed, [...INDIVIDUALS, ...GROUPS]);
    return GROUPS.some((group) => group === word) ? { [word]: 'all' } : { one: word };
  },
);

for (const alternatives of [when, targets]) withTraits(alternatives, { oneKey: true });

const action = () =>
  oneOf(['standard', 'move', 'minor']).optional().describe('The action that it costs. Default: standard.');

/** Keys that only a system with space and lesser actions has. */
const withSpace = <Keys extends z.ZodRawShape>({ hasSpace }: Vocabulary, keys: Keys): Keys =>
  hasSpace ? keys : ({} as Keys);

/** A system's keys are left out of the types, since only that system reads them. */
const checkKeysOf = ({ checkKeys }: Vocabulary): Record<never, never> => checkKeys;

const byStat = <T extends z.ZodType>({ modifiable }: Vocabulary, value: (stat: string) => T): Record<string, T> =>
  Object.fromEntries(modifiable.map((stat) => [stat, value(stat)]));

function endingKeys(words: Vocabulary) {
  const effort = () =>
    withTraits(z.object({ ...checkKeysOf(words), ...withSpace(words, { action: action() }) }), {
      orFlag: true,
    }).optional();
  const until = z.object({
    escapes: effort().describe('Its bearer spends an action: true, or a check that it must also pass.'),
    helped: effort().describe('A friend within reach spends an action: true, or a check that it must also pass.'),
    passes: z.object(checkKeysOf(words)).optional().describe('A check at the end of each of its turns.'),
    hurt: flag().optional().describe('Its bearer loses HP.'),
    attacks: flag().optional().describe('Its bearer attacks.'),
    source_falls: flag().optional().describe('Whoever caused it falls.'),
  });
  const json = {
    anyOf: [keywords(ENDINGS), { type: 'array', items: keywords(ENDINGS) }, { type: 'string', pattern: ',' }],
  };
  const expand = (value: string | string[]) => {
    const typed = [value].flat().flatMap((each) => each.split(','));
    if (typed.some((each) => fold(each) === 'passes'))
      throw new Unreadable('say what it passes: { passes: { a check } }');
    return Object.fromEntries(typed.map((each) => [readChoice(each.trim(), ENDINGS), 'true']));
  };
  return {
    until: withTraits(until, { shorthand: { json, expand } })
      .optional()
      .describe('The state ends with the first of these.'),
    // biome-ignore lint/suspicious/noThenProperty: the user's word; its value is never a function
    then: reference('states')
      .optional()
      .describe('Once the state has ended, its bearer has this one for the rest of the fight.'),
  };
}

export function stateKeys(words: Vocabulary) {
  const { readDamage = readDice, damageWords = [] } = words;
  return {
    modify: z
      .object(byStat(words, (stat) => whole(-LIMITS.rank, LIMITS.rank).optional().describe(`Added to ${stat}.`)))
      .optional()
      .describe('Changes to its bearer.'),
    forbids: list(oneOf(FORBIDDEN)).optional().describe('What its bearer cannot do, or have done to it.'),
    tags: tags().describe('Its name is a tag too.'),
    defences: defences(),
    // Kept as typed, for each system to read in its own way.
    damage: leaf(offering(damageWords, NUMBER_OR_TEXT), (typed) => readDamage(typed) && typed)
      .optional()
      .describe("Damage at the start of each of its bearer's turns."),
    heal: dice().optional().describe("Healing at the start of each of its bearer's turns."),
    rounds: whole(1, LIMITS.rounds)
      .optional()
      .describe("How many of its bearer's turns it lasts, unless the effect says."),
    ...endingKeys(words),
  };
}

/** The keys that abilities and spells share. */
export function effectKeys(words: Vocabulary) {
  const { readDamage: damage = readDice, damageWords = [] } = words;
  const loss = () => scaled((typed): Dice => constant(readWhole(typed, 1, LIMITS.rank)));
  const drain = z.object({
    hp: diceOrDamage()
      .optional()
      .describe('Taken from its maximum HP: a number, dice, or damage for as much as it has just lost.'),
    ...(byStat(words, (stat) => loss().optional().describe(`Taken from ${stat}.`)) as Record<never, never>),
  });
  const effect = z.object({
    damage: scaled(damage, damageWords).optional().describe('Damage, or with rounds, damage each round.'),
    heal: diceOrDamage()
      .optional()
      .describe('Healing, or with rounds, healing each round; damage for as much as was just dealt.'),
    lose_turns: fewDice(LIMITS.rounds).optional().describe('Turns that the target loses.'),
    attack: fewDice(100).optional().describe('Ordinary attacks on the target.'),
    with: text().optional().describe('With attack: the weapon. Default: what is at hand.'),
    modify: z
      .object(byStat(words, (stat) => bonus().optional().describe(`Added to ${stat}.`)))
      .optional()
      .describe('Changes to the target, for its rounds or else the whole fight.'),
    summon: shorthand(
      z.object({
        creature: reference('creatures').describe('What is summoned.'),
        count: fewDice(LIMITS.combatants)
          .default([constant(1)])
          .describe('How many at a time.'),
        reserve: whole(1, LIMITS.combatants).describe('How many in all.'),
      }),
      NUMBER_OR_TEXT,
      (creature) => ({ creature, reserve: '1' }),
    )
      .optional()
      .describe('Brings creatures to its own side.'),
    state: reference('states')
      .optional()
      .describe('A state for the target: for its rounds, until something, or else for the whole fight.'),
    end: askedTags({ matchesState: true }).describe('Ends the states that have one of these names or tags.'),
    push: count(1, LIMITS.metres).optional().describe('Metres away from the user.'),
    pull: count(1, LIMITS.metres).optional().describe('Metres toward the user.'),
    teleport: count(1, LIMITS.metres).optional().describe('Metres, for the user unless there are targets.'),
    drain: (drain as z.ZodType<z.infer<typeof drain> & Record<string, Dice[] | undefined>>)
      .optional()
      .describe("Losses that last until a night's rest."),
    take_out: flag().optional().describe('Leaves the target at 0 HP, down but alive.'),
    kill: flag().optional().describe('Kills the target.'),
    prevent: flag().optional().describe('What was about to happen does not.'),
    ...endingKeys(words),
    if: conditions.optional().describe('This effect happens only if all of these hold.'),
    tags: tags().describe('Its own, beside those of its ability.'),
    rounds: count(1, LIMITS.rounds).optional().describe("How many of the target's turns it lasts."),
    to: oneOf(['target', 'self']).default('target').describe('self: this effect is on the user, once for each target.'),
  });
  return {
    targets: targets.optional().describe('Whom it affects.'),
    if: conditions.optional().describe('All of these must hold.'),
    tags: tags().describe('What defences and conditions know it by.'),
    repeat: count(1, 100).default([1]).describe('How many times it strikes, picking its targets anew.'),
    resist: z
      .object({
        ...checkKeysOf(words),
        halves: flag().default(false).describe('A success halves damage, and stops the rest.'),
      })
      .optional()
      .describe('A check by each target; a success stops the effects.'),
    effects: list(effect).max(20, 'the limit is 20 effects').describe('What it does, in order.'),
  };
}

const limitKeys = {
  when: when.optional().describe('What sets it off. By default it takes an action.'),
  uses: whole(1, LIMITS.hp).optional().describe("How often it can be used between nights' rests."),
  cooldown: whole(0, LIMITS.rounds).default(0).describe('How many of its turns must pass between uses.'),
  recharge: whole(1, 6).optional().describe('Once used, it comes back on a d6 of this or more, rolled each turn.'),
  chance: share().optional().describe('A trigger goes off only this often. A failure spends nothing.'),
  pool: text().optional().describe("One of its owner's pools, which it draws on."),
  cost: whole(1, LIMITS.hp).optional().describe('What it takes from its pool. Default: 1.'),
};

export const abilityKeys = (words: Vocabulary) => ({
  ...limitKeys,
  ...withSpace(words, {
    action: action(),
    range: whole(1, LIMITS.metres).optional().describe('Metres. Default: the whole field.'),
    area: whole(0, LIMITS.metres)
      .optional()
      .describe('It also affects the like of each target within these metres of it.'),
  }),
  weapon: text().optional().describe('With "when: hit" or "when: fells": the only weapon that sets it off.'),
  ...effectKeys(words),
});

const pool = shorthand(
  z.object({
    uses: whole(0, LIMITS.hp).describe('How many it holds.'),
    each_round: flag().default(false).describe("They come back as its turn starts, and not with a night's rest."),
  }),
  NUMBER_OR_TEXT,
  (uses) => ({ uses }),
);

/** A plain list of names takes each of those abilities as it is defined at the top of a file. */
const namesOfAbilities: Traits['shorthand'] = {
  json: { type: ['array', 'string'], items: { type: 'string' } },
  expand(value) {
    const names = Array.isArray(value) ? value : value.split(',');
    return Object.fromEntries(names.map((name) => [name.trim(), 'true']));
  },
};

/** The keys that every system's block has. */
export const homebrewKeys = (words: Vocabulary) => ({
  tags: tags().describe("Tags under this system, beside the creature's own."),
  defences: defences(),
  routine: withTraits(list(list(text()).max(100, 'the limit is 100 attacks')), { orOneRow: true })
    .optional()
    .describe('The attacks of one action, as in [bite, claw or tail]; or a list of such lists to choose from.'),
  pools: named(pool, { open: true }).optional().describe('Uses that several abilities share.'),
  abilities: named(withTraits(z.object(abilityKeys(words)), { orFlag: true }), { shorthand: namesOfAbilities })
    .default(new Map())
    .describe('Homebrew abilities. For one that is named at the top of a file: true, false, or keys to change.'),
});

/** The keys that every system's weapons have. */
export const weaponKeys = {
  tags: tags().describe('What defences and conditions know it by, beside weapon.'),
  if: conditions.optional().describe('It can be used only while all of these hold.'),
};

type Inferred<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;
type Shared = Inferred<ReturnType<typeof effectKeys>>;

export type EffectEntry = Shared['effects'][number];
/** An ability or a spell as written. */
export type AbilityEntry = Shared & Partial<Inferred<ReturnType<typeof abilityKeys>>>;
export type HomebrewEntry = Inferred<ReturnType<typeof homebrewKeys>>;
export type StateEntry = Inferred<ReturnType<typeof stateKeys>>;
export type UntilEntry = NonNullable<StateEntry['until']>;
