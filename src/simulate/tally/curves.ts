/** Records histograms of each side's damage and HP in each round, for the round-by-round charts. */

import type { Fight } from '../../engine/fight.js';
import { atLeastZero } from '../../engine/rules/integers.js';
import { type Encounter, headcount, regularMembers, sidesOf } from '../../scenario/encounter.js';
import { HistogramCounter } from '../../stats/histograms.js';

export const MAX_CURVE_ROUNDS = 100;

export const enum Curve {
  Damage,
  DamageSoFar,
  HpLeft,
  Size,
}

/**
 * Returns the first histogram row for a round and side. Add a `Curve` to it. A fight's last round is counted in
 * separate rows, so that reports can carry its values forward into later rounds.
 */
export const curveRow = (round: number, isLast: boolean, side: number): number =>
  (((round - 1) * 2 + (isLast ? 1 : 0)) * 2 + side) * Curve.Size;

export const curveRowCount = (rounds: number): number => curveRow(Math.min(rounds, MAX_CURVE_ROUNDS) + 1, false, 0);

export class CurveRecorder {
  readonly histograms: HistogramCounter;
  /** The damage that each side had dealt by the end of the previous round. */
  private readonly dealtBefore = new Float64Array(2);
  /** The size of each side without its summoned creatures, which come last in it and whose HP is not counted. */
  private readonly headcounts: Int32Array;

  constructor(encounter: Encounter) {
    this.histograms = new HistogramCounter(curveRowCount(encounter.maxRounds));
    this.headcounts = Int32Array.from(sidesOf(encounter), (side) => headcount(regularMembers(side)));
  }

  record(fight: Fight, round: number, isLast: boolean): void {
    if (round > MAX_CURVE_ROUNDS) return;
    const { dealtBefore } = this;
    const { hp, sideStart, damageDealt } = fight.state;
    const row = curveRow(round, isLast, 0);
    for (let side = 0; side < 2; side++) {
      const first = sideStart[side];
      const dealt = damageDealt[side];
      let hpLeft = 0;
      for (let who = first + this.headcounts[side] - 1; who >= first; who--) hpLeft += atLeastZero(hp[who]);
      const dealtThisRound = round === 1 ? dealt : dealt - dealtBefore[side];
      this.histograms.addThree(row + side * Curve.Size, dealtThisRound, dealt, hpLeft);
      dealtBefore[side] = dealt;
    }
  }
}
