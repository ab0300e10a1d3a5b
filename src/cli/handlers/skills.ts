import { findBestBuilds } from '../../analysis/skills/best-builds.js';
import { findSubjects, findSubjectsBySystem } from '../../analysis/skills/find-subjects.js';
import { judgeSkillList } from '../../analysis/skills/judge-list.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import { valueTraits } from '../../analysis/skills/trait-values.js';
import type { Report } from '../../report/model/report.js';
import type { SkillStudy } from '../../report/skills/format.js';
import { listReport } from '../../report/skills/list.js';
import { skillsReport } from '../../report/skills/skills.js';
import { systemTitle } from '../../report/text/format.js';
import { InputError } from '../../scenario/input-error.js';
import type { Scenario } from '../../scenario/scenario.js';
import { readInteger } from '../../schema/fields.js';
import type { ParsedArgs } from '../args/flags.js';
import { readFlag } from '../args/read-flags.js';
import type { flags } from '../commands/skills.js';
import type { Session } from '../session.js';

const MAX_ALLOWANCE = 1_000;

/** Returns each subject's build allowance. Throws if `--budget` or `--advances` would have no effect. */
function allowancesOf(subjects: readonly SkillSubject[], args: ParsedArgs<typeof flags>): number[] {
  for (const flag of ['budget', 'advances'] as const) {
    if (args[flag] === undefined) continue;
    if (!args.best && !args.list) throw new InputError(`--${flag} is for the search of builds: add --best or --list`);
    if (subjects.some(({ builds }) => builds.allowance.key === flag)) continue;
    const [{ system, builds }] = subjects;
    throw new InputError(`--${flag}: under ${systemTitle(system)} a build is limited by --${builds.allowance.key}`);
  }
  return subjects.map(({ builds: { allowance } }) => {
    const raw = args[allowance.key];
    return raw === undefined
      ? allowance.own
      : readFlag(allowance.key, raw, (text) => readInteger(text, 0, MAX_ALLOWANCE));
  });
}

/** Validates the flags immediately, and returns a function that runs the simulation. */
type StudyPlanner = (
  session: Session,
  scenarios: readonly Scenario[],
  args: ParsedArgs<typeof flags>,
) => () => Promise<Report>;

const planCharacterStudy: StudyPlanner = ({ pool }, scenarios, args) => {
  const { subjects, absentFrom } = findSubjects(scenarios, args.character, args.metric);
  const allowances = allowancesOf(subjects, args);
  return async () => {
    const studies: SkillStudy[] = [];
    for (const [index, subject] of subjects.entries()) {
      const values = await valueTraits(pool, subject);
      const best = args.best ? await findBestBuilds(pool, subject, values, allowances[index]) : undefined;
      studies.push({ subject, valuation: values, best });
    }
    return skillsReport(studies, absentFrom);
  };
};

const planListStudy: StudyPlanner = (session, scenarios, args) => {
  if (args.best) throw new InputError('--best is for one character and --list for all: give one of them');
  const matchups = scenarios.flatMap((scenario) => session.selectedMatchups(scenario));
  const casts = findSubjectsBySystem(scenarios, matchups, args.character, args.metric);
  const subjects = casts.flat();
  const allowances = allowancesOf(subjects, args);
  return async () => {
    const lists = [];
    for (const cast of casts) {
      const seats = cast.map((subject) => ({ subject, allowance: allowances[subjects.indexOf(subject)] }));
      lists.push(await judgeSkillList(session.pool, seats, args.metric === undefined));
    }
    return listReport(lists, matchups);
  };
};

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const scenarios = session.load();
  const runStudy = (args.list ? planListStudy : planCharacterStudy)(session, scenarios, args);
  const folder = session.folderFor(scenarios[0]);
  const report = await session.withProgress(0, runStudy);
  await session.publishWithJson(report, folder, scenarios);
}
