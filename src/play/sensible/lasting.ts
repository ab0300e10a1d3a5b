import type { Ability, Effect } from '../../abilities/ability.js';
import type { AbilityHost } from '../../abilities/host.js';
import { Does } from '../../abilities/spec.js';
import { NOBODY } from '../../engine/combatant.js';
import { gapOn } from '../../engine/ground.js';
import type { Balance } from './balance.js';
import type { Power } from './power.js';

/** One who cannot come to grips counts as this many rounds away. */
const MOST_ROUNDS_AWAY = 3;

/**
 * The worth of what lasts. A modifier is tried on its bearer, and the rules are asked what that changes: so no number
 * needs a price of its own.
 */
export class Lasting {
  /** Of the bearer with no dose. */
  private output = 0;
  private intake = 0;
  private roundsAway = 0;

  constructor(
    private readonly fight: AbilityHost,
    private readonly balance: Balance,
    private readonly power: Power,
  ) {}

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
    const { fight, power } = this;
    const turnsHeld = this.tryDose(ability, bearer, -1);
    this.output = power.attacking(bearer);
    this.intake = power.intake(bearer);
    this.roundsAway = this.distanceOf(bearer);
    const turns = this.tryEffects(effects, bearer, onSelf, 1);
    const worth = turns > 0 ? this.worthOfChange(bearer, turns) : 0;
    this.tryEffects(effects, bearer, onSelf, -1);
    this.tryDose(ability, bearer, 1);
    return turnsHeld > 0 && fight.isStanding(bearer) ? worth - this.worthOfChange(bearer, turnsHeld) : worth;
  }

  /** These two put modifiers on or take them off, and return how many turns they last. */
  private tryEffects(effects: readonly Effect[], bearer: number, onSelf: boolean, sign: number): number {
    let turns = 0;
    for (let index = 0; index < effects.length; index++) {
      const effect = effects[index];
      if (effect.does !== Does.Modify || effect.onSelf !== onSelf) continue;
      this.fight.abilities.timed.modify(bearer, effect, sign);
      turns = Math.max(turns, effect.rounds);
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
      turns = Math.max(turns, timed.turnsLeftOn(bearer, slot));
    }
    return turns;
  }

  private worthOfChange(who: number, turns: number): number {
    const { balance, power } = this;
    const seen = this.turnsSeen(who, turns);
    const sooner = Math.max(-seen, Math.min(seen, this.roundsAway - this.distanceOf(who)));
    const worth = this.worthOfWork(who, (power.attacking(who) - this.output) * seen + balance.threat[who] * sooner);
    const ease = this.intake > 0 ? power.intake(who) / this.intake : 1;
    if (ease === 1) return worth;
    // It ends with the bearer's last turn, so on average half a round sooner for those who attack it.
    const rounds = who === this.fight.active ? turns : turns - 0.5;
    const work = balance.work[who];
    const shifted = work - (ease - 1) * balance.opposing(who) * rounds;
    const left = ease > 1 ? Math.max(shifted, work / ease) : Math.min(shifted, work / Math.max(ease, 0.1));
    return (
      worth +
      balance.favour(who) * balance.presence[who] * (balance.valueOf(who, undefined, left) - balance.valueOf(who))
    );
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
