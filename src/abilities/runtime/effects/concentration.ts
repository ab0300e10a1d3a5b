/** States that end when their source is hurt, as a spell does when its caster loses concentration. */

import { passed } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import type { AbilityFight } from '../ability-fight.js';
import { finishEffect } from './lasting-effects.js';

/** Ends the states that `source` no longer keeps up. It rolls once for each effect, however many bear it. */
export function testConcentration(fight: AbilityFight, source: number): void {
  const { state, abilities } = fight;
  for (const effect of abilities.owned[source].flatMap(({ forms }) => forms.flatMap(({ effects }) => effects))) {
    const sourceHurt = effect.until?.sourceHurt;
    if (!sourceHurt) continue;
    const bearers = [...state.combatants.keys()].filter(
      (who) => abilities.activeEffects.effectOn(who, effect.slot) === effect,
    );
    if (!bearers.some((who) => state.isOnField(who))) continue;
    if (sourceHurt.check !== null && state.isStanding(source)) {
      fight.events?.triedToKeep(source, effect);
      if (passed(fight.ruleset.check(source, sourceHurt.check, NOBODY))) continue;
    }
    for (const who of bearers) finishEffect(fight, who, effect);
  }
}
