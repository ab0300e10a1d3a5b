/**
 * Explains an expert's plan by an ablation study. It disables one aspect of play at a time, or the policy table, and
 * measures the drop in win rate on the same fights. Significant drops become advice. If the plan has no directive for
 * such an aspect, sensible play already handles it, and the advice is the writable order that loses the fewest wins.
 */

import {
  candidateDirectives,
  type Directive,
  EMPTY_PLAN,
  type ExpertPlan,
  firstOfEachAspect,
  isSameAspect,
  isWritableOrder,
  naiveDirective,
} from './plan.js';
import { pairedGain, winRateOf } from './score.js';
import type { Trainer } from './trainer.js';

/** One thing that an expert does, and how much it matters. Win rates are those of the expert's own side. */
export interface Advice {
  /** Null for the policy table, which no directive can express. */
  directive: Directive | null;
  /**
   * How well the directive captures the expert's play.
   * - `order`: a user can write it, and it does about as well.
   * - `gist`: it is only an approximation.
   * - `none`: even the best order loses over half of the gain.
   */
  fit: 'order' | 'gist' | 'none';
  /** The win rate when the expert ignores this aspect, and plays the rest as usual. */
  winRateWithout: number;
  /** The win rate that is lost by ignoring this aspect. */
  gain: number;
}

export interface Ablation {
  side: number;
  winRate: number;
  /** The win rate before training. */
  sensibleWinRate: number;
  /** Sorted by gain, largest first. */
  advice: Advice[];
}

const ABLATION_UNITS = 12;
const FIT_UNITS = 6;
const MIN_GAIN = 0.01;
const SIGNIFICANT_Z = 2.5;
const MAX_ADVICE = 5;
/** An order that loses no more win rate than this counts as doing about as well as the expert. */
const MAX_EQUIVALENT_LOSS = 0.02;

export async function explainPlan(trainer: Trainer, side: number): Promise<Ablation> {
  const plan = trainer.plans[side];
  const candidates = candidateDirectives(trainer.encounter, side);
  const aspects = firstOfEachAspect(candidates);
  const learntFor = (aspect: Directive): Directive | undefined =>
    plan.directives.find((directive) => isSameAspect(directive, aspect));
  const planReplacing = (aspect: Directive, ...directives: Directive[]): ExpertPlan => ({
    ...plan,
    directives: [...plan.directives.filter((directive) => !isSameAspect(directive, aspect)), ...directives],
  });
  // An ability that the expert learnt to use less is compared with sensible use of it, not with never using it.
  const ablatedPlans = aspects.map((aspect) =>
    aspect.aspect === 'ability' && (learntFor(aspect)?.orders.biases?.[0].factor ?? 1) < 1
      ? planReplacing(aspect)
      : planReplacing(aspect, naiveDirective(aspect)),
  );
  const [full, untrained, ...ablated] = await trainer.evaluate(
    side,
    [plan, EMPTY_PLAN, ...ablatedPlans, { ...plan, policyTable: null }],
    ABLATION_UNITS,
    trainer.fightsUsed,
  );
  const winRate = winRateOf(full, side);
  const significant = ablated
    .map((tallies, index) => ({
      aspect: aspects.at(index),
      winRateWithout: winRateOf(tallies, side),
      ...pairedGain(tallies, full, side, 0),
    }))
    .filter(({ gain, error }) => gain >= MIN_GAIN && gain > SIGNIFICANT_Z * error)
    .sort((a, b) => b.gain - a.gain)
    .slice(0, MAX_ADVICE);
  const advice: Advice[] = [];
  for (const { aspect, winRateWithout, gain } of significant) {
    const learnt = aspect && learntFor(aspect);
    if (aspect === undefined || learnt !== undefined) {
      advice.push({
        directive: learnt ?? null,
        fit: learnt && isWritableOrder(learnt) ? 'order' : 'gist',
        winRateWithout,
        gain,
      });
      continue;
    }
    const directives = candidates.filter((directive) => isSameAspect(directive, aspect) && isWritableOrder(directive));
    const [reference, ...tried] = await trainer.evaluate(
      side,
      [plan, ...directives.map((directive) => planReplacing(aspect, directive))],
      FIT_UNITS,
      trainer.fightsUsed,
    );
    const losses = tried.map((tallies) => pairedGain(tallies, reference, side, 0).gain);
    const minLoss = Math.min(...losses);
    const fit = minLoss <= Math.min(MAX_EQUIVALENT_LOSS, gain / 2) ? 'order' : minLoss <= gain / 2 ? 'gist' : 'none';
    advice.push({ directive: directives[losses.indexOf(minLoss)], fit, winRateWithout, gain });
  }
  return { side, winRate, sensibleWinRate: winRateOf(untrained, side), advice };
}
