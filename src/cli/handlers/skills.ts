import { analyseSkills } from '../../analysis/skills/analyse.js';
import { listReport } from '../../report/skills/list.js';
import { skillsReport } from '../../report/skills/skills.js';
import type { ArgsOf } from '../args/flags.js';
import type { skills } from '../commands/skills.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ArgsOf<typeof skills>): Promise<void> {
  const scenarios = session.load();
  const publish = session.publisherFor(scenarios);
  const analysis = await session.simulate(async (simulator) => analyseSkills(simulator, scenarios, args));
  if (analysis.kind === 'list') await publish(listReport(analysis.lists, analysis.matchups), analysis.result);
  else await publish(skillsReport(analysis.studies, analysis.absentFrom), analysis.result);
}
