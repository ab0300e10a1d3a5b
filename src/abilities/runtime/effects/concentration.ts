/** States that their source has to keep up, as a caster does by concentrating. A wound or another spell may end them. */

import { passed } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { penaltyForDamage } from '../../spec/sheet-queries.js';
import { type Ability, type Effect, laysZone } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import type { EndedState } from './ended-states.js';
import { finishDoseByBlow, isSavedByReaction } from './endings.js';
import { release } from './release.js';

/** Ends those of its `keptUp` effects that `source` loses by being hurt. It rolls once for each ability, however many bear it. */
export function testConcentration(
  fight: AbilityFight,
  source: number,
  keptUp: readonly Effect[],
  damage: number,
  mark: number,
): EndedState[] {
  const { state, abilities } = fight;
  const { activeEffects } = abilities;
  const isKept = new Map<Ability, boolean>();
  return keptUp.flatMap((effect) => {
    const terms = effect.until?.sourceHurt;
    const bearers = [...state.combatants.keys()].filter(
      (who) =>
        activeEffects.effectBefore(mark, who, effect.slot) === effect || activeEffects.sharedDoses.has(who, effect),
    );
    const zone = laysZone(effect) && abilities.zones.roundsLeft(effect) > 0 ? effect : null;
    if (zone === null && !bearers.some((who) => state.isOnField(who))) return [];
    if (terms?.check && state.isStanding(source)) {
      if (!isKept.has(effect.ability)) {
        fight.events?.triedToKeep(source, effect);
        const outcome = fight.ruleset.check(source, terms.check, NOBODY, -penaltyForDamage(terms, damage));
        isKept.set(effect.ability, passed(outcome) || isSavedByReaction(fight, source, NOBODY, effect));
      }
      if (isKept.get(effect.ability)) return [];
    }
    if (zone !== null) abilities.zones.end(zone);
    return bearers.flatMap((who) => finishDoseByBlow(fight, who, effect));
  });
}

/** Ends the states and zones that the ability's owner gives up by using it. */
export function interruptOwnEffects(fight: AbilityFight, { interrupts }: Ability): void {
  const { zones } = fight.abilities;
  for (const zone of interrupts.filter(laysZone)) if (zones.roundsLeft(zone) > 0) zones.end(zone);
  for (let who = 0; who < fight.state.size; who++) release(fight, who, (_, dose) => interrupts.includes(dose));
}
