import { analyseSkillList, analyseSkills } from '../../analysis/skills/analyse.js';
import { listReport } from '../../report/skills/list.js';
import { skillsReport } from '../../report/skills/skills.js';
import type { ArgsOf } from '../args/flags.js';
import type { skills } from '../commands.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ArgsOf<typeof skills>): Promise<void> {
  const scenarios = session.load();
  const publish = session.publisherFor(scenarios);
  if (args.list) {
    const { result, lists, matchups } = await session.simulate((simulator) =>
      analyseSkillList(simulator, scenarios, args),
    );
    return publish(listReport(lists, matchups), result);
  }
  const { result, studies, absentFrom } = await session.simulate((simulator) =>
    analyseSkills(simulator, scenarios, args),
  );
  return publish(skillsReport(studies, absentFrom), result);
}
