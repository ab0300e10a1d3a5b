import { type Roll, rollOf } from '../dice/roll.js';
import { Action } from '../engine/actions.js';
import { asks, asksOfTarget, type Condition, partsOf, Test } from '../engine/condition.js';
import type { Forecasts } from '../engine/forecast.js';
import type { Check, Tags } from '../engine/matchup.js';
import type { DoseSlots, Slots } from './slots.js';
import { type AbilitySpec, BLANK_EFFECT, Does, type EffectSpec, WHOLE_FIGHT, When, Whom } from './spec.js';

export interface Effect extends Omit<EffectSpec, 'amount' | 'after'> {
  /** Its place among all of the fight's. */
  readonly id: number;
  readonly ability: Ability;
  readonly amount: Roll;
  /** For an effect that lasts: its slot among the fight's timed effects. Otherwise -1. */
  readonly slot: number;
  /** For a state: what it does at the start of its bearer's turns, and what follows it. */
  readonly eachRound: readonly Effect[];
  readonly after: Effect | null;
  /** Whether its condition, and not the check alone, says if it happens to one who resists. */
  readonly asksResisted: boolean;
  readonly forecasts: Forecasts;
}

export interface Form {
  readonly targets: number;
  readonly repeat: number;
  readonly effects: readonly Effect[];
}

/** Where a fight keeps what belongs to an ability. */
export interface Berth {
  /** Its place on the sheet, its number in the fight, and its row in the ledger. */
  index: number;
  id: number;
  row: number;
  owner: number;
  side: number;
  /** The number of its owner's first pool. */
  pools: number;
  slots: Slots;
  /** All of the fight's effects so far. */
  effects: Effect[];
}

const HARMFUL = [Does.Damage, Does.Attack, Does.TakeOut, Does.Kill, Does.Drain];

/** Whether it belongs to the dose that its ability's name stands for. A state has a slot of its own. */
export const isDosed = ({ does, rounds }: Pick<EffectSpec, 'does' | 'rounds'>): boolean =>
  rounds > 0 && does !== Does.State;

/** One combatant's ability, ready for play. */
export class Ability {
  readonly name: string;
  readonly index: number;
  readonly id: number;
  readonly row: number;
  readonly owner: number;
  readonly when: When;
  readonly threshold: number;
  readonly weapon: number;
  readonly condition: Condition | null;
  readonly tags: Tags;
  /** Those, and the tags of its effects and their states: what a defence may help to resist. */
  readonly allTags: Tags;
  /** The tags of foes' abilities that it reacts to, as it does to being about to be hit. */
  readonly wards: Tags;
  readonly action: Action;
  readonly uses: number;
  readonly cooldown: number;
  readonly recharge: number;
  readonly chance: number;
  /** Its pool's number in the fight, or -1. */
  readonly pool: number;
  readonly cost: number;
  readonly range: number;
  readonly area: number;
  readonly whom: Whom;
  /** The sides that its targets come from. */
  readonly firstSide: number;
  readonly lastSide: number;
  readonly resist: Check | null;
  readonly resistHalves: boolean;
  /** Whether it matters by how much that check fails. */
  readonly isGraded: boolean;
  readonly barred: boolean;
  readonly forms: readonly Form[];
  /** What it is used for: its effects on a target, or if it has none, those on the user. */
  readonly purpose: readonly Effect[];
  readonly dose: DoseSlots;
  readonly affectsUser: boolean;
  readonly isSpell: boolean;
  /** Even when all are targets, since one attack bears on the next. */
  readonly orderMatters: boolean;
  readonly isLimited: boolean;
  /** It costs less than the standard action, and only the rule of once a turn holds it back. */
  readonly isOnceATurn: boolean;
  readonly firesOnce: boolean;
  readonly heals: boolean;
  readonly harms: boolean;
  /** It always holds, but only against some foes, and so is looked at attack by attack. */
  readonly faces: boolean;
  /** The size of its reserve if all that it does is summon; otherwise 0. */
  readonly soleReserve: number;

  constructor(spec: AbilitySpec, berth: Berth) {
    const { side } = berth;
    this.name = spec.name;
    this.index = berth.index;
    this.id = berth.id;
    this.row = berth.row;
    this.owner = berth.owner;
    this.when = spec.when;
    this.threshold = spec.threshold;
    this.weapon = spec.weapon;
    this.condition = spec.condition;
    this.tags = spec.tags;
    this.wards = partsOf(spec.condition).flatMap(({ test, name }) => (test === Test.By ? name : []));
    this.action = spec.action;
    this.uses = spec.uses;
    this.cooldown = spec.cooldown;
    this.recharge = spec.recharge;
    this.chance = spec.chance;
    this.pool = spec.pool < 0 ? -1 : berth.pools + spec.pool;
    this.cost = spec.cost;
    this.range = spec.range;
    this.area = spec.area;
    this.whom = spec.whom;
    const isOnFoes = spec.whom === Whom.Foes || spec.whom === Whom.FallenFoes;
    this.firstSide = spec.whom === Whom.Everyone ? 0 : isOnFoes ? 1 - side : side;
    this.lastSide = spec.whom === Whom.Everyone ? 1 : this.firstSide;
    this.resist = spec.resist?.check ?? null;
    this.resistHalves = spec.resist?.halves ?? false;
    this.barred = spec.barred;
    this.dose = berth.slots.doseOf(spec.name);
    this.forms = spec.forms.map(({ targets, repeat, effects }) => ({
      targets,
      repeat,
      effects: effects.map((effect, at) =>
        ready(effect, this, this.dose.first + effects.slice(0, at).filter(isDosed).length, berth),
      ),
    }));
    const strongest = this.forms[this.forms.length - 1].effects;
    const onTarget = strongest.filter(({ onSelf }) => !onSelf);
    const conditions = [spec.condition, ...strongest.map(({ condition }) => condition)];
    this.allTags = [...new Set([...spec.tags, ...strongest.flatMap(({ tags }) => tags)])];
    this.isGraded = conditions.some((each) => asks(each, Test.FailedBy));
    this.purpose = onTarget.length > 0 ? onTarget : strongest;
    this.affectsUser = strongest.some(({ onSelf }) => onSelf);
    this.isSpell = spec.forms.length > 1;
    this.orderMatters = strongest.some(({ does }) => does === Does.Attack);
    this.isOnceATurn =
      spec.when === When.Action && spec.action < Action.Standard && spec.cooldown + spec.recharge === 0;
    this.isLimited = spec.uses + spec.cooldown + spec.recharge > 0 || spec.pool >= 0;
    this.firesOnce = spec.when >= When.HpBelow;
    this.heals = spec.forms[0].effects.some(({ does, onSelf }) => does === Does.Heal && !onSelf);
    this.harms =
      spec.whom !== Whom.Self &&
      onTarget.some(({ does, eachRound }) => HARMFUL.includes(does) || eachRound[0]?.does === Does.Damage);
    this.faces = spec.when === When.Always && spec.whom === Whom.Self && conditions.some(asksOfTarget);
    this.soleReserve = spec.forms[0].effects.length === 1 ? spec.forms[0].effects[0].reserve : 0;
  }
}

function ready(spec: EffectSpec, ability: Ability, doseSlot: number, berth: Berth): Effect {
  const { state } = spec;
  const tags = state === null ? spec.tags : [...spec.tags, ...state.tags];
  const part = (details: Partial<EffectSpec>): Effect => ready({ ...BLANK_EFFECT, ...details }, ability, -1, berth);
  const eachRound = [
    ...(state?.damage ? [part({ does: Does.Damage, amount: state.damage, rounds: 1, tags: state.tags })] : []),
    ...(state?.heal ? [part({ does: Does.Heal, amount: state.heal, rounds: 1 })] : []),
  ];
  const after = spec.after && part({ does: Does.State, state: spec.after, rounds: WHOLE_FIGHT });
  // Written out, so that all have one shape.
  const effect: Effect = {
    id: berth.effects.length,
    ability,
    does: spec.does,
    amount: rollOf(spec.amount),
    rounds: spec.rounds,
    onSelf: spec.onSelf,
    condition: spec.condition,
    asksResisted: asks(spec.condition, Test.Resisted),
    tags,
    stat: spec.stat,
    byDamage: spec.byDamage,
    creature: spec.creature,
    reserve: spec.reserve,
    weapon: spec.weapon,
    state,
    until: spec.until,
    ends: spec.ends,
    slot: state !== null ? berth.slots.slotOf(state.name) : spec.rounds > 0 ? doseSlot : -1,
    eachRound,
    after,
    forecasts: new Map(),
  };
  berth.effects.push(effect);
  return effect;
}
