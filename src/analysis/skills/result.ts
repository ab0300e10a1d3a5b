/** The values that `skills --json` and `skills --list --json` print. */

import type { Estimate } from '../../stats/intervals.js';
import { type Difference, labelOf, type MatchupLabel } from '../metrics/result.js';
import type { BestBuilds } from './best-builds.js';
import type { ListJudgement, ListVerdict, SkillFinding, TreeJudgement } from './judge-list.js';
import type { SkillSubject } from './subject.js';
import type { SubjectValuation, TraitValue, TraitVerdict } from './trait-values.js';

/** Everything that was measured for one character under one system. */
export interface SkillStudy {
  subject: SkillSubject;
  valuation: SubjectValuation;
  best?: BestBuilds;
}

export interface SubjectLabel extends MatchupLabel {
  character: string;
  metric: string;
  runs: number;
}

export interface SkillsResult extends SubjectLabel {
  /** What ranks are bought with. Every `worth` is per unit of it. */
  unit: string;
  asWritten: Estimate;
  traits: TraitResult[];
  trees: SubjectValuation['trees'];
  dwarfsTheRest: string | null;
  best?: BestBuildsResult;
}

export interface TraitResult {
  name: string;
  kind: 'stat' | 'skill' | 'hp';
  tree: string | null;
  rank: number;
  verdict: TraitVerdict;
  worth?: Difference;
  ranks: TraitValue['byRank'];
}

/** A system limits a build by one of these. */
export interface AllowanceResult {
  budget?: number;
  advances?: number;
}

export interface BuildResult {
  ranks: Record<string, number>;
  result: Estimate;
}

export interface BestBuildsResult extends AllowanceResult {
  tried: number;
  triedAll: boolean;
  asWritten: Estimate;
  builds: (BuildResult & { cost: number; againstBest?: Difference; againstWritten: Difference })[];
}

export interface SkillListResult {
  system: string;
  /** How many builds were tried. */
  builds: number;
  skills: { name: string; tree: string | null; verdict: ListVerdict; mustFor: string[]; gains: GainResult[] }[];
  trees: TreeJudgement[];
  characters: CharacterResult[];
}

export interface GainResult {
  character: string;
  scenarios: string[];
  metric: string;
  gain: Difference;
}

export interface CharacterResult extends AllowanceResult {
  name: string;
  metric: string;
  best: BuildResult;
  without: { name: string; againstBest: Difference }[];
}

/** Replaces the scenario and variant names in figures that average several matchups. */
const ALL = '(all)';

export const subjectLabel = ({ roles, system, name, metric, runs }: SkillSubject): SubjectLabel => ({
  ...(roles.length > 1 ? { scenario: ALL, variant: ALL, system } : labelOf(roles[0].matchup)),
  character: name,
  metric: metric.name,
  runs,
});

const traitResult = ({ trait: { name, kind, tree, rank }, verdict, overall, byRank }: TraitValue): TraitResult => ({
  name,
  kind,
  tree,
  rank,
  verdict,
  worth: overall,
  ranks: byRank,
});

const bestResult = ({ builds }: SkillSubject, best: BestBuilds): BestBuildsResult => ({
  [builds.allowance.key]: best.allowance,
  tried: best.tried,
  triedAll: best.triedAll,
  asWritten: best.asWritten,
  builds: best.builds.map(({ ranks, cost, result, againstBest, againstWritten }) => ({
    ranks: Object.fromEntries(best.searched.map(({ trait, index }) => [trait.name, ranks[index]])),
    cost,
    result,
    againstBest,
    againstWritten,
  })),
});

export const skillsResults = (studies: readonly SkillStudy[]): SkillsResult[] =>
  studies.map(({ subject, valuation, best }) => ({
    ...subjectLabel(subject),
    unit: subject.builds.unit,
    asWritten: valuation.asWritten,
    traits: valuation.traits.map(traitResult),
    trees: valuation.trees,
    dwarfsTheRest: valuation.dominant?.name ?? null,
    best: best && bestResult(subject, best),
  }));

/** Names a character. Characters that share a name get their scenario or variant added. */
export function characterName({ characters }: ListJudgement, subject: SkillSubject): string {
  const namesakes = characters.filter((character) => character.subject.name === subject.name);
  if (namesakes.length === 1) return subject.name;
  const [{ matchup, members }] = subject.roles;
  const isOneScenario = namesakes.every((other) => other.subject.roles[0].matchup.scenario === matchup.scenario);
  return `${members[0].name} (${isOneScenario ? matchup.variant : matchup.scenario})`;
}

export const gainResult = (list: ListJudgement, { subject, scenarios, isScore, gain }: SkillFinding): GainResult => ({
  character: characterName(list, subject),
  scenarios,
  metric: isScore ? `${subject.metric.subject}.score_mean` : subject.metric.name,
  gain,
});

export const skillListResults = (lists: readonly ListJudgement[]): SkillListResult[] =>
  lists.map((list) => ({
    system: list.system,
    builds: list.builds,
    skills: list.skills.map(({ trait: { name, tree }, verdict, neededBy, findings }) => ({
      name,
      tree,
      verdict,
      mustFor: neededBy.map((subject) => characterName(list, subject)),
      gains: findings.map((finding) => gainResult(list, finding)),
    })),
    trees: list.trees,
    characters: list.characters.map(({ subject, allowance, best, ablations }) => ({
      name: characterName(list, subject),
      [subject.builds.allowance.key]: allowance,
      metric: subject.metric.name,
      best: {
        ranks: Object.fromEntries(subject.builds.traits.map(({ name }, index) => [name, best.ranks[index]])),
        result: best.result,
      },
      without: ablations.map(({ trait, change }) => ({ name: trait.name, againstBest: change })),
    })),
  }));
