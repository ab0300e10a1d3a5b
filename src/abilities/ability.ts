import { type Roll, rollOf } from '../dice/roll.js';
import type { Action } from '../engine/actions.js';
import type { Forecasts } from '../engine/forecast.js';
import type { Check } from '../engine/matchup.js';
import { type AbilitySpec, Does, type EffectSpec, When, Whom } from './spec.js';

export interface Effect extends Omit<EffectSpec, 'amount'> {
  readonly amount: Roll;
  /** For an effect that lasts: its slot among the fight's timed effects. Otherwise -1. */
  readonly slot: number;
  readonly forecasts: Forecasts;
}

/** The slots, from `first` up to `end`, that the lasting effects of all abilities of one name share. */
export interface DoseSlots {
  readonly first: number;
  readonly end: number;
}

export interface Form {
  readonly targets: number;
  readonly repeat: number;
  readonly effects: readonly Effect[];
  readonly modifiesTarget: boolean;
  readonly modifiesUser: boolean;
}

/** One combatant's ability, ready for play. */
export class Ability {
  readonly name: string;
  readonly when: When;
  readonly threshold: number;
  readonly weapon: number;
  readonly action: Action;
  readonly uses: number;
  readonly cooldown: number;
  readonly recharge: number;
  readonly range: number;
  readonly whom: Whom;
  /** The sides that its targets come from. */
  readonly firstSide: number;
  readonly lastSide: number;
  readonly resist: Check | null;
  readonly resistHalves: boolean;
  readonly barred: boolean;
  readonly forms: readonly Form[];
  /** What it is used for: its effects on a target, or if it has none, those on the user. */
  readonly purpose: readonly Effect[];
  readonly dose: DoseSlots;
  readonly affectsUser: boolean;
  readonly lastsOnTarget: boolean;
  readonly lastsOnUser: boolean;
  readonly isSpell: boolean;
  /** Even when all are targets, since one attack bears on the next. */
  readonly orderMatters: boolean;
  readonly isLimited: boolean;
  readonly firesOnce: boolean;
  readonly heals: boolean;
  readonly harms: boolean;
  /** The size of its reserve if all that it does is summon; otherwise 0. */
  readonly soleReserve: number;

  /** `index` is its place on the sheet, `id` in the state, `row` in the ledger. */
  constructor(
    spec: AbilitySpec,
    readonly index: number,
    readonly id: number,
    readonly owner: number,
    side: number,
    readonly row: number,
    doses: ReadonlyMap<string, DoseSlots>,
  ) {
    this.dose = doses.get(spec.name) ?? { first: 0, end: 0 };
    this.name = spec.name;
    this.when = spec.when;
    this.threshold = spec.threshold;
    this.weapon = spec.weapon;
    this.action = spec.action;
    this.uses = spec.uses;
    this.cooldown = spec.cooldown;
    this.recharge = spec.recharge;
    this.range = spec.range;
    this.whom = spec.whom;
    this.firstSide = spec.whom === Whom.Everyone ? 0 : spec.whom === Whom.Foes ? 1 - side : side;
    this.lastSide = spec.whom === Whom.Everyone ? 1 : this.firstSide;
    this.resist = spec.resist?.check ?? null;
    this.resistHalves = spec.resist?.halves ?? false;
    this.barred = spec.barred;
    this.forms = spec.forms.map(({ targets, repeat, effects }) => ({
      targets,
      repeat,
      modifiesTarget: effects.some(({ does, onSelf }) => does === Does.Modify && !onSelf),
      modifiesUser: effects.some(({ does, onSelf }) => does === Does.Modify && onSelf),
      effects: effects.map((effect, index) => ({
        ...effect,
        amount: rollOf(effect.amount),
        forecasts: new Map(),
        slot:
          effect.rounds > 0 ? this.dose.first + effects.slice(0, index).filter(({ rounds }) => rounds > 0).length : -1,
      })),
    }));
    const strongest = this.forms[this.forms.length - 1].effects;
    const onTarget = strongest.filter(({ onSelf }) => !onSelf);
    this.purpose = onTarget.length > 0 ? onTarget : strongest;
    this.affectsUser = strongest.some(({ onSelf }) => onSelf);
    this.lastsOnTarget = onTarget.some(({ rounds }) => rounds > 0);
    this.lastsOnUser = strongest.some(({ onSelf, rounds }) => onSelf && rounds > 0);
    this.isSpell = spec.forms.length > 1;
    this.orderMatters = strongest.some(({ does }) => does === Does.Attack);
    this.isLimited = spec.uses > 0 || spec.cooldown > 0 || spec.recharge > 0;
    this.firesOnce = spec.when >= When.HpBelow;
    this.heals = spec.forms[0].effects.some(({ does, onSelf }) => does === Does.Heal && !onSelf);
    this.soleReserve = spec.forms[0].effects.length === 1 ? spec.forms[0].effects[0].reserve : 0;
    this.harms = onTarget.some(({ does }) => does === Does.Damage || does === Does.Attack) && spec.whom !== Whom.Self;
  }
}
