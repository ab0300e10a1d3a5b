/** Turns the tallies' histograms into the distribution of each side's damage and HP, round by round. */

import { sidesOf } from '../../scenario/encounter.js';
import { Curve, curveRow, MAX_CURVE_ROUNDS } from '../../simulate/tally/curves.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { bucketValue, quantileIndex } from '../../stats/histograms.js';
import { lengthWeights } from '../metrics/summary.js';
import { maxRoundsSeen } from '../metrics/value-ranges.js';

export interface CurveRow {
  side: string;
  round: number;
  metric: 'damage' | 'cumulative_damage' | 'hp_left';
  mean: number;
  p5: number;
  p25: number;
  p50: number;
  p75: number;
  p95: number;
  /** The fraction of fights that were still going when the round began. */
  still_going: number;
}

const CURVES = [
  ['damage', Curve.Damage],
  ['cumulative_damage', Curve.DamageSoFar],
  ['hp_left', Curve.HpLeft],
] as const;

/** Returns each round's distribution over all fights. A finished fight deals no more damage, and keeps its totals. */
export function curveRows(tallies: Tallies): CurveRow[] {
  const { curves, runs } = tallies;
  if (curves === null) return [];
  const lengths = lengthWeights(tallies);
  const lastRound = Math.min(MAX_CURVE_ROUNDS, maxRoundsSeen(tallies));
  return sidesOf(tallies.encounter).flatMap(({ name: side }, index) =>
    CURVES.flatMap(([metric, curve]) => {
      // These accumulate the final values of the fights that have ended, which count in every later round too.
      const finished = new Float64Array(curves.width);
      let finishedSum = 0;
      let finishedFights = 0;
      return Array.from({ length: lastRound }, (_, previous): CurveRow => {
        const round = previous + 1;
        if (curve === Curve.Damage) {
          finished.fill(0);
          finished[0] = finishedFights;
          finishedSum = 0;
        }
        const [endingRow, ongoingRow] = [true, false].map((isLast) => curveRow(round, isLast, index) + curve);
        finishedSum += curves.addRowTo(endingRow, finished);
        const histogram = finished.slice();
        const mean = (finishedSum + curves.addRowTo(ongoingRow, histogram)) / runs;
        const [p5, p25, p50, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map((fraction) =>
          bucketValue(quantileIndex(histogram, fraction)),
        );
        const still_going = (runs - finishedFights) / runs;
        finishedFights += lengths[round];
        return { side, round, metric, mean, p5, p25, p50, p75, p95, still_going };
      });
    }),
  );
}
