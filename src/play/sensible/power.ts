import type { Ability } from '../../abilities/ability.js';
import type { AbilityHost } from '../../abilities/host.js';
import { When } from '../../abilities/spec.js';
import { Action } from '../../engine/actions.js';
import { NOBODY, type Weapon } from '../../engine/combatant.js';
import { Forbid } from '../../engine/forbid.js';
import { FAR } from '../../engine/ground.js';
import { shareMadeWith } from '../../engine/routines.js';
import { availability, kindsOf, Toughness, timesARound } from './toughness.js';

const UNKNOWN = -2;

/** What one combatant can get done in a round, as work toward felling the other side. */
export class Output {
  /** Over the rest of the fight: by hurting foes, and by healing, hindering and summoning. */
  harm = 0;
  support = 0;
  /** In its next turns: with its best means and with that which reaches farthest, and how far each reaches. */
  near = 0;
  nearReach = 0;
  far = 0;
  farReach = 0;
  /** The share of each that comes of attacks, against which it helps to keep one's guard up. */
  nearByAttack = 0;
  farByAttack = 0;

  consider(rate: number, reach: number, byAttack: number): void {
    if (rate <= 0) return;
    if (rate > this.near || (rate === this.near && reach > this.nearReach)) {
      this.near = rate;
      this.nearReach = reach;
      this.nearByAttack = byAttack;
    }
    if (reach > this.farReach || (reach === this.farReach && rate > this.far)) {
      this.far = rate;
      this.farReach = reach;
      this.farByAttack = byAttack;
    }
  }
}

/** How dangerous and how tough everyone is. */
export class Power {
  /** By combatant. Those of one member share one. */
  readonly toughness: Toughness[] = [];
  /** By ability, what a typical use gets done. The appraisal fills it in. */
  readonly ofAbility: Float64Array;
  private readonly outputs: readonly Output[];
  /** By combatant, then by weapon, as the fight opens: the work of a turn, and its hits. */
  private readonly ofWeapon: Float64Array[] = [];
  private readonly hits: Float64Array[] = [];

  /** By combatant, a list of its peerless weapon alone. */
  private readonly peerless: readonly Weapon[][];
  /** Those whose output holds only until the next look, as a list and by combatant. */
  private readonly passing: Int32Array;
  private passingCount = 0;
  private readonly isPassing: Uint8Array;
  /** By side, until the next look. */
  private readonly toughest = [UNKNOWN, UNKNOWN];

  /** The fight must be as it opens. */
  constructor(private readonly fight: AbilityHost) {
    const { combatants } = fight;
    this.peerless = combatants.map(({ peerless }) => (peerless === null ? [] : [peerless]));
    this.passing = new Int32Array(fight.size);
    this.isPassing = new Uint8Array(fight.size);
    const kinds = [kindsOf(fight, 0), kindsOf(fight, 1)];
    const isNewKind = (who: number): boolean => combatants[who].kind !== combatants[who - 1]?.kind;
    combatants.forEach(({ side }, who) => {
      this.toughness.push(isNewKind(who) ? new Toughness(fight, who, kinds[1 - side]) : this.toughness[who - 1]);
    });
    combatants.forEach(({ side, weapons }, who) => {
      const foes = kinds[1 - side];
      const weights = foes.map(({ who: foe, count }) => count * this.weightOf(foe, combatants[foe].maxHp));
      const whole = weights.reduce((sum, weight) => sum + weight, 0);
      const mean = (of: (weapon: Weapon, foe: number) => number): Float64Array =>
        Float64Array.from(weapons, (weapon) =>
          foes.reduce((sum, foe, at) => sum + (weights[at] / whole) * of(weapon, foe.who), 0),
        );
      const progress = (weapon: Weapon, foe: number) => this.progress(who, weapon, foe, combatants[foe].maxHp);
      const hits = (weapon: Weapon, foe: number) =>
        fight.attacksWith(who, weapon) * fight.forecast(who, weapon, foe, 0).hits;
      this.ofWeapon.push(isNewKind(who) ? mean(progress) : this.ofWeapon[who - 1]);
      this.hits.push(isNewKind(who) ? mean(hits) : this.hits[who - 1]);
    });
    this.ofAbility = new Float64Array(fight.abilities.all.length);
    this.outputs = combatants.map(() => new Output());
  }

  /** The fight has gone on, so what depends on the foes must be measured afresh. */
  lookAgain(): void {
    while (this.passingCount > 0) {
      const who = this.passing[--this.passingCount];
      this.isPassing[who] = 0;
      this.fight.meansChanged[who] = 1;
    }
    this.toughest[0] = this.toughest[1] = UNKNOWN;
  }

  outputOf(who: number): Output {
    if (this.fight.meansChanged[who] === 1) this.measure(who);
    return this.outputs[who];
  }

  /** What `who` gets done with a turn of attacks against its foes as they are now. */
  attacking(who: number): number {
    const { fight } = this;
    const { side } = fight.combatants[who];
    const weapons = this.weaponsOf(who);
    let sum = 0;
    let weights = 0;
    for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
      if (!fight.isStanding(foe)) continue;
      let most = -1;
      for (let index = 0; index < weapons.length; index++) {
        if (fight.isUsable(weapons[index]) && fight.mayStrike(who, weapons[index], foe))
          most = Math.max(most, this.progress(who, weapons[index], foe, fight.hp[foe]));
      }
      if (most < 0) continue;
      const weight = this.weightOf(foe, fight.hp[foe]);
      sum += weight * most;
      weights += weight;
    }
    return weights > 0 ? sum / weights : 0;
  }

  /** The same, given what its attacks get done, where it uses an ability in their place whenever that does more. */
  withAbilities(who: number, attacking: number): number {
    const { fight } = this;
    const own = fight.abilities.actions[who];
    let gain = 0;
    for (let at = 0; at < own.length; at++) {
      const ability = own[at];
      if (!ability.harms || ability.range === 1 || fight.abilities.isExhausted(ability)) continue;
      gain = Math.max(gain, availability(ability, fight.usesLeft(ability)) * (this.ofAbility[ability.id] - attacking));
    }
    return attacking + gain;
  }

  /** The damage that `who` would take in a round if all of its foes attacked it. */
  intake(who: number): number {
    const { fight } = this;
    const { side } = fight.combatants[who];
    let sum = 0;
    for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
      const weapons = this.weaponsOf(foe);
      let most = 0;
      for (let index = 0; index < weapons.length && fight.isStanding(foe); index++) {
        const weapon = weapons[index];
        if (fight.isUsable(weapon) && fight.mayStrike(foe, weapon, who))
          most = Math.max(most, fight.attacksWith(foe, weapon) * fight.forecast(foe, weapon, who, 0).mean);
      }
      sum += most;
    }
    return sum;
  }

  /** Those that could be its best. */
  private weaponsOf(who: number): readonly Weapon[] {
    const { weapons, peerless } = this.fight.combatants[who];
    return peerless !== null && this.fight.isUsable(peerless) ? this.peerless[who] : weapons;
  }

  private measure(who: number): void {
    const { fight } = this;
    const output = this.outputs[who];
    const { weapons } = fight.combatants[who];
    const turnsModified = fight.abilities.timed.turnsModified(who);
    const yardstick = turnsModified > 0 ? this.toughestFoe(who) : NOBODY;
    fight.meansChanged[who] = 0;
    // What a modifier does depends on the foes, as does what follows their turns.
    if ((turnsModified > 0 || fight.abilities.has(who, When.AfterFoesTurn)) && this.isPassing[who] === 0) {
      this.isPassing[who] = 1;
      this.passing[this.passingCount++] = who;
    }
    output.near = output.far = output.support = output.nearReach = output.farReach = 0;
    for (let index = 0; index < weapons.length; index++) {
      const weapon = weapons[index];
      if (!fight.isUsable(weapon)) continue;
      let rate = this.ofWeapon[who][index];
      if (yardstick !== NOBODY) {
        const modified =
          fight.forbidden[who] & Forbid.Attack
            ? 0
            : this.progress(who, weapon, yardstick, fight.combatants[yardstick].maxHp);
        rate += ((modified - rate) * turnsModified) / (turnsModified + 2);
      }
      rate += this.riders(who, weapon) * this.hits[who][index] + this.inRoutine(who, weapon);
      output.consider(weapon.condition === null ? rate : rate / 2, weapon.reach, 1);
    }
    output.harm = output.near;
    this.addAbilities(who, output);
  }

  /** More of a fight is spent on the tougher foes. */
  private weightOf(foe: number, hp: number): number {
    return Math.sqrt(this.toughness[foe].workAt(hp));
  }

  private toughestFoe(who: number): number {
    const { fight, toughness } = this;
    const { side } = fight.combatants[who];
    if (this.toughest[1 - side] !== UNKNOWN) return this.toughest[1 - side];
    let toughest = NOBODY;
    let most = 0;
    for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
      const work = fight.isStanding(foe) ? toughness[foe].workAt(fight.hp[foe]) : 0;
      if (work > most) toughest = foe;
      most = Math.max(most, work);
    }
    this.toughest[1 - side] = toughest;
    return toughest;
  }

  private progress(who: number, weapon: Weapon, foe: number, hp: number): number {
    const { fight } = this;
    return (
      fight.attacksWith(who, weapon) * this.toughness[foe].outlook(fight.forecast(who, weapon, foe, 0), hp).progress
    );
  }

  /** What a hit with the weapon sets off. */
  private riders(who: number, weapon: Weapon): number {
    const own = this.fight.abilities.owned[who];
    let sum = 0;
    for (let at = 0; at < own.length; at++) {
      const ability = own[at];
      if (ability.when === When.Hit)
        sum += (ability.weapon < 0 ? 1 : shareMadeWith(weapon, ability.weapon)) * this.paced(ability);
    }
    return sum;
  }

  /** What the abilities that are steps of a routine get done. */
  private inRoutine(who: number, { steps }: Weapon): number {
    let sum = 0;
    for (let at = 0; steps !== null && at < steps.length; at++) {
      if (steps[at].ability >= 0) sum += this.paced(this.fight.abilities.owned[who][steps[at].ability]);
    }
    return sum;
  }

  private paced(ability: Ability): number {
    const { fight } = this;
    return fight.abilities.isExhausted(ability)
      ? 0
      : this.ofAbility[ability.id] * availability(ability, fight.usesLeft(ability));
  }

  /** The share of an ability's turns that felling its owner would put a stop to: a few uses are spent before that. */
  private shareDenied(ability: Ability): number {
    const { fight } = this;
    const { owner, forms } = ability;
    const pace = availability(ability, Number.POSITIVE_INFINITY);
    let works = 0;
    for (let form = 0; form < forms.length; form++) works += fight.chanceOfForm(ability, form);
    if (works === 0) return 0;
    const work = this.toughness[owner].workAt(fight.combatants[owner].maxHp);
    return pace / (1 + (work * pace * works) / fight.usesLeft(ability)) ** 2;
  }

  private addAbilities(who: number, output: Output): void {
    const { fight } = this;
    const own = fight.abilities.owned[who];
    const armed = output.near;
    const armedReach = output.nearReach;
    let besides = 0;
    for (let at = 0; at < own.length; at++) {
      const ability = own[at];
      const rate = this.ofAbility[ability.id] * timesARound(fight, ability);
      if (rate <= 0 || fight.abilities.isExhausted(ability)) continue;
      const share = this.shareDenied(ability);
      const isInstead = ability.when === When.Action && ability.action === Action.Standard;
      const gain = share * (isInstead ? rate - armed : rate);
      if (!ability.harms) output.support = Math.max(output.support, gain);
      else if (!isInstead) besides += gain;
      else if (share > 0) {
        const soon = availability(ability, Number.POSITIVE_INFINITY);
        output.harm = Math.max(output.harm, armed + gain);
        output.consider(soon * rate, ability.range || FAR, 0);
        output.consider(armed + soon * (rate - armed), Math.min(armedReach, ability.range || FAR), 1 - soon);
      }
    }
    output.harm += besides;
    output.near += besides;
  }
}
