import type { BestBuilds, Build } from '../../analysis/skills/best-builds.js';
import type { Subject } from '../../analysis/skills/subject.js';
import { plural } from '../../engine/narrator.js';
import type { Block } from '../report.js';
import { change, count, figure, listed, metricWords, systemTitle } from '../words.js';
import { buildWords, changeUnit, gain, rankWords } from './words.js';

/** The answer of `skills --best`. */

const PODIUM = 3;
/** Builds that take more letters than this are told by how they differ from the best. */
const LONGEST_BUILD = 60;

/** What all the builds share, and then what the first few do, if that is more. */
function inCommon({ searched, builds }: BestBuilds): string[] {
  const sharedBy = (some: readonly Build[]): string =>
    listed(
      searched.flatMap(({ trait, at }) => {
        const [least, most] = [Math.min, Math.max].map((pick) => pick(...some.map(({ ranks }) => ranks[at])));
        return least > trait.min ? `${rankWords(trait, least)}${most > least ? ' or more' : ''}` : [];
      }),
    );
  const [all, podium] = [builds, builds.slice(0, PODIUM)].map(sharedBy);
  const spurned = searched.filter(({ trait, at }) => builds.every(({ ranks }) => ranks[at] === trait.min));
  return [
    all ? `All ${builds.length} have ${all}.` : `No purchase is common to all ${builds.length}.`,
    ...(podium === all ? [] : [`The first ${PODIUM} have ${podium}.`]),
    ...(spurned.length > 0 ? [`In none of them: ${listed(spurned.map(({ trait }) => trait.name))}.`] : []),
  ];
}

const departures = ({ searched, builds: [first] }: BestBuilds, { ranks }: Build): string =>
  searched.flatMap(({ trait, at }) => (ranks[at] === first.ranks[at] ? [] : rankWords(trait, ranks[at]))).join(', ') ||
  '–';

export function bestHeadline({ name, metric, builds }: Subject, best: BestBuilds): string {
  const [first] = best.builds;
  const found = `${best.isExhaustive ? '' : 'found '}for ${name} with ${builds.allowance.words(best.allowance)}`;
  return `The best build ${found} has ${buildWords(best, first)}: ${metricWords(metric)} ${figure(metric.metric, first.level)}.`;
}

export function bestBlocks(subject: Subject, best: BestBuilds): Block[] {
  const { metric, builds, name, system, runs } = subject;
  const [first] = best.builds;
  const allowed = builds.allowance.words(best.allowance);
  const isWordy = best.builds.some((build) => buildWords(best, build).length > LONGEST_BUILD);
  const tied = best.builds.filter(({ versusFirst }) => versusFirst?.beyondNoise === false).length;
  const asWritten = `As written, ${name} gives ${figure(metric.metric, best.asWritten)}`;
  const written = best.isWrittenLegal ? `${asWritten}.` : `${asWritten}, and is no legal build of ${allowed}.`;
  const ties = tied > 0 ? ` ${plural(tied, 'other is', 'others are')} within noise of it.` : '';
  const inert = listed(best.inert.map((trait) => trait.name));
  const fresh = `These figures are from ${plural(runs, 'fresh run')} that the search never saw`;
  const noise = first.versusWritten.beyondNoise ? '' : ', which is within noise';
  const reach = best.isExhaustive
    ? `Tried all ${count(best.tried)} legal builds, counting those that play alike as the cheapest of them.`
    : `Tried ${count(best.tried)} of the legal builds, which are too many to try all: a better one may exist.`;
  return [
    { heading: `${name} under ${systemTitle(system)}: the best builds of ${allowed}` },
    ...[
      `The best plays as ${first.description}.${ties}`,
      `${written} The best differs from that by ${change(metric.metric, first.versusWritten)}${noise}.`,
      ...(best.builds.length > 1 ? [inCommon(best).join(' ')] : []),
    ].map((text) => ({ text })),
    {
      head: ['', isWordy ? 'Where it differs from the best' : 'Build', 'Cost', 'Result', 'Against the best'],
      labels: 2,
      rows: best.builds.map((build, place) => [
        String(place + 1),
        isWordy ? departures(best, build) : buildWords(best, build),
        String(build.cost),
        figure(metric.metric, build.level),
        gain(subject, build.versusFirst),
      ]),
    },
    ...(inert ? [{ text: `Not searched, since they made no difference to any run: ${inert}.` }] : []),
    ...(subject.playedSensibly().standsInForExperts
      ? [{ text: 'The search played experts as sensible; they practised only for the builds that are shown.' }]
      : []),
    { text: `${reach} ${fresh}; differences are in ${changeUnit(subject)}.` },
  ];
}
