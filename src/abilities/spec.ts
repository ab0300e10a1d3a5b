import { type Dice, mostOf } from '../dice/notation.js';
import type { Action } from '../engine/actions.js';
import type { Check, Sheet } from '../engine/matchup.js';

/** An ability as plain data. */

export const enum When {
  Action,
  FightStart,
  TurnStart,
  Hit,
  IsHit,
  HpBelow,
  Down,
  Death,
}

export const enum Whom {
  Self,
  /** The other party to the hit that set off the trigger. */
  Other,
  Foes,
  Allies,
  Fallen,
  /** Everyone else who stands, friend or foe. */
  Everyone,
}

export const enum Does {
  Damage,
  Heal,
  LoseTurns,
  Modify,
  Summon,
  Attack,
}

export const WHOLE_FIGHT = 1_000_000;

export interface EffectSpec {
  does: Does;
  amount: Dice;
  /** How many of the target's turns it lasts; 0 if it happens at once. */
  rounds: number;
  /** It is on the user, whoever the target is. */
  onSelf: boolean;
  /** For `Modify`: a place in the system's list of what can be modified. */
  stat: number;
  /** For `Summon`. */
  creature: string;
  reserve: number;
}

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
  /** For `Hit`: the place of the only weapon that sets it off, or -1. */
  weapon: number;
  action: Action;
  /** Each is 0 where there is no such limit. */
  uses: number;
  cooldown: number;
  recharge: number;
  range: number;
  whom: Whom;
  resist: { check: Check; halves: boolean } | null;
  /** Its user lacks the training, so it is never ready. */
  barred: boolean;
  /** A spell has six forms, by potency; anything else has one. */
  forms: readonly FormSpec[];
}

export const hardestEffect = (abilities: readonly AbilitySpec[]): number =>
  abilities
    .flatMap(({ forms }) => forms.flatMap(({ effects }) => effects))
    .reduce((most, { does, amount }) => (does === Does.Damage ? Math.max(most, mostOf(amount)) : most), 0);

export interface SheetWithAbilities extends Sheet {
  abilities: readonly AbilitySpec[];
}

/** The creatures that a sheet can summon, with the size of each reserve. */
export const reservesOf = (sheet: SheetWithAbilities): { creature: string; reserve: number }[] =>
  sheet.abilities.flatMap(({ forms }) => forms[0].effects.filter(({ does }) => does === Does.Summon));
