import type { Estimate } from '../../stats/intervals.js';
import type { Grade } from '../metrics/grades.js';
import { labelOf, type MatchupLabel } from '../metrics/result.js';
import type { RankedCreature, Ranking } from './analyse.js';

/** One party's ranking under one system. `rank --json` prints a list of them. */
export interface RankResult extends MatchupLabel {
  metric: string;
  runs: number;
  seed: number;
  /** The most dangerous comes first. */
  creatures: RankedCreatureResult[];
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
  /** The rulebook's price for the creature, and (`threat`) the price that would match its danger. */
  printed: number | null;
  threat: BoundedFigure | null;
  outlier: 'underpriced' | 'overpriced' | null;
  fights: ({ count: number; runs: number } & Estimate)[];
}

/** Zero and infinity only mean that a value is outside the searched range. */
const measuredOrNull = (value: number | undefined): number | null => (value && Number.isFinite(value) ? value : null);

const boundedFigure = (value: number | undefined, low: number, high: number): BoundedFigure => ({
  value: measuredOrNull(value),
  low: measuredOrNull(low),
  high: measuredOrNull(high),
});

function creatureResult(ranked: RankedCreature): RankedCreatureResult {
  const { breakEven, threat, price } = ranked;
  const gradeResult = (grade: Grade): GradeResult => ({
    count: ranked[grade].count ?? null,
    onTheLine: ranked[grade].isBorderline,
  });
  return {
    creature: ranked.creature,
    easy: gradeResult('easy'),
    tense: gradeResult('tense'),
    even: gradeResult('even'),
    deadly: gradeResult('deadly'),
    breakEven: boundedFigure(breakEven.value, Math.min(breakEven.low, ranked.maxCount), Math.max(breakEven.high, 1)),
    stalemate: ranked.stalemate ?? null,
    printed: price.measuresThreat ? price.value : null,
    threat: threat ? boundedFigure(threat.value, threat.low, threat.high) : null,
    outlier: threat?.outlier ?? null,
    fights: ranked.fights.map(({ count, runs, result }) => ({ count, runs, ...result })),
  };
}

/** @internal */
export const rankResults = (rankings: readonly Ranking[]): RankResult[] =>
  rankings.map(({ matchup, metric, runs, creatures, leftOut }) => ({
    ...labelOf(matchup),
    metric: metric.name,
    runs,
    seed: matchup.seed,
    creatures: creatures.map(creatureResult),
    leftOut,
  }));
