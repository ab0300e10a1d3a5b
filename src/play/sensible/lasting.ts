import type { Ability, Effect } from '../../abilities/ability.js';
import type { AbilityHost } from '../../abilities/host.js';
import { Does, WHOLE_FIGHT, When } from '../../abilities/spec.js';
import { mayAffect } from '../../abilities/targets.js';
import { Action } from '../../engine/actions.js';
import { NOBODY } from '../../engine/combatant.js';
import { asksOfTarget } from '../../engine/condition.js';
import { Forbid } from '../../engine/forbid.js';
import { gapOn } from '../../engine/ground.js';
import type { Balance } from './balance.js';
import { turnsOut } from './durations.js';
import type { Power } from './power.js';

/** One who cannot come to grips counts as this many rounds away. */
const MOST_ROUNDS_AWAY = 3;

/**
 * The worth of what lasts. A modifier or a state is tried on its bearer, and the rules are asked what that changes: so no number
 * needs a price of its own.
 */
export class Lasting {
  /** Of the bearer with no dose. */
  private output = 0;
  private intake = 0;
  private roundsAway = 0;
  private openings = 0;
  private forbidden = 0;
  private turnsOut = 0;
  /** The abilities that can be used only on some. */
  private readonly picky: readonly Ability[];

  constructor(
    private readonly fight: AbilityHost,
    private readonly balance: Balance,
    private readonly power: Power,
  ) {
    this.picky = fight.abilities.all.filter(({ condition, harms }) => harms && asksOfTarget(condition));
  }

  /** How many of its next so many turns `who` can expect to see. */
  turnsSeen(who: number, turns: number): number {
    // One whose turn it is has all of its foes' turns to live through first.
    const life = Math.max(0.2, this.balance.lifeOf(who) - (who === this.fight.active ? 0.7 : 0));
    return turns / Math.sqrt(1 + (turns / life) ** 2);
  }

  /** The worth of `who` getting so much more work done in all. */
  worthOfWork(who: number, work: number): number {
    const { balance } = this;
    return balance.favour(who) * balance.presence[who] * work * balance.opposing(who);
  }

  /** The worth of the modifiers among `effects`, on the user or on the target, less that of those which they replace. */
  worthOfModifiers(ability: Ability, effects: readonly Effect[], bearer: number, onSelf: boolean): number {
    const { fight } = this;
    const turnsHeld = this.tryDose(ability, bearer, -1);
    this.takeStock(bearer);
    const turns = this.tryEffects(effects, bearer, onSelf, 1);
    const worth = turns > 0 ? this.worthOfChange(bearer, ability.when === When.Always ? 1 : turns) : 0;
    this.tryEffects(effects, bearer, onSelf, -1);
    this.tryDose(ability, bearer, 1);
    const replaces = turnsHeld > 0 && fight.isStanding(bearer) && ability.when !== When.Always;
    return replaces ? worth - this.worthOfChange(bearer, turnsHeld) : worth;
  }

  /** The worth of having a state for `turns` and not for `fewer`, leaving aside what it does each round. */
  worthOfState(effect: Effect, bearer: number, turns: number, fewer: number): number {
    const { timed } = this.fight.abilities;
    const { slot } = effect;
    const held = timed.effectOn(bearer, slot);
    const left = timed.turnsLeftOn(bearer, slot);
    timed.put(bearer, slot, null, 0);
    this.takeStock(bearer);
    timed.put(bearer, slot, effect, 1);
    const worth = this.worthOfChange(bearer, turns) - (fewer > 0 ? this.worthOfChange(bearer, fewer) : 0);
    timed.put(bearer, slot, held, left);
    return worth;
  }

  /** The worth of a drained stat, in this fight. */
  worthOfDrain({ stat, amount }: Effect, bearer: number): number {
    const column = this.fight.modifiables[stat];
    const loss = Math.ceil(amount.mean);
    this.takeStock(bearer);
    column[bearer] -= loss;
    this.fight.meansChanged[bearer] = 1;
    const worth = this.worthOfChange(bearer, WHOLE_FIGHT);
    column[bearer] += loss;
    this.fight.meansChanged[bearer] = 1;
    return worth;
  }

  /** The worth of `moved` being so many metres further forward: who comes to grips the sooner for it, and who later. */
  worthOfShift(moved: number, metres: number): number {
    const { fight, balance } = this;
    const { ground } = fight;
    const shift = metres * fight.combatants[moved].forward;
    const { side } = fight.combatants[moved];
    let worth = 0;
    let last = NOBODY;
    let each = 0;
    for (let who = 0; who < fight.size && ground !== null; who++) {
      if (balance.presence[who] === 0 || (who !== moved && fight.combatants[who].side === side)) continue;
      if (last !== NOBODY && balance.areAlike(who, last)) {
        worth += each;
        continue;
      }
      const before = this.distanceOf(who);
      // One who leaves before it has acted loses the blow that it could strike now.
      const mayStrike =
        who === moved && who === fight.active && fight.actions >= Action.Standard && this.isInReach(who);
      ground.position[moved] += shift;
      const wasted = mayStrike && !this.isInReach(who) ? 1 : 0;
      each = this.worthOfWork(who, balance.threat[who] * (before - this.distanceOf(who) - wasted));
      ground.position[moved] -= shift;
      worth += each;
      last = who;
    }
    return worth;
  }

  private takeStock(who: number): void {
    this.output = this.power.attacking(who);
    this.intake = this.power.intake(who);
    this.roundsAway = this.distanceOf(who);
    this.openings = this.openingsOn(who);
    this.forbidden = this.fight.forbidden[who];
    this.turnsOut = turnsOut(this.fight, who);
  }

  /** The work in a round that foes can do with abilities because `who` meets their conditions. */
  private openingsOn(who: number): number {
    const { fight, picky } = this;
    let sum = 0;
    for (let at = 0; at < picky.length; at++) {
      const { owner, id } = picky[at];
      const isFoe = fight.isStanding(owner) && fight.combatants[owner].side !== fight.combatants[who].side;
      if (isFoe && !fight.abilities.isExhausted(picky[at]) && mayAffect(fight.abilities, picky[at], who))
        sum += this.power.ofAbility[id];
    }
    return sum;
  }

  /** These two put modifiers on or take them off, and return how many turns they last. */
  private tryEffects(effects: readonly Effect[], bearer: number, onSelf: boolean, sign: number): number {
    let turns = 0;
    for (let index = 0; index < effects.length; index++) {
      const effect = effects[index];
      if (effect.does !== Does.Modify || effect.onSelf !== onSelf) continue;
      this.fight.abilities.timed.modify(bearer, effect, sign);
      this.fight.meansChanged[bearer] = 1;
      turns = Math.max(turns, effect.rounds, 1);
    }
    return turns;
  }

  private tryDose({ dose }: Ability, bearer: number, sign: number): number {
    const { timed } = this.fight.abilities;
    let turns = 0;
    for (let slot = dose.first; slot < dose.end; slot++) {
      const effect = timed.effectOn(bearer, slot);
      if (effect?.does !== Does.Modify) continue;
      timed.modify(bearer, effect, sign);
      this.fight.meansChanged[bearer] = 1;
      turns = Math.max(turns, timed.turnsLeftOn(bearer, slot));
    }
    return turns;
  }

  private worthOfChange(who: number, turns: number): number {
    const { balance, power } = this;
    const seen = this.turnsSeen(who, turns);
    const forbidden = this.fight.forbidden[who] & ~this.forbidden;
    const threat = balance.threat[who];
    const sooner = Math.max(-seen, Math.min(seen, this.roundsAway - this.distanceOf(who)));
    const unable = forbidden & Forbid.Abilities ? Math.max(0, threat - this.output) : 0;
    const isStopped = (forbidden & (Forbid.Turns | Forbid.Attack)) !== 0;
    const isAway = (forbidden & Forbid.Melee) !== 0;
    const before = isAway ? power.withAbilities(who, this.output) : this.output;
    const after = isStopped ? 0 : isAway ? power.withAbilities(who, power.attacking(who)) : power.attacking(who);
    const gained = isStopped
      ? -threat * Math.max(0, seen - this.turnsSeen(who, this.turnsOut))
      : (after - before - unable) * seen + threat * sooner;
    const opened = (this.openingsOn(who) - this.openings) * seen * balance.totalThreat[this.fight.combatants[who].side];
    const unhealed = forbidden & Forbid.Healing ? balance.worthOfHp(who, -seen * power.toughness[who].regeneration) : 0;
    const worth = this.worthOfWork(who, gained) - balance.favour(who) * opened + unhealed;
    const ease = this.intake > 0 ? power.intake(who) / this.intake : 1;
    if (ease === 1) return worth;
    // It ends with the bearer's last turn, so on average half a round sooner for those who attack it.
    const rounds = who === this.fight.active ? turns : Math.max(0, turns - 0.5);
    const work = balance.work[who];
    const shifted = work - (ease - 1) * balance.opposing(who) * rounds;
    const left = ease > 1 ? Math.max(shifted, work / ease) : Math.min(shifted, work / Math.max(ease, 0.1));
    const lasts = balance.valueWith(who, left) - balance.valueOf(who);
    // Time that is gained in a shelter is worth only what can be done from there.
    const use = ease < 1 && after < before ? 1 - (1 - after / before) * (1 - seen / turns) : 1;
    return worth + balance.favour(who) * balance.presence[who] * lasts * use;
  }

  private isInReach(who: number): boolean {
    const { ground } = this.fight;
    const foe = ground === null ? NOBODY : ground.nearestFoe(who);
    return ground !== null && foe !== NOBODY && gapOn(ground, who, foe) <= this.power.outputOf(who).nearReach;
  }

  /** The rounds that `who` would spend walking before it could use its best means. */
  private distanceOf(who: number): number {
    const { ground } = this.fight;
    const foe = ground === null ? NOBODY : ground.nearestFoe(who);
    if (ground === null || foe === NOBODY) return 0;
    const short = gapOn(ground, who, foe) - this.power.outputOf(who).nearReach - ground.pace(who);
    return short <= 0 ? 0 : Math.min(MOST_ROUNDS_AWAY, 0.5 + short / (2 * ground.pace(who)));
  }
}
