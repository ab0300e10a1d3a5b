/** The values that `skills --json` and `skills --list --json` print: one result for each system. */

import type { Estimate } from '../../stats/intervals.js';
import type { Difference, MatchupLabel } from '../metrics/result.js';

export type TraitVerdict = 'matters' | 'harmful' | 'weak' | 'within noise' | 'never rolled';

/** Skills are listed in this order of their verdicts. */
export const LIST_VERDICTS = [
  'must-have',
  'worthwhile',
  'never worth a point',
  'within noise',
  'too lopsided',
  'no weapon',
  'too dear',
  'never rolled',
] as const;
export type ListVerdict = (typeof LIST_VERDICTS)[number];

export interface SkillsResult extends MatchupLabel {
  character: string;
  metric: string;
  runs: number;
  /** What ranks are bought with. Every `worth` is per unit of it. */
  unit: string;
  asWritten: Estimate;
  traits: {
    name: string;
    kind: 'stat' | 'skill' | 'hp';
    tree: string | null;
    rank: number;
    runs: number;
    verdict: TraitVerdict;
    worth?: Difference;
    ranks: RankValue[];
  }[];
  trees: TreeSummary[];
  /** The skill, if any, whose worth is several times that of every other (see `DOMINANCE_FACTOR`). */
  dwarfsTheRest: string | null;
  best?: Allowance & { tried: number; triedAll: boolean; asWritten: Estimate; builds: BestBuildResult[] };
}

export interface RankValue {
  rank: number;
  result: Estimate;
  /** The mean rolls per run. It is absent for a trait that is not rolled. */
  rolls?: Estimate;
  /** The price of the step up to this rank, and (`worth`) its gain per unit of price. The lowest rank has neither. */
  price?: number;
  worth?: Difference;
}

/** `mattering` names the skills whose verdict is "matters", and `undecided` counts those that are "within noise". */
export type TreeSummary = { name: string; skills: number; mattering: string[]; undecided: number };

/** A system limits a build by one of these. */
type Allowance = { budget?: number; advances?: number };
type BuildResult = { ranks: Record<string, number>; result: Estimate };

export interface BestBuildResult extends BuildResult {
  cost: number;
  /** This is absent for the best build itself. */
  againstBest?: Difference;
  againstWritten: Difference;
}

export interface SkillListResult {
  system: string;
  /** How many builds were tried. */
  builds: number;
  /** `mustFor` names the characters that cannot do without the skill. */
  skills: { name: string; tree: string | null; verdict: ListVerdict; mustFor: string[]; gains: GainResult[] }[];
  trees: TreeJudgement[];
  characters: (Allowance & {
    name: string;
    metric: string;
    best: BuildResult;
    /** Each entry names a skill of the best build, and compares the best build that lacks it. */
    without: { name: string; againstBest: Difference }[];
  })[];
}

export type GainResult = { character: string; scenarios: string[]; metric: string; gain: Difference };

export interface TreeJudgement {
  name: string;
  skills: number;
  worthwhile: number;
  /** The number of skills that were shown neither to be worthwhile nor to be worthless. */
  unsettled: number;
  verdict: 'enough' | 'too few' | 'not shown';
}
