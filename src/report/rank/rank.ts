import { GRADES, type Grade } from '../../analysis/grades.js';
import type { Ranked, Ranking } from '../../analysis/rank/rank.js';
import { FEWEST_TO_COMPARE, OUTLYING } from '../../analysis/rank/threat.js';
import { plural } from '../../engine/narrator.js';
import type { Case } from '../../scenario/scenario.js';
import { assumed, sampleNote, timeoutWarning } from '../assumptions.js';
import { chartOfFirst } from '../chart.js';
import { castOf, opened, type PageParts, partsOf } from '../parts.js';
import { aFight, forWhom, leftOutWords, partyWords } from '../party.js';
import type { Block, Report } from '../report.js';
import { plainNamer } from '../settings.js';
import { capitalised, caseNamer, figure, firstFew, listed, metricWords, systemTitle } from '../words.js';
import { rankCharts, tiersChart } from './charts.js';
import { rankJson, rankTables } from './tables.js';
import {
  breakEvenWords,
  CLOSE,
  CUT_SHORT,
  countWords,
  cutShort,
  gradeWords,
  levelAt,
  markOf,
  threatWords,
} from './words.js';

const MOST_NAMED = 10;
const MOST_PANELS = 6;

const namesOf = (creatures: readonly Ranked[]): string =>
  listed(firstFew([...new Set(creatures.map(({ creature }) => creature))], MOST_NAMED));

export function rankReport(bestiary: string, rankings: readonly Ranking[]): Report {
  const cases = rankings.map(({ sample }) => sample);
  const nameOf = caseNamer(cases);
  const bySystem = [...new Set(cases.map(({ system }) => system))].map((system) =>
    rankings.filter(({ sample }) => sample.system === system),
  );
  const tiered = bySystem.filter(({ length }) => length > 1);
  const inFull = (ranking: Ranking): Block[] => [
    ...gradeBlocks(ranking, nameOf(ranking.sample)),
    ...threatBlocks(ranking, nameOf(ranking.sample)),
  ];
  return {
    title: `${bestiary}: how dangerous is each creature?`,
    answer: [
      { headline: bySystem.map(([firstTier]) => headlineOf(firstTier, cases)).join(' ') },
      ...bySystem.flatMap((tiers) => (tiers.length > 1 ? tierBlocks(tiers) : inFull(tiers[0]))),
    ],
    ...rankPage(rankings, tiered),
    warnings: rankWarnings(rankings),
    tables: rankTables(rankings),
    charts: [
      ...tiered.map((tiers) => tiersChart(tiers)),
      ...rankings.flatMap((ranking, at) => {
        const { system } = ranking.sample;
        const earlier = cases.slice(0, at).filter((each) => each.system === system).length;
        return rankCharts(ranking, nameOf(ranking.sample), earlier > 0 ? `${system}_${earlier + 1}` : system);
      }),
    ],
    json: rankings.map(rankJson),
  };
}

/** How many break even, of the most dangerous and the least. */
function figuresOf({ creatures }: Ranking): Block {
  const ends = creatures.length > 1 ? [creatures[0], creatures[creatures.length - 1]] : creatures;
  const figures = ends.map((ranked, at) => ({
    label: ends.length > 1 ? `${['Most', 'Least'][at]} dangerous: ${ranked.creature}` : ranked.creature,
    text: breakEvenWords(ranked),
    note: 'So many make the fight a toss-up',
  }));
  return { figures };
}

/** The party, and each creature with how many of it make each grade of fight. */
function whoFought(ranking: Ranking): Block {
  const byName = new Map(ranking.creatures.map((each) => [each.creature, each]));
  const fighters = castOf(ranking.singles).map((fighter) => {
    const ranked = fighter.side === 1 && fighter.count > 0 && byName.get(fighter.creature);
    if (!ranked) return fighter;
    const text = GRADES.map((grade) => countWords(ranked, grade)).join(' / ');
    return { ...fighter, did: [{ label: capitalised(GRADES.join(' / ')), text }] };
  });
  return { fighters };
}

function rankPage(rankings: readonly Ranking[], tiered: readonly Ranking[][]): PageParts {
  const cases = rankings.map(({ sample }) => sample);
  const nameOf = plainNamer(cases);
  const [first] = rankings;
  const chartsOf = (ranking: Ranking): Block[] =>
    rankCharts(ranking, nameOf(ranking.sample), ranking.sample.system).map((chart) => ({ chart }));
  const partOf = (ranking: Ranking) => {
    const { sample, metric, creatures } = ranking;
    const [grades, curves, ...threats] = chartsOf(ranking);
    const rows = creatures.map((each) => [
      each.creature,
      each.description,
      figure(metric.metric, levelAt(each, 1)),
      breakEvenWords(each),
    ]);
    return {
      played: sample,
      gist: [{ headline: headlineOf(ranking, [sample]) }, figuresOf(ranking), grades],
      sections: [
        ...opened(gradeBlocks(ranking, nameOf(sample))),
        ...threatBlocks(ranking, nameOf(sample)),
        ...threats,
        { heading: 'What one more does' },
        curves,
        { head: ['', 'Stats', `${capitalised(metricWords(metric))} against one`, 'Breaks even at'], labels: 2, rows },
      ],
      cast: [whoFought(ranking), { text: gradeWords(ranking) }],
    };
  };
  return {
    lead: [
      { headline: headlineOf(first, cases) },
      figuresOf(first),
      rankings.length > 1
        ? { chart: chartOfFirst(MOST_PANELS, rankings, (some) => tiersChart(some, nameOf)) }
        : chartsOf(first)[0],
    ],
    details: [...tiered.flatMap(tierBlocks), ...partsOf(rankings.map(partOf))],
  };
}

export function rankWarnings(rankings: readonly Ranking[]): string[] {
  const nameOf = caseNamer(rankings.map(({ sample }) => sample));
  return rankings.flatMap(({ sample, creatures }) =>
    creatures.flatMap((ranked) => warningsOf(ranked, sample, nameOf(sample))),
  );
}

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
  const { count } = ranked[grade];
  const mark = markOf(ranked, grade);
  if (count === undefined && ranked.stalemate !== undefined) return `stalemate${mark}`;
  if (count === undefined) return `${grade === 'deadly' ? `none up to ${ranked.most}` : 'none'}${mark}`;
  return `${countWords(ranked, grade)}: ${figure(metric.metric, levelAt(ranked, count))}`;
}

function headlineOf(ranking: Ranking, cases: readonly Case[]): string {
  const sentence = `${forWhom(ranking.sample, cases)}${mostDangerous(ranking)}`;
  // That of a lone creature may begin with its name.
  return ranking.creatures.length > 1 ? capitalised(sentence) : sentence;
}

function mostDangerous({ creatures, metric }: Ranking): string {
  const about = (ranked: Ranked): string => {
    const [grade] = (['even', 'tense', 'deadly', 'easy'] as const).filter((each) => ranked[each].count !== undefined);
    const count = grade === undefined ? 1 : ranked[grade].count;
    const level = `${metricWords(metric)} ${figure(metric.metric, levelAt(ranked, count))}`;
    if (grade === undefined && ranked.stalemate !== undefined)
      return `${plural(ranked.stalemate, 'makes', 'make')} a stalemate, in which most fights run out of rounds`;
    if (grade === undefined) return `against 1, ${level}`;
    return `${plural(count ?? 1, 'makes', 'make')} ${aFight(grade)}, with ${level}`;
  };
  const [first] = creatures;
  if (creatures.length === 1) return `${first.creature}: ${about(first)}.`;
  if (!Number.isFinite(first.breakEven.low))
    return `no number that was tried of any of them brings the danger to a half. Of ${first.creature}, ${about(first)}.`;
  // Where one is already too many, only the fight against one can tell them apart.
  const measure = (each: Ranked) => (first.breakEven.value === 0 ? each.fights[0].danger : each.breakEven);
  const { low, high } = measure(first);
  const peers = creatures.filter((each) => measure(each).low <= high && low <= measure(each).high);
  return peers.length > 1
    ? `the most dangerous are ${namesOf(peers)}, too close to tell apart. Of ${first.creature}, ${about(first)}.`
    : `the most dangerous is ${first.creature}: ${about(first)}.`;
}

function gradeBlocks(ranking: Ranking, name: string): Block[] {
  return [
    { heading: `How many make a fight: ${name}` },
    { text: partyWords(ranking.sample) },
    {
      head: ['', ...GRADES.map(capitalised)],
      rows: ranking.creatures.map((each) => [each.creature, ...GRADES.map((grade) => gradeCell(ranking, each, grade))]),
    },
    ...notesOn([ranking]),
  ];
}

/** The rankings of one system side by side. */
function tierBlocks(tiers: readonly Ranking[]): Block[] {
  const [{ sample }] = tiers;
  const byName = tiers.map(({ creatures }) => new Map(creatures.map((each) => [each.creature, each])));
  const cell = (ranked?: Ranked): string =>
    ranked ? GRADES.map((grade) => countWords(ranked, grade)).join(' / ') : '';
  const parties = new Set(tiers.map((tier) => partyWords(tier.sample)));
  return [
    { heading: `How many make a fight: ${systemTitle(sample.system)}` },
    ...(parties.size === 1
      ? [...parties]
      : tiers.map((tier) => `${tier.sample.variant}: ${partyWords(tier.sample)}`)
    ).map((text) => ({ text })),
    {
      head: ['', ...tiers.map((tier) => tier.sample.variant)],
      rows: [...new Set(byName.flatMap((each) => [...each.keys()]))].map((name) => [
        name,
        ...byName.map((each) => cell(each.get(name))),
      ]),
    },
    {
      text: `Each cell is ${GRADES.join(' / ')}; a dash is where no number fits. The page and rank.csv have the rates.`,
    },
    ...notesOn(tiers),
  ];
}

function notesOn(rankings: readonly Ranking[]): Block[] {
  const [{ sample, leftOut, runs }] = rankings;
  const creatures = rankings.flatMap((ranking) => ranking.creatures);
  const hasAny = (test: (ranked: Ranked, grade: Grade) => boolean): boolean =>
    creatures.some((each) => GRADES.some((grade) => test(each, grade)));
  const stalling = creatures.filter(({ stalemate }) => stalemate !== undefined);
  const isCrowded = hasAny((each, grade) =>
    each.fights.some((fight) => fight.count === each[grade].count && fight.runs < runs),
  );
  return [
    gradeWords(rankings[0]),
    ...(hasAny((each, grade) => each[grade].isClose)
      ? [`${CLOSE} On the line: more --runs could change this answer.`]
      : []),
    ...(hasAny((each, grade) => cutShort(each, grade).length > 0)
      ? [`${CUT_SHORT} Some of these fights ran out of rounds, and count as nobody's win.`]
      : []),
    ...(stalling.length > 0
      ? [`Against ${namesOf(stalling)}, most fights run out of rounds: a stalemate is neither easy nor deadly.`]
      : []),
    ...leftOutWords(leftOut),
    `${assumed(
      sample,
      rankings.flatMap(({ singles }) => singles),
    )} ${sampleNote(runs, [sample])}${isCrowded ? ' Crowded fights had fewer runs.' : ''}`,
  ].map((text) => ({ text }));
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
      : [{ text: verdicts.join(' ') || `No creature's ${unit} is shown to be far from its threat.` }]),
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
