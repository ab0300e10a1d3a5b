import type { Estimate } from '../../stats/intervals.js';
import type { Difficulty, MatchupLabel } from '../metrics/result.js';

/** One party's ranking under one system. `rank --json` prints a list of them. */
export interface RankResult extends MatchupLabel {
  metric: string;
  /** The limit on the runs of one count. Each of a creature's `fights` has its own number. */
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
  /** This is true if the count rests on a fight whose interval includes the edge of the grade. */
  onTheLine: boolean;
  /** This is true if the limit on runs was reached before the count was settled. */
  tooFewRuns: boolean;
}

/** The fights against one count of a creature. The inherited estimate is of the ranking's metric. */
export interface CountResult extends Estimate {
  count: number;
  runs: number;
  winRate: Estimate;
  /** The chance that someone in the party dies. */
  deathRate: Estimate;
}

/** A figure whose parts are null where they lie outside the range that was searched. */
export type BoundedFigure = Record<keyof Estimate, number | null>;

export interface RankedCreatureResult extends Record<Difficulty, GradeResult> {
  creature: string;
  /** The count at which the party is beaten half of the time. */
  breakEven: BoundedFigure;
  /** The smallest count that was found to make a stalemate. */
  stalemate: number | null;
  /** The rulebook's price for the creature, or null if the system's prices do not measure threat. */
  printed: number | null;
  /** The price that would match the creature's danger. */
  threat: BoundedFigure | null;
  outlier: 'underpriced' | 'overpriced' | null;
  fights: CountResult[];
}
