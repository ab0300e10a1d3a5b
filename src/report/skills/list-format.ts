import type { ListJudgement, SkillFinding, SkillJudgement } from '../../analysis/skills/judge-list.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import { firstFew, formatChange, formatList, metricLabel } from '../text/format.js';

/** Formatting shared by the text, the tables and the chart of `skills --list`. */

const MAX_NAMES = 3;

/** Returns a function that names a character. Characters that share a name get their scenario or variant added. */
export const characterNamer =
  ({ characters }: ListJudgement) =>
  (subject: SkillSubject): string => {
    const namesakes = characters.filter((character) => character.subject.name === subject.name);
    const [{ matchup, members }] = subject.roles;
    if (namesakes.length === 1) return subject.name;
    const isOneScenario = namesakes.every(
      (character) => character.subject.roles[0].matchup.scenario === matchup.scenario,
    );
    return `${members[0].name} (${isOneScenario ? matchup.variant : matchup.scenario})`;
  };

/** Returns the finding behind a verdict. A skill that was never rolled, or was measured unarmed, has none. */
export const decidingFinding = ({ verdict, findings }: SkillJudgement): SkillFinding | undefined =>
  verdict === 'no weapon' || verdict === 'never rolled' ? undefined : findings.at(0);

export const metricOf = ({ isScore, subject: { metric } }: SkillFinding): { subject: string; metric: string } =>
  isScore ? { subject: metric.subject, metric: 'score_mean' } : metric;

export function describeGain(finding: SkillFinding): string {
  const metric = metricOf(finding);
  return `${metricLabel(metric, metric.subject)} ${formatChange(metric.metric, finding.gain)}`;
}

export const describeNeededBy = (list: ListJudgement, { verdict, neededBy }: SkillJudgement): string =>
  verdict === 'must-have' ? 'everyone' : formatList(firstFew(neededBy.map(characterNamer(list)), MAX_NAMES)) || '–';
