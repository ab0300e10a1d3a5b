/**
 * Estimates each combatant's offence (`ThreatProfile`), and holds its defence (`Toughness`). A *rate* is work per
 * round, where work is time to kill (see `PositionEvaluator`).
 *
 * weapon rate = attacks per turn × expected work per attack + on-hit triggers + abilities in its routine
 *
 * The first term is averaged over the foes, each weighted by the square root of its work. An ability adds what it does
 * beyond the attack that it replaces, scaled by how often it can be used. A profile is cached until that combatant's
 * stats change.
 */

import type { Ability, Effect } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { EffectKind, TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import type { StateView } from '../../engine/fight-view.js';
import { NOBODY, precedes, type Weapon } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import { type CacheControl, NEVER_COMPUTED, PositionCache } from '../caches/cache-control.js';
import { availability, timesPerRound } from './ability-frequency.js';
import { ThreatProfile } from './threat-profile.js';
import { representativesOf, shareInReach, Toughness } from './toughness.js';

/** A modifier's turns are averaged with this many turns without it. */
const UNMODIFIED_TURNS = 2;

const isSummon = ({ kind }: Effect): boolean => kind === EffectKind.Summon;

/** Returns a value for each combatant. It is computed once for each member, whose copies then share it. */
function perMember<T>({ combatants }: StateView, compute: (who: number) => T): T[] {
  const values: T[] = [];
  for (const [who, { memberIndex }] of combatants.entries())
    values.push(memberIndex === combatants[who - 1]?.memberIndex ? values[who - 1] : compute(who));
  return values;
}

export class CombatModel {
  /** Indexed by combatant. All copies of a member share one object. */
  readonly toughness: readonly Toughness[];
  /** The work that a typical use does, indexed by ability id. It is all 0 until `setAbilityRates` is called. */
  readonly abilityRates: Float64Array;
  private readonly profiles: readonly ThreatProfile[];
  /** The work per turn and the chance to hit at the start of the fight, indexed by combatant and then by weapon. */
  private readonly weaponRates: readonly Float64Array[];
  private readonly hitChances: readonly Float64Array[];
  /** Indexed by combatant: a list that holds only its dominant weapon, made in advance to avoid allocating. */
  private readonly dominantOnly: readonly Weapon[][];
  /** Holds each side's toughest standing combatant. */
  private readonly toughest: PositionCache;
  private readonly state: StateView;

  /** The fight must be in its initial state. */
  constructor(
    private readonly fight: AbilityFightView,
    private readonly caches: CacheControl,
  ) {
    this.state = fight.state;
    const { state } = fight;
    const { combatants } = state;
    this.dominantOnly = combatants.map(({ dominantWeapon }) => (dominantWeapon === null ? [] : [dominantWeapon]));
    this.toughest = new PositionCache(caches, 2);
    const foesOfSide = [representativesOf(state, 1), representativesOf(state, 0)];
    this.toughness = perMember(state, (who) => new Toughness(fight, who, foesOfSide[combatants[who].side], caches));
    const meanOverFoes = (measure: (who: number, weapon: Weapon, foe: number) => number): Float64Array[] =>
      perMember(state, (who) => {
        const foes = foesOfSide[combatants[who].side];
        const weights = foes.map(({ who: foe, count }) => count * this.weightOf(foe, combatants[foe].maxHp));
        const totalWeight = weights.reduce((sum, weight) => sum + weight, 0);
        return Float64Array.from(combatants[who].weapons, (weapon) =>
          foes.reduce((sum, foe, index) => sum + (weights[index] / totalWeight) * measure(who, weapon, foe.who), 0),
        );
      });
    this.weaponRates = meanOverFoes(
      (who, weapon, foe) =>
        this.rateAgainst(who, weapon, foe, combatants[foe].maxHp) * shareInReach(fight, who, weapon, foe),
    );
    this.hitChances = meanOverFoes((who, weapon, foe) => fight.attacks.forecast(who, weapon, foe).hitChance);
    this.abilityRates = new Float64Array(fight.abilities.all.length);
    this.profiles = combatants.map(() => new ThreatProfile());
  }

  setAbilityRates(rates: readonly number[]): void {
    this.abilityRates.set(rates);
    for (const profile of this.profiles) profile.stamp = NEVER_COMPUTED;
  }

  /** Returns the chance that its surest melee attack hits a typical foe. */
  meleeHitChance(who: number): number {
    const { weapons } = this.state.combatants[who];
    let chance = 0;
    for (let index = 0; index < weapons.length; index++)
      if (!weapons[index].ranged) chance = Math.max(chance, this.hitChances[who][index]);
    return chance;
  }

  profileOf(who: number): ThreatProfile {
    const profile = this.profiles[who];
    if (profile.stamp !== this.versionOf(who, profile)) this.updateProfile(who);
    return profile;
  }

  /** Each term only ever rises, so their sum changes whenever one does. */
  private versionOf(who: number, { dependsOnFoes, referenceFoe }: ThreatProfile): number {
    const own = this.state.statsVersion(who);
    if (!dependsOnFoes) return own;
    return own + this.caches.version + (referenceFoe === NOBODY ? 0 : this.state.statsVersion(referenceFoe));
  }

  /** Returns the work that `who` does with one turn of attacks, against its foes as they are now. */
  attackRate(who: number): number {
    const { fight, state } = this;
    const { side } = state.combatants[who];
    const weapons = this.candidateWeapons(who);
    let sum = 0;
    let totalWeight = 0;
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      if (!state.isStanding(foe)) continue;
      let bestRate = -1;
      for (let index = 0; index < weapons.length; index++) {
        if (fight.attacks.mayUse(who, weapons[index], foe))
          bestRate = Math.max(bestRate, this.rateAgainst(who, weapons[index], foe, state.hp[foe]));
      }
      if (bestRate < 0) continue;
      const weight = this.weightOf(foe, state.hp[foe]);
      sum += weight * bestRate;
      totalWeight += weight;
    }
    return totalWeight > 0 ? sum / totalWeight : 0;
  }

  /** Returns `attackRate` plus the gain from using a damaging ranged ability instead, whenever that does more. */
  rateWithAbilities(who: number, attackRate: number): number {
    const { actions, uses } = this.fight.abilities;
    let gain = 0;
    for (let index = 0; index < actions[who].length; index++) {
      const ability = actions[who][index];
      if (!ability.harms || ability.range === 1 || uses.isExhausted(ability)) continue;
      const extraRate = this.abilityRates[ability.id] - attackRate;
      gain = Math.max(gain, availability(ability, uses.usesLeft(ability)) * extraRate);
    }
    return attackRate + gain;
  }

  /** Returns the HP that `who` would lose in a round if all of its foes attacked it. */
  incomingDamage(who: number): number {
    const { fight, state } = this;
    const { side } = state.combatants[who];
    let sum = 0;
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      const weapons = this.candidateWeapons(foe);
      let maxDamage = 0;
      for (let index = 0; index < weapons.length && state.isStanding(foe); index++) {
        const weapon = weapons[index];
        if (fight.attacks.mayUse(foe, weapon, who))
          maxDamage = Math.max(maxDamage, fight.attacks.meanDamagePerTurn(foe, weapon, who));
      }
      sum += maxDamage;
    }
    return sum;
  }

  /** Returns the weapons that could be the best one for `who`. */
  private candidateWeapons(who: number): readonly Weapon[] {
    const { weapons, dominantWeapon } = this.state.combatants[who];
    return dominantWeapon !== null && this.state.isUsable(dominantWeapon) ? this.dominantOnly[who] : weapons;
  }

  private updateProfile(who: number): void {
    const { fight, state } = this;
    const profile = this.profiles[who];
    const { weapons } = state.combatants[who];
    const turnsModified = fight.abilities.activeEffects.turnsModified(who);
    const referenceFoe = turnsModified > 0 ? this.toughestFoe(who) : NOBODY;
    profile.referenceFoe = referenceFoe;
    // The effect of a modifier depends on the foes, and so does a trigger that follows their turns.
    profile.dependsOnFoes =
      turnsModified > 0 ||
      fight.abilities.hasTrigger(who, Trigger.BeforeFoesTurn) ||
      fight.abilities.hasTrigger(who, Trigger.AfterFoesTurn);
    profile.stamp = this.caches.stamp(this.versionOf(who, profile));
    profile.clear();
    for (let index = 0; index < weapons.length; index++) {
      const weapon = weapons[index];
      if (!state.isUsable(weapon)) continue;
      let rate = this.weaponRates[who][index];
      // A foe who is out of everyone's reach for now would make any modifier seem to cost all the attacks.
      if (referenceFoe !== NOBODY && (state.forbidden[referenceFoe] & Forbid.Targeted) === 0) {
        const modifiedRate =
          state.forbidden[who] & Forbid.Attack
            ? 0
            : this.rateAgainst(who, weapon, referenceFoe, state.combatants[referenceFoe].maxHp);
        rate += ((modifiedRate - rate) * turnsModified) / (turnsModified + UNMODIFIED_TURNS);
      }
      const hits = fight.ruleset.attackCount(who, weapon) * this.hitChances[who][index];
      rate += this.workPerHit(who, weapon) * hits + this.routineAbilityRate(who, weapon);
      // A weapon that has a condition is assumed to be usable half of the time.
      profile.consider(weapon.condition === null ? rate : rate / 2, weapon.reach, 1);
    }
    profile.damageRate = profile.bestRate;
    this.addAbilities(who, profile);
  }

  /** Weights a foe in an average. Tougher foes count for more, because more of the fight is spent on them. */
  private weightOf(foe: number, hp: number): number {
    return Math.sqrt(this.toughness[foe].workAt(hp));
  }

  private toughestFoe(who: number): number {
    const { state, toughness } = this;
    const { side } = state.combatants[who];
    if (this.toughest.has(1 - side)) return this.toughest.values[1 - side] | 0;
    let toughest = NOBODY;
    let maxWork = 0;
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      const work = state.isStanding(foe) ? toughness[foe].workAt(state.hp[foe]) : 0;
      if (work > maxWork || (work === maxWork && work > 0 && precedes(state, foe, toughest))) toughest = foe;
      maxWork = Math.max(maxWork, work);
    }
    this.toughest.store(1 - side, toughest);
    return toughest;
  }

  private rateAgainst(who: number, weapon: Weapon, foe: number, hp: number): number {
    const { fight } = this;
    const { expectedWork } = this.toughness[foe].outcomeOf(fight.attacks.forecast(who, weapon, foe), hp);
    return fight.ruleset.attackCount(who, weapon) * expectedWork;
  }

  /** Returns the work done by the triggers that one hit with the weapon sets off. */
  private workPerHit(who: number, weapon: Weapon): number {
    const abilities = this.fight.abilities.owned[who];
    let sum = 0;
    for (let index = 0; index < abilities.length; index++) {
      const ability = abilities[index];
      if (ability.when === Trigger.Hit) sum += this.shareOfHits(ability, weapon) * this.sustainedRate(ability);
    }
    return sum;
  }

  /** Returns the share of a weapon's or routine's hits that can set off the trigger. Unusable weapons make no hits. */
  private shareOfHits(trigger: Ability, { index, steps }: Weapon): number {
    if (steps === null || trigger.weapons.length === 0) return Number(trigger.firesWith(index));
    let firing = 0;
    let attackCount = 0;
    for (let step = 0; step < steps.length; step++) {
      const { weapons, isOutOfReach } = steps[step];
      let usable = 0;
      let matching = 0;
      for (let option = 0; option < weapons.length && !isOutOfReach; option++) {
        if (!this.state.isUsable(weapons[option])) continue;
        usable++;
        if (trigger.firesWith(weapons[option].index)) matching++;
      }
      if (usable === 0) continue;
      firing += matching / usable;
      attackCount++;
    }
    return attackCount === 0 ? 0 : firing / attackCount;
  }

  /** Returns the work done by the abilities that are steps of a routine. */
  private routineAbilityRate(who: number, { steps }: Weapon): number {
    let sum = 0;
    for (let index = 0; steps !== null && index < steps.length; index++) {
      if (steps[index].ability >= 0) sum += this.sustainedRate(this.fight.abilities.owned[who][steps[index].ability]);
    }
    return sum;
  }

  private sustainedRate(ability: Ability): number {
    const { uses } = this.fight.abilities;
    if (uses.isExhausted(ability)) return 0;
    return this.abilityRates[ability.id] * availability(ability, uses.usesLeft(ability));
  }

  /**
   * Returns the uses per turn that knocking out the owner would prevent. Scarce uses are mostly spent by then. The
   * result is the slope, at t = `work`, of f·t / (1 + f·t·successChance / usesLeft), where f is `frequency`. That curve
   * counts the attempts made in t turns, and levels off as the uses run out.
   */
  private preventableShare(ability: Ability): number {
    const { fight, state } = this;
    const { owner, forms } = ability;
    const frequency = availability(ability, Number.POSITIVE_INFINITY);
    let successChance = 0;
    for (let form = 0; form < forms.length; form++) successChance += fight.abilities.uses.chanceOfForm(ability, form);
    if (successChance === 0) return 0;
    const work = this.toughness[owner].workAt(state.combatants[owner].maxHp);
    return frequency / (1 + (work * frequency * successChance) / fight.abilities.uses.usesLeft(ability)) ** 2;
  }

  private addAbilities(who: number, profile: ThreatProfile): void {
    const { fight } = this;
    const abilities = fight.abilities.owned[who];
    const weaponRate = profile.bestRate;
    const weaponReach = profile.bestReach;
    let extraRate = 0;
    for (let index = 0; index < abilities.length; index++) {
      const ability = abilities[index];
      const rate = this.abilityRates[ability.id] * timesPerRound(fight, ability);
      if (rate <= 0 || fight.abilities.uses.isExhausted(ability)) continue;
      const share = this.preventableShare(ability);
      const replacesAttack = ability.when === Trigger.Action && ability.action === ActionCost.Standard;
      const gain = share * (replacesAttack ? rate - weaponRate : rate);
      // A gaze threatens everyone within its own range, whatever its owner does with its turns.
      if (ability.when === Trigger.BeforeFoesTurn && ability.range > 0) {
        const gazeRate = share * this.abilityRates[ability.id];
        profile.consider(gazeRate, ability.range, 0);
        if (weaponRate > 0 && weaponReach < ability.range)
          profile.consider(weaponRate + gazeRate, weaponReach, weaponRate / (weaponRate + gazeRate));
      }
      if (ability.harms || ability.targetKind === TargetKind.Foes) this.addSpread(ability, rate, profile);
      if (ability.mainEffects.some(isSummon)) profile.summonRate = Math.max(profile.summonRate, rate);
      if (!ability.harms) profile.supportRate = Math.max(profile.supportRate, gain);
      else if (!replacesAttack) extraRate += gain;
      else if (share > 0) {
        const frequency = availability(ability, Number.POSITIVE_INFINITY);
        profile.damageRate = Math.max(profile.damageRate, weaponRate + gain);
        const reach = ability.range || UNLIMITED_DISTANCE;
        // At its full range the ability is used alone. Where the weapon reaches too, attacks fill the other turns.
        profile.consider(frequency * rate, reach, 0);
        profile.consider(weaponRate + frequency * (rate - weaponRate), Math.min(weaponReach, reach), 1 - frequency);
      }
    }
    profile.damageRate += extraRate;
    profile.pickLongAttack();
    profile.bestRate += extraRate;
  }

  /** Such an ability does more for each foe who comes near, where an attack would only change its target. */
  private addSpread(ability: Ability, rate: number, profile: ThreatProfile): void {
    const { combatants, sideStart, sideEnd } = this.state;
    const { owner, when, forms, range, area, areaTargets } = ability;
    const foes = 1 - combatants[owner].side;
    const foeCount = sideEnd[foes] - sideStart[foes];
    const sustained = rate * availability(ability, Number.POSITIVE_INFINITY);
    const targets = when === Trigger.BeforeFoesTurn ? foeCount : Math.min(foeCount, forms[0].targets);
    if (targets > 1 && range > 0 && sustained / targets > profile.breathRate) {
      profile.breathRate = sustained / targets;
      profile.breathReach = range;
    }
    if (area >= 0 && foeCount > 1 && sustained / Math.min(foeCount, areaTargets) > profile.blastRate) {
      profile.blastRate = sustained / Math.min(foeCount, areaTargets);
      profile.blastRadius = area;
    }
  }
}
