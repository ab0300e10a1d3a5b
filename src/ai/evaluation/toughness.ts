/**
 * Estimates *work*, or time to kill: the rounds that the whole opposing side, as it starts the fight, needs to knock
 * out one combatant.
 *
 * work(hp) = slowdown / sum over foes of (attacks per turn / attacksNeeded(hp) + ability damage / (hp + 0.5))
 *
 * `attacksNeeded` is found by dynamic programming over the damage distribution, so it allows for misses and overkill.
 * The slowdown is 1 / (1 − regeneration / incoming damage), and at most 5.
 */

import type { Ability } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { forbidsAll } from '../../abilities/runtime/effects/active-effects.js';
import { expectedDamage } from '../../abilities/runtime/forecasts.js';
import { EffectKind, TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import type { StateView } from '../../engine/fight-view.js';
import { Forecast } from '../../engine/rules/forecast.js';
import { Status, type Weapon } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import type { CacheControl } from '../caches/cache-control.js';
import { availability, timesPerRound } from './ability-frequency.js';

/** Overkill is computed exactly up to this many HP. Above that, work grows linearly with HP. */
const MAX_EXACT_HP = 96;
/** A combatant that can hardly be damaged counts as taking this many rounds to knock out. */
const MAX_WORK = 200;
/** One who starts the fight in the air is assumed to spend this share of it on the ground. */
const SHARE_ON_GROUND = 0.4;
/** Losing more defence than this is treated as no worse. */
const MAX_DEFENCE_LOST = 16;
/** Outcomes are cached for HP values up to this. */
const MAX_CACHED_HP = 1024;

/** Summarises what one attack or effect would do to a combatant with a given number of HP. */
export class DamageOutcome {
  /** The chances that it knocks the target out, that it kills, and that it does damage without a knockout. */
  downChance = 0;
  killChance = 0;
  hurtChance = 0;
  /** The mean HP and the mean fraction of work that are left, given damage without a knockout. */
  hpLeft = 0;
  workFractionLeft = 0;
  /** The work that it does on average. */
  expectedWork = 0;
}

/** Returns one combatant per member of a side, with its count. Reserves count only if there is nobody else. */
export function representativesOf(state: StateView, side: number): { who: number; count: number }[] {
  const { combatants, sideStart, sideEnd } = state;
  const firstCopies = [...combatants.keys()]
    .slice(sideStart[side], sideEnd[side])
    .filter((who) => combatants[who].memberIndex !== combatants[who - 1]?.memberIndex);
  const nonReserves = firstCopies.filter((who) => state.status[who] !== Status.Reserve);
  return (nonReserves.length > 0 ? nonReserves : firstCopies).map((who) => ({
    who,
    count: combatants[who].member.count,
  }));
}

/** Holds the work tables of one member, which all of its copies share. */
export class Toughness {
  /** The estimated chance that the hit which knocks it out also kills it. */
  readonly deathChance: number;
  /** Its work when it is unhurt. */
  readonly fullWork: number;
  /** The HP that it regains per round. */
  readonly regeneration: number;
  /** Indexed by HP. */
  private readonly work: Float64Array;
  /** Indexed by defence lost. */
  private readonly exposures: Float64Array;
  private readonly workPerHp: number;
  private readonly diesAt: number;
  /** Indexed by forecast id, and then by HP. That is all that an outcome depends on, so it never expires. */
  private readonly outcomeCache: (DamageOutcome | undefined)[][] = [];
  private readonly maxCachedHp: number;

  constructor(
    fight: AbilityFightView,
    target: number,
    foes: readonly { who: number; count: number }[],
    caches: CacheControl,
  ) {
    this.maxCachedHp = caches.isEnabled ? MAX_CACHED_HP : Number.NEGATIVE_INFINITY;
    const { maxHp, diesAt } = fight.state.combatants[target];
    const knockOutsPerRound = new Float64Array(Math.min(maxHp, MAX_EXACT_HP) + 1);
    let damage = 0;
    let lethalDamage = 0;
    for (const { who, count } of foes) {
      const { forecast, attacks } = strongestAttack(fight, who, target, 0);
      const abilityDamage = damageByAbilities(fight, who, target, forecast, attacks);
      const needed = attacksNeeded(forecast, knockOutsPerRound.length);
      for (let hp = 1; hp < needed.length; hp++)
        knockOutsPerRound[hp] += count * (attacks / needed[hp] + abilityDamage / (hp + 0.5));
      damage += count * (attacks * forecast.mean + abilityDamage);
      // A hit knocks out from `amount` different HP values, and kills from `amount + diesAt` of them.
      forecast.damages.forEach((amount, index) => {
        lethalDamage += count * attacks * forecast.probabilities[index] * Math.max(0, amount + diesAt);
      });
    }
    this.regeneration = regenerationOf(fight, target);
    const slowdown = damage > 0 ? 1 / Math.max(0.2, 1 - this.regeneration / damage) : 1;
    const maxWorkPerHp = MAX_WORK / maxHp;
    this.work = knockOutsPerRound.map((rate, hp) => (hp === 0 ? 0 : Math.min(slowdown / rate, maxWorkPerHp * hp)));
    this.workPerHp = Math.min(slowdown / damage, maxWorkPerHp);
    this.fullWork = this.workAt(maxHp);
    const lethalShare = damage > 0 ? lethalDamage / damage : 0;
    this.deathChance = diesAt === 0 ? 1 : lethalShare;
    this.diesAt = diesAt;
    const incomingDamages = Float64Array.from(
      { length: fight.state.battlefield === null ? 1 : MAX_DEFENCE_LOST + 1 },
      (_, defenceLost) =>
        foes.reduce((sum, { who, count }) => {
          const { forecast, attacks } = strongestAttack(fight, who, target, defenceLost);
          return sum + count * attacks * forecast.mean;
        }, 0),
    );
    this.exposures = incomingDamages.map((incoming) => (incomingDamages[0] > 0 ? incoming / incomingDamages[0] : 1));
  }

  /** Returns the factor by which damage from attacks grows after losing this much defence. */
  exposure(defenceLost: number): number {
    return this.exposures[Math.min(defenceLost, this.exposures.length - 1)];
  }

  workAt(hp: number): number {
    const last = this.work.length - 1;
    return hp <= last ? this.work[Math.max(0, hp)] : this.work[last] + (hp - last) * this.workPerHp;
  }

  /** Returns the outcome for a standing combatant. */
  outcomeOf(forecast: Forecast, hp: number): DamageOutcome {
    return this.outcomeCache[forecast.id]?.[hp] ?? this.computeOutcome(forecast, hp);
  }

  private computeOutcome({ id, damages, probabilities }: Forecast, hp: number): DamageOutcome {
    const outcome = new DamageOutcome();
    let [downChance, killChance, hurtChance, hpLeft, workLeft] = [0, 0, 0, 0, 0];
    damages.forEach((damage, index) => {
      const chance = probabilities[index];
      if (hp - damage <= this.diesAt) killChance += chance;
      if (damage >= hp) downChance += chance;
      else {
        hurtChance += chance;
        hpLeft += chance * (hp - damage);
        workLeft += chance * this.workAt(hp - damage);
      }
    });
    const work = this.workAt(hp);
    outcome.downChance = Math.min(1, downChance);
    outcome.killChance = killChance;
    outcome.hurtChance = hurtChance;
    outcome.hpLeft = hurtChance > 0 ? hpLeft / hurtChance : hp;
    outcome.workFractionLeft = hurtChance > 0 ? workLeft / hurtChance / work : 1;
    outcome.expectedWork = (downChance + hurtChance) * work - workLeft;
    if (hp <= this.maxCachedHp) {
      while (this.outcomeCache.length <= id) this.outcomeCache.push([]);
      const cached = this.outcomeCache[id];
      while (cached.length <= hp) cached.push(undefined);
      cached[hp] = outcome;
    }
    return outcome;
  }
}

/** Returns the share of a fight in which the weapon can get at the target. */
export const shareInReach = (fight: AbilityFightView, who: number, { ranged }: Weapon, target: number): number =>
  !ranged && startsAloft(fight, target) && !startsAloft(fight, who) ? SHARE_ON_GROUND : 1;

const startsAloft = ({ state, abilities }: AbilityFightView, who: number): boolean =>
  (state.forbidden[who] & Forbid.Melee) !== 0 ||
  abilities.owned[who].some(
    ({ when, effectsOnUser }) =>
      when === Trigger.FightStart && effectsOnUser.some((effect) => forbidsAll(effect, Forbid.Melee)),
  );

function strongestAttack(fight: AbilityFightView, who: number, target: number, defenceLost: number) {
  const all = fight.state.combatants[who].weapons.map((weapon) => ({
    forecast: fight.attacks.forecast(who, weapon, target, defenceLost),
    attacks: fight.ruleset.attackCount(who, weapon) * shareInReach(fight, who, weapon, target),
  }));
  if (all.length === 0) return { forecast: new Forecast(fight.nextForecastId(), 0, []), attacks: 0 };
  return all.reduce((best, attack) =>
    attack.attacks * attack.forecast.mean > best.attacks * best.forecast.mean ? attack : best,
  );
}

/** Returns the mean number of attacks needed for a knockout, indexed by HP. */
function attacksNeeded({ damages, probabilities, mean }: Forecast, length: number): Float64Array {
  const damageChance = probabilities.reduce((sum, chance) => sum + chance, 0);
  const needed = new Float64Array(length);
  for (let hp = 1; hp < length; hp++) {
    let furtherAttacks = 0;
    for (let index = 0; index < damages.length && damages[index] < hp; index++)
      furtherAttacks += probabilities[index] * needed[hp - damages[index]];
    needed[hp] = (1 + furtherAttacks) / damageChance;
  }
  // Fixed damage gives a step function, on which a smaller hit would seem to do nothing. Blend in a linear estimate.
  const isStepped = damages.length <= 2 && damages[0] > 1;
  return isStepped ? needed.map((count, hp) => 0.8 * count + (0.2 * (hp + damages[0] / 2)) / mean) : needed;
}

/** Returns the damage per turn that abilities add to what `who` deals to `target`. */
function damageByAbilities(
  fight: AbilityFightView,
  who: number,
  target: number,
  attack: Forecast,
  attacks: number,
): number {
  const { uses } = fight.abilities;
  const foeCount = Math.max(1, fight.state.standing[fight.state.combatants[target].side]);
  let replacingAttack = 0;
  let additional = 0;
  for (const ability of fight.abilities.owned[who]) {
    const { when, action } = ability;
    const share = uses.isExhausted(ability) ? 0 : availability(ability, uses.usesLeft(ability));
    const spread = Math.min(ability.forms[0].targets, foeCount);
    // An ability with several targets is discounted, because this target gets only part of its damage.
    const damage = expectedDamage(fight, ability, target) / Math.sqrt(spread);
    if (when === Trigger.Action && action === ActionCost.Standard)
      replacingAttack = Math.max(replacingAttack, share * (damage - attacks * attack.mean));
    else if (when === Trigger.Hit) additional += share * damage * attacks * attack.hitChance;
    else additional += share * damage * timesPerRound(fight, ability);
  }
  return replacingAttack + additional;
}

export const regenerates = ({ when, targetKind, heals }: Ability): boolean =>
  (when === Trigger.TurnStart || when === Trigger.TurnEnd) && targetKind === TargetKind.Self && heals;

/** A trigger on a hit is assumed to fire in half of all rounds, and a harmful action to be used in every one. */
function selfHealingTriesPerRound(ability: Ability): number {
  if (ability.when === Trigger.Hit) return 0.5;
  return regenerates(ability) || (ability.when === Trigger.Action && ability.harms) ? 1 : 0;
}

/** Returns the HP that `who` regains per round, passively or through its own attacks. */
function regenerationOf(fight: AbilityFightView, who: number): number {
  const { uses } = fight.abilities;
  let sum = 0;
  for (const ability of fight.abilities.owned[who]) {
    const tries = selfHealingTriesPerRound(ability) * ability.chance;
    ability.forms.forEach(({ effects }, form) => {
      const times = tries * uses.chanceOfForm(ability, form) * availability(ability, uses.usesLeft(ability));
      for (const { kind, amount, onSelf } of effects) {
        if (kind === EffectKind.Heal && (onSelf || ability.targetKind === TargetKind.Self)) sum += times * amount.mean;
      }
    });
  }
  return sum;
}
