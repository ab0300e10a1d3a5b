import { bestBuilds } from '../../analysis/skills/best-builds.js';
import { findSubjects, type Subject } from '../../analysis/skills/subject.js';
import { weigh } from '../../analysis/skills/worth.js';
import { skillsReport } from '../../report/skills/skills.js';
import type { Study } from '../../report/skills/words.js';
import { systemTitle } from '../../report/words.js';
import { InputError } from '../../scenario/input-error.js';
import { readWhole } from '../../schema/fields.js';
import type { flags } from '../commands/skills.js';
import type { Given } from '../flags.js';
import { readFlag, type Session } from '../session.js';

const MOST_ALLOWANCE = 1_000;

/** What each subject is to be built with. A flag that none of them reads is a slip. */
function allowancesOf(subjects: readonly Subject[], given: Given<typeof flags>): number[] {
  for (const flag of ['budget', 'advances'] as const) {
    if (given[flag] === undefined) continue;
    if (!given.best) throw new InputError(`--${flag} is for the search of builds: add --best`);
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

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const { pool } = session;
  const scenarios = session.load();
  const { subjects, absentFrom } = findSubjects(scenarios, given.character, given.metric);
  const allowances = allowancesOf(subjects, given);
  const folder = session.folderFor(scenarios[0]);
  const studies: Study[] = [];
  await session.during(0, async () => {
    for (const [at, subject] of subjects.entries()) {
      const worth = await weigh(pool, subject);
      const best = given.best ? await bestBuilds(pool, subject, worth, allowances[at]) : undefined;
      studies.push({ subject, worth, best });
    }
  });
  const report = skillsReport(studies, absentFrom);
  await session.publish(report, folder, scenarios);
  session.printJson(report.json);
}
