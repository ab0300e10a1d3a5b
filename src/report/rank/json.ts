import type { Grade } from '../../analysis/metrics/grades.js';
import type { RankedCreature, Ranking } from '../../analysis/rank/rank.js';
import { type FigureJson, figureJson, type LabelJson, labelJson } from '../model/json.js';

/** One party's ranking under one system. `rank --json` prints a list of them. */
export interface RankJson extends LabelJson {
  metric: string;
  runs: number;
  seed: number;
  /** The most dangerous comes first. */
  creatures: RankedCreatureJson[];
  leftOut: string[];
}

/** `count` is null if no number of the creature makes a fight of the grade. */
export interface GradeJson {
  count: number | null;
  onTheLine: boolean;
}

/** A figure whose parts are null where they lie outside the range that was searched. */
export type BoundedJson = Record<keyof FigureJson, number | null>;

export interface RankedCreatureJson extends Record<Grade, GradeJson> {
  creature: string;
  breakEven: BoundedJson;
  stalemate: number | null;
  printed: number | null;
  threat: BoundedJson | null;
  outlier: 'underpriced' | 'overpriced' | null;
  fights: ({ count: number; runs: number } & FigureJson)[];
}

/** Zero and infinity only mean that a value is outside the searched range. */
const measuredOrNull = (value: number | undefined): number | null => (value && Number.isFinite(value) ? value : null);

const boundedJson = (value: number | undefined, low: number, high: number): BoundedJson => ({
  value: measuredOrNull(value),
  low: measuredOrNull(low),
  high: measuredOrNull(high),
});

function creatureJson(ranked: RankedCreature): RankedCreatureJson {
  const { breakEven, threat, price } = ranked;
  const gradeJson = (grade: Grade): GradeJson => ({
    count: ranked[grade].count ?? null,
    onTheLine: ranked[grade].isBorderline,
  });
  return {
    creature: ranked.creature,
    easy: gradeJson('easy'),
    tense: gradeJson('tense'),
    even: gradeJson('even'),
    deadly: gradeJson('deadly'),
    breakEven: boundedJson(breakEven.value, Math.min(breakEven.low, ranked.maxCount), Math.max(breakEven.high, 1)),
    stalemate: ranked.stalemate ?? null,
    printed: price.measuresThreat ? price.value : null,
    threat: threat ? boundedJson(threat.value, threat.low, threat.high) : null,
    outlier: threat?.outlier ?? null,
    fights: ranked.fights.map(({ count, runs, result }) => ({ count, runs, ...figureJson(result) })),
  };
}

export const rankJson = (rankings: readonly Ranking[]): RankJson[] =>
  rankings.map(({ sampleMatchup, metric, runs, creatures, leftOut }) => ({
    ...labelJson(sampleMatchup),
    metric: metric.name,
    runs,
    seed: sampleMatchup.seed,
    creatures: creatures.map(creatureJson),
    leftOut: [...leftOut],
  }));
