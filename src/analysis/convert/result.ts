import type { Estimate } from '../../stats/intervals.js';
import type { GradeOrStalemate } from '../metrics/result.js';

/** The value that `convert --json` prints. */
export interface ConvertResult {
  from: string;
  to: string;
  variant: string;
  seed: number;
  creatures: ConvertedCreatureResult[];
  /** The creatures that have no stats to convert. */
  leftOut: string[];
}

export interface ConvertedCreatureResult {
  creature: string;
  /** How many of the creature the party fought. */
  count: number;
  before: TrialResult;
  after: TrialResult;
  /** True if the party's wins, risk, deaths and fraction of HP lost are all near the original's. */
  close: boolean;
  /** True if `--runs` allowed too few fights to be sure of `close`. */
  tooFewRuns: boolean;
  /** Another number of the converted creature that matches better, if there is one. */
  countInstead: number | null;
  /** A short description of each thing that could not be converted. */
  notCarried: string[];
}

/** A creature's results under one system, measured on fresh fights. */
export interface TrialResult {
  /** The creature's stats as one line of text. */
  stats: string;
  runs: number;
  winRate: Estimate;
  hpLostShare: Estimate;
  riskRate: Estimate;
  /** The chance that someone in the party dies. */
  deathRate: Estimate;
  grade: GradeOrStalemate;
}
