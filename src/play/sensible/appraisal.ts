import type { Ability } from '../../abilities/ability.js';
import type { AbilityHost } from '../../abilities/host.js';
import { effortToEnd } from '../../abilities/lasting-effects.js';
import { When, Whom } from '../../abilities/spec.js';
import { gatherTargets } from '../../abilities/targets.js';
import type { Choice } from '../../engine/choices.js';
import { NOBODY, type Weapon } from '../../engine/combatant.js';
import { NO_TAGS, sharesAny } from '../../engine/defences.js';
import type { Forecast } from '../../engine/forecast.js';
import type { Tags } from '../../engine/matchup.js';
import { shareMadeWith } from '../../engine/routines.js';
import type { Orders } from '../orders.js';
import { meritOf, rankOf, TIE } from '../targeting.js';
import { chanceToEnd } from './durations.js';
import { Precedents } from './precedents.js';
import { Supposing } from './supposing.js';
import { type Outlook, regenerates } from './toughness.js';

/** An ability may set off a trigger, and that another. No more are followed. */
const DEEPEST = 3;
/** A foe must be felled sooner or later, so what it does in return takes at most this share off the worth of a blow. */
const MOST_DETERRENCE = 0.5;
/** In place of a step: wherever the targets are, and as hurt as they typically will be. */
const TYPICALLY = Number.NaN;

function deterred(worth: number, reply: number): number {
  return worth > 0 && reply < 0 ? worth + (MOST_DETERRENCE * worth * reply) / (worth - reply) : worth + reply;
}

/** What attacks and abilities are worth, in the currency of `Balance`. Survey that first. */
export class Appraisal extends Supposing {
  /** By depth: an ability's possible targets, what it is worth on each alone, and who was hurt by what. */
  private readonly targets: Int32Array[];
  private readonly worths: Float64Array[];
  private readonly remembered: Int32Array[];
  private depth = 0;
  /** By depth: what an ability is worth on each kind of target, and what each kind of burst is, in one line of thought. */
  private readonly aims: Precedents[];
  private readonly bursts: Precedents[];
  private lineOfBursts = -1;
  /** Whether those at depth 1 were worked out with nothing supposed, and so hold for every step that might come first. */
  private doAimsHold = false;
  private readonly attacks: Precedents;
  /** How dangerous someone is does not hang on its orders. */
  private isReady = false;
  /** Whether anything in this fight hangs on being hurt at all, or by what. */
  private readonly woundsMatter: boolean;
  /** Whether every attack is its damage and no more. */
  private readonly areAttacksPlain: boolean;

  /** The fight must be as it opens. */
  constructor(
    fight: AbilityHost,
    private readonly orders: readonly Orders[],
  ) {
    super(fight);
    const { memory, effects } = fight.abilities;
    this.woundsMatter = memory.watched.length > 0 || effects.some(({ until }) => until?.hurt);
    this.areAttacksPlain =
      fight.blowHooks === null && fight.combatants.every(({ weapons }) => weapons.every(({ steps }) => steps === null));
    this.remembered = Array.from({ length: DEEPEST }, () => memory.hurtBy.slice());
    this.targets = Array.from({ length: DEEPEST }, () => new Int32Array(fight.size));
    this.worths = Array.from({ length: DEEPEST }, () => new Float64Array(fight.size));
    const areAlike = (one: number, other: number): boolean => this.balance.areAlike(one, other);
    const position = fight.ground?.position;
    this.attacks = new Precedents(areAlike);
    this.aims = Array.from({ length: DEEPEST + 1 }, () => new Precedents(areAlike));
    this.bursts = Array.from(
      { length: DEEPEST },
      () => new Precedents((one, other) => position?.[one] === position?.[other]),
    );
    const rates: number[] = [];
    for (const ability of fight.abilities.all) {
      const twin = fight.abilities.owned[ability.owner - 1]?.[ability.index];
      rates.push(twin?.row === ability.row ? rates[twin.id] : this.typicalRate(ability));
    }
    this.power.ofAbility.set(rates);
    fight.meansChanged.fill(1);
    this.isReady = true;
    this.likelihood.isTypical = false;
  }

  /** Takes stock of the fight for `side`, before a list of its choices is weighed, which may hold nothing but attacks. */
  survey(side: number, isOfAttacks = false): void {
    this.balance.surveyFoes(side);
    if (!(isOfAttacks && this.areAttacksPlain)) this.balance.surveyFriends();
    this.likelihood.supposed.ofBlow(false, 0, NO_TAGS);
    this.attacks.forget();
    this.aims[0].forget();
    this.doAimsHold = false;
  }

  /** Beside a spell, whose potency is a gamble, an attack is weighed as one too. */
  ofAttack({ who, weapon, target, points, metres }: Choice, asGamble: boolean): number {
    const { fight, balance, attacks: precedents } = this;
    if (weapon === null || !fight.isStanding(target)) return 0;
    const carried = points > 0 ? fight.forecastCarried?.(weapon, points, target) : undefined;
    const forecast = carried ?? fight.forecast(who, weapon, target, 0);
    if (precedents.has(target, weapon, forecast.id)) return precedents.worth;
    const attacks = points > 0 ? 1 : fight.attacksWith(who, weapon);
    this.likelihood.supposed.step = metres;
    const each = this.ofBlow(who, weapon, forecast, target);
    let worth = attacks * each;
    if (attacks > 1 && fight.standing[1 - balance.side] === 1) {
      // Once the last foe is down, the rest are lost.
      const { fells } = this.power.toughness[target].outlook(forecast, balance.hp[target]);
      if (fells > 0) worth = (each * (1 - (1 - fells) ** attacks)) / fells;
      worth = Math.min(worth, Math.max(each, balance.valueOf(target)));
    }
    for (let at = 0; weapon.steps !== null && at < weapon.steps.length; at++) {
      const ability = weapon.steps[at].ability < 0 ? null : fight.abilities.owned[who][weapon.steps[at].ability];
      if (ability !== null && fight.mayUse(ability)) worth += Math.max(0, this.ofUse(ability, metres));
    }
    const lands = Math.min(1, attacks * forecast.hits);
    if (asGamble && lands > 0) worth = lands * balance.gamble(worth / lands);
    return precedents.note(target, weapon, forecast.id, worth);
  }

  /** Of using an ability after a step of `metres`, on the targets that its owner would then pick. */
  ofUse(ability: Ability, metres: number): number {
    const { fight } = this;
    if (this.depth >= DEEPEST) return 0;
    const targets = this.targets[this.depth];
    const count = Number.isNaN(metres)
      ? this.gatherTypical(ability, targets)
      : gatherTargets(fight.abilities, ability, metres, targets);
    return ability.when >= When.Down && ability.harms
      ? this.ofBurst(ability, targets, count)
      : this.ofUseOn(ability, targets, count);
  }

  /** Of one form of an ability on one of the targets that there are to pick from. */
  ofAim(ability: Ability, form: number, target: number): number {
    const aims = this.aims[this.depth];
    // An attack hangs on more than makes two alike.
    if (!ability.orderMatters && aims.has(target, ability, form)) return aims.worth;
    return aims.note(target, ability, form, this.ofEffectsOn(ability, form, target));
  }

  /** Of an effort to end a state. */
  ofEscape({ who, target, slot }: Choice): number {
    const held = this.fight.abilities.timed.effectOn(target, slot);
    const effort = effortToEnd(held, who, target);
    return held === null || effort === null
      ? 0
      : -chanceToEnd(this.fight, held, effort.check, who, target) * this.ofHeld(held, target);
  }

  /** Of a trigger that goes off, with `other` as the other party to what set it off. */
  ofTrigger(ability: Ability, other: number): number {
    if (ability.whom !== Whom.Other) return ability.chance * this.ofUse(ability, 0);
    this.depth++;
    const worth = this.likelihood.ofAbility(ability, other) * this.ofEffectsOn(ability, 0, other);
    this.depth--;
    return ability.chance * worth;
  }

  /** One burst may set off many, and each of those as many. At each link of a chain, those of a kind and a place count alike. */
  private ofBurst(ability: Ability, targets: Int32Array, count: number): number {
    const { owner, row } = ability;
    const { line } = this.balance;
    for (let depth = 0; depth < DEEPEST && line !== this.lineOfBursts; depth++) this.bursts[depth].forget();
    this.lineOfBursts = line;
    const bursts = this.bursts[this.depth];
    if (bursts.has(owner, row, count)) return bursts.worth;
    return bursts.note(owner, row, count, this.ofUseOn(ability, targets, count));
  }

  private ofUseOn(ability: Ability, targets: Int32Array, count: number): number {
    const { fight, balance } = this;
    const mark = balance.mark();
    let worth = 0;
    this.depth++;
    for (let form = 0; form < ability.forms.length && count > 0; form++) {
      const chance = fight.chanceOfForm(ability, form);
      let gain = 0;
      for (let left = ability.forms[form].repeat; left > 0 && chance > 0; left--)
        gain += this.ofPass(ability, form, targets, count, left === 1);
      balance.undo(mark);
      worth += chance * (ability.isSpell && ability.harms && this.isReady ? balance.gamble(gain) : gain);
    }
    this.depth--;
    return worth;
  }

  private ofEffectsOn(ability: Ability, form: number, target: number): number {
    const mark = this.balance.mark();
    const worth = this.suppose(ability, form, target);
    this.balance.undo(mark);
    return worth;
  }

  private ofBlow(who: number, weapon: Weapon, forecast: Forecast, target: number): number {
    const { fight, balance } = this;
    const { abilities } = fight;
    let worth = this.ofHarm(forecast, weapon.tags, target);
    if (fight.combatants[who].carriesOver) worth += this.ofCarrying(who, weapon, forecast, target);
    if (
      fight.blowHooks === null ||
      !(abilities.has(who, When.Hit) || abilities.has(who, When.Fells) || abilities.has(target, When.IsHit)) ||
      forecast.hits === 0
    )
      return worth;
    const outlook = this.power.toughness[target].outlook(forecast, balance.hp[target]);
    const { fells } = outlook;
    const mark = balance.mark();
    balance.suffer(outlook, target, 1 / forecast.hits);
    this.likelihood.supposed.tags = weapon.tags;
    worth += forecast.hits * this.ofTriggers(who, When.Hit, target, weapon);
    if (fells > 0) worth += fells * this.ofTriggers(who, When.Fells, target, weapon);
    this.likelihood.supposed.tags = weapon.tags;
    const reply = (forecast.hits - fells) * this.ofTriggers(target, When.IsHit, who, null);
    balance.undo(mark);
    return deterred(worth, reply);
  }

  protected ofHarm(forecast: Forecast, tags: Tags, target: number): number {
    const { balance } = this;
    if (balance.presence[target] === 0) return 0;
    const outlook = this.power.toughness[target].outlook(forecast, balance.hp[target]);
    const { fells, kills } = outlook;
    const { abilities } = this.fight;
    let worth = balance.worthOfHarm(outlook, target);
    if (forecast.heals > 0) worth += balance.worthOfHp(target, forecast.heals);
    if (this.fight.blowHooks === null) return worth;
    if (this.woundsMatter && outlook.wounds > 0) worth = deterred(worth, this.ofWounding(outlook, tags, target));
    if (fells > 0 && abilities.has(target, When.AboutToFall)) {
      this.likelihood.supposed.tags = tags;
      const saved =
        fells * this.likelihood.ofStayingStanding(target) * balance.presence[target] * balance.favour(target);
      worth +=
        saved * balance.valueWith(target, Math.min(balance.work[target], this.power.toughness[target].workAt(1)));
    }
    if (fells === 0 || !(abilities.has(target, When.Down) || abilities.has(target, When.Death))) return worth;
    const presence = balance.presence[target];
    const mark = balance.mark();
    balance.suppose(target, 0, balance.threat[target], balance.work[target], 0);
    const lastWords =
      fells * this.ofTriggers(target, When.Down, NOBODY, null) +
      kills * this.ofTriggers(target, When.Death, NOBODY, null);
    balance.undo(mark);
    return deterred(worth, presence * lastWords);
  }

  /** Of what a wound does beside its damage: it ends some states, and its tags may stop or start what comes each turn. */
  private ofWounding(outlook: Outlook, tags: Tags, target: number): number {
    const { balance } = this;
    const { timed, memory } = this.fight.abilities;
    if (this.depth >= DEEPEST - 1) return 0;
    const { wounds } = outlook;
    const mark = balance.mark();
    balance.suppose(
      target,
      balance.presence[target],
      balance.threat[target],
      balance.work[target] * outlook.workLeft,
      Math.round(outlook.hpLeft),
    );
    this.depth++;
    let worth = 0;
    for (let slot = timed.firstState; slot < timed.slots; slot++) {
      const held = timed.effectOn(target, slot);
      if (held?.until?.hurt && held.eachRound.length === 0) worth -= this.ofHeld(held, target);
    }
    if (sharesAny(tags, memory.watched)) {
      const remembered = this.remembered[this.depth];
      remembered.set(memory.hurtBy);
      worth -= this.ofUpkeep(target);
      memory.noteHurt(target, tags);
      worth += this.ofUpkeep(target);
      memory.hurtBy.set(remembered);
    }
    this.depth--;
    balance.undo(mark);
    return wounds * worth;
  }

  private ofUpkeep(who: number): number {
    return this.ofTriggers(who, When.TurnStart, NOBODY, null) + this.ofTriggers(who, When.TurnEnd, NOBODY, null);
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
        const carried = fight.forecastCarried(weapon, damages[at] - hp, foe);
        const each = this.ofHarm(carried, weapon.tags, foe);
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

  private ofTriggers(owner: number, when: When, other: number, weapon: Weapon | null): number {
    const { fight } = this;
    const own = fight.abilities.owned[owner];
    const { step } = this.likelihood.supposed;
    let sum = 0;
    for (let index = 0; index < own.length && this.depth < DEEPEST; index++) {
      const ability = own[index];
      if (ability.when !== when || !fight.abilities.mayFire(ability)) continue;
      const share = weapon === null || ability.weapon < 0 ? 1 : shareMadeWith(weapon, ability.weapon);
      const isInRange =
        ability.whom !== Whom.Other ||
        (other !== NOBODY &&
          fight.isInRange(weapon === null ? other : owner, weapon === null ? owner : other, ability.range, step));
      if (share > 0 && isInRange) sum += share * this.ofTrigger(ability, other);
    }
    return sum;
  }

  /** The worth of one pass of a form on the best of `count` targets. Unless it `isLast`, it is sure to be supposed. */
  private ofPass(ability: Ability, form: number, targets: Int32Array, count: number, isLast: boolean): number {
    const { depth } = this;
    const taken = Math.min(count, ability.forms[form].targets);
    const worths = this.worths[depth - 1];
    const isBare = depth === 1 && this.isReady && this.balance.mark() === 0 && this.likelihood.supposed.step === 0;
    if (!(isBare && this.doAimsHold)) this.aims[depth].forget();
    if (depth === 1) this.doAimsHold = isBare;
    const isAlone = taken === 1 && isLast;
    if (taken < count || isAlone)
      for (let at = 0; at < count; at++) worths[at] = this.ofAim(ability, form, targets[at]);
    let worth = 0;
    for (let picked = 0; picked < taken; picked++) {
      if (taken < count) this.bringBestTo(picked, ability, targets, worths, count);
      worth += isAlone ? worths[0] : this.suppose(ability, form, targets[picked]);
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
    const isOrdered = this.isReady && (whom === Whom.Foes || whom === Whom.Everyone) && orders.isToldWhom;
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
    return (ability.chance * this.ofUse(ability, TYPICALLY)) / balance.opposing(ability.owner);
  }
}
