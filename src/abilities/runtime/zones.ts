import { SpaceLimit } from '../../engine/rules/space-limits.js';
import { type Condition, ConditionKind } from '../../engine/setup/condition.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { StateLayout } from '../../engine/state/state-layout.js';
import { TargetKind, Trigger, WHOLE_FIGHT } from '../spec/ability-spec.js';
import { isOnUser } from '../spec/sheet-queries.js';
import { TARGET_TRAITS } from '../spec/traits.js';
import { type Effect, laysZone, type ZoneEffect } from './ability.js';
import type { AbilityFight } from './ability-fight.js';
import { isMet } from './conditions.js';
import { forbidsAll } from './effects/active-effects.js';
import { removeSustainedDose } from './effects/instant-effects.js';
import { startEffect } from './effects/lasting-effects.js';
import { isImmuneTo } from './would-change.js';

const SHUT_AWAY = Forbid.Targeted | Forbid.Others;

const isOnlyAboutTarget = ({ kind, parts }: Condition): boolean =>
  kind === ConditionKind.Target || (parts.length > 0 && parts.every(isOnlyAboutTarget));

/**
 * Keeps the states that lie on the ground, such as a cloud or a darkness, on those who stand in them. An effect
 * has at most one zone at a time, so laying it again moves it.
 */
export class Zones {
  readonly all: readonly ZoneEffect[];
  /** These two columns are indexed like `all`. A zone with no rounds left is not there. */
  private readonly centres: Int32Array;
  private readonly rounds: Int32Array;
  /** Indexed by zone, then by combatant. It holds 1 for those whom the user has been unable to affect since it laid the zone. */
  private readonly spared: Int32Array;

  constructor(
    private readonly fight: AbilityFight,
    effects: readonly Effect[],
    layout: StateLayout,
  ) {
    this.all = effects.filter(laysZone);
    this.centres = layout.column(this.all.length);
    this.rounds = layout.column(this.all.length);
    this.spared = layout.column(this.all.length * fight.state.size);
  }

  centreOf(effect: ZoneEffect): number {
    return this.centres[this.all.indexOf(effect)];
  }

  /** Returns how many more turns of its user the zone will see start. It is 0 if the zone is not there. */
  roundsLeft(effect: ZoneEffect): number {
    return this.rounds[this.all.indexOf(effect)];
  }

  /** Returns true if the zone can affect `who`, wherever that stands. The zone's own state shields nobody from it. */
  affects(effect: ZoneEffect, who: number): boolean {
    const isSpared = this.spared[this.all.indexOf(effect) * this.fight.state.size + who] === 1;
    return !isSpared && this.isMeantFor(effect, who);
  }

  /** A charmed user cannot lay a zone against its charmer, nor a swallowed one against those outside. */
  private isUserBarredFrom({ ability: { owner, when } }: ZoneEffect, who: number): boolean {
    const { activeEffects } = this.fight.abilities;
    if (who === owner) return false;
    return (
      activeEffects.isKeptFrom(owner, who) || (when === Trigger.Action && activeEffects.forbidsAttacking(owner, who))
    );
  }

  private isMeantFor(effect: ZoneEffect, who: number): boolean {
    const { fight } = this;
    const { ability, inZone } = effect;
    const { activeEffects, whatIf } = fight.abilities;
    const { reaches } = TARGET_TRAITS[ability.targetKind];
    if (fight.state.areFoes(ability.owner, who) ? reaches === 'allies' : reaches === 'foes') return false;
    if (who === ability.owner && ability.targetKind === TargetKind.OtherAllies) return false;
    const isShutAway = (fight.state.forbidden[who] & SHUT_AWAY) === SHUT_AWAY && !forbidsAll(inZone, SHUT_AWAY);
    if (isShutAway) return false;
    if (!activeEffects.hasDose(who, inZone))
      return !isImmuneTo(fight, inZone, who) && this.meetsConditions(effect, who);
    const hasCondition = ability.condition !== null || effect.condition !== null;
    return !hasCondition || whatIf.withState(who, inZone, 0, () => this.meetsConditions(effect, who));
  }

  /** What was asked of the zone's target is asked of each one who is in it. */
  private meetsConditions(effect: ZoneEffect, who: number): boolean {
    const { ability } = effect;
    const holds = (part: Condition) => !isOnlyAboutTarget(part) || isMet(this.fight, part, ability.owner, who);
    return (
      isOnUser(ability, effect) || [ability, effect].every(({ condition }) => condition?.parts.every(holds) ?? true)
    );
  }

  /** Returns true if the zone would affect `who` where it stands, if it were now laid around `centre`. */
  wouldCover(effect: ZoneEffect, centre: number, who: number): boolean {
    const isInside = this.distanceFrom(centre, who) <= effect.zone.radius;
    return isInside && !this.isUserBarredFrom(effect, who) && this.isMeantFor(effect, who);
  }

  lay(effect: ZoneEffect, centre: number): void {
    const index = this.all.indexOf(effect);
    const { size } = this.fight.state;
    for (let who = 0; who < size; who++) this.spared[index * size + who] = Number(this.isUserBarredFrom(effect, who));
    if (this.centres[index] === centre && this.rounds[index] === effect.rounds) return;
    this.centres[index] = centre;
    this.rounds[index] = effect.rounds;
    this.fight.events?.zoneLaid(effect, centre);
  }

  end(effect: ZoneEffect): void {
    const index = this.all.indexOf(effect);
    const { size } = this.fight.state;
    this.centres[index] = this.rounds[index] = 0;
    this.spared.fill(0, index * size, (index + 1) * size);
    this.fight.events?.zoneEnded(effect);
  }

  /** Takes a round off each zone whose user passes the test, and lets it drift. */
  advance(isDue: (user: number) => boolean): void {
    for (const [index, effect] of this.all.entries()) {
      if (this.rounds[index] === 0 || !isDue(effect.ability.owner)) continue;
      if (this.rounds[index] !== WHOLE_FIGHT && --this.rounds[index] === 0) this.end(effect);
      else if (effect.zone.drift > 0) this.drift(index);
    }
  }

  /** Moves a zone away from its user. One that is centred on the user goes toward the foes' side. */
  private drift(index: number): void {
    const { battlefield, combatants } = this.fight.state;
    const effect = this.all[index];
    const { owner } = effect.ability;
    const direction = Math.sign(this.centres[index] - (battlefield?.position[owner] ?? 0)) || combatants[owner].forward;
    this.centres[index] += direction * effect.zone.drift;
    this.fight.events?.zoneDrifted(effect);
  }

  /** Removal comes first, so that one zone can take over from another that has the same state. */
  refresh(): void {
    const { state } = this.fight;
    for (const [index, effect] of this.all.entries()) {
      for (let who = 0, cell = index * state.size; who < state.size; who++, cell++)
        if (this.spared[cell] === 1 && !this.isUserBarredFrom(effect, who)) this.spared[cell] = 0;
      const hasLostUser = effect.until?.sourceFalls && !state.isStanding(effect.ability.owner);
      if (hasLostUser && this.roundsLeft(effect) > 0) this.end(effect);
      for (const who of this.bearersOf(effect))
        if (!this.covers(effect, who)) removeSustainedDose(this.fight, who, effect.inZone);
    }
    const lying = this.all.filter((effect) => this.roundsLeft(effect) > 0);
    // Zones that have the same state compete for a place on each bearer, so they go in the turn order of their users.
    if (lying.length > 1)
      lying.sort((a, b) => state.placeInOrder(a.ability.owner) - state.placeInOrder(b.ability.owner));
    for (const effect of lying) this.fill(effect);
  }

  /** The fallen need no place, and those who are in it keep theirs. The nearest of the rest come next, and ties go by the turn order. */
  private fill(effect: ZoneEffect): void {
    const { fight } = this;
    const { state } = fight;
    const { activeEffects } = fight.abilities;
    const entering = [...state.combatants.keys()].filter(
      (who) =>
        (activeEffects.effectOn(who, effect.slot) === null || activeEffects.wouldAddSource(who, effect.inZone)) &&
        this.covers(effect, who),
    );
    for (const who of entering) if (!state.isStanding(who)) startEffect(fight, who, effect.inZone);
    const waiting = entering.filter((who) => state.isStanding(who));
    if (waiting.length === 0) return;
    const centre = this.centreOf(effect);
    const places = effect.zone.maxTargets - this.bearersOf(effect).filter((who) => state.isStanding(who)).length;
    waiting.sort(
      (a, b) =>
        this.distanceFrom(centre, a) - this.distanceFrom(centre, b) || state.placeInOrder(a) - state.placeInOrder(b),
    );
    for (const who of waiting.slice(0, Math.max(0, places))) startEffect(fight, who, effect.inZone);
    if (waiting.length > places) state.limitsMet |= 1 << SpaceLimit.AreaTargets;
  }

  private covers(effect: ZoneEffect, who: number): boolean {
    return (
      this.roundsLeft(effect) > 0 &&
      this.fight.state.isOnField(who) &&
      this.distanceFrom(this.centreOf(effect), who) <= effect.zone.radius &&
      this.affects(effect, who)
    );
  }

  private bearersOf({ inZone }: ZoneEffect): number[] {
    const { state, abilities } = this.fight;
    return [...state.combatants.keys()].filter((who) => abilities.activeEffects.hasDose(who, inZone));
  }

  private distanceFrom(centre: number, who: number): number {
    return Math.abs((this.fight.state.battlefield?.position[who] ?? centre) - centre);
  }
}
