/**
 * Explains an expert's plan by an ablation study. It disables one aspect of play at a time, or the policy table, and
 * measures the drop in win rate on the same fights. Significant drops become advice. If the plan has no directive for
 * such an aspect, sensible play already handles it, and the advice is the writable order that loses the fewest wins. Advice
 * must also help against a second kind of opponent, so that it does not merely use a quirk of one.
 */

import type { PlayLevel } from '../../engine/setup/fight-setup.js';
import { type Encounter, membersOfSide } from '../../scenario/encounter.js';
import { winningOutcome } from '../tally/sum-layout.js';
import type { Tallies } from '../tally/tallies.js';
import {
  candidateDirectives,
  type Directive,
  EMPTY_PLAN,
  type ExpertPlan,
  firstOfEachAspect,
  inIsolation,
  isSameAspect,
  isWritableOrder,
  naiveDirective,
} from './plan.js';
import { pairedGain } from './score.js';
import type { Trainer } from './trainer.js';

/** One thing that an expert does, and how much it matters. Win rates are those of the expert's own side. */
export interface Advice {
  /** Null for the policy table, which no directive can express. */
  directive: Directive | null;
  /**
   * How well the directive captures the expert's play.
   * - `order`: a user can write it, and it does about as well.
   * - `approximate`: it gives only the general idea.
   * - `none`: even the best order loses over half of the gain.
   */
  fit: 'order' | 'approximate' | 'none';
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

/** These two budgets are in the units that `trainer.ts` defines. */
const ABLATION_UNITS = 12;
const FIT_UNITS = 6;
const MIN_GAIN = 0.01;
const SIGNIFICANT_Z = 2.5;
const MAX_ADVICE = 5;
/** An order that loses no more win rate than this counts as doing about as well as the expert. */
const MAX_EQUIVALENT_LOSS = 0.02;

/** Returns the plan's directive for an aspect. In this file, any one directive of an aspect stands for the aspect. */
const learntFor = ({ directives }: ExpertPlan, aspect: Directive): Directive | undefined =>
  directives.find((directive) => isSameAspect(directive, aspect));

/** Returns the plan with `directives` in place of whatever it has for this aspect. */
const withAspectReplaced = (plan: ExpertPlan, aspect: Directive, ...directives: Directive[]): ExpertPlan => ({
  ...plan,
  directives: [...plan.directives.filter((directive) => !isSameAspect(directive, aspect)), ...directives],
});

function withAspectIgnored(plan: ExpertPlan, aspect: Directive): ExpertPlan {
  // An ability that the expert learnt to use less is compared with sensible use of it, not with never using it.
  const factor = learntFor(plan, aspect)?.orders.biases?.[0].factor ?? 1;
  if (aspect.aspect === 'ability' && factor < 1) return withAspectReplaced(plan, aspect);
  return withAspectReplaced(plan, aspect, naiveDirective(aspect));
}

/** Returns how much more often the side wins in `better` than in `worse`. Unlike training, it disregards deaths. */
const winRateGain = (worse: Tallies, better: Tallies, side: number) => pairedGain(worse, better, side, 0);

/** Finds the directive that best describes the expert's play in an aspect. An undefined aspect is the policy table. */
async function describeAspect(
  trainer: Trainer,
  side: number,
  aspect: Directive | undefined,
  gain: number,
): Promise<Pick<Advice, 'directive' | 'fit'>> {
  if (aspect === undefined) return { directive: null, fit: 'approximate' };
  const plan = trainer.plans[side];
  const learnt = learntFor(plan, aspect);
  if (learnt) return { directive: learnt, fit: isWritableOrder(learnt) ? 'order' : 'approximate' };
  const orders = candidateDirectives(trainer.encounter, side).filter(
    (directive) => isSameAspect(directive, aspect) && isWritableOrder(directive),
  );
  const plans = [plan, ...orders.map((order) => withAspectReplaced(plan, aspect, ...inIsolation(order)))];
  const [reference, ...tried] = await trainer.evaluate(side, plans, FIT_UNITS);
  const losses = tried.map((tallies) => winRateGain(tallies, reference, side).gain);
  const minLoss = Math.min(...losses);
  const directive = orders[losses.indexOf(minLoss)];
  if (minLoss > gain / 2) return { directive, fit: 'none' };
  return { directive, fit: minLoss <= MAX_EQUIVALENT_LOSS ? 'order' : 'approximate' };
}

/** Returns the level of the second kind of opponent, against which advice for `side` must also help. */
export const secondOpponent = (encounter: Encounter, side: number): PlayLevel =>
  membersOfSide(encounter, 1 - side).every(({ tactics }) => tactics.play === 'careless') ? 'sensible' : 'careless';

/** A fight against the second opponent that is always won, or always lost, can show nothing, so the advice stands. */
export function holdsUp(without: Tallies, withAdvice: Tallies, side: number): boolean {
  const { gain, error } = pairedGain(without, withAdvice, side);
  return gain > 0 || error === 0;
}

/** Says of each ablated plan whether the whole plan also beats it against the second opponent. */
async function helpAgainstOthers(trainer: Trainer, side: number, ablated: readonly ExpertPlan[]): Promise<boolean[]> {
  if (ablated.length === 0) return [];
  const plans = [trainer.plans[side], ...ablated];
  const [full, ...tried] = await trainer.evaluate(side, plans, FIT_UNITS, secondOpponent(trainer.encounter, side));
  return tried.map((tallies) => holdsUp(tallies, full, side));
}

export async function explainPlan(trainer: Trainer, side: number): Promise<Ablation> {
  const plan = trainer.plans[side];
  const win = winningOutcome(side);
  const aspects = firstOfEachAspect(candidateDirectives(trainer.encounter, side));
  const plans = [
    plan,
    EMPTY_PLAN,
    ...aspects.map((aspect) => withAspectIgnored(plan, aspect)),
    { ...plan, policyTable: null },
  ];
  const [full, untrained, ...ablated] = await trainer.evaluate(side, plans, ABLATION_UNITS);
  // The last plan is the one without the policy table, so its aspect is undefined.
  const significant = ablated
    .map((tallies, index) => ({
      aspect: aspects.at(index),
      without: plans[index + 2],
      tallies,
      ...winRateGain(tallies, full, side),
    }))
    .filter(({ gain, error }) => gain >= MIN_GAIN && gain > SIGNIFICANT_Z * error)
    .sort((a, b) => b.gain - a.gain)
    .slice(0, MAX_ADVICE);
  const isGeneral = await helpAgainstOthers(
    trainer,
    side,
    significant.map(({ without }) => without),
  );
  const advice: Advice[] = [];
  for (const { aspect, tallies, gain } of significant.filter((_, index) => isGeneral[index]))
    advice.push({ ...(await describeAspect(trainer, side, aspect, gain)), winRateWithout: tallies.rateOf(win), gain });
  return { side, winRate: full.rateOf(win), sensibleWinRate: untrained.rateOf(win), advice };
}
