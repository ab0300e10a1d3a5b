/**
 * Measures lethality in terms that mean the same in every system: the *pace* at which a side is worn down, and the
 * party's survival curve.
 */

import { Outcome } from '../../engine/fight.js';
import type { Side } from '../../engine/setup/fight-setup.js';
import { AbilityCounter, abilityRow, Counter } from '../../engine/state/counters.js';
import { meanStartHp } from '../../engine/state/rolled-hp.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import type { PACE_METRICS } from '../../scenario/metric-names.js';
import {
  countersStart,
  lengthIndex,
  SideSum,
  StepSum,
  Sum,
  sideOffset,
  stepOffset,
} from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { type Ratio, totalOf } from '../../stats/block-ratios.js';
import { binomialInterval, type Estimate } from '../../stats/intervals.js';
import { cellRatio, counterCells, dividedBy, ratePerCombatant } from '../metrics/ratios.js';
import { lengthWeights } from '../metrics/summary.js';

/**
 * Estimates the attacks needed to fell one combatant. Attacks / falls would charge the attacks on survivors to the few
 * who fell. So a survivor counts as a partial fall: its HP lost / (starting HP + the mean overkill of a final hit).
 */
function attacksToFell(tallies: Tallies, own: Side, foes: Side): Ratio {
  const { encounter } = tallies;
  const strikeCell = countersStart(encounter) + AbilityCounter.Strikes;
  const abilityAttacks = foes.members.flatMap((member) =>
    member.sheet.abilities.map((_, index) => strikeCell + abilityRow(member, index)),
  );
  const foeCells = (counter: Counter): number[] => counterCells(encounter, foes.members, counter);
  const ownCells = (counter: Counter): number[] => counterCells(encounter, own.members, counter);
  const totalIn = (cells: readonly number[]): number => totalOf(tallies.blocks(...cells));
  const attacks = [...foeCells(Counter.Attacks), ...abilityAttacks];
  const perFall = cellRatio(tallies, 'tries', attacks, ownCells(Counter.Falls));
  const falls = totalOf(perFall.denominator);
  // Each total includes one side's friendly fire, so the smaller is nearer to what the foes did to this side.
  const dealt = Math.min(totalIn(foeCells(Counter.Dealt)), totalIn(ownCells(Counter.Taken)));
  if (dealt === 0) return perFall;
  // A final hit wastes anything from 0 to all but 1 of its damage. With few falls, the mean overkill is uncertain.
  const hits = totalIn([...foeCells(Counter.Hits), ...abilityAttacks]);
  const overkillOfMeanHit = Math.max(0, dealt / Math.max(1, hits) - 1);
  const overkill = falls > 0 ? totalIn(ownCells(Counter.OverkillTaken)) / falls : overkillOfMeanHit / 2;
  const overkillError = Math.max(overkill, overkillOfMeanHit) / Math.sqrt(Math.max(1, falls));
  const effectiveFalls = perFall.denominator.slice();
  let extraError = 0;
  for (const member of regularMembers(own)) {
    const damageToFell = meanStartHp(member) + overkill;
    const partialFalls = tallies
      .blocks(...counterCells(encounter, [member], Counter.SurvivorHpLost))
      .map((hpLost) => hpLost / damageToFell);
    for (const [block, part] of partialFalls.entries()) effectiveFalls[block] += part;
    extraError += (totalOf(partialFalls) * overkillError) / damageToFell;
  }
  const extraRelativeError = extraError === 0 ? 0 : extraError / totalOf(effectiveFalls);
  return { ...perFall, denominator: effectiveFalls, extraRelativeError };
}

/** Returns the `PACE_METRICS` of a side. An adventure has none, because hazards and rests would distort them. */
export function paceRatios(tallies: Tallies, side: number): [metric: string, ratio: Ratio][] {
  const { encounter } = tallies;
  if (encounter.kind !== 'fight') return [];
  const sides = sidesOf(encounter);
  const hpAtStart = totalOf(tallies.blocks(sideOffset(side) + SideSum.HpAtStart)) / tallies.runs;
  const lostPerRound = cellRatio(tallies, 'share', [sideOffset(side) + SideSum.HpLost], [Sum.Rounds]);
  return Object.entries({
    hp_lost_per_round_share: dividedBy(lostPerRound, hpAtStart),
    attacks_to_fell: attacksToFell(tallies, sides[side], sides[1 - side]),
    one_blow_rate: ratePerCombatant(tallies, regularMembers(sides[side]), Counter.FallsToOneHit),
  } satisfies Record<(typeof PACE_METRICS)[number], Ratio>);
}

/** The probability that the first side is still unbeaten after a round of a fight, or a step of an adventure. */
export interface SurvivalRow extends Estimate {
  round: number | null;
  step: string | null;
  /** The fraction of runs that continue past this point. */
  ongoing: number;
}

export function survivalOf(tallies: Tallies): SurvivalRow[] {
  const { encounter, runs, lengths } = tallies;
  const survivalAfter = (lostRuns: number): Estimate => binomialInterval(1 - lostRuns / runs, runs);
  let lostSoFar = 0;
  let ended = 0;
  if (encounter.kind === 'adventure') {
    return encounter.steps.map(({ name }, step) => {
      const count = (sum: StepSum): number => totalOf(tallies.blocks(stepOffset(step) + sum));
      ended += count(StepSum.EndedHere);
      lostSoFar += count(StepSum.EndedHere) - count(StepSum.TimedOutHere);
      return { round: null, step: name, ...survivalAfter(lostSoFar), ongoing: 1 - ended / runs };
    });
  }
  const weights = lengthWeights(tallies);
  return Array.from({ length: weights.findLastIndex((fights) => fights > 0) }, (_, index) => {
    const round = index + 1;
    ended += weights[round];
    lostSoFar += lengths[lengthIndex(round, Outcome.SecondWins)] + lengths[lengthIndex(round, Outcome.Draw)];
    return { round, step: null, ...survivalAfter(lostSoFar), ongoing: 1 - ended / runs };
  });
}
