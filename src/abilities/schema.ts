import { z } from 'zod';
import { constant, type Dice, mostOf, plainSigns } from '../dice/notation.js';
import {
  flag,
  keywords,
  LIMITS,
  leafOrList,
  list,
  NUMBER_OR_TEXT,
  offering,
  oneOf,
  readChoice,
  readDice,
  readWhole,
  share,
  shorthand,
  text,
  Unreadable,
  whole,
  withTraits,
} from '../schema/fields.js';
import { fold } from '../schema/spelling.js';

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
const fewDice = (most: number) =>
  scaled((typed) => {
    const dice = readDice(typed);
    if (mostOf(dice) > most) throw new Unreadable(`the limit is ${most}`);
    return dice;
  });

const EVENTS = ['action', 'fight_start', 'turn_start', 'hit', 'is_hit', 'down', 'death'] as const;
export const GROUPS = ['foes', 'allies', 'fallen', 'everyone'] as const;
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

/** The keys that abilities and spells share. */
export function effectKeys<Keys extends z.ZodRawShape>(
  checkKeys: Keys,
  modifiable: readonly string[],
  damage = readDice,
  damageWords: readonly string[] = [],
) {
  const effect = z.object({
    damage: scaled(damage, damageWords).optional().describe('Damage, or with rounds, damage each round.'),
    heal: scaled(readDice).optional().describe('Healing, or with rounds, healing each round.'),
    lose_turns: fewDice(LIMITS.rounds).optional().describe('Turns that the target loses.'),
    attack: fewDice(100).optional().describe('Ordinary attacks on the target.'),
    modify: z
      .object(Object.fromEntries(modifiable.map((stat) => [stat, bonus().optional().describe(`Added to ${stat}.`)])))
      .optional()
      .describe('Changes to the target, for its rounds or else the whole fight.'),
    summon: shorthand(
      z.object({
        creature: text().describe('What is summoned.'),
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
    rounds: count(1, LIMITS.rounds).optional().describe("How many of the target's turns it lasts."),
    to: oneOf(['target', 'self']).default('target').describe('self: this effect is on the user, once for each target.'),
  });
  return {
    targets: targets.optional().describe('Whom it affects.'),
    repeat: count(1, 100).default([1]).describe('How many times it strikes, picking its targets anew.'),
    resist: z
      .object({ ...checkKeys, halves: flag().default(false).describe('A success halves damage, and stops the rest.') })
      .optional()
      .describe('A check by each target; a success stops the effects.'),
    effects: list(effect).max(20, 'the limit is 20 effects').describe('What it does, in order.'),
  };
}

export const limitKeys = {
  when: when.optional().describe('What sets it off. By default it takes an action.'),
  uses: whole(1, LIMITS.hp).optional().describe("How often it can be used between nights' rests."),
  cooldown: whole(0, LIMITS.rounds).default(0).describe('How many of its turns must pass between uses.'),
  recharge: whole(1, 6).optional().describe('Once used, it comes back on a d6 of this or more, rolled each turn.'),
};

type Inferred<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;
type Shared = Inferred<ReturnType<typeof effectKeys<Record<never, never>>>>;

export type EffectEntry = Shared['effects'][number];

/** An ability or a spell as written. Only some systems have the last three keys. */
export type AbilityEntry<Keys> = Omit<Shared, 'resist'> &
  Partial<Inferred<typeof limitKeys>> & {
    resist?: Keys & { halves: boolean };
    range?: number;
    action?: 'standard' | 'move' | 'minor';
    weapon?: string;
  };
