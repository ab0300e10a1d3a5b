/** The two entry points of `skills`: one weighs a character's traits, and the other judges the whole skill list. */

import { InputError } from '../../scenario/input-error.js';
import { readFlag } from '../../scenario/read-flag.js';
import type { Scenario } from '../../scenario/scenario.js';
import { readInteger } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import { groupBy, mapSequentially } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import { labelOf } from '../metrics/result.js';
import { type BestBuilds, findBestBuilds } from './best-builds.js';
import { findListSubjects, findSubjects } from './find-subjects.js';
import { type BudgetedSubject, judgeSkillList, type ListJudgement } from './judge-list.js';
import type { GainResult, SkillListResult, SkillsResult } from './result.js';
import type { SkillFinding } from './skill-trial.js';
import type { SkillSubject } from './subject.js';
import { type SubjectValuation, valueTraits } from './trait-values.js';

const MAX_ALLOWANCE = 1_000;
/** This replaces the scenario and variant names in figures that average several matchups. */
const ALL = '(all)';

interface SkillsOptions {
  character?: string;
  metric?: string;
  best?: boolean;
  list?: boolean;
  budget?: string;
  advances?: string;
}

/** Everything that was measured for one character under one system. */
export interface SkillStudy {
  subject: SkillSubject;
  valuation: SubjectValuation;
  best?: BestBuilds;
}

/** Gives each subject its own allowance, or the flag's. Throws if `--budget` or `--advances` would have no effect. */
function withAllowances(subjects: readonly SkillSubject[], options: SkillsOptions): BudgetedSubject[] {
  for (const flag of ['budget', 'advances'] as const) {
    if (options[flag] === undefined) continue;
    if (!options.best && !options.list)
      throw new InputError(`--${flag} is for the search of builds: add --best or --list`);
    if (subjects.some(({ rules }) => rules.allowance.key === flag)) continue;
    const [{ system, rules }] = subjects;
    throw new InputError(`--${flag}: under ${READERS[system].title} a build is limited by --${rules.allowance.key}`);
  }
  return subjects.map((subject) => {
    const { key, own } = subject.rules.allowance;
    const raw = options[key];
    const allowance = raw === undefined ? own : readFlag(key, raw, (text) => readInteger(text, 0, MAX_ALLOWANCE));
    return { subject, allowance };
  });
}

/** Weighs one character's traits under each system and, with `best`, finds its best builds. */
export async function analyseSkills(simulator: Simulator, scenarios: readonly Scenario[], options: SkillsOptions) {
  const { subjects, absentFrom } = findSubjects(scenarios, options.character, options.metric);
  const studies = await mapSequentially(withAllowances(subjects, options), async ({ subject, allowance }) => {
    const valuation = await valueTraits(simulator, subject);
    const best = options.best ? await findBestBuilds(simulator, subject, valuation, allowance) : undefined;
    return { subject, valuation, best };
  });
  return { result: studies.map(skillsResult), studies, absentFrom };
}

export const subjectLabel = ({ roles, system, name, metric, runs }: SkillSubject) => ({
  ...(roles.length > 1 ? { scenario: ALL, variant: ALL, system } : labelOf(roles[0].matchup)),
  character: name,
  metric: metric.name,
  runs,
});

const skillsResult = ({ subject, valuation, best }: SkillStudy): SkillsResult => ({
  ...subjectLabel(subject),
  runs: valuation.runs,
  unit: subject.rules.unit,
  asWritten: valuation.asWritten,
  traits: valuation.traits.map(({ trait, runs, verdict, overall, byRank }) => {
    const { name, kind, tree, rank } = trait;
    return { name, kind, tree, rank, runs, verdict, worth: overall, ranks: byRank };
  }),
  trees: valuation.trees,
  dwarfsTheRest: valuation.dominant?.name ?? null,
  best: best && {
    [subject.rules.allowance.key]: best.allowance,
    tried: best.tried,
    triedAll: best.triedAll,
    asWritten: best.asWritten,
    builds: best.builds.map(({ ranks, description, ...figures }) => ({
      ranks: Object.fromEntries(best.searched.map(({ trait, index }) => [trait.name, ranks[index]])),
      ...figures,
    })),
  },
});

/** Judges each system's skill list, over many builds of every character. */
export async function analyseSkillList(simulator: Simulator, scenarios: readonly Scenario[], options: SkillsOptions) {
  if (options.best) throw new InputError('--best is for one character and --list for all: give one of them');
  const matchups = scenarios.flatMap(({ focusedMatchups }) => focusedMatchups);
  const subjects = findListSubjects(scenarios, matchups, options.character, options.metric);
  const bySystem = groupBy(withAllowances(subjects, options), ({ subject }) => subject.system);
  const countsScore = options.metric === undefined;
  const lists = await mapSequentially(bySystem, (characters) => judgeSkillList(simulator, characters, countsScore));
  return { result: lists.map(listResult), lists, matchups };
}

/** Names a character. Characters that share a name get their scenario or variant added. */
export function characterName({ characters }: ListJudgement, subject: SkillSubject): string {
  const namesakes = characters.filter((character) => character.subject.name === subject.name);
  if (namesakes.length === 1) return subject.name;
  const [{ matchup, members }] = subject.roles;
  const isOneScenario = namesakes.every((other) => other.subject.roles[0].matchup.scenario === matchup.scenario);
  return `${members[0].name} (${isOneScenario ? matchup.variant : matchup.scenario})`;
}

export const gainResult = (list: ListJudgement, { subject, scenarios, measure, gain }: SkillFinding): GainResult => ({
  character: characterName(list, subject),
  scenarios,
  metric: measure === 'score' ? `${subject.metric.subject}.score_mean` : subject.metric.name,
  gain,
});

const listResult = (list: ListJudgement): SkillListResult => ({
  system: list.system,
  builds: list.buildsTried,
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
    [subject.rules.allowance.key]: allowance,
    metric: subject.metric.name,
    best: {
      ranks: Object.fromEntries(subject.rules.traits.map(({ name }, index) => [name, best.ranks[index]])),
      result: best.result,
    },
    without: ablations.map(({ trait, change }) => ({ name: trait.name, againstBest: change })),
  })),
});
