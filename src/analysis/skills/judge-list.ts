/**
 * Judges every skill of a skill list, over many builds of many characters.
 * 1. Probe which skills are ever rolled.
 * 2. Measure each of those by ablation (`SkillTrial`). Runs are allocated adaptively: each round doubles them, and
 * extends only the trial of each undecided skill that has the highest upper confidence bound.
 * 3. Retry the skills that seem worthless, this time free of cost.
 * 4. Search for each character's best build, to find the skills that it cannot do without (`findMustHaves`).
 */

import type { Trait } from '../../engine/system/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import { groupBy, sumOf } from '../../stats/lists.js';
import { BuildSpace } from './build-space.js';
import { findMustHaves, GOOD_BUILD_MARGIN, type MustHaves } from './must-haves.js';
import { LIST_VERDICTS, type ListVerdict, type TreeJudgement } from './result.js';
import { MEASURES, type SkillFinding, SkillTrial } from './skill-trial.js';
import { isRolledIn, SkillSubject } from './subject.js';
import { judgedTraits, topRank, withoutRivalSkills } from './traits.js';

const PROBE_RUNS = 150;
const FIRST_ROUND_RUNS = 900;
/** Testing after every round adds chances of a false positive, so each trial counts as this many comparisons. */
const EXPECTED_LOOKS = 4;
/** The fractions of the limit on runs for all trials and for all retrials. The build searches take about the rest. */
const TRIALS_FRACTION = 0.7;
const RETRIALS_FRACTION = 0.2;
/** The most runs for one build in a search: a fraction of each character's part of the runs, within these bounds. */
const SEARCH_RUNS = { fraction: 1 / 64, min: 256, max: 4_096 };

/** A skill gets the first of these verdicts that any character gives it, so it is worthless only if it is for all. */
const LIST_VERDICT_OF = {
  matters: 'worthwhile',
  'within noise': 'within noise',
  lopsided: 'too lopsided',
  weak: 'never worth a point',
  harmful: 'never worth a point',
  'never rolled': 'never rolled',
} as const;
const VERDICT_PRIORITY = Object.keys(LIST_VERDICT_OF);

/** A character, with the most that a build of it may spend (see `BuildSpace`). */
export interface BudgetedSubject {
  subject: SkillSubject;
  allowance: number;
}

export interface SkillJudgement {
  trait: Trait;
  verdict: ListVerdict;
  /** The finding that decides the verdict comes first. */
  findings: SkillFinding[];
  /** The characters whose good builds all take this skill. */
  neededBy: SkillSubject[];
}

export interface ListJudgement {
  system: string;
  characters: (BudgetedSubject & MustHaves)[];
  /** If the system has no skills, its stats are judged instead. */
  skills: SkillJudgement[];
  trees: TreeJudgement[];
  buildsTried: number;
}

/** Finds the roles in which each trait is rolled, trying the written build, no skills, all skills and specialists. */
async function rolesRolling(simulator: Simulator, subject: SkillSubject): Promise<Map<Trait, SkillSubject['roles']>> {
  const { traits } = subject.rules;
  const { writtenRanks } = subject;
  const allSkills = (rankOf: (skill: Trait) => number) =>
    traits.map((trait) => (trait.kind === 'skill' ? rankOf(trait) : trait.rank));
  const specialists = judgedTraits(traits)
    .filter(({ kind, isArmed, rolledAs }) => isArmed || (kind === 'stat' && rolledAs !== null))
    .map((trait) => withoutRivalSkills(traits, writtenRanks, trait).with(traits.indexOf(trait), topRank(trait)));
  const builds = [writtenRanks, allSkills(({ min }) => min), allSkills(topRank), ...specialists];
  const distinct = [...new Map(builds.map((ranks) => [ranks.join(), ranks])).values()];
  const probes = await simulator.map(distinct, (ranks, index) =>
    subject.simulate(simulator, (rules) => rules.adjust(ranks), PROBE_RUNS, {
      range: 'searching',
      offset: index * PROBE_RUNS,
    }),
  );
  const isRolled = (trait: Trait, role: number): boolean =>
    trait.rolledAs === null || probes.some((results) => isRolledIn([results[role]], trait));
  return new Map(
    judgedTraits(traits).map((trait) => [trait, subject.roles.filter((_, role) => isRolled(trait, role))]),
  );
}

/** Returns the gain as a multiple of the smallest gain that matters, with 0 for 0 / 0. Positive is good. */
const relativeGain = ({ direction, gain, minGain }: SkillFinding): number => (direction * gain.value) / minGain || 0;

/** Returns the findings, most favourable first. Within a verdict, gains in the metric come before gains in score. */
const findingsOf = (trials: readonly SkillTrial[], comparisons: number): SkillFinding[] =>
  trials
    .flatMap((trial) => trial.findings(comparisons))
    .sort(
      (a, b) =>
        VERDICT_PRIORITY.indexOf(a.verdict) - VERDICT_PRIORITY.indexOf(b.verdict) ||
        MEASURES.indexOf(a.measure) - MEASURES.indexOf(b.measure) ||
        relativeGain(b) - relativeGain(a),
    );

/** Picks the trial of one skill that could still show the largest gain, or none once the skill is shown to matter. */
function nextTrial(trials: readonly SkillTrial[], comparisons: number): SkillTrial[] {
  const findings = trials.flatMap((trial) => findingsOf([trial], comparisons).map((found) => ({ trial, ...found })));
  if (findings.some(({ verdict }) => verdict === 'matters')) return [];
  const optimisticGain = (finding: SkillFinding): number =>
    relativeGain(finding) + (finding.gain.high - finding.gain.low) / 2 / finding.minGain;
  const isUndecided = (finding: SkillFinding): boolean =>
    finding.verdict === 'within noise' || (finding.verdict === 'lopsided' && optimisticGain(finding) > 1);
  return findings
    .filter(isUndecided)
    .sort((a, b) => optimisticGain(b) - optimisticGain(a))
    .slice(0, 1)
    .map(({ trial }) => trial);
}

/** Extends every trial once, then only those that could change a verdict, until `budget` runs are spent. */
async function runTrials(simulator: Simulator, trials: readonly SkillTrial[], comparisons: number, budget: number) {
  const bySkill = groupBy(trials, ({ trait }) => trait.name);
  let active = trials;
  let remaining = budget;
  let runsEach = FIRST_ROUND_RUNS;
  while (active.length > 0 && runsEach >= FIRST_ROUND_RUNS) {
    await simulator.map(active, (trial) => trial.extend(simulator, runsEach));
    remaining -= active.length * runsEach;
    active = bySkill.flatMap((group) => nextTrial(group, comparisons));
    runsEach = Math.min(2 * runsEach, remaining / active.length);
  }
}

/** Says whether each tree has as many worthwhile skills as the rulebook asks for. */
function treesOf({ rules }: SkillSubject, skills: readonly SkillJudgement[]): TreeJudgement[] {
  const { traits, skillsPerTree } = rules;
  return traits
    .filter(({ kind }) => kind === 'stat' && skillsPerTree > 0)
    .map(({ name }) => {
      const verdicts = skills.filter(({ trait }) => trait.tree === name).map(({ verdict }) => verdict);
      const worthwhile = verdicts.filter((verdict) => verdict === 'must-have' || verdict === 'worthwhile').length;
      const atMost = verdicts.filter((verdict) => verdict !== 'never worth a point').length;
      const counts = { name, skills: verdicts.length, worthwhile, unsettled: atMost - worthwhile };
      if (worthwhile >= skillsPerTree) return { ...counts, verdict: 'enough' };
      return { ...counts, verdict: atMost < skillsPerTree ? 'too few' : 'not shown' };
    });
}

/** A character's legal builds, and a trial of each skill that it ever rolls. */
interface CharacterStudy {
  space: BuildSpace;
  trials: SkillTrial[];
}

async function planStudy(simulator: Simulator, { subject, allowance }: BudgetedSubject, countsScore: boolean) {
  const rolesByTrait = await rolesRolling(simulator, subject);
  // Only the judged traits that are never rolled are closed. The others, such as stats, are not in the map.
  const space = new BuildSpace(subject, allowance, (trait) => rolesByTrait.get(trait)?.length !== 0);
  const trials = [...rolesByTrait]
    .filter(([, roles]) => roles.length > 0)
    .map(([trait, roles]) => {
      const whereRolled = new SkillSubject(roles, subject.replacesExperts);
      return new SkillTrial(space, whereRolled, subject.rules.traits.indexOf(trait), countsScore);
    });
  return { space, trials };
}

const verdictOfTrials = (trials: readonly SkillTrial[], comparisons: number): ListVerdict =>
  LIST_VERDICT_OF[findingsOf(trials, comparisons).at(0)?.verdict ?? 'never rolled'];

/** Returns a retrial of each trial that found its skill worthless, unless another character has a use for it. */
const retrialsOf = (trials: readonly SkillTrial[], comparisons: number): SkillTrial[] =>
  groupBy(trials, ({ trait }) => trait.name)
    .filter((group) => verdictOfTrials(group, comparisons) !== 'worthwhile')
    .flat()
    .filter((trial) => verdictOfTrials([trial], comparisons) === 'never worth a point')
    .map((trial) => trial.retrial());

/** Searches the builds without the skills that changed nothing, and tests the need for those that gained the most. */
async function studyMustHaves(
  simulator: Simulator,
  { space, trials }: CharacterStudy,
  comparisons: number,
  runs: number,
) {
  const { subject, allowance } = space;
  const traitsWhere = (test: (finding: SkillFinding) => boolean): Trait[] =>
    trials
      .filter((trial) =>
        findingsOf([trial], comparisons).some((finding) => finding.measure === 'metric' && test(finding)),
      )
      .flatMap(({ trait }) => subject.rules.traits.find(({ name }) => name === trait.name) ?? []);
  const useless = traitsWhere(({ verdict, gain }) => verdict === 'weak' && gain.value === 0);
  const candidates = traitsWhere(
    (finding) => finding.verdict === 'matters' && relativeGain(finding) > GOOD_BUILD_MARGIN / 2,
  );
  return { subject, allowance, ...(await findMustHaves(simulator, space.without(useless), candidates, runs)) };
}

function judgeSkill(
  trait: Trait,
  allTrials: readonly SkillTrial[],
  characters: ListJudgement['characters'],
  comparisons: number,
): SkillJudgement {
  const isThisSkill = ({ name }: Trait): boolean => name === trait.name;
  const trials = allTrials.filter((trial) => isThisSkill(trial.trait));
  const findings = findingsOf(trials, comparisons);
  const neededBy = characters
    .filter(({ ablations }) => ablations.some((ablation) => ablation.isNeeded && isThisSkill(ablation.trait)))
    .map(({ subject }) => subject);
  // An entry is undefined for a skill that uses no weapon.
  const armed = characters.map(({ subject }) => judgedTraits(subject.rules.traits).find(isThisSkill)?.isArmed);
  const verdictOf = (): ListVerdict => {
    const trialVerdict = verdictOfTrials(trials, comparisons);
    if (trialVerdict === 'worthwhile') return neededBy.length === characters.length ? 'must-have' : trialVerdict;
    if (armed.includes(false) && !armed.includes(true)) return 'no weapon';
    // A trial has no findings if no legal build could take its skill.
    if (trials.length > 0 && findings.length === 0) return 'too dear';
    // If a weapon skill was only ever rolled with bare hands, the trials say nothing about its weapon.
    return trials.some((trial) => trial.trait.isArmed !== false) ? trialVerdict : 'never rolled';
  };
  return { trait, verdict: verdictOf(), findings, neededBy };
}

/** The characters must share a system and a skill list. With `countsScore`, a gain in score alone is worthwhile. */
export async function judgeSkillList(
  simulator: Simulator,
  subjects: readonly BudgetedSubject[],
  countsScore: boolean,
): Promise<ListJudgement> {
  const [{ subject: first }] = subjects;
  const runs = Math.max(...subjects.map(({ subject }) => subject.maxRuns));
  const studies = await simulator.map(subjects, (subject) => planStudy(simulator, subject, countsScore));
  const trials = studies.flatMap((study) => study.trials);
  const comparisons = trials.length * EXPECTED_LOOKS;
  await runTrials(simulator, trials, comparisons, TRIALS_FRACTION * runs);
  const retrials = retrialsOf(trials, comparisons);
  await runTrials(simulator, retrials, comparisons, RETRIALS_FRACTION * runs);

  const { fraction, min, max } = SEARCH_RUNS;
  const searchRuns = Math.min(max, Math.max(min, (fraction * runs) / subjects.length));
  const characters = await simulator.map(studies, (study) => studyMustHaves(simulator, study, comparisons, searchRuns));

  const allTrials = [...trials, ...retrials];
  const skills = judgedTraits(first.rules.traits).map((trait) => judgeSkill(trait, allTrials, characters, comparisons));
  const sortOrder = ({ verdict }: SkillJudgement): number => LIST_VERDICTS.indexOf(verdict);
  const bestGain = ({ findings: [best] }: SkillJudgement): number => (best ? relativeGain(best) : 0);
  return {
    system: first.system,
    characters,
    skills: skills.toSorted((a, b) => sortOrder(a) - sortOrder(b) || bestGain(b) - bestGain(a)),
    trees: treesOf(first, skills),
    buildsTried: sumOf(trials, ({ buildsTried }) => buildsTried) + sumOf(characters, ({ tried }) => tried),
  };
}
