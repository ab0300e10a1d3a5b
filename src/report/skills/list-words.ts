import type { Finding, ListJudgement, SkillJudgement } from '../../analysis/skills/list.js';
import type { Subject } from '../../analysis/skills/subject.js';
import { change, firstFew, listed, metricWords } from '../words.js';

/** What the text, the tables and the chart of `skills --list` say alike. */

const MOST_NAMED = 3;

/** Namesakes are told apart by a scenario that each is in. */
export const castNamer =
  ({ seats }: ListJudgement) =>
  (subject: Subject): string => {
    const namesakes = seats.filter((seat) => seat.subject.name === subject.name);
    const [{ played, members }] = subject.roles;
    if (namesakes.length === 1) return subject.name;
    const isOneScenario = namesakes.every((seat) => seat.subject.roles[0].played.scenario === played.scenario);
    return `${members[0].name} (${isOneScenario ? played.variant : played.scenario})`;
  };

/** What was measured with bare hands says nothing of a weapon skill. */
export const restsOn = ({ verdict, findings }: SkillJudgement): Finding | undefined =>
  verdict === 'no weapon' || verdict === 'never rolled' ? undefined : findings.at(0);

export const metricIn = ({ isScore, subject: { metric } }: Finding): { subject: string; metric: string } =>
  isScore ? { subject: metric.subject, metric: 'score_mean' } : metric;

export function gainWords(finding: Finding): string {
  const metric = metricIn(finding);
  return `${metricWords(metric, metric.subject)} ${change(metric.metric, finding.gain)}`;
}

export const needWords = (list: ListJudgement, { verdict, neededBy }: SkillJudgement): string =>
  verdict === 'must-have' ? 'everyone' : listed(firstFew(neededBy.map(castNamer(list)), MOST_NAMED)) || '–';
