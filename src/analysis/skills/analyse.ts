import { InputError } from '../../scenario/input-error.js';
import { readFlag } from '../../scenario/read-flag.js';
import type { Scenario } from '../../scenario/scenario.js';
import { readInteger } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import { mapInTurn } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import { findBestBuilds } from './best-builds.js';
import { findSubjects, findSubjectsBySystem } from './find-subjects.js';
import { judgeSkillList } from './judge-list.js';
import { skillListResults, skillsResults } from './result.js';
import type { SkillSubject } from './subject.js';
import { valueTraits } from './trait-values.js';

const MAX_ALLOWANCE = 1_000;

interface SkillsOptions {
  character?: string;
  metric?: string;
  best?: boolean;
  list?: boolean;
  budget?: string;
  advances?: string;
}

/** Returns each subject's build allowance. Throws if `--budget` or `--advances` would have no effect. */
function allowancesOf(subjects: readonly SkillSubject[], options: SkillsOptions): number[] {
  for (const flag of ['budget', 'advances'] as const) {
    if (options[flag] === undefined) continue;
    if (!options.best && !options.list)
      throw new InputError(`--${flag} is for the search of builds: add --best or --list`);
    if (subjects.some(({ builds }) => builds.allowance.key === flag)) continue;
    const [{ system, builds }] = subjects;
    throw new InputError(`--${flag}: under ${READERS[system].title} a build is limited by --${builds.allowance.key}`);
  }
  return subjects.map(({ builds: { allowance } }) => {
    const raw = options[allowance.key];
    return raw === undefined
      ? allowance.own
      : readFlag(allowance.key, raw, (text) => readInteger(text, 0, MAX_ALLOWANCE));
  });
}

async function studyCharacter(simulator: Simulator, scenarios: readonly Scenario[], options: SkillsOptions) {
  const { subjects, absentFrom } = findSubjects(scenarios, options.character, options.metric);
  const allowances = allowancesOf(subjects, options);
  const studies = await mapInTurn(subjects, async (subject, index) => {
    const valuation = await valueTraits(simulator, subject);
    const best = options.best ? await findBestBuilds(simulator, subject, valuation, allowances[index]) : undefined;
    return { subject, valuation, best };
  });
  return { kind: 'character' as const, result: skillsResults(studies), studies, absentFrom };
}

async function studyList(simulator: Simulator, scenarios: readonly Scenario[], options: SkillsOptions) {
  if (options.best) throw new InputError('--best is for one character and --list for all: give one of them');
  const matchups = scenarios.flatMap(({ focusedMatchups }) => focusedMatchups);
  const bySystem = findSubjectsBySystem(scenarios, matchups, options.character, options.metric);
  const subjects = bySystem.flat();
  const allowances = allowancesOf(subjects, options);
  const lists = await mapInTurn(bySystem, (characters) => {
    const budgeted = characters.map((subject) => ({ subject, allowance: allowances[subjects.indexOf(subject)] }));
    return judgeSkillList(simulator, budgeted, options.metric === undefined);
  });
  return { kind: 'list' as const, result: skillListResults(lists), lists, matchups };
}

/** Weighs one character's skills or, with `list`, judges the skill list over many builds of every character. */
export const analyseSkills = (simulator: Simulator, scenarios: readonly Scenario[], options: SkillsOptions) =>
  (options.list ? studyList : studyCharacter)(simulator, scenarios, options);
