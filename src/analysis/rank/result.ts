import type { Estimate } from '../../stats/intervals.js';
import type { Grade } from '../metrics/grades.js';
import type { MatchupLabel } from '../metrics/result.js';

/** One party's ranking under one system. `rank --json` prints a list of them. */
export interface RankResult extends MatchupLabel {
  metric: string;
  runs: number;
  seed: number;
  /** The most dangerous comes first. */
  creatures: RankedCreatureResult[];
  /** The creatures that have no stats under this system. */
  leftOut: string[];
}

/** `count` is null if no number of the creature makes a fight of the grade. */
export interface GradeResult {
  count: number | null;
  /** This is true if sampling error could have changed the count. */
  onTheLine: boolean;
}

/** A figure whose parts are null where they lie outside the range that was searched. */
export type BoundedFigure = Record<keyof Estimate, number | null>;

export interface RankedCreatureResult extends Record<Grade, GradeResult> {
  creature: string;
  /** The count at which the fight goes badly half of the time. */
  breakEven: BoundedFigure;
  /** The smallest count that was found to make a stalemate. */
  stalemate: number | null;
  /** The rulebook's price for the creature, or null if the system's prices do not measure threat. */
  printed: number | null;
  /** The price that would match the creature's danger. */
  threat: BoundedFigure | null;
  outlier: 'underpriced' | 'overpriced' | null;
  fights: ({ count: number; runs: number } & Estimate)[];
}
