/** Explains what trained experts do, and looks for an exploit: one trick that overturns the fight. */

import { EffectKind } from '../../abilities/spec/ability-spec.js';
import { type Encounter, membersOfSide, sideName } from '../../scenario/encounter.js';
import { formatOrders } from '../../scenario/encounters/tactics.js';
import type { Simulator } from '../../simulate/simulator.js';
import { winningOutcome } from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { type Ablation, type Advice, explainPlan } from '../../simulate/training/ablation.js';
import { actionAbilitiesOf, expertsOn } from '../../simulate/training/plan.js';
import { describeAdvice } from './describe-advice.js';
import { typicalFight } from './lengths.js';

export interface ExplainedPlan extends Ablation {
  /** A tip that overturns the fight, with the number of a fight that shows it. Null if there is none. */
  exploit: { advice: Advice; fight: number } | null;
}

/** An exploit must raise the win rate by this much, about enough to turn a likely defeat into a likely win. */
const MIN_EXPLOIT_GAIN = 0.5;
const NEARLY_SURE_WIN_RATE = 0.9;

/** Focusing fire, spending limited uses and dealing damage are ordinary play, however much they gain. */
function isExploit(encounter: Encounter, { side, winRate }: Ablation, { directive, fit }: Advice): boolean {
  if (directive === null) return false;
  // A tip about targets counts only if it names one foe, and not a general rule, and the expert then seldom loses.
  if (directive.aspect === 'targets')
    return directive.orders.target === undefined && fit !== 'none' && winRate >= NEARLY_SURE_WIN_RATE;
  if (directive.aspect !== 'ability') return true;
  return membersOfSide(encounter, side)
    .filter(({ name }) => name === directive.member)
    .flatMap(actionAbilitiesOf)
    .filter(({ name, uses }) => name === directive.ability && uses === 0)
    .some(({ forms }) => forms[0].effects.some(({ kind }) => kind !== EffectKind.Damage));
}

/** Explains the trained plan of each side that has experts. Example fights are taken from `tallies`. */
export async function explainPlans(simulator: Simulator, tallies: Tallies): Promise<ExplainedPlan[]> {
  const { encounter } = tallies;
  const plans: ExplainedPlan[] = [];
  for (const side of [0, 1].filter((side) => expertsOn(encounter, side).length > 0)) {
    const ablation = await explainPlan(await simulator.train(encounter), side);
    const trick = ablation.advice.find((tip) => tip.gain >= MIN_EXPLOIT_GAIN && isExploit(encounter, ablation, tip));
    // If the plan as a whole overturns the fight, its most valuable tip stands for it.
    const overturnsFight = ablation.winRate - ablation.sensibleWinRate >= MIN_EXPLOIT_GAIN;
    const advice = trick ?? (overturnsFight ? ablation.advice.at(0) : undefined);
    const fight = typicalFight(tallies, winningOutcome(side));
    plans.push({ ...ablation, exploit: advice && Number.isFinite(fight) ? { advice, fight } : null });
  }
  return plans;
}

/**
 * Puts a plan into words, in the form that `--json` prints. A line's `worth` is how much the win rate drops without it.
 * Its `order` is the same advice as `tactics` YAML, and is given only if that plays about as well as the expert.
 */
export const describePlan = (encounter: Encounter, { side, advice, exploit }: ExplainedPlan) => ({
  side: sideName(encounter, side),
  lines: advice.map((tip) => ({
    text: describeAdvice(encounter, side, tip),
    worth: tip.gain,
    member: tip.directive?.member,
    order: tip.directive && tip.fit === 'order' ? `{ ${formatOrders(tip.directive.orders)} }` : undefined,
  })),
  exploit: exploit && { text: describeAdvice(encounter, side, exploit.advice), fight: exploit.fight },
});
