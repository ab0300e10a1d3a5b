/** Formatting shared by the text, the tables and the charts of `skills`. */

import type { Difference } from '../../analysis/metrics/result.js';
import { characterName } from '../../analysis/skills/analyse.js';
import type { BestBuilds, RankedBuild } from '../../analysis/skills/best-builds.js';
import type { ListJudgement, SkillJudgement } from '../../analysis/skills/judge-list.js';
import type { ListVerdict, TraitVerdict } from '../../analysis/skills/result.js';
import type { SkillFinding } from '../../analysis/skills/skill-trial.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import type { Trait } from '../../engine/system/system-reader.js';
import { isFraction } from '../../scenario/metrics.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { formatChange, formatList, sentences, systemTitle } from '../text/format.js';
import { metricLabel } from '../text/metrics.js';

const MAX_NAMES = 3;

/** The words for each verdict. The verdicts themselves are stored in CSV and JSON, so they cannot be reworded. */
export const VERDICT_LABELS: Record<TraitVerdict | ListVerdict, string> = {
  matters: 'matters',
  harmful: 'harmful',
  weak: 'weak',
  'must-have': 'must-have',
  worthwhile: 'worthwhile',
  'never worth a point': 'never worth a point',
  'within noise': 'within noise',
  'too lopsided': 'too lopsided',
  'no weapon': 'no weapon',
  'too dear': 'too dear',
  'never rolled': 'never rolled',
};

/** Formats a difference without its unit, which `gainUnit` states once for the whole table. */
export const formatGain = ({ metric }: SkillSubject, difference: Difference | undefined): string =>
  sentences(formatChange(metric.metric, difference, { hasUnit: false }), difference?.beyondNoise === false && 'noise');

export const changeUnit = ({ metric }: SkillSubject): string =>
  `${metricLabel(metric)}${isFraction(metric.metric) ? ', in percentage points' : ''}`;

export const gainUnit = (subject: SkillSubject): string =>
  `Change in ${changeUnit(subject)}, per ${subject.rules.unit} spent`;

/** Joins one answer per system, naming the systems if there are several. */
export const joinBySystem = (answers: readonly { system: string; text: string }[]): string =>
  answers.map(({ system, text }) => (answers.length > 1 ? `Under ${systemTitle(system)}: ${text}` : text)).join(' ');

/** Blanks the scenario and variant. A study spans several, so the page's picker identifies it by system alone. */
export const withSystemOnly = (matchup: Matchup): Matchup => ({ ...matchup, scenario: '', variant: BASE_VARIANT });

export const directionNote = ({ direction }: SkillSubject): string => (direction < 0 ? 'Lower is better.' : '');

export const describeCharacter = ({ name, system }: SkillSubject): string => `${name} under ${systemTitle(system)}`;

export const describeRank = ({ name, kind }: Trait, rank: number): string =>
  kind === 'hp' ? `${name} × ${rank}` : `${name} ${rank}`;

export const describeBuild = ({ searched }: BestBuilds, { ranks }: RankedBuild): string =>
  searched.flatMap(({ trait, index }) => (ranks[index] > 0 ? [describeRank(trait, ranks[index])] : [])).join(', ') ||
  'nothing';

/** Returns the finding behind a verdict. A skill that was never rolled, or was measured unarmed, has none. */
export const decidingFinding = ({ verdict, findings }: SkillJudgement): SkillFinding | undefined =>
  verdict === 'no weapon' || verdict === 'never rolled' ? undefined : findings.at(0);

export function describeGain({ measure, subject, gain }: SkillFinding): string {
  const metric = measure === 'score' ? { ...subject.metric, metric: 'score_mean' } : subject.metric;
  return `${metricLabel(metric, metric.subject)} ${formatChange(metric.metric, gain)}`;
}

export function describeNeededBy(list: ListJudgement, { verdict, neededBy }: SkillJudgement): string {
  const names = neededBy.map((subject) => characterName(list, subject));
  return verdict === 'must-have' ? 'everyone' : formatList(names, MAX_NAMES) || '–';
}
