/** The values that `skills --json` and `skills --list --json` print. */

import type { BestBuilds } from '../../analysis/skills/best-builds.js';
import type { ListJudgement, ListVerdict, SkillFinding, TreeJudgement } from '../../analysis/skills/judge-list.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import type { SubjectValuation, TraitValue, TraitVerdict } from '../../analysis/skills/trait-values.js';
import {
  type DifferenceJson,
  differenceJson,
  type FigureJson,
  figureJson,
  type LabelJson,
  labelJson,
} from '../model/json.js';

/** Everything that was measured for one character under one system. */
export interface SkillStudy {
  subject: SkillSubject;
  valuation: SubjectValuation;
  best?: BestBuilds;
}

export interface SubjectJson extends LabelJson {
  character: string;
  metric: string;
  runs: number;
}

export interface SkillsJson extends SubjectJson {
  /** What ranks are bought with. Every `worth` is per unit of it. */
  unit: string;
  asWritten: FigureJson;
  traits: TraitJson[];
  trees: { name: string; skills: number; mattering: string[]; undecided: number }[];
  dwarfsTheRest: string | null;
  best?: BestBuildsJson;
}

export interface TraitJson {
  name: string;
  kind: 'stat' | 'skill' | 'hp';
  tree: string | null;
  rank: number;
  verdict: TraitVerdict;
  worth?: DifferenceJson;
  ranks: { rank: number; rolls?: FigureJson; price?: number; worth?: DifferenceJson; result: FigureJson }[];
}

/** A system limits a build by one of these. */
export interface AllowanceJson {
  budget?: number;
  advances?: number;
}

export interface BuildJson {
  ranks: Record<string, number>;
  result: FigureJson;
}

export interface BestBuildsJson extends AllowanceJson {
  tried: number;
  triedAll: boolean;
  asWritten: FigureJson;
  builds: (BuildJson & { cost: number; againstBest?: DifferenceJson; againstWritten: DifferenceJson })[];
}

export interface SkillListJson {
  system: string;
  /** How many builds were tried. */
  builds: number;
  skills: { name: string; tree: string | null; verdict: ListVerdict; mustFor: string[]; gains: GainJson[] }[];
  trees: { name: string; skills: number; worthwhile: number; unsettled: number; verdict: TreeJudgement['verdict'] }[];
  characters: CharacterJson[];
}

export interface GainJson {
  character: string;
  scenarios: string[];
  metric: string;
  gain: DifferenceJson;
}

export interface CharacterJson extends AllowanceJson {
  name: string;
  metric: string;
  best: BuildJson;
  without: { name: string; againstBest: DifferenceJson }[];
}

/** Replaces the scenario and variant names in figures that average several matchups. */
const ALL = '(all)';

export const subjectJson = ({ roles, system, name, metric, runs }: SkillSubject): SubjectJson => ({
  ...(roles.length > 1 ? { scenario: ALL, variant: ALL, system } : labelJson(roles[0].matchup)),
  character: name,
  metric: metric.name,
  runs,
});

const traitJson = ({ trait: { name, kind, tree, rank }, verdict, overall, byRank }: TraitValue): TraitJson => ({
  name,
  kind,
  tree,
  rank,
  verdict,
  worth: overall && differenceJson(overall),
  ranks: byRank.map(({ rank, rolls, price, worth, result }) => ({
    rank,
    rolls: rolls && figureJson(rolls),
    price,
    worth: worth && differenceJson(worth),
    result: figureJson(result),
  })),
});

const bestJson = ({ builds }: SkillSubject, best: BestBuilds): BestBuildsJson => ({
  [builds.allowance.key]: best.allowance,
  tried: best.tried,
  triedAll: best.isExhaustive,
  asWritten: figureJson(best.asWritten),
  builds: best.builds.map(({ ranks, cost, result, versusFirst, versusWritten }) => ({
    ranks: Object.fromEntries(best.searched.map(({ trait, index }) => [trait.name, ranks[index]])),
    cost,
    result: figureJson(result),
    againstBest: versusFirst && differenceJson(versusFirst),
    againstWritten: differenceJson(versusWritten),
  })),
});

export const skillsJson = (studies: readonly SkillStudy[]): SkillsJson[] =>
  studies.map(({ subject, valuation, best }) => ({
    ...subjectJson(subject),
    unit: subject.builds.unit,
    asWritten: figureJson(valuation.asWritten),
    traits: valuation.traits.map(traitJson),
    trees: valuation.trees.map(({ name, skills, mattering, undecided }) => ({ name, skills, mattering, undecided })),
    dwarfsTheRest: valuation.dominant?.name ?? null,
    best: best && bestJson(subject, best),
  }));

/** Names a character. Characters that share a name get their scenario or variant added. */
export function characterName({ characters }: ListJudgement, subject: SkillSubject): string {
  const namesakes = characters.filter((character) => character.subject.name === subject.name);
  if (namesakes.length === 1) return subject.name;
  const [{ matchup, members }] = subject.roles;
  const isOneScenario = namesakes.every(
    (character) => character.subject.roles[0].matchup.scenario === matchup.scenario,
  );
  return `${members[0].name} (${isOneScenario ? matchup.variant : matchup.scenario})`;
}

export const gainJson = (list: ListJudgement, { subject, scenarios, isScore, gain }: SkillFinding): GainJson => ({
  character: characterName(list, subject),
  scenarios,
  metric: isScore ? `${subject.metric.subject}.score_mean` : subject.metric.name,
  gain: differenceJson(gain),
});

export const skillListJson = (lists: readonly ListJudgement[]): SkillListJson[] =>
  lists.map((list) => ({
    system: list.system,
    builds: list.builds,
    skills: list.skills.map(({ trait: { name, tree }, verdict, neededBy, findings }) => ({
      name,
      tree,
      verdict,
      mustFor: neededBy.map((subject) => characterName(list, subject)),
      gains: findings.map((finding) => gainJson(list, finding)),
    })),
    trees: list.trees.map(({ name, skills, worthwhile, unsettled, verdict }) => ({
      name,
      skills,
      worthwhile,
      unsettled,
      verdict,
    })),
    characters: list.characters.map(({ subject, allowance, best, ablations }) => ({
      name: characterName(list, subject),
      [subject.builds.allowance.key]: allowance,
      metric: subject.metric.name,
      best: {
        ranks: Object.fromEntries(subject.builds.traits.map(({ name }, index) => [name, best.ranks[index]])),
        result: figureJson(best.result),
      },
      without: ablations.map(({ trait, change }) => ({ name: trait.name, againstBest: differenceJson(change) })),
    })),
  }));
