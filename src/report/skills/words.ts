import type { Difference } from '../../analysis/differences.js';
import type { BestBuilds, Build } from '../../analysis/skills/best-builds.js';
import type { Subject } from '../../analysis/skills/subject.js';
import type { Weighing } from '../../analysis/skills/worth.js';
import type { Trait } from '../../engine/system-reader.js';
import { isShare } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import { BASE } from '../../scenario/variants.js';
import { change, metricWords, systemTitle } from '../words.js';

/** What the text and the charts of `skills` say alike. */

/** All that was found of a character under one system. */
export interface Study {
  subject: Subject;
  worth: Weighing;
  best?: BestBuilds;
}

/** A difference without its unit, which `worthUnit` gives once for all. */
export const gain = ({ metric }: Subject, difference: Difference | undefined): string =>
  difference === undefined
    ? '–'
    : `${change(metric.metric, difference).replace(' points', '')}${difference.beyondNoise ? '' : ' noise'}`;

export const changeUnit = ({ metric }: Subject): string =>
  `${metricWords(metric)}${isShare(metric.metric) ? ', in percentage points' : ''}`;

export const worthUnit = (subject: Subject): string =>
  `Change in ${changeUnit(subject)}, per ${subject.builds.unit} spent`;

/** One answer from that of each system. */
export const bySystem = (answers: readonly { system: string; text: string }[]): string =>
  answers.map(({ system, text }) => (answers.length > 1 ? `Under ${systemTitle(system)}: ${text}` : text)).join(' ');

/** A study spans scenarios and variants, so a reader picks it by its system alone. */
export const underItsSystem = (played: Case): Case => ({ ...played, scenario: '', variant: BASE });

export const betterWay = ({ direction }: Subject): string => (direction < 0 ? ' Lower is better.' : '');

export const rankWords = ({ name, kind }: Trait, rank: number): string =>
  kind === 'hp' ? `${name} × ${rank}` : `${name} ${rank}`;

export const buildWords = ({ searched }: BestBuilds, { ranks }: Build): string =>
  searched.flatMap(({ trait, at }) => (ranks[at] > 0 ? [rankWords(trait, ranks[at])] : [])).join(', ') || 'nothing';
