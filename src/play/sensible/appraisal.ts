import type { Ability, Effect } from '../../abilities/ability.js';
import { chanceToResist, forecastDamage } from '../../abilities/forecasts.js';
import type { AbilityHost } from '../../abilities/host.js';
import { Does, When, Whom } from '../../abilities/spec.js';
import { gatherTargets } from '../../abilities/targets.js';
import type { Choice } from '../../engine/choices.js';
import { NOBODY, Status, type Weapon } from '../../engine/combatant.js';
import type { Forecast } from '../../engine/forecast.js';
import type { Orders } from '../orders.js';
import { meritOf, rankOf, TIE } from '../targeting.js';
import { Balance } from './balance.js';
import { Lasting } from './lasting.js';
import { Power } from './power.js';
import { regenerates } from './toughness.js';

/** An ability may set off a trigger, and that another. No more are followed. */
const DEEPEST = 3;
/** A foe must be felled sooner or later, so what it does in return takes at most this share off the worth of a blow. */
const MOST_DETERRENCE = 0.5;
/** Lasting damage is followed for so many rounds, one by one. */
const MOST_TICKS = 6;
/** In place of a step: wherever the targets are, and as hurt as they typically will be. */
const TYPICALLY = Number.NaN;

function deterred(worth: number, reply: number): number {
  return worth > 0 && reply < 0 ? worth + (MOST_DETERRENCE * worth * reply) / (worth - reply) : worth + reply;
}

/** What attacks and abilities are worth, in the currency of `Balance`. Survey that first. */
export class Appraisal {
  readonly power: Power;
  readonly balance: Balance;
  private readonly lasting: Lasting;
  /** By depth: an ability's possible targets, and what it is worth on each alone. */
  private readonly targets: Int32Array[];
  private readonly worths: Float64Array[];
  private depth = 0;
  /** How dangerous someone is does not hang on its orders. */
  private isReady = false;
  /** The metres that the attack being weighed begins with. */
  private step = 0;

  /** The fight must be as it opens. */
  constructor(
    private readonly fight: AbilityHost,
    private readonly orders: readonly Orders[],
  ) {
    this.power = new Power(fight);
    this.balance = new Balance(fight, this.power);
    this.lasting = new Lasting(fight, this.balance, this.power);
    this.targets = Array.from({ length: DEEPEST }, () => new Int32Array(fight.size));
    this.worths = Array.from({ length: DEEPEST }, () => new Float64Array(fight.size));
    const rates: number[] = [];
    for (const ability of fight.abilities.all) {
      const twin = fight.abilities.owned[ability.owner - 1]?.[ability.index];
      rates.push(twin?.row === ability.row ? rates[twin.id] : this.typicalRate(ability));
    }
    this.power.ofAbility.set(rates);
    fight.meansChanged.fill(1);
    this.isReady = true;
  }

  /** Beside a spell, whose potency is a gamble, an attack is weighed as one too. */
  ofAttack({ who, weapon, target, points, metres }: Choice, asGamble: boolean): number {
    const { fight, balance } = this;
    if (weapon === null || !fight.isStanding(target)) return 0;
    const carried = points > 0 ? fight.forecastCarried?.(points, target) : undefined;
    const forecast = carried ?? fight.forecast(who, weapon, target, 0);
    const attacks = points > 0 ? 1 : fight.attacksWith(who, weapon);
    this.step = metres;
    const each = this.ofBlow(who, weapon, forecast, target);
    let worth = attacks * each;
    if (attacks > 1 && fight.standing[1 - balance.side] === 1) {
      // Once the last foe is down, the rest are lost.
      const { fells } = this.power.toughness[target].outlook(forecast, balance.hp[target]);
      if (fells > 0) worth = (each * (1 - (1 - fells) ** attacks)) / fells;
      worth = Math.min(worth, Math.max(each, balance.valueOf(target)));
    }
    const lands = Math.min(1, attacks * forecast.hits);
    return asGamble && lands > 0 ? lands * balance.gamble(worth / lands) : worth;
  }

  /** Of using an ability after a step of `metres`, on the targets that its owner would then pick. */
  ofUse(ability: Ability, metres: number): number {
    const { fight, balance } = this;
    if (this.depth === DEEPEST) return 0;
    const targets = this.targets[this.depth];
    const count = Number.isNaN(metres)
      ? this.gatherTypical(ability, targets)
      : gatherTargets(fight.abilities, ability, metres, targets);
    const mark = balance.mark();
    let worth = 0;
    this.depth++;
    for (let form = 0; form < ability.forms.length && count > 0; form++) {
      const chance = fight.chanceOfForm(ability, form);
      let gain = 0;
      for (let pass = 0; pass < ability.forms[form].repeat && chance > 0; pass++)
        gain += this.ofPass(ability, form, targets, count);
      balance.undo(mark);
      worth += chance * (ability.isSpell && ability.harms && this.isReady ? balance.gamble(gain) : gain);
    }
    this.depth--;
    return worth;
  }

  /** Of one form of an ability on one target alone. */
  ofAim(ability: Ability, form: number, target: number): number {
    const mark = this.balance.mark();
    const worth = this.suppose(ability, form, target);
    this.balance.undo(mark);
    return worth;
  }

  private ofBlow(who: number, weapon: Weapon, forecast: Forecast, target: number): number {
    const { fight, balance } = this;
    let worth = this.ofHarm(forecast, target);
    if (fight.combatants[who].carriesOver) worth += this.ofCarrying(who, weapon, forecast, target);
    if (!(fight.abilities.has(who, When.Hit) || fight.abilities.has(target, When.IsHit)) || forecast.hits === 0)
      return worth;
    const outlook = this.power.toughness[target].outlook(forecast, balance.hp[target]);
    const survives = forecast.hits - outlook.fells;
    const mark = balance.mark();
    balance.suffer(outlook, target, 1 / forecast.hits);
    worth += forecast.hits * this.ofTriggers(who, When.Hit, target, weapon.index);
    const reply = survives * this.ofTriggers(target, When.IsHit, who, -1);
    balance.undo(mark);
    return deterred(worth, reply);
  }

  /** Of the damage itself, and of what a fall sets off. */
  private ofHarm(forecast: Forecast, target: number): number {
    const { balance } = this;
    if (balance.presence[target] === 0) return 0;
    const outlook = this.power.toughness[target].outlook(forecast, balance.hp[target]);
    const worth = balance.worthOfHarm(outlook, target);
    const { fells, kills } = outlook;
    const { abilities } = this.fight;
    if (fells === 0 || !(abilities.has(target, When.Down) || abilities.has(target, When.Death))) return worth;
    const presence = balance.presence[target];
    const mark = balance.mark();
    balance.suppose(target, 0, balance.threat[target], balance.work[target], 0);
    const lastWords =
      fells * this.ofTriggers(target, When.Down, NOBODY, -1) + kills * this.ofTriggers(target, When.Death, NOBODY, -1);
    balance.undo(mark);
    return deterred(worth, presence * lastWords);
  }

  /** Of the points that `victim` does not need, going on to whichever foe they do most against. */
  private ofCarrying(who: number, weapon: Weapon, { damages, chances }: Forecast, victim: number): number {
    const { fight, balance } = this;
    const hp = balance.hp[victim];
    if (!(damages[damages.length - 1] > hp) || fight.forecastCarried === undefined) return 0;
    const mark = balance.mark();
    balance.suppose(victim, 0, balance.threat[victim], balance.work[victim], 0);
    let worth = 0;
    for (let at = damages.length - 1; damages[at] > hp; at--) {
      let best: Forecast | null = null;
      let next = NOBODY;
      let most = 0;
      for (let foe = fight.sideStart[1 - balance.side]; foe < fight.sideStart[2 - balance.side]; foe++) {
        if (balance.presence[foe] < 1 || balance.isLikeTheLast(foe)) continue;
        const carried = fight.forecastCarried(damages[at] - hp, foe);
        const each = this.ofHarm(carried, foe);
        if (each <= most) continue;
        best = carried;
        next = foe;
        most = each;
      }
      if (best !== null) worth += chances[at] * (most + this.ofCarrying(who, weapon, best, next));
    }
    balance.undo(mark);
    return worth;
  }

  private ofTriggers(owner: number, when: When, other: number, weapon: number): number {
    const { fight } = this;
    const own = fight.abilities.owned[owner];
    let sum = 0;
    for (let index = 0; index < own.length && this.depth < DEEPEST; index++) {
      const ability = own[index];
      if (
        ability.when !== when ||
        (ability.weapon >= 0 && ability.weapon !== weapon) ||
        !fight.abilities.mayFire(ability)
      )
        continue;
      if (ability.whom !== Whom.Other) sum += this.ofUse(ability, 0);
      else if (
        fight.isInRange(when === When.Hit ? owner : other, when === When.Hit ? other : owner, ability.range, this.step)
      ) {
        this.depth++;
        sum += this.ofAim(ability, 0, other);
        this.depth--;
      }
    }
    return sum;
  }

  /** Supposes one pass of a form on the best of `count` targets, and returns its worth. */
  private ofPass(ability: Ability, form: number, targets: Int32Array, count: number): number {
    const taken = Math.min(count, ability.forms[form].targets);
    const worths = this.worths[this.depth - 1];
    if (taken < count) for (let at = 0; at < count; at++) worths[at] = this.ofAim(ability, form, targets[at]);
    let worth = 0;
    for (let picked = 0; picked < taken; picked++) {
      if (taken < count) this.bringBestTo(picked, ability, targets, worths, count);
      worth += this.suppose(ability, form, targets[picked]);
    }
    return worth;
  }

  /** Its owner's orders come first, among the targets that are worth anything to it. */
  private bringBestTo(
    place: number,
    { owner, whom }: Ability,
    targets: Int32Array,
    worths: Float64Array,
    count: number,
  ): void {
    const { fight } = this;
    const orders = this.orders[owner];
    const favour = this.balance.favour(owner);
    const isOrdered =
      this.isReady &&
      (whom === Whom.Foes || whom === Whom.Everyone) &&
      (orders.target !== 'best' || orders.favouriteRanks.length > 0);
    let best = place;
    for (let at = place + 1; at < count; at++) {
      let lead = 0;
      if (isOrdered && favour * worths[at] > TIE && favour * worths[best] > TIE) {
        lead = rankOf(fight, orders, targets[best]) - rankOf(fight, orders, targets[at]);
        lead ||= meritOf(fight, orders, targets[at]) - meritOf(fight, orders, targets[best]);
      }
      if ((lead || favour * (worths[at] - worths[best])) > 0) best = at;
    }
    const target = targets[best];
    const worth = worths[best];
    targets[best] = targets[place];
    worths[best] = worths[place];
    targets[place] = target;
    worths[place] = worth;
  }

  /** Supposes all of a form's effects on one target, and returns their worth. */
  private suppose(ability: Ability, form: number, target: number): number {
    const { effects, modifiesTarget, modifiesUser } = ability.forms[form];
    const resists = chanceToResist(this.fight, ability, target);
    let worth = 0;
    for (let index = 0; index < effects.length; index++) {
      const effect = effects[index];
      worth += this.supposeEffect(ability, effect, effect.onSelf ? ability.owner : target, resists);
    }
    if (modifiesTarget && this.balance.presence[target] > 0)
      worth += (1 - resists) * this.lasting.worthOfModifiers(ability, effects, target, false);
    if (modifiesUser && this.balance.presence[ability.owner] > 0)
      worth += (1 - resists) * this.lasting.worthOfModifiers(ability, effects, ability.owner, true);
    return worth;
  }

  private supposeEffect(ability: Ability, effect: Effect, bearer: number, resists: number): number {
    const { fight, balance, lasting } = this;
    const lands = 1 - resists;
    if (effect.does === Does.Summon) return lands * this.supposeSummoning(ability, effect);
    if (effect.does === Does.Heal) return lands * this.supposeHealing(effect, bearer);
    if (balance.presence[bearer] === 0) return 0;
    switch (effect.does) {
      case Does.Damage:
        if (effect.rounds === 0)
          return this.supposeHarm(forecastDamage(fight, ability, effect, bearer, resists), bearer, 1);
        return this.supposeHarm(
          forecastDamage(fight, ability, effect, bearer, 0),
          bearer,
          lands * this.ticksGained(effect, bearer),
        );
      case Does.Attack: {
        const weapon = fight.readyWeapon(ability.owner, bearer);
        return weapon === null
          ? 0
          : this.supposeHarm(fight.forecast(ability.owner, weapon, bearer, 0), bearer, lands * effect.amount.mean);
      }
      case Does.LoseTurns: {
        const lost = fight.lostTurns[bearer];
        const gained = lasting.turnsSeen(bearer, Math.max(lost, effect.amount.mean)) - lasting.turnsSeen(bearer, lost);
        return lasting.worthOfWork(bearer, -lands * gained * balance.threat[bearer]);
      }
      default:
        return 0;
    }
  }

  /** `times` need not be whole. */
  private supposeHarm(forecast: Forecast, target: number, times: number): number {
    const { balance } = this;
    const step = Math.max(1, times / MOST_TICKS);
    let worth = 0;
    for (let left = times; left > 0.01 && balance.presence[target] > 0; left -= step) {
      const scale = Math.min(step, left);
      worth += scale * this.ofHarm(forecast, target);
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

  private supposeHealing(effect: Effect, who: number): number {
    const { fight, balance } = this;
    const { amount, rounds } = effect;
    const maxHp = fight.maxHp(who);
    const hp = balance.hp[who];
    const isDown = balance.presence[who] === 0;
    if (isDown && !fight.isOnField(who)) return 0;
    const ticks = rounds === 0 ? 1 : isDown ? Math.min(rounds, 2) : this.ticksGained(effect, who);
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

  private supposeSummoning(ability: Ability, effect: Effect): number {
    const { fight, balance } = this;
    const first = fight.abilities.nextInReserve(ability, effect);
    let left = Math.min(effect.amount.mean, effect.reserve - fight.abilities.summoned[ability.id]);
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

  private gatherTypical({ owner, whom, firstSide, lastSide }: Ability, into: Int32Array): number {
    const { fight, balance } = this;
    const foes = 1 - fight.combatants[owner].side;
    let count = 0;
    for (let who = 0; who < fight.size; who++) {
      const { side } = fight.combatants[who];
      const isOnSide = whom === Whom.Other ? side === foes : side >= firstSide && side <= lastSide;
      const mayBe = whom === Whom.Self ? who === owner : isOnSide && (whom !== Whom.Everyone || who !== owner);
      if (mayBe && balance.presence[who] > 0) into[count++] = who;
    }
    return count;
  }

  /** What a use gets done for its owner, as the work that would be worth as much. */
  private typicalRate(ability: Ability): number {
    const { fight, balance, power } = this;
    const { side } = fight.combatants[ability.owner];
    // That is part of its toughness.
    if (regenerates(ability)) return 0;
    balance.survey(side);
    for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1] && ability.heals; who++) {
      const hp = Math.ceil(fight.combatants[who].maxHp / 2);
      balance.suppose(who, balance.presence[who], balance.threat[who], power.toughness[who].workAt(hp), hp);
    }
    return this.ofUse(ability, TYPICALLY) / balance.opposing(ability.owner);
  }
}
