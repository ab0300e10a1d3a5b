/** Scores attempts to end a state. Scores are in strength (see `PositionEvaluator`). */

import type { Effect } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { isMet } from '../../abilities/runtime/conditions.js';
import { planCutting } from '../../abilities/runtime/effects/bonds.js';
import { escapeActionFor, subduingWeapon } from '../../abilities/runtime/escapes.js';
import { EventContext } from '../../abilities/runtime/event-context.js';
import { type Choice, EscapeKind } from '../../engine/turn/choices.js';
import { TYPICAL_FIGHT_TURNS } from './ability-frequency.js';
import { chanceToEnd, expectedTurns } from './durations.js';
import type { EffectEvaluator } from './effect-evaluator.js';
import { deathPenalty } from './position-evaluator.js';

export function scoreEscape(fight: AbilityFightView, evaluator: EffectEvaluator, choice: Choice): number {
  const { who, target, slot, escapeKind } = choice;
  const held = fight.abilities.activeEffects.effectOn(target, slot);
  if (held === null) return 0;
  if (escapeKind === EscapeKind.Subdue) return scoreSubduing(fight, evaluator, choice, held);
  // Damage to bonds adds up, so the share of them that an action destroys stands for its chance to end the state.
  const chance =
    escapeKind === EscapeKind.Cut
      ? (planCutting(fight, who, target, held)?.shareCut ?? 0)
      : chanceToEnd(fight, held, escapeActionFor(held, who, target)?.check ?? null, who, target);
  const doses = held.state?.endsOneAtATime ? fight.abilities.activeEffects.sharedDoses.inForce(target, slot).length : 1;
  return (-chance * evaluator.scoreHeldState(held, target)) / Math.max(1, doses);
}

/**
 * A hit that frees a turned ally wins back its remaining turns twice over. Felling it saves those turns once, but
 * loses the ones that it would have had after the state ended.
 */
function scoreSubduing(fight: AbilityFightView, evaluator: EffectEvaluator, choice: Choice, held: Effect): number {
  const { position, model } = evaluator;
  const { who, target, slot } = choice;
  const weapon = subduingWeapon(fight, who, target, held);
  if (weapon === null) return 0;
  const forecast = fight.attacks.forecast(who, weapon, target);
  const outcome = model.toughness[target].outcomeOf(forecast, position.hp[target]);
  const attackCount = fight.ruleset.attackCount(who, weapon);
  const hurt = held.until?.hurt;
  const wound = new EventContext().reset(false, Math.round(forecast.mean / forecast.hitChance), weapon.tags);
  const freeChance =
    hurt && isMet(fight, hurt.condition, target, who, wound)
      ? Math.min(1, attackCount * outcome.hurtChance * chanceToEnd(fight, held, hurt.check, target, target))
      : 0;
  const shareFelled = Math.min(
    1,
    attackCount * (outcome.downChance + outcome.hurtChance * (1 - outcome.workFractionLeft)),
  );
  const turnsLeft = fight.abilities.activeEffects.turnsLeftOn(target, slot);
  const turns = Math.min(TYPICAL_FIGHT_TURNS, expectedTurns(fight, held, target, turnsLeft));
  const turnsGained = 2 * freeChance * turns + shareFelled * (turns - (TYPICAL_FIGHT_TURNS - turns));
  const penalty = deathPenalty(position.strengthOf(position.side), position.strengthOf(1 - position.side));
  return (
    turnsGained * model.profileOf(target).damageRate * position.opposingThreat(target) - outcome.killChance * penalty
  );
}
