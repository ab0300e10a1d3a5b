import type { ListJudgement, SkillFinding, SkillJudgement } from '../../analysis/skills/judge-list.js';
import { characterName } from '../../analysis/skills/result.js';
import { formatChange, formatList } from '../text/format.js';
import { metricLabel, type NamedMetric } from '../text/metrics.js';

/** Formatting shared by the text, the tables and the chart of `skills --list`. */

const MAX_NAMES = 3;

/** Returns the finding behind a verdict. A skill that was never rolled, or was measured unarmed, has none. */
export const decidingFinding = ({ verdict, findings }: SkillJudgement): SkillFinding | undefined =>
  verdict === 'no weapon' || verdict === 'never rolled' ? undefined : findings.at(0);

const findingMetric = ({ isScore, subject: { metric } }: SkillFinding): NamedMetric =>
  isScore ? { subject: metric.subject, metric: 'score_mean' } : metric;

export function describeGain(finding: SkillFinding): string {
  const metric = findingMetric(finding);
  return `${metricLabel(metric, metric.subject)} ${formatChange(metric.metric, finding.gain)}`;
}

export function describeNeededBy(list: ListJudgement, { verdict, neededBy }: SkillJudgement): string {
  const names = neededBy.map((subject) => characterName(list, subject));
  return verdict === 'must-have' ? 'everyone' : formatList(names, MAX_NAMES) || '–';
}
