import type { Fight } from '../engine/fight.js';
import { atLeastZero } from '../engine/whole-numbers.js';
import { type Encounter, headcount, regulars, sidesOf } from '../scenario/encounter.js';
import { HistogramCounter } from '../stats/histograms.js';

export const CURVE_ROUNDS = 100;

export const enum Curve {
  Damage,
  DamageSoFar,
  HpLeft,
  Count,
}

/** A fight's last round has rows of its own, so that its values can be carried forward when reporting. */
export const curveRow = (round: number, isLast: boolean, side: number): number =>
  (((round - 1) * 2 + (isLast ? 1 : 0)) * 2 + side) * Curve.Count;

export const curveRows = (rounds: number): number => curveRow(Math.min(rounds, CURVE_ROUNDS) + 1, false, 0);

/** Counts each side's damage and HP at the end of each round. */
export class CurveRecorder {
  readonly histograms: HistogramCounter;
  private readonly dealtBefore = new Float64Array(2);
  private readonly members: Int32Array;

  constructor(encounter: Encounter) {
    this.histograms = new HistogramCounter(curveRows(encounter.maxRounds));
    this.members = Int32Array.from(sidesOf(encounter), (side) => headcount(regulars(side)));
  }

  record(fight: Fight, round: number, isLast: boolean): void {
    if (round > CURVE_ROUNDS) return;
    const { dealtBefore } = this;
    const { hp, sideStart, damageDealt } = fight;
    const row = curveRow(round, isLast, 0);
    for (let side = 0; side < 2; side++) {
      const first = sideStart[side];
      const dealt = damageDealt[side];
      let left = 0;
      for (let who = first + this.members[side] - 1; who >= first; who--) left += atLeastZero(hp[who]);
      this.histograms.addThree(row + side * Curve.Count, round === 1 ? dealt : dealt - dealtBefore[side], dealt, left);
      dealtBefore[side] = dealt;
    }
  }
}
