/** States that their source has to keep up, as a caster does by concentrating. A wound or another spell may end them. */

import { passed } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { type Ability, laysZone } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { finishEffect } from './lasting-effects.js';
import { release } from './release.js';

/** Ends the states that `source` no longer keeps up. It rolls once for each effect, however many bear it. */
export function testConcentration(fight: AbilityFight, source: number): void {
  const { state, abilities } = fight;
  for (const effect of abilities.owned[source].flatMap(({ forms }) => forms.flatMap(({ effects }) => effects))) {
    const sourceHurt = effect.until?.sourceHurt;
    if (!sourceHurt) continue;
    const bearers = [...state.combatants.keys()].filter(
      (who) => abilities.activeEffects.effectOn(who, effect.slot) === effect,
    );
    const zone = laysZone(effect) && abilities.zones.roundsLeft(effect) > 0 ? effect : null;
    if (zone === null && !bearers.some((who) => state.isOnField(who))) continue;
    if (sourceHurt.check !== null && state.isStanding(source)) {
      fight.events?.triedToKeep(source, effect);
      if (passed(fight.ruleset.check(source, sourceHurt.check, NOBODY))) continue;
    }
    if (zone !== null) abilities.zones.end(zone);
    for (const who of bearers) finishEffect(fight, who, effect);
  }
}

/** Ends the states and zones that the ability's owner gives up by using it. */
export function interruptOwnEffects(fight: AbilityFight, { interrupts }: Ability): void {
  const { zones } = fight.abilities;
  for (const zone of interrupts.filter(laysZone)) if (zones.roundsLeft(zone) > 0) zones.end(zone);
  for (let who = 0; who < fight.state.size; who++) release(fight, who, (_, dose) => interrupts.includes(dose));
}
