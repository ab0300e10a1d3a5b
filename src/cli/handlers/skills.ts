import { bestBuilds } from '../../analysis/skills/best-builds.js';
import { findCasts, findSubjects } from '../../analysis/skills/find-subjects.js';
import { judgeList } from '../../analysis/skills/list.js';
import type { Subject } from '../../analysis/skills/subject.js';
import { weigh } from '../../analysis/skills/worth.js';
import type { Report } from '../../report/report.js';
import { listReport } from '../../report/skills/list.js';
import { skillsReport } from '../../report/skills/skills.js';
import type { Study } from '../../report/skills/words.js';
import { systemTitle } from '../../report/words.js';
import { InputError } from '../../scenario/input-error.js';
import type { Scenario } from '../../scenario/scenario.js';
import { readWhole } from '../../schema/fields.js';
import type { flags } from '../commands/skills.js';
import type { Given } from '../flags.js';
import { readFlag } from '../read-flags.js';
import type { Session } from '../session.js';

const MOST_ALLOWANCE = 1_000;

/** What each subject is to be built with. A flag that none of them reads is a slip. */
function allowancesOf(subjects: readonly Subject[], given: Given<typeof flags>): number[] {
  for (const flag of ['budget', 'advances'] as const) {
    if (given[flag] === undefined) continue;
    if (!given.best && !given.list) throw new InputError(`--${flag} is for the search of builds: add --best or --list`);
    if (subjects.some(({ builds }) => builds.allowance.key === flag)) continue;
    const [{ system, builds }] = subjects;
    throw new InputError(`--${flag}: under ${systemTitle(system)} a build is limited by --${builds.allowance.key}`);
  }
  return subjects.map(({ builds: { allowance } }) => {
    const typed = given[allowance.key];
    return typed === undefined
      ? allowance.own
      : readFlag(allowance.key, typed, (text) => readWhole(text, 0, MOST_ALLOWANCE));
  });
}

/** The flags are checked at once; the fights are played by what is returned. */
type Question = (session: Session, scenarios: readonly Scenario[], given: Given<typeof flags>) => () => Promise<Report>;

const ofCharacter: Question = ({ pool }, scenarios, given) => {
  const { subjects, absentFrom } = findSubjects(scenarios, given.character, given.metric);
  const allowances = allowancesOf(subjects, given);
  return async () => {
    const studies: Study[] = [];
    for (const [at, subject] of subjects.entries()) {
      const worth = await weigh(pool, subject);
      const best = given.best ? await bestBuilds(pool, subject, worth, allowances[at]) : undefined;
      studies.push({ subject, worth, best });
    }
    return skillsReport(studies, absentFrom);
  };
};

const ofList: Question = (session, scenarios, given) => {
  if (given.best) throw new InputError('--best is for one character and --list for all: give one of them');
  const cases = scenarios.flatMap((scenario) => session.chosenCases(scenario));
  const casts = findCasts(scenarios, cases, given.character, given.metric);
  const subjects = casts.flat();
  const allowances = allowancesOf(subjects, given);
  return async () => {
    const lists = [];
    for (const cast of casts) {
      const seats = cast.map((subject) => ({ subject, allowance: allowances[subjects.indexOf(subject)] }));
      lists.push(await judgeList(session.pool, seats, given.metric === undefined));
    }
    return listReport(lists, cases);
  };
};

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const scenarios = session.load();
  const answer = (given.list ? ofList : ofCharacter)(session, scenarios, given);
  const folder = session.folderFor(scenarios[0]);
  const report = await session.during(0, answer);
  await session.answer(report, folder, scenarios);
}
