import { constant, type Dice, mostOf } from '../dice/notation.js';
import type { Action } from '../engine/actions.js';
import type { Condition } from '../engine/condition.js';
import type { Check, Defence, Sheet, Tags } from '../engine/matchup.js';

/** An ability as plain data. */

export const enum When {
  Action,
  /** Its modifiers and states hold for as long as its owner stands and its condition does. */
  Always,
  FightStart,
  TurnStart,
  TurnEnd,
  AfterFoesTurn,
  Hit,
  IsHit,
  Fells,
  /** These three happen at once, before what sets them off. */
  AboutToBeHit,
  AboutToFall,
  AboutToFail,
  /** These fire once in a fight. */
  HpBelow,
  Down,
  Death,
}

export const enum Whom {
  Self,
  /** The other party to what set off the trigger: the victim, the attacker, or the foe whose turn it was. */
  Other,
  Foes,
  Allies,
  Fallen,
  /** Everyone else who stands, friend or foe. */
  Everyone,
  FallenFoes,
}

export const enum Does {
  Damage,
  Heal,
  LoseTurns,
  Modify,
  Summon,
  Attack,
  State,
  /** Ends the states that have one of `ends` as their name or as a tag. */
  End,
  /** By `amount` metres. A teleport's bearer picks where to. */
  Push,
  Pull,
  Teleport,
  /** Takes from `stat`, or if that is -1 from maximum HP, until a night's rest. */
  Drain,
  /** Leaves it at 0 HP, down but alive. */
  TakeOut,
  Kill,
  /** What was about to happen does not: the hit misses, it is left with 1 HP, or the check is passed. */
  Prevent,
}

export const WHOLE_FIGHT = 1_000_000;

/** A way to end a state by spending an action, and passing a check if there is one. */
export interface Effort {
  action: Action;
  check: Check | null;
}

/** A state ends with the first of these, or of its rounds. */
export interface Until {
  /** By its bearer, and by a friend within reach of it. */
  escapes: Effort | null;
  helped: Effort | null;
  /** Rolled at the end of each of its turns. */
  passes: Check | null;
  hurt: boolean;
  attacks: boolean;
  sourceFalls: boolean;
}

export interface StateSpec {
  name: string;
  /** Its name is among them. */
  tags: Tags;
  /** `stat` is a place in the system's list of what can be modified. */
  modifiers: readonly { stat: number; amount: number }[];
  /** `Forbid` bits. */
  forbids: number;
  defences: readonly Defence[];
  /** At the start of each of its bearer's turns. The damage has the state's tags. */
  damage: Dice | null;
  heal: Dice | null;
}

export interface EffectSpec {
  does: Does;
  amount: Dice;
  /** How many of the target's turns it lasts; 0 if it happens at once. A state with no rounds has `WHOLE_FIGHT`. */
  rounds: number;
  /** It is on the user, whoever the target is. */
  onSelf: boolean;
  condition: Condition | null;
  /** Its own, and those of its ability. */
  tags: Tags;
  /** For `Modify` and `Drain`: a place in the system's list of what can be modified. */
  stat: number;
  /** For `Drain` and `Heal`: by the HP that the blow, or this ability's damage before it, has cost. Otherwise by `amount`. */
  byDamage: boolean;
  /** For `Summon`. */
  creature: string;
  reserve: number;
  /** For `Attack`: the place of the weapon, or -1 for what is at hand. */
  weapon: number;
  /** For `State`. Once it has ended by `until` or by its rounds, its bearer has `after` for the rest of the fight. */
  state: StateSpec | null;
  until: Until | null;
  after: StateSpec | null;
  ends: Tags;
}

export const BLANK_EFFECT: EffectSpec = {
  does: Does.Damage,
  amount: constant(0),
  rounds: 0,
  onSelf: false,
  condition: null,
  tags: [],
  stat: -1,
  byDamage: false,
  creature: '',
  reserve: 0,
  weapon: -1,
  state: null,
  until: null,
  after: null,
  ends: [],
};

/** What an ability does at one potency. */
export interface FormSpec {
  targets: number;
  repeat: number;
  effects: readonly EffectSpec[];
}

export interface AbilitySpec {
  name: string;
  when: When;
  /** For `HpBelow`: a share of full HP. */
  threshold: number;
  /** For `Hit` and `Fells`: the place of the only weapon that sets it off, or -1. */
  weapon: number;
  /** What it asks of the target narrows whom it can affect. */
  condition: Condition | null;
  /** A spell has the tag `spell`. */
  tags: Tags;
  action: Action;
  /** Each is 0 where there is no such limit. */
  uses: number;
  cooldown: number;
  recharge: number;
  /** That a trigger goes off when it could. */
  chance: number;
  /** The place of the pool that it draws on, or -1, and how much it takes. */
  pool: number;
  cost: number;
  range: number;
  whom: Whom;
  /** Those of `whom` within this many metres of each target are affected too; -1 for no others. */
  area: number;
  resist: { check: Check; halves: boolean } | null;
  /** Its user lacks the training, so it is never ready. */
  barred: boolean;
  /** A spell has six forms, by potency; anything else has one. */
  forms: readonly FormSpec[];
}

/** Uses that several abilities share. They come back with a night's rest or, if `eachRound`, as its turn starts. */
export interface PoolSpec {
  name: string;
  uses: number;
  eachRound: boolean;
}

export const hardestEffect = (abilities: readonly AbilitySpec[]): number =>
  abilities
    .flatMap(({ forms }) => forms.flatMap(({ effects }) => effects))
    .flatMap(({ does, amount, stat, state, after }) =>
      does === Does.Damage || (does === Does.Drain && stat < 0) ? [amount] : [state?.damage, after?.damage],
    )
    .reduce((most, dice) => (dice ? Math.max(most, mostOf(dice)) : most), 0);

export interface SheetWithAbilities extends Sheet {
  abilities: readonly AbilitySpec[];
  pools: readonly PoolSpec[];
}

/** The creatures that a sheet can summon, with the size of each reserve. */
export const reservesOf = (sheet: SheetWithAbilities): { creature: string; reserve: number }[] =>
  sheet.abilities.flatMap(({ forms }) => forms[0].effects.filter(({ does }) => does === Does.Summon));

export const movesAnyone = ({ abilities }: SheetWithAbilities): boolean =>
  abilities.some(({ forms }) => forms[0].effects.some(({ does }) => does >= Does.Push && does <= Does.Teleport));
