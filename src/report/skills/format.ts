import type { Difference } from '../../analysis/metrics/differences.js';
import type { BestBuilds, RankedBuild } from '../../analysis/skills/best-builds.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import type { SubjectValuation } from '../../analysis/skills/trait-values.js';
import type { Trait } from '../../engine/system/system-reader.js';
import { isFraction } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { BASE_VARIANT } from '../../scenario/tree/variants.js';
import { formatChange, metricLabel, systemTitle } from '../text/format.js';

/** Formatting shared by the text and the charts of `skills`. */

/** Everything that was measured for one character under one system. */
export interface SkillStudy {
  subject: SkillSubject;
  valuation: SubjectValuation;
  best?: BestBuilds;
}

/** Formats a difference without its unit, which `gainUnit` states once for the whole table. */
export const formatGain = ({ metric }: SkillSubject, difference: Difference | undefined): string =>
  difference === undefined
    ? '–'
    : `${formatChange(metric.metric, difference).replace(' points', '')}${difference.beyondNoise ? '' : ' noise'}`;

export const changeUnit = ({ metric }: SkillSubject): string =>
  `${metricLabel(metric)}${isFraction(metric.metric) ? ', in percentage points' : ''}`;

export const gainUnit = (subject: SkillSubject): string =>
  `Change in ${changeUnit(subject)}, per ${subject.builds.unit} spent`;

/** Joins one answer per system, naming the systems if there are several. */
export const joinBySystem = (answers: readonly { system: string; text: string }[]): string =>
  answers.map(({ system, text }) => (answers.length > 1 ? `Under ${systemTitle(system)}: ${text}` : text)).join(' ');

/** Blanks the scenario and variant. A study spans several, so the page's picker identifies it by system alone. */
export const withSystemOnly = (matchup: Matchup): Matchup => ({ ...matchup, scenario: '', variant: BASE_VARIANT });

export const directionNote = ({ direction }: SkillSubject): string => (direction < 0 ? ' Lower is better.' : '');

export const describeRank = ({ name, kind }: Trait, rank: number): string =>
  kind === 'hp' ? `${name} × ${rank}` : `${name} ${rank}`;

export const describeBuild = ({ searched }: BestBuilds, { ranks }: RankedBuild): string =>
  searched.flatMap(({ trait, index }) => (ranks[index] > 0 ? [describeRank(trait, ranks[index])] : [])).join(', ') ||
  'nothing';
