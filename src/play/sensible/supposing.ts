import type { Ability, Effect } from '../../abilities/ability.js';
import { chanceToResist, forecastDamage } from '../../abilities/forecasts.js';
import type { AbilityHost } from '../../abilities/host.js';
import { placeAfterShove } from '../../abilities/shifting.js';
import { Does, When } from '../../abilities/spec.js';
import { endsState, isCaughtNear } from '../../abilities/targets.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { Forbid } from '../../engine/forbid.js';
import type { Forecast } from '../../engine/forecast.js';
import type { Tags } from '../../engine/matchup.js';
import { Balance } from './balance.js';
import { expectedTurns, turnsOut } from './durations.js';
import { Lasting } from './lasting.js';
import { Likelihood } from './likelihood.js';
import { Power } from './power.js';

/** Lasting damage is followed for so many rounds, one by one. */
const MOST_TICKS = 6;
/** The share of its strength that it is worth to a side to kill one who might be raised. */
const FINISHING = 0.01;

/** What each kind of effect is worth, in the currency of `Balance`. It is supposed there, for the caller to undo. */
export abstract class Supposing {
  readonly power: Power;
  readonly balance: Balance;
  readonly lasting: Lasting;
  protected readonly likelihood: Likelihood;

  /** The fight must be as it opens. */
  constructor(protected readonly fight: AbilityHost) {
    this.power = new Power(fight);
    this.balance = new Balance(fight, this.power);
    this.lasting = new Lasting(fight, this.balance, this.power);
    this.likelihood = new Likelihood(fight);
  }

  /** Of damage, with all that it sets off. */
  protected abstract ofHarm(forecast: Forecast, tags: Tags, target: number): number;

  /** Supposes all of a form's effects on a target and on those around it, and returns their worth. */
  protected suppose(ability: Ability, form: number, target: number): number {
    const { fight } = this;
    let worth = this.supposeOnOne(ability, form, target);
    for (let who = 0; who < fight.size && ability.area >= 0; who++) {
      if (isCaughtNear(fight.abilities, ability, target, who)) worth += this.supposeOnOne(ability, form, who);
    }
    return worth;
  }

  /** The worth of a state that `bearer` has, for as long as it can be expected to last if no choice ends it now. */
  protected ofHeld(held: Effect, bearer: number, mayEscape = false): number {
    const { fight, balance } = this;
    if (balance.presence[bearer] === 0) return 0;
    const turns = expectedTurns(fight, held, bearer, fight.abilities.timed.turnsLeftOn(bearer, held.slot), mayEscape);
    const mark = balance.mark();
    const worth = turns > 0 ? this.supposeState(held, bearer, 1, turns, 0) : 0;
    balance.undo(mark);
    return worth;
  }

  private supposeOnOne(ability: Ability, form: number, target: number): number {
    const { effects } = ability.forms[form];
    const resists = chanceToResist(this.fight, ability, target);
    let worth = 0;
    // Modifiers are weighed together: those on the target, and those on the user.
    let weighed = 0;
    for (let index = 0; index < effects.length; index++) {
      const effect = effects[index];
      const { does, onSelf } = effect;
      const bearer = onSelf ? ability.owner : target;
      if (does !== Does.Modify) worth += this.supposeEffect(effect, target, bearer, resists);
      else if (this.balance.presence[bearer] > 0 && (weighed & (1 << Number(onSelf))) === 0) {
        const lands = this.likelihood.ofEffect(effect, target, resists);
        if (lands === 0) continue;
        weighed |= 1 << Number(onSelf);
        worth += lands * this.lasting.worthOfModifiers(ability, effects, bearer, onSelf);
      }
    }
    return worth;
  }

  private supposeEffect(effect: Effect, target: number, bearer: number, resists: number): number {
    const { fight, balance, lasting } = this;
    const { ability, does, rounds, amount, tags } = effect;
    const presence = balance.presence[bearer];
    if (does === Does.Damage && rounds === 0 && !effect.asksResisted)
      return this.supposeHarm(
        forecastDamage(fight, effect, bearer, resists),
        tags,
        bearer,
        this.likelihood.ofCondition(effect, target),
      );
    const lands = this.likelihood.ofEffect(effect, target, resists);
    if (lands === 0) return 0;
    if (does === Does.Summon) return lands * this.supposeSummoning(effect);
    if (does === Does.Heal && effect.byDamage)
      return lands * balance.worthOfHp(bearer, Math.max(0, fight.hp[target] - balance.hp[target]));
    if (does === Does.Heal)
      return (
        lands *
        this.supposeHealing(
          effect,
          bearer,
          rounds === 0 ? 1 : presence === 0 ? Math.min(rounds, 2) : this.ticksGained(effect, bearer),
        )
      );
    if (presence === 0)
      return does === Does.Kill && fight.isOnField(bearer)
        ? -lands * balance.favour(bearer) * FINISHING * balance.strengthOf(balance.side)
        : 0;
    switch (does) {
      case Does.Damage:
        return this.supposeHarm(
          forecastDamage(fight, effect, bearer, 0),
          tags,
          bearer,
          rounds === 0 ? lands : lands * this.ticksGained(effect, bearer),
        );
      case Does.Attack: {
        const weapon = fight.readyWeapon(ability.owner, bearer, effect.weapon);
        return weapon === null
          ? 0
          : this.supposeHarm(
              fight.forecast(ability.owner, weapon, bearer, 0),
              weapon.tags,
              bearer,
              lands * amount.mean,
            );
      }
      case Does.LoseTurns: {
        const lost = turnsOut(fight, bearer);
        const gained = lasting.turnsSeen(bearer, Math.max(lost, amount.mean)) - lasting.turnsSeen(bearer, lost);
        return lasting.worthOfWork(bearer, -lands * gained * balance.threat[bearer]);
      }
      case Does.State: {
        if (ability.when === When.Always) return this.supposeState(effect, bearer, lands, 1, 0);
        const left = fight.abilities.timed.turnsLeftOn(bearer, effect.slot);
        return this.supposeState(
          effect,
          bearer,
          lands,
          expectedTurns(fight, effect, bearer, Math.max(left, rounds)),
          expectedTurns(fight, effect, bearer, left),
        );
      }
      case Does.End:
        return -lands * this.ofEnded(effect, bearer);
      case Does.Push:
      case Does.Pull:
      case Does.Teleport:
        return lands * this.ofShifting(effect, bearer);
      case Does.Drain:
        // What comes off its maximum costs it HP only while it is unhurt.
        return (
          lands *
          (effect.stat >= 0 ? lasting.worthOfDrain(effect, bearer) : balance.worthOfHp(bearer, -amount.mean / 2))
        );
      case Does.TakeOut:
      case Does.Kill:
        return balance.change(
          bearer,
          presence * (1 - lands * this.likelihood.shareLeftFor(effect)),
          balance.threat[bearer],
          balance.work[bearer],
          balance.hp[bearer],
        );
      default:
        return 0;
    }
  }

  /** Of a state that `lands` with this chance, and then lasts for `turns` in place of `fewer`. */
  private supposeState(effect: Effect, bearer: number, lands: number, turns: number, fewer: number): number {
    const { fight, lasting } = this;
    if (turns <= fewer) return 0;
    const ticks = lasting.turnsSeen(bearer, turns) - lasting.turnsSeen(bearer, fewer);
    let worth = lands * lasting.worthOfState(effect, bearer, turns, fewer);
    for (let at = 0; at < effect.eachRound.length; at++) {
      const each = effect.eachRound[at];
      worth +=
        each.does === Does.Heal
          ? lands * this.supposeHealing(each, bearer, ticks)
          : this.supposeHarm(forecastDamage(fight, each, bearer, 0), each.tags, bearer, lands * ticks);
    }
    return worth;
  }

  /** Of the states that an effect would end. */
  private ofEnded(effect: Effect, bearer: number): number {
    const { timed } = this.fight.abilities;
    let worth = 0;
    for (let slot = timed.firstState; slot < timed.slots; slot++) {
      const held = timed.effectOn(bearer, slot);
      if (held !== null && endsState(effect, held))
        worth += this.ofHeld(held, bearer, held.ability.owner === effect.ability.owner);
    }
    return worth;
  }

  private ofShifting({ does, amount, ability: { owner } }: Effect, bearer: number): number {
    const { fight, lasting } = this;
    const { ground } = fight;
    const foe = ground === null ? NOBODY : ground.nearestFoe(bearer);
    if (ground === null || foe === NOBODY) return 0;
    const { forward } = fight.combatants[bearer];
    const here = ground.position[bearer];
    const most = amount.bonus;
    if (does !== Does.Teleport)
      return lasting.worthOfShift(
        bearer,
        (placeAfterShove(fight, owner, bearer, does === Does.Push ? most : -most) - here) * forward,
      );
    const favour = this.balance.favour(owner);
    const closer = Math.max(-most, Math.min(most, (ground.position[foe] - here) * forward));
    return (
      favour * Math.max(favour * lasting.worthOfShift(bearer, closer), favour * lasting.worthOfShift(bearer, -most))
    );
  }

  /** `times` need not be whole. */
  private supposeHarm(forecast: Forecast, tags: Tags, target: number, times: number): number {
    const { balance } = this;
    const step = Math.max(1, times / MOST_TICKS);
    let worth = 0;
    for (let left = times; left > 0.01 && balance.presence[target] > 0; left -= step) {
      const scale = Math.min(step, left);
      worth += scale * this.ofHarm(forecast, tags, target);
      balance.suffer(this.power.toughness[target].outlook(forecast, balance.hp[target]), target, scale);
    }
    return worth;
  }

  /** How many more rounds' worth of it the bearer would get than from the dose that it replaces. */
  private ticksGained(effect: Effect, bearer: number): number {
    const { timed } = this.fight.abilities;
    const held = timed.effectOn(bearer, effect.slot);
    const ticks = this.lasting.turnsSeen(bearer, effect.rounds);
    if (held?.does !== effect.does || effect.amount.mean === 0) return ticks;
    return (
      ticks -
      (this.lasting.turnsSeen(bearer, timed.turnsLeftOn(bearer, effect.slot)) * held.amount.mean) / effect.amount.mean
    );
  }

  private supposeHealing({ amount }: Effect, who: number, ticks: number): number {
    const { fight, balance } = this;
    const maxHp = fight.maxHp(who);
    const hp = balance.hp[who];
    const isDown = balance.presence[who] === 0;
    if ((isDown && !fight.isOnField(who)) || fight.forbidden[who] & Forbid.Healing) return 0;
    // What heals in later rounds will find new wounds.
    const room = maxHp - hp + (amount.mean * Math.max(0, ticks - 1)) / 2;
    const healed = Math.max(1, hp + Math.min(room, amount.mean * ticks));
    const toughness = this.power.toughness[who];
    const whole = Math.floor(healed);
    const work = toughness.workAt(whole) + (healed - whole) * (toughness.workAt(whole + 1) - toughness.workAt(whole));
    if (!isDown)
      return balance.change(
        who,
        balance.presence[who],
        balance.threat[who],
        balance.work[who] + work - toughness.workAt(hp),
        whole,
      );
    return balance.change(
      who,
      1 - amount.probabilityAtMost(Math.floor(-hp / ticks)),
      balance.threatOf(who),
      work,
      whole,
    );
  }

  private supposeSummoning(effect: Effect): number {
    const { fight, balance } = this;
    const first = fight.abilities.nextInReserve(effect);
    let left = Math.min(effect.amount.mean, effect.reserve - fight.abilities.summoned[effect.ability.id]);
    let worth = 0;
    for (let who = first; left > 0 && who >= 0 && fight.combatants[who]?.kind === fight.combatants[first].kind; who++) {
      if (fight.status[who] !== Status.Reserve || balance.presence[who] > 0) continue;
      const hp = fight.hp[who];
      worth += balance.change(
        who,
        Math.min(1, left--),
        balance.threatOf(who),
        this.power.toughness[who].workAt(hp),
        hp,
      );
    }
    return worth;
  }
}
