/**
 * The read-only view of a fight. A `Fight` satisfies these interfaces as it is, so a view costs nothing at run time.
 * Code that is given one, such as an AI policy, cannot compile a change to the fight.
 */

import type { DiceSource } from '../dice/source.js';
import type { HitHooks } from './ability-hooks.js';
import type { CombinedDefence } from './rules/defences.js';
import type { Ruleset, Spellcasting } from './ruleset.js';
import type { Tags } from './setup/fight-setup.js';
import type { FightState } from './state/fight-state.js';
import type { ReadonlyColumn } from './state/state-layout.js';
import type { WeakestIndex } from './state/weakest-index.js';
import type { Attacks } from './turn/attacks.js';
import type { Battlefield } from './turn/battlefield.js';
import type { Decisions } from './turn/decisions.js';

type Column = 'cells' | 'hp' | 'extraHp' | 'status' | 'lostTurns' | 'forbidden' | 'standing';
type Fact = 'setup' | 'combatants' | 'size' | 'scheduleCells' | 'active' | 'actions';
type Query =
  | 'maxHp'
  | 'hpFraction'
  | 'isStanding'
  | 'masterOf'
  | 'isOnField'
  | 'mayAct'
  | 'mayContinueTurn'
  | 'willLoseTurn'
  | 'statsVersion'
  | 'readOrder';
type AttackQuery =
  | 'areFoes'
  | 'isInRange'
  | 'isOutOfMelee'
  | 'isClungToBy'
  | 'isUsable'
  | 'isInHand'
  | 'hasDropped'
  | 'heldWeapon'
  | 'isHolding'
  | 'reductionAgainst';
type RuleQuery =
  | 'weaponToCorrode'
  | 'attackCount'
  | 'chanceToPass'
  | 'readyWeapon'
  | 'hasRoomInMelee'
  | 'afterArmour'
  | 'forecastCarryOver'
  | 'forecastOnObject';

export interface BattlefieldView extends Omit<Battlefield, 'position'> {
  readonly position: ReadonlyColumn;
}

export interface StateView
  extends Readonly<Record<Column | 'sideStart' | 'sideEnd', ReadonlyColumn>>,
    Readonly<Pick<FightState, Fact | Query | AttackQuery>> {
  readonly battlefield: BattlefieldView | null;
  readonly weakest: readonly Pick<WeakestIndex, 'pickOne'>[];
}

export interface RulesetView extends Pick<Ruleset, 'fullTurn' | RuleQuery> {
  readonly spellcasting: Omit<Spellcasting, 'cast'> | null;
}

export interface FightView {
  readonly state: StateView;
  readonly ruleset: RulesetView;
  readonly attacks: Pick<
    Attacks,
    'forecast' | 'meanDamagePerTurn' | 'isAllowed' | 'mayUse' | 'wouldHeal' | 'fastPathWeapon'
  >;
  readonly decisions: Pick<Decisions, 'preview'>;
  /** Ties must be broken with the fight's own dice, so that replays and the exact solver see them. */
  readonly dice: Pick<DiceSource, 'pick'>;
  readonly hitHooks: Pick<HitHooks, 'mayParry'> | null;
  readonly hasDefences: boolean;
  defenceAgainst(who: number, tags: Tags): CombinedDefence;
  nextForecastId(): number;
}
