import type { BestBuilds, RankedBuild } from '../../analysis/skills/best-builds.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import { plural } from '../../engine/narrator.js';
import type { ReportBlock } from '../model/report.js';
import { formatChange, formatCount, formatFigure, formatList, metricLabel, systemTitle } from '../text/format.js';
import { changeUnit, describeBuild, describeRank, formatGain } from './format.js';

/** Builds the text of `skills --best`. */

const TOP_BUILDS = 3;
/** If any build takes more characters than this to describe, all are shown as differences from the best. */
const MAX_BUILD_LENGTH = 60;

/** Says what all the builds share, what the top few share if that is more, and what none of them buys. */
function describeCommonRanks({ searched, builds }: BestBuilds): string[] {
  const sharedBy = (group: readonly RankedBuild[]): string =>
    formatList(
      searched.flatMap(({ trait, index }) => {
        const [min, max] = [Math.min, Math.max].map((pick) => pick(...group.map(({ ranks }) => ranks[index])));
        return min > trait.min ? `${describeRank(trait, min)}${max > min ? ' or more' : ''}` : [];
      }),
    );
  const [sharedByAll, sharedByTop] = [builds, builds.slice(0, TOP_BUILDS)].map(sharedBy);
  const neverBought = searched.filter(({ trait, index }) => builds.every(({ ranks }) => ranks[index] === trait.min));
  return [
    sharedByAll ? `All ${builds.length} have ${sharedByAll}.` : `No purchase is common to all ${builds.length}.`,
    ...(sharedByTop === sharedByAll ? [] : [`The first ${TOP_BUILDS} have ${sharedByTop}.`]),
    ...(neverBought.length > 0 ? [`In none of them: ${formatList(neverBought.map(({ trait }) => trait.name))}.`] : []),
  ];
}

const differencesFromBest = ({ searched, builds: [first] }: BestBuilds, { ranks }: RankedBuild): string =>
  searched
    .flatMap(({ trait, index }) => (ranks[index] === first.ranks[index] ? [] : describeRank(trait, ranks[index])))
    .join(', ') || '–';

export function bestHeadline({ name, metric, builds }: SkillSubject, best: BestBuilds): string {
  const [first] = best.builds;
  const scope = `${best.isExhaustive ? '' : 'found '}for ${name} with ${builds.allowance.words(best.allowance)}`;
  return `The best build ${scope} has ${describeBuild(best, first)}: ${metricLabel(metric)} ${formatFigure(metric.metric, first.result)}.`;
}

export function bestBlocks(subject: SkillSubject, best: BestBuilds): ReportBlock[] {
  const { metric, builds, name, system, runs } = subject;
  const [first] = best.builds;
  const budget = builds.allowance.words(best.allowance);
  const isTooLong = best.builds.some((build) => describeBuild(best, build).length > MAX_BUILD_LENGTH);
  const tied = best.builds.filter(({ versusFirst }) => versusFirst?.beyondNoise === false).length;
  const asWritten = `As written, ${name} gives ${formatFigure(metric.metric, best.asWritten)}`;
  const asWrittenNote = best.isWrittenLegal ? `${asWritten}.` : `${asWritten}, and is no legal build of ${budget}.`;
  const ties = tied > 0 ? ` ${plural(tied, 'other is', 'others are')} within noise of it.` : '';
  const ineffective = formatList(best.ineffective.map((trait) => trait.name));
  const validationNote = `These figures are from ${plural(runs, 'fresh run')} that the search never saw`;
  const noiseNote = first.versusWritten.beyondNoise ? '' : ', which is within noise';
  const coverageNote = best.isExhaustive
    ? `Tried all ${formatCount(best.tried)} legal builds, counting those that play alike as the cheapest of them.`
    : `Tried ${formatCount(best.tried)} of the legal builds, which are too many to try all: a better one may exist.`;
  return [
    { heading: `${name} under ${systemTitle(system)}: the best builds of ${budget}` },
    ...[
      `The best plays as ${first.description}.${ties}`,
      `${asWrittenNote} The best differs from that by ${formatChange(metric.metric, first.versusWritten)}${noiseNote}.`,
      ...(best.builds.length > 1 ? [describeCommonRanks(best).join(' ')] : []),
    ].map((text) => ({ text })),
    {
      head: ['', isTooLong ? 'Where it differs from the best' : 'Build', 'Cost', 'Result', 'Against the best'],
      labels: 2,
      rows: best.builds.map((build, index) => [
        String(index + 1),
        isTooLong ? differencesFromBest(best, build) : describeBuild(best, build),
        String(build.cost),
        formatFigure(metric.metric, build.result),
        formatGain(subject, build.versusFirst),
      ]),
    },
    ...(ineffective ? [{ text: `Not searched, since they made no difference to any run: ${ineffective}.` }] : []),
    ...(subject.withSensiblePlay().replacesExperts
      ? [{ text: 'The search played experts as sensible; they practised only for the builds that are shown.' }]
      : []),
    { text: `${coverageNote} ${validationNote}; differences are in ${changeUnit(subject)}.` },
  ];
}
