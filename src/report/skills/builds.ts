/** Builds the text of `skills --best`. */

import type { BestBuilds, RankedBuild } from '../../analysis/skills/best-builds.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import { plural } from '../../engine/narrator.js';
import { type Content, EXPANDED, section, table, terms } from '../model/build.js';
import { formatChange, formatCount, formatFigure, formatList, listSentence, sentences } from '../text/format.js';
import { differenceTerms } from '../text/glossary.js';
import { metricLabel } from '../text/metrics.js';
import { changeUnit, describeBuild, describeCharacter, describeRank, formatGain } from './format.js';

const TOP_BUILDS = 3;
/** If any build takes more characters than this to describe, all are shown as differences from the best. */
const MAX_BUILD_LENGTH = 60;

/** Says what all the builds share, what the top few share if that is more, and what none of them buys. */
function describeCommonRanks({ searched, builds }: BestBuilds): string {
  const commonTo = (group: readonly RankedBuild[]) =>
    searched.flatMap(({ trait, index }) => {
      const bought = group.map(({ ranks }) => ranks[index]);
      const min = Math.min(...bought);
      return min > trait.min ? `${describeRank(trait, min)}${Math.max(...bought) > min ? ' or more' : ''}` : [];
    });
  const inAll = formatList(commonTo(builds));
  const inTop = formatList(commonTo(builds.slice(0, TOP_BUILDS)));
  const neverBought = searched.filter(({ trait, index }) => builds.every(({ ranks }) => ranks[index] === trait.min));
  const neverBoughtNames = neverBought.map(({ trait }) => trait.name);
  return sentences(
    inAll ? `All ${builds.length} have ${inAll}.` : `No purchase is common to all ${builds.length}.`,
    inTop !== inAll && `The first ${TOP_BUILDS} have ${inTop}.`,
    listSentence('In none of them', neverBoughtNames),
  );
}

const differencesFromBest = ({ searched, builds: [first] }: BestBuilds, { ranks }: RankedBuild): string =>
  searched
    .flatMap(({ trait, index }) => (ranks[index] === first.ranks[index] ? [] : describeRank(trait, ranks[index])))
    .join(', ') || '–';

export function bestHeadline({ name, metric, rules }: SkillSubject, best: BestBuilds): string {
  const [first] = best.builds;
  const scope = `${best.triedAll ? '' : 'found '}for ${name} with ${rules.allowance.words(best.allowance)}`;
  return `The best build ${scope} has ${describeBuild(best, first)}: ${metricLabel(metric)} ${formatFigure(metric.metric, first.result)}.`;
}

export function bestSection(subject: SkillSubject, best: BestBuilds): Content {
  const { metric, rules, name, runs } = subject;
  const [first] = best.builds;
  const budget = rules.allowance.words(best.allowance);
  const isTooLong = best.builds.some((build) => describeBuild(best, build).length > MAX_BUILD_LENGTH);
  const rows = best.builds.map((build, index) => [
    String(index + 1),
    isTooLong ? differencesFromBest(best, build) : describeBuild(best, build),
    String(build.cost),
    formatFigure(metric.metric, build.result),
    formatGain(subject, build.againstBest),
  ]);
  const tied = best.builds.filter(({ againstBest }) => againstBest?.beyondNoise === false).length;
  const ineffective = best.ineffective.map((trait) => trait.name);
  const coverage = best.triedAll
    ? `Tried all ${formatCount(best.tried)} legal builds, counting those that play alike as the cheapest of them.`
    : `Tried ${formatCount(best.tried)} of the legal builds, which are too many to try all: a better one may exist.`;
  const { replacesExperts } = subject.withSensiblePlay();
  const illegalNote = best.isWrittenLegal ? '' : `, and is no legal build of ${budget}`;
  const noiseNote = first.againstWritten.beyondNoise ? '' : ', which is within noise';
  const content = [
    sentences(
      `The best plays as ${first.description}.`,
      tied > 0 && `${plural(tied, 'other is', 'others are')} within noise of it.`,
    ),
    sentences(
      `As written, ${name} gives ${formatFigure(metric.metric, best.asWritten)}${illegalNote}.`,
      `The best differs from that by ${formatChange(metric.metric, first.againstWritten)}${noiseNote}.`,
    ),
    best.builds.length > 1 && describeCommonRanks(best),
    table(['', isTooLong ? 'Where it differs from the best' : 'Build', 'Cost', 'Result', 'Against the best'], rows, 2),
    listSentence('Not searched, since they made no difference to any run', ineffective),
    replacesExperts && [
      'The search played experts as sensible; they practised only for the builds that are shown.',
      terms('sensible', 'expert'),
    ],
    `${coverage} These figures are from ${plural(runs, 'fresh run')} that the search never saw; differences are in ${changeUnit(subject)}.`,
    differenceTerms(metric),
    terms('noise'),
  ];
  return section(`${describeCharacter(subject)}: the best builds of ${budget}`, content, EXPANDED);
}
