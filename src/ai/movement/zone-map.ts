import type { ZoneEffect } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { mixHash } from '../caches/hashes.js';
import type { EffectEvaluator } from '../evaluation/effect-evaluator.js';

/** Says where the zones lie, and what standing in each would cost a combatant. */
export class ZoneMap {
  /** Indexed by zone, then by combatant: the work that a turn in the zone does to it. It is negative for a benefit. */
  private readonly workPerTurn: ReadonlyMap<ZoneEffect, readonly number[]>;

  /** The fight must be in its initial state. */
  constructor(
    private readonly fight: AbilityFightView,
    evaluator: EffectEvaluator,
  ) {
    const { position, model } = evaluator;
    const { combatants, hp } = fight.state;
    const measure = (effect: ZoneEffect, who: number): number => {
      position.refresh(combatants[who].side);
      // One who has yet to join the fight is measured as if it had.
      position.setHypothetical(who, 1, position.threatOf(who), model.toughness[who].workAt(hp[who]), hp[who]);
      return (-evaluator.scoreOneTurn(effect.inZone, who) * position.work[who]) / position.contribution(who);
    };
    this.workPerTurn = new Map(
      fight.abilities.zones.all.map((effect) => [effect, combatants.map((_, who) => measure(effect, who))]),
    );
  }

  /** Returns the work that the zones would do to `who` in a turn at this position on the line. */
  workAt(who: number, place: number): number {
    let work = 0;
    for (const effect of this.affecting(who))
      if (Math.abs(place - this.centreOf(effect)) <= effect.zone.radius)
        work += this.workPerTurn.get(effect)?.[who] ?? 0;
    return work;
  }

  /** Lists the positions that are just outside each zone that harms `who`, and just inside each that helps it. */
  edgesFor(who: number): number[] {
    return this.affecting(who).flatMap((effect) => {
      const metres = effect.zone.radius + Number((this.workPerTurn.get(effect)?.[who] ?? 0) > 0);
      return [this.centreOf(effect) - metres, this.centreOf(effect) + metres];
    });
  }

  /** Hashes all that the other methods read. */
  hashFor(who: number): number {
    return this.affecting(who).reduce((hash, effect) => mixHash(mixHash(hash, effect.id), this.centreOf(effect)), 0);
  }

  private affecting(who: number): ZoneEffect[] {
    const { zones } = this.fight.abilities;
    return zones.all.filter((effect) => zones.roundsLeft(effect) > 0 && zones.affects(effect, who));
  }

  private centreOf(effect: ZoneEffect): number {
    return this.fight.abilities.zones.centreOf(effect);
  }
}
