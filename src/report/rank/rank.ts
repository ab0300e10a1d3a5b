import { GRADES, type Grade } from '../../analysis/metrics/grades.js';
import type { RankedCreature, Ranking } from '../../analysis/rank/rank.js';
import { MIN_TO_COMPARE, OUTLIER_FACTOR } from '../../analysis/rank/threat.js';
import { plural } from '../../engine/narrator.js';
import type { Matchup } from '../../scenario/scenario.js';
import { chartOfFirst } from '../charts/chart.js';
import type { Report, ReportBlock } from '../model/report.js';
import { describeAssumptions, sampleNote, timeoutWarning } from '../sections/assumptions.js';
import { distinctFighters, expandFirst, type PageContent, resultSections } from '../sections/page-sections.js';
import { describeGrade, describeParty, leftOutNotes, matchupPrefix } from '../sections/party.js';
import {
  capitalise,
  firstFew,
  formatFigure,
  formatList,
  matchupNamer,
  metricLabel,
  systemTitle,
} from '../text/format.js';
import { displayNamer } from '../text/paths.js';
import { rankCharts, tiersChart } from './charts.js';
import {
  BORDERLINE_MARK,
  explainGrades,
  footnoteMarks,
  formatBreakEven,
  formatGradeCount,
  formatThreat,
  metricAtCount,
  TIMEOUT_MARK,
  timedOutFights,
} from './format.js';
import { rankJson, rankTables } from './tables.js';

const MAX_NAMES = 10;
const MAX_PANELS = 6;

const listNames = (creatures: readonly RankedCreature[]): string =>
  formatList(firstFew([...new Set(creatures.map(({ creature }) => creature))], MAX_NAMES));

export function rankReport(bestiary: string, rankings: readonly Ranking[]): Report {
  const matchups = rankings.map(({ sampleMatchup }) => sampleMatchup);
  const nameOf = matchupNamer(matchups);
  const bySystem = [...new Set(matchups.map(({ system }) => system))].map((system) =>
    rankings.filter(({ sampleMatchup }) => sampleMatchup.system === system),
  );
  const tiered = bySystem.filter(({ length }) => length > 1);
  const fullBlocks = (ranking: Ranking): ReportBlock[] => [
    ...gradeBlocks(ranking, nameOf(ranking.sampleMatchup)),
    ...threatBlocks(ranking, nameOf(ranking.sampleMatchup)),
  ];
  return {
    title: `${bestiary}: how dangerous is each creature?`,
    answer: [
      { headline: bySystem.map(([firstTier]) => headline(firstTier, matchups)).join(' ') },
      ...bySystem.flatMap((tiers) => (tiers.length > 1 ? tierBlocks(tiers) : fullBlocks(tiers[0]))),
    ],
    ...rankPage(rankings, tiered),
    warnings: rankWarnings(rankings),
    tables: rankTables(rankings),
    charts: [
      ...tiered.map((tiers) => tiersChart(tiers)),
      ...rankings.flatMap((ranking, index) => {
        const { system } = ranking.sampleMatchup;
        const earlier = matchups.slice(0, index).filter((matchup) => matchup.system === system).length;
        return rankCharts(ranking, nameOf(ranking.sampleMatchup), earlier > 0 ? `${system}_${earlier + 1}` : system);
      }),
    ],
    json: rankings.map(rankJson),
  };
}

/** Shows the break-even counts of the most and the least dangerous creature. */
function breakEvenFigures({ creatures }: Ranking): ReportBlock {
  const extremes = creatures.length > 1 ? [creatures[0], creatures[creatures.length - 1]] : creatures;
  const figures = extremes.map((ranked, index) => ({
    label: extremes.length > 1 ? `${['Most', 'Least'][index]} dangerous: ${ranked.creature}` : ranked.creature,
    text: formatBreakEven(ranked),
    note: 'So many make the fight a toss-up',
  }));
  return { figures };
}

/** Shows the party, and each creature with the number of it that makes each grade of fight. */
function rosterBlock(ranking: Ranking): ReportBlock {
  const byName = new Map(ranking.creatures.map((ranked) => [ranked.creature, ranked]));
  const fighters = distinctFighters(ranking.singles).map((fighter) => {
    const ranked = fighter.side === 1 && fighter.count > 0 && byName.get(fighter.creature);
    if (!ranked) return fighter;
    const text = GRADES.map((grade) => formatGradeCount(ranked, grade)).join(' / ');
    return { ...fighter, keyFigures: [{ label: capitalise(GRADES.join(' / ')), text }] };
  });
  return { fighters };
}

function rankPage(rankings: readonly Ranking[], tiered: readonly Ranking[][]): PageContent {
  const matchups = rankings.map(({ sampleMatchup }) => sampleMatchup);
  const nameOf = displayNamer(matchups);
  const [first] = rankings;
  const chartsOf = (ranking: Ranking): ReportBlock[] =>
    rankCharts(ranking, nameOf(ranking.sampleMatchup), ranking.sampleMatchup.system).map((chart) => ({ chart }));
  const sectionFor = (ranking: Ranking) => {
    const { sampleMatchup, metric, creatures } = ranking;
    const [grades, curves, ...threats] = chartsOf(ranking);
    const rows = creatures.map((ranked) => [
      ranked.creature,
      ranked.description,
      formatFigure(metric.metric, metricAtCount(ranked, 1)),
      formatBreakEven(ranked),
    ]);
    return {
      matchup: sampleMatchup,
      lead: [{ headline: headline(ranking, [sampleMatchup]) }, breakEvenFigures(ranking), grades],
      sections: [
        ...expandFirst(gradeBlocks(ranking, nameOf(sampleMatchup))),
        ...threatBlocks(ranking, nameOf(sampleMatchup)),
        ...threats,
        { heading: 'What one more does' },
        curves,
        { head: ['', 'Stats', `${capitalise(metricLabel(metric))} against one`, 'Breaks even at'], labels: 2, rows },
      ],
      roster: [rosterBlock(ranking), { text: explainGrades(ranking) }],
    };
  };
  return {
    lead: [
      { headline: headline(first, matchups) },
      breakEvenFigures(first),
      rankings.length > 1
        ? { chart: chartOfFirst(MAX_PANELS, rankings, (shown) => tiersChart(shown, nameOf)) }
        : chartsOf(first)[0],
    ],
    details: [...tiered.flatMap(tierBlocks), ...resultSections(rankings.map(sectionFor))],
  };
}

export function rankWarnings(rankings: readonly Ranking[]): string[] {
  const nameOf = matchupNamer(rankings.map(({ sampleMatchup }) => sampleMatchup));
  return rankings.flatMap(({ sampleMatchup, creatures }) =>
    creatures.flatMap((ranked) => creatureWarnings(ranked, sampleMatchup, nameOf(sampleMatchup))),
  );
}

function creatureWarnings(ranked: RankedCreature, matchup: Matchup, name: string): string[] {
  const { creature, reversal, fights, stalemate } = ranked;
  const [worst] = [
    ...fights.filter(({ count }) => count === stalemate),
    ...GRADES.flatMap((grade) => timedOutFights(ranked, grade)),
  ].sort((a, b) => b.timeoutRate - a.timeoutRate);
  return [
    ...(worst ? timeoutWarning(`${name}, ${worst.count} × ${creature}`, worst.timeoutRate, matchup) : []),
    ...(reversal
      ? [
          `${name}: ${reversal[1]} × ${creature} are safer than ${reversal[0]}, ` +
            'so the search may have missed a number. "fairfight sweep" tries them all.',
        ]
      : []),
  ];
}

function gradeCell({ metric }: Ranking, ranked: RankedCreature, grade: Grade): string {
  const { count } = ranked[grade];
  const mark = footnoteMarks(ranked, grade);
  if (count === undefined && ranked.stalemate !== undefined) return `stalemate${mark}`;
  if (count === undefined) return `${grade === 'deadly' ? `none up to ${ranked.maxCount}` : 'none'}${mark}`;
  return `${formatGradeCount(ranked, grade)}: ${formatFigure(metric.metric, metricAtCount(ranked, count))}`;
}

function headline(ranking: Ranking, matchups: readonly Matchup[]): string {
  const sentence = `${matchupPrefix(ranking.sampleMatchup, matchups)}${describeMostDangerous(ranking)}`;
  // With only one creature the sentence may start with its name, whose case must not change.
  return ranking.creatures.length > 1 ? capitalise(sentence) : sentence;
}

function describeMostDangerous({ creatures, metric }: Ranking): string {
  const describe = (ranked: RankedCreature): string => {
    const [grade] = (['even', 'tense', 'deadly', 'easy'] as const).filter(
      (candidate) => ranked[candidate].count !== undefined,
    );
    const count = grade === undefined ? 1 : ranked[grade].count;
    const resultText = `${metricLabel(metric)} ${formatFigure(metric.metric, metricAtCount(ranked, count))}`;
    if (grade === undefined && ranked.stalemate !== undefined)
      return `${plural(ranked.stalemate, 'makes', 'make')} a stalemate, in which most fights run out of rounds`;
    if (grade === undefined) return `against 1, ${resultText}`;
    return `${plural(count ?? 1, 'makes', 'make')} ${describeGrade(grade)}, with ${resultText}`;
  };
  const [first] = creatures;
  if (creatures.length === 1) return `${first.creature}: ${describe(first)}.`;
  if (!Number.isFinite(first.breakEven.low))
    return `no number that was tried of any of them brings the danger to a half. Of ${first.creature}, ${describe(first)}.`;
  // If one copy is already too many, there is no break-even count, so the danger of one copy is compared instead.
  const measure = (ranked: RankedCreature) =>
    first.breakEven.value === 0 ? ranked.fights[0].danger : ranked.breakEven;
  const { low, high } = measure(first);
  const tied = creatures.filter((ranked) => measure(ranked).low <= high && low <= measure(ranked).high);
  return tied.length > 1
    ? `the most dangerous are ${listNames(tied)}, too close to tell apart. Of ${first.creature}, ${describe(first)}.`
    : `the most dangerous is ${first.creature}: ${describe(first)}.`;
}

function gradeBlocks(ranking: Ranking, name: string): ReportBlock[] {
  return [
    { heading: `How many make a fight: ${name}` },
    { text: describeParty(ranking.sampleMatchup) },
    {
      head: ['', ...GRADES.map(capitalise)],
      rows: ranking.creatures.map((ranked) => [
        ranked.creature,
        ...GRADES.map((grade) => gradeCell(ranking, ranked, grade)),
      ]),
    },
    ...footnotes([ranking]),
  ];
}

/** Shows one system's rankings side by side, with a column for each tier of the party. */
function tierBlocks(tiers: readonly Ranking[]): ReportBlock[] {
  const [{ sampleMatchup }] = tiers;
  const byName = tiers.map(({ creatures }) => new Map(creatures.map((ranked) => [ranked.creature, ranked])));
  const cell = (ranked?: RankedCreature): string =>
    ranked ? GRADES.map((grade) => formatGradeCount(ranked, grade)).join(' / ') : '';
  const parties = new Set(tiers.map((tier) => describeParty(tier.sampleMatchup)));
  return [
    { heading: `How many make a fight: ${systemTitle(sampleMatchup.system)}` },
    ...(parties.size === 1
      ? [...parties]
      : tiers.map((tier) => `${tier.sampleMatchup.variant}: ${describeParty(tier.sampleMatchup)}`)
    ).map((text) => ({ text })),
    {
      head: ['', ...tiers.map((tier) => tier.sampleMatchup.variant)],
      rows: [...new Set(byName.flatMap((tier) => [...tier.keys()]))].map((name) => [
        name,
        ...byName.map((tier) => cell(tier.get(name))),
      ]),
    },
    {
      text: `Each cell is ${GRADES.join(' / ')}; a dash is where no number fits. The page and rank.csv have the rates.`,
    },
    ...footnotes(tiers),
  ];
}

function footnotes(rankings: readonly Ranking[]): ReportBlock[] {
  const [{ sampleMatchup, leftOut, runs }] = rankings;
  const creatures = rankings.flatMap((ranking) => ranking.creatures);
  const hasAny = (predicate: (ranked: RankedCreature, grade: Grade) => boolean): boolean =>
    creatures.some((ranked) => GRADES.some((grade) => predicate(ranked, grade)));
  const stalemated = creatures.filter(({ stalemate }) => stalemate !== undefined);
  const hasReducedRuns = hasAny((ranked, grade) =>
    ranked.fights.some((fight) => fight.count === ranked[grade].count && fight.runs < runs),
  );
  return [
    explainGrades(rankings[0]),
    ...(hasAny((ranked, grade) => ranked[grade].isBorderline)
      ? [`${BORDERLINE_MARK} On the line: more --runs could change this answer.`]
      : []),
    ...(hasAny((ranked, grade) => timedOutFights(ranked, grade).length > 0)
      ? [`${TIMEOUT_MARK} Some of these fights ran out of rounds, and count as nobody's win.`]
      : []),
    ...(stalemated.length > 0
      ? [`Against ${listNames(stalemated)}, most fights run out of rounds: a stalemate is neither easy nor deadly.`]
      : []),
    ...leftOutNotes(leftOut),
    `${describeAssumptions(
      sampleMatchup,
      rankings.flatMap(({ singles }) => singles),
    )} ${sampleNote(runs, [sampleMatchup])}${hasReducedRuns ? ' Crowded fights had fewer runs.' : ''}`,
  ].map((text) => ({ text }));
}

function threatBlocks({ creatures }: Ranking, name: string): ReportBlock[] {
  const [{ price }] = creatures;
  const isMeasured = creatures.some(({ threat }) => threat !== undefined);
  if (!price.measuresThreat) return [];
  const { unit } = price;
  const outliers = (outlier: string) => creatures.filter(({ threat }) => threat?.outlier === outlier);
  const [underpriced, overpriced] = [outliers('underpriced'), outliers('overpriced')];
  const verdicts = [
    ...(underpriced.length > 0
      ? [`Far more dangerous than ${underpriced.length > 1 ? 'their' : 'its'} ${unit}: ${listNames(underpriced)}.`]
      : []),
    ...(overpriced.length > 0
      ? [`Far less dangerous than ${overpriced.length > 1 ? 'their' : 'its'} ${unit}: ${listNames(overpriced)}.`]
      : []),
  ];
  const rows = creatures.map((ranked) => [
    ranked.creature,
    String(ranked.price.value),
    formatBreakEven(ranked),
    ranked.threat ? formatThreat(ranked.threat) : '–',
    ranked.stalemate === undefined ? (ranked.threat?.outlier ?? '') : 'stalemate',
  ]);
  return [
    { heading: `Threat beside printed ${unit}: ${name}` },
    ...(!isMeasured
      ? []
      : [{ text: verdicts.join(' ') || `No creature's ${unit} is shown to be far from its threat.` }]),
    { head: ['', `Printed ${unit}`, 'Breaks even at', `Threat in ${unit}`, ''], rows },
    {
      text: !isMeasured
        ? `Threat is measured against the other creatures, and needs ${MIN_TO_COMPARE} that break even at 1 or more.`
        : `Threat is the ${unit} at which a fight that breaks even would pay as the middle creature's does. ` +
          `An outlier is off by a factor of ${OUTLIER_FACTOR} or more.`,
    },
    ...(isMeasured && creatures[0].breakEven.value === 0
      ? [{ text: 'Where one is already too many, only a bound is known: a stronger party would measure it.' }]
      : []),
  ];
}
