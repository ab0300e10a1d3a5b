import { GRADES, type Grade } from '../../analysis/how-many.js';
import type { Ranked, Ranking } from '../../analysis/rank/rank.js';
import { FEWEST_TO_COMPARE, OUTLYING } from '../../analysis/rank/threat.js';
import { plural } from '../../engine/narrator.js';
import { sidesOf } from '../../scenario/encounter.js';
import type { Case } from '../../scenario/scenario.js';
import { assumed, groundsOf, lineUp, MANY_TIMEOUTS, sampleNote, timeoutWarning } from '../assumptions.js';
import type { Block, Report } from '../report.js';
import { caseNamer, figure, firstFew, listed, metricWords } from '../words.js';
import { rankCharts } from './charts.js';
import { rankJson, rankTables } from './tables.js';
import { breakEvenWords, gradeWords, levelAt, threatWords } from './words.js';

const CLOSE = '*';
const CUT_SHORT = '†';
const MOST_NAMED = 10;

const namesOf = (creatures: readonly Ranked[]): string =>
  listed(
    firstFew(
      creatures.map(({ creature }) => creature),
      MOST_NAMED,
    ),
  );

export function rankReport(bestiary: string, rankings: readonly Ranking[]): Report {
  const cases = rankings.map(({ sample }) => sample);
  const nameOf = caseNamer(cases);
  return {
    title: `${bestiary}: how dangerous is each creature?`,
    answer: rankings.flatMap((ranking) => [
      ...gradeBlocks(ranking, nameOf(ranking.sample)),
      ...threatBlocks(ranking, nameOf(ranking.sample)),
    ]),
    details: [
      ...rankings.flatMap((ranking): Block[] => [
        { heading: `The creatures: ${nameOf(ranking.sample)}` },
        {
          head: ['', 'Stats', 'Against one', 'Breaks even at'],
          labels: 2,
          rows: ranking.creatures.map((each) => [
            each.creature,
            each.description,
            figure(ranking.metric.metric, levelAt(each, 1)),
            breakEvenWords(each),
          ]),
        },
      ]),
      ...groundsOf(cases),
    ],
    warnings: rankings.flatMap(({ sample, creatures }) =>
      creatures.flatMap((ranked) => warningsOf(ranked, sample, nameOf(sample))),
    ),
    tables: rankTables(rankings),
    charts: rankings.flatMap((ranking, at) => {
      const { system } = ranking.sample;
      const earlier = cases.slice(0, at).filter((each) => each.system === system).length;
      return rankCharts(ranking, nameOf(ranking.sample), earlier > 0 ? `${system}_${earlier + 1}` : system);
    }),
    json: rankings.map(rankJson),
  };
}

/** The fight of a grade, if so many of its runs timed out that it may owe its grade to that. */
const cutShort = (ranked: Ranked, grade: Grade) =>
  ranked.fights.filter(({ count, timeoutRate }) => count === ranked[grade].count && timeoutRate >= MANY_TIMEOUTS);

function warningsOf(ranked: Ranked, sample: Case, name: string): string[] {
  const { creature, reversal, fights, stalemate } = ranked;
  const [worst] = [
    ...fights.filter(({ count }) => count === stalemate),
    ...GRADES.flatMap((grade) => cutShort(ranked, grade)),
  ].sort((a, b) => b.timeoutRate - a.timeoutRate);
  return [
    ...(worst ? timeoutWarning(`${name}, ${worst.count} × ${creature}`, worst.timeoutRate, sample) : []),
    ...(reversal
      ? [
          `${name}: ${reversal[1]} × ${creature} are safer than ${reversal[0]}, ` +
            'so the search may have missed a number. "fairfight sweep" tries them all.',
        ]
      : []),
  ];
}

function gradeCell({ metric }: Ranking, ranked: Ranked, grade: Grade): string {
  const { count, isClose } = ranked[grade];
  const mark = `${isClose ? CLOSE : ''}${cutShort(ranked, grade).length > 0 ? CUT_SHORT : ''}`;
  if (count === undefined && ranked.stalemate !== undefined) return `stalemate${mark}`;
  if (count === undefined) return `${grade === 'deadly' ? `none up to ${ranked.most}` : 'none'}${mark}`;
  const orMore = grade === 'easy' && count === ranked.most ? '+' : '';
  return `${count}${orMore}${mark}: ${figure(metric.metric, levelAt(ranked, count))}`;
}

function headline({ creatures, metric }: Ranking): string {
  const about = (ranked: Ranked): string => {
    const [grade] = (['even', 'deadly', 'easy'] as const).filter((each) => ranked[each].count !== undefined);
    const count = grade === undefined ? 1 : ranked[grade].count;
    const level = `${metricWords(metric)} ${figure(metric.metric, levelAt(ranked, count))}`;
    if (grade === undefined && ranked.stalemate !== undefined)
      return `${plural(ranked.stalemate, 'makes', 'make')} a stalemate, in which most fights run out of rounds`;
    if (grade === undefined) return `against 1, ${level}`;
    return `${plural(count ?? 1, 'makes', 'make')} ${grade === 'deadly' ? 'a' : 'an'} ${grade} fight, with ${level}`;
  };
  const [first] = creatures;
  if (creatures.length === 1) return `${first.creature}: ${about(first)}.`;
  if (!Number.isFinite(first.breakEven.low))
    return `No number that was tried of any of them brings the danger to a half. Of ${first.creature}, ${about(first)}.`;
  // Where one is already too many, only the fight against one can tell them apart.
  const measure = (each: Ranked) => (first.breakEven.value === 0 ? each.fights[0].danger : each.breakEven);
  const { low, high } = measure(first);
  const peers = creatures.filter((each) => measure(each).low <= high && low <= measure(each).high);
  return peers.length > 1
    ? `The most dangerous are ${namesOf(peers)}, too close to tell apart. Of ${first.creature}, ${about(first)}.`
    : `The most dangerous is ${first.creature}: ${about(first)}.`;
}

function ground({ encounter }: Case): string {
  if (encounter.kind !== 'fight') return '';
  const { distance, frontage, surprise, sides } = encounter.matchup;
  const terms = [
    ...(distance > 0 ? [`a distance of ${distance} m`] : []),
    ...(frontage > 0 ? [`a frontage of ${frontage}`] : []),
    ...(surprise ? [`the surprise by ${sides[surprise.by].name}`] : []),
  ];
  return terms.length > 0 ? ` From the scenario, as far as the system uses it: ${listed(terms)}.` : '';
}

function gradeBlocks(ranking: Ranking, name: string): Block[] {
  const { sample, creatures, leftOut, runs } = ranking;
  const isClose = creatures.some((each) => GRADES.some((grade) => each[grade].isClose));
  const stalling = creatures.filter(({ stalemate }) => stalemate !== undefined);
  return [
    { heading: `How many make a fight: ${name}` },
    { headline: headline(ranking) },
    { text: `The party: ${lineUp(sidesOf(sample.encounter)[0])}.${ground(sample)}` },
    {
      head: ['', 'Easy', 'Even', 'Deadly'],
      rows: creatures.map((each) => [each.creature, ...GRADES.map((grade) => gradeCell(ranking, each, grade))]),
    },
    ...[
      gradeWords(ranking),
      ...(isClose ? [`${CLOSE} On the line: more --runs could change this answer.`] : []),
      ...(creatures.some((each) => GRADES.some((grade) => cutShort(each, grade).length > 0))
        ? [`${CUT_SHORT} Some of these fights ran out of rounds, and count as nobody's win.`]
        : []),
      ...(stalling.length > 0
        ? [`Against ${namesOf(stalling)}, most fights run out of rounds: a stalemate is neither easy nor deadly.`]
        : []),
      ...(leftOut.length > 0 ? [`Left out, for having no stats under this system: ${listed(leftOut)}.`] : []),
      `${assumed(sample, ranking.singles)} ${sampleNote(runs, [sample])}`,
    ].map((text) => ({ text })),
  ];
}

function threatBlocks({ creatures }: Ranking, name: string): Block[] {
  const [{ price }] = creatures;
  const isMeasured = creatures.some(({ threat }) => threat !== undefined);
  if (!price.measuresThreat) return [];
  const { unit } = price;
  const named = (outlier: string) => creatures.filter(({ threat }) => threat?.outlier === outlier);
  const [under, over] = [named('underpriced'), named('overpriced')];
  const verdicts = [
    ...(under.length > 0
      ? [`Far more dangerous than ${under.length > 1 ? 'their' : 'its'} ${unit}: ${namesOf(under)}.`]
      : []),
    ...(over.length > 0
      ? [`Far less dangerous than ${over.length > 1 ? 'their' : 'its'} ${unit}: ${namesOf(over)}.`]
      : []),
  ];
  const rows = creatures.map((each) => [
    each.creature,
    String(each.price.value),
    breakEvenWords(each),
    each.threat ? threatWords(each.threat) : '–',
    each.stalemate === undefined ? (each.threat?.outlier ?? '') : 'stalemate',
  ]);
  return [
    { heading: `Threat beside printed ${unit}: ${name}` },
    ...(!isMeasured
      ? []
      : [{ headline: verdicts.join(' ') || `No creature's ${unit} is shown to be far from its threat.` }]),
    { head: ['', `Printed ${unit}`, 'Breaks even at', `Threat in ${unit}`, ''], rows },
    {
      text: !isMeasured
        ? `Threat is measured against the other creatures, and needs ${FEWEST_TO_COMPARE} that break even at 1 or more.`
        : `Threat is the ${unit} at which a fight that breaks even would pay as the middle creature's does. ` +
          `An outlier is off by a factor of ${OUTLYING} or more.`,
    },
    ...(isMeasured && creatures[0].breakEven.value === 0
      ? [{ text: 'Where one is already too many, only a bound is known: a stronger party would measure it.' }]
      : []),
  ];
}
