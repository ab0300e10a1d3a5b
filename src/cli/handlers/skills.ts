import { findBestBuilds } from '../../analysis/skills/best-builds.js';
import { findSubjects, findSubjectsBySystem } from '../../analysis/skills/find-subjects.js';
import { judgeSkillList } from '../../analysis/skills/judge-list.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import { valueTraits } from '../../analysis/skills/trait-values.js';
import { skillListJson, skillsJson } from '../../report/skills/json.js';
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

async function studyCharacter(
  session: Session,
  scenarios: readonly Scenario[],
  args: ParsedArgs<typeof flags>,
): Promise<void> {
  const { subjects, absentFrom } = findSubjects(scenarios, args.character, args.metric);
  const allowances = allowancesOf(subjects, args);
  const publish = session.publisherFor(scenarios);
  const studies = await session.mapWithProgress(0, subjects, async (subject) => {
    const valuation = await valueTraits(session.pool, subject);
    const allowance = allowances[subjects.indexOf(subject)];
    return {
      subject,
      valuation,
      best: args.best ? await findBestBuilds(session.pool, subject, valuation, allowance) : undefined,
    };
  });
  await publish(skillsReport(studies, absentFrom), skillsJson(studies));
}

async function studyList(
  session: Session,
  scenarios: readonly Scenario[],
  args: ParsedArgs<typeof flags>,
): Promise<void> {
  if (args.best) throw new InputError('--best is for one character and --list for all: give one of them');
  const matchups = scenarios.flatMap((scenario) => session.selectedMatchups(scenario));
  const bySystem = findSubjectsBySystem(scenarios, matchups, args.character, args.metric);
  const subjects = bySystem.flat();
  const allowances = allowancesOf(subjects, args);
  const publish = session.publisherFor(scenarios);
  const lists = await session.mapWithProgress(0, bySystem, (characters) => {
    const budgeted = characters.map((subject) => ({ subject, allowance: allowances[subjects.indexOf(subject)] }));
    return judgeSkillList(session.pool, budgeted, args.metric === undefined);
  });
  await publish(listReport(lists, matchups), skillListJson(lists));
}

export const handle = (session: Session, args: ParsedArgs<typeof flags>): Promise<void> =>
  (args.list ? studyList : studyCharacter)(session, session.load(), args);
