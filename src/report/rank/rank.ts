/** The report of `rank`: how many of each creature make a fight of each grade. */

import { GRADES, type Grade } from '../../analysis/metrics/grades.js';
import { type RankedCreature, type Ranking, rankResults } from '../../analysis/rank/analyse.js';
import { MIN_TO_COMPARE, OUTLIER_FACTOR, type Threat } from '../../analysis/rank/threat.js';
import { plural } from '../../engine/narrator.js';
import type { Matchup } from '../../scenario/scenario.js';
import { capitalise } from '../../schema/spelling.js';
import { groupBy, minBy } from '../../stats/lists.js';
import { cellText } from '../book/book.js';
import { chartOfFirst } from '../charts/chart.js';
import {
  type Content,
  createReport,
  EXPANDED,
  fighters,
  files,
  keyFigures,
  pageOnly,
  pageSection,
  section,
  table,
  terms,
  verdict,
} from '../model/build.js';
import { dataTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../model/data-table.js';
import type { DataTable, Report } from '../model/report.js';
import { briefFooter, sampleNote, timeoutWarning, variantTerms } from '../sections/assumptions.js';
import { describeParty, leftOutNotes, matchupPrefix } from '../sections/party.js';
import { distinctFighters, type ResultContent, resultParts, whoFought } from '../sections/results.js';
import { formatFigure, formatList, listSentence, sentences, systemTitle } from '../text/format.js';
import { metricTerms } from '../text/glossary.js';
import { describeGrade, metricTitle } from '../text/metrics.js';
import { matchupNamer, matchupsOf } from '../text/names.js';
import { describeVariant, displayNamer } from '../text/paths.js';
import { type RankCharts, rankCharts, tiersChart } from './charts.js';
import {
  anyCell,
  describeResult,
  explainGrades,
  fightAt,
  footnoteMarks,
  formatBreakEven,
  formatThreat,
  gradeCount,
  isOnTheLine,
  ON_THE_LINE_MARK,
  TIMEOUT_MARK,
  timesOut,
} from './format.js';

const MAX_NAMES = 10;
const MAX_PANELS = 6;

const namesOf = (creatures: readonly RankedCreature[]): string[] => [
  ...new Set(creatures.map(({ creature }) => creature)),
];
const findCreature = ({ creatures }: Ranking, name: string) => creatures.find(({ creature }) => creature === name);
const formatGradeCounts = (ranked: RankedCreature): string =>
  GRADES.map((grade) => cellText(gradeCount(ranked, grade))).join(' / ');

export function rankReport(bestiary: string, rankings: readonly Ranking[]): Report {
  const matchups = matchupsOf(rankings);
  const nameOf = displayNamer(matchups);
  // Rankings under the same system are for different tiers of the party.
  const bySystem = groupBy(rankings, ({ matchup }) => matchup.system);
  const tiered = bySystem.filter(({ length }) => length > 1);
  const results = rankings.map((ranking) => {
    const { system } = ranking.matchup;
    const name = nameOf(ranking.matchup);
    const tiers = rankings.filter(({ matchup }) => matchup.system === system);
    const fileSuffix = tiers[0] === ranking ? system : `${system}_${tiers.indexOf(ranking) + 1}`;
    const charts = rankCharts(ranking, name, fileSuffix);
    return { charts, ...rankingContent(ranking, name, charts, tiers.length > 1) };
  });
  const leadChart = () =>
    rankings.length > 1
      ? chartOfFirst(MAX_PANELS, rankings, (shown, note) => tiersChart(shown, nameOf, note))
      : results[0].charts.grades;
  const headline = bySystem.map(([firstTier]) => describeRanking(firstTier, matchups)).join(' ');
  const title = `${bestiary}: how dangerous is each creature?`;
  return createReport({ title, headline, warnings: rankWarnings(rankings) }, [
    pageOnly(() => [breakEvenFigures(rankings[0], rankings.length > 1 && nameOf(matchups[0])), leadChart()]),
    tiered.map(tiersSection),
    resultParts(results),
    files(
      ...rankTables(rankings),
      ...tiered.map((tiers) => tiersChart(tiers, ({ variant }) => describeVariant(variant))),
      ...results.flatMap(({ charts }) => Object.values(charts)),
    ),
  ]);
}

/** If the ranking is one of several tiers, only a page shows it. The terminal has all the tiers in one table. */
function rankingContent(ranking: Ranking, name: string, charts: RankCharts, isTier: boolean): ResultContent {
  const { matchup, metric, creatures } = ranking;
  const main = (): Content => [
    gradesSection(ranking, name),
    creatures[0].price.measuresThreat && threatSection(ranking, name, charts),
  ];
  const head = ['', 'Stats', `${metricTitle(metric)} against one`, 'Breaks even at'];
  const rows = creatures.map((ranked) => [
    ranked.creature,
    ranked.description,
    formatFigure(metric.metric, fightAt(ranked, 1)),
    formatBreakEven(ranked),
  ]);
  return {
    matchup,
    lead: () => [verdict(describeRanking(ranking, [matchup])), breakEvenFigures(ranking), charts.grades],
    content: [
      isTier ? pageOnly(main) : main(),
      pageOnly(() =>
        pageSection('What one more does', [
          charts.curves,
          table(head, rows, 2),
          terms('breakEven'),
          metricTerms(metric),
        ]),
      ),
      whoFought(() => [roster(ranking), explainGrades(ranking)]),
    ],
  };
}

/** Shows the break-even counts of the most and the least dangerous creature. `name` says which ranking it is. */
function breakEvenFigures({ creatures, metric }: Ranking, name?: string | false): Content {
  const note = `So many make the fight a toss-up${name ? ` (${name})` : ''}`;
  const figure = (ranked: RankedCreature, prefix = '') => ({
    label: prefix + ranked.creature,
    text: formatBreakEven(ranked),
    note,
  });
  const extremes = [
    figure(creatures[0], 'Most dangerous: '),
    figure(creatures[creatures.length - 1], 'Least dangerous: '),
  ];
  return [creatures.length === 1 ? keyFigures(figure(creatures[0])) : keyFigures(...extremes), metricTerms(metric)];
}

/** Shows the party, and each creature with the number of it that makes each grade of fight. */
const roster = (ranking: Ranking): Content =>
  fighters(
    distinctFighters(ranking.singles).map((fighter) => {
      const ranked = fighter.side === 1 && fighter.count > 0 && findCreature(ranking, fighter.creature);
      return ranked
        ? { ...fighter, keyFigures: [{ label: capitalise(GRADES.join(' / ')), text: formatGradeCounts(ranked) }] }
        : fighter;
    }),
  );

export function rankWarnings(rankings: readonly Ranking[]): string[] {
  const nameOf = matchupNamer(matchupsOf(rankings));
  return rankings.flatMap(({ matchup, creatures }) =>
    creatures.flatMap((ranked) => creatureWarnings(ranked, matchup, nameOf(matchup))),
  );
}

function creatureWarnings(ranked: RankedCreature, matchup: Matchup, name: string): string[] {
  const { creature, reversal, fights, stalemate } = ranked;
  const affectedCounts = [stalemate, ...GRADES.map((grade) => timesOut(ranked, grade) && ranked[grade].count)];
  const affected = affectedCounts.flatMap((count) => fights.filter((fight) => fight.count === count));
  const worst = minBy(affected, ({ danger }) => -danger.timeoutRate);
  const timeouts = worst
    ? timeoutWarning(`${name}, ${worst.count} × ${creature}`, worst.danger.timeoutRate, matchup)
    : [];
  if (!reversal) return timeouts;
  const [fewer, more] = reversal;
  const finding = `${name}: ${more} × ${creature} are safer than ${fewer}`;
  return [...timeouts, `${finding}, so the search may have missed a number. "fairfight sweep" tries them all.`];
}

function gradeCell({ metric }: Ranking, ranked: RankedCreature, grade: Grade): string {
  const { count } = ranked[grade];
  const mark = footnoteMarks(ranked, grade);
  if (count === null && ranked.stalemate !== undefined) return `stalemate${mark}`;
  if (count === null) return `${grade === 'deadly' ? `none up to ${ranked.maxCount}` : 'none'}${mark}`;
  return `${cellText(gradeCount(ranked, grade))}: ${formatFigure(metric.metric, fightAt(ranked, count))}`;
}

/** Returns the ranking's verdict. It says whose it is if the report's `matchups` have other tiers or systems. */
function describeRanking(ranking: Ranking, matchups: readonly Matchup[]): string {
  const sentence = `${matchupPrefix(ranking.matchup, matchups)}${describeMostDangerous(ranking)}`;
  // With only one creature the sentence may start with its name, whose case must not change.
  return ranking.creatures.length > 1 ? capitalise(sentence) : sentence;
}

/** Says how many of a creature make a fight, at the grade nearest to even that it has a count for. */
function describeDanger(ranking: Ranking, ranked: RankedCreature): string {
  const grade = (['even', 'tense', 'deadly', 'easy'] as const).find((each) => ranked[each].count !== null);
  const count = (grade && ranked[grade].count) ?? 1;
  const result = describeResult(ranking, fightAt(ranked, count));
  if (grade) return `${plural(count, 'makes', 'make')} ${describeGrade(grade)}, with ${result}`;
  if (ranked.stalemate === undefined) return `against 1, ${result}`;
  return `${plural(ranked.stalemate, 'makes', 'make')} a stalemate, in which many fights run out of rounds`;
}

function describeMostDangerous(ranking: Ranking): string {
  const { creatures } = ranking;
  const [first] = creatures;
  const danger = describeDanger(ranking, first);
  if (creatures.length === 1) return `${first.creature}: ${danger}.`;
  if (!Number.isFinite(first.breakEven.low))
    return `no number that was tried of any of them brings the danger to a half. Of ${first.creature}, ${danger}.`;
  // If one copy is already too many, there is no break-even count, so the danger of one copy is compared instead.
  const measure = (ranked: RankedCreature) =>
    first.breakEven.value === 0 ? ranked.fights[0].danger : ranked.breakEven;
  const { low, high } = measure(first);
  const tied = creatures.filter((ranked) => measure(ranked).low <= high && low <= measure(ranked).high);
  if (tied.length <= 1) return `the most dangerous is ${first.creature}: ${danger}.`;
  const names = formatList(namesOf(tied), MAX_NAMES);
  return `the most dangerous are ${names}, too close to tell apart. Of ${first.creature}, ${danger}.`;
}

function gradesSection(ranking: Ranking, name: string): Content {
  const rows = ranking.creatures.map((ranked) => [
    ranked.creature,
    ...GRADES.map((grade) => gradeCell(ranking, ranked, grade)),
  ]);
  const head = ['', ...GRADES.map(capitalise)];
  const content = [describeParty(ranking.matchup), table(head, rows), footnotes([ranking])];
  return section(`How many make a fight: ${name}`, content, EXPANDED);
}

/** Shows one system's rankings side by side, with a column for each tier of the party. */
function tiersSection(tiers: readonly Ranking[]): Content {
  const matchups = matchupsOf(tiers);
  const parties = new Set(matchups.map(describeParty));
  const rows = namesOf(tiers.flatMap(({ creatures }) => creatures)).map((name) => [
    name,
    ...tiers.map((tier) => findCreature(tier, name)).map((ranked) => (ranked ? formatGradeCounts(ranked) : '')),
  ]);
  return section(`How many make a fight: ${systemTitle(matchups[0].system)}`, [
    parties.size === 1 ? [...parties] : matchups.map((matchup) => `${matchup.variant}: ${describeParty(matchup)}`),
    table(['', ...matchups.map(({ variant }) => variant)], rows),
    `Each cell is ${GRADES.join(' / ')}; a dash is where no number fits. The page and rank.csv have the rates.`,
    footnotes(tiers),
    variantTerms(matchups),
  ]);
}

function footnotes(rankings: readonly Ranking[]): Content {
  const [{ matchup, leftOut, runs, metric }] = rankings;
  const creatures = rankings.flatMap((ranking) => ranking.creatures);
  const stalemated = namesOf(creatures.filter(({ stalemate }) => stalemate !== undefined));
  const hasReducedRuns = anyCell(
    rankings,
    (ranked, grade) => (fightAt(ranked, ranked[grade].count)?.runs ?? runs) < runs,
  );
  const sample = sentences(sampleNote(runs, [matchup]), hasReducedRuns && 'Crowded fights had fewer runs.');
  return [
    explainGrades(rankings[0]),
    anyCell(rankings, isOnTheLine) && `${ON_THE_LINE_MARK} On the line: more --runs could change this answer.`,
    anyCell(rankings, timesOut) && `${TIMEOUT_MARK} Some of these fights ran out of rounds, and count as nobody's win.`,
    stalemated.length > 0 &&
      `Against ${formatList(stalemated, MAX_NAMES)}, many fights run out of rounds: a stalemate is neither easy nor deadly.`,
    leftOutNotes(leftOut),
    briefFooter([matchup, ...rankings.flatMap(({ singles }) => singles)], sample),
    metricTerms(metric),
  ];
}

function threatSection({ creatures }: Ranking, name: string, charts: RankCharts): Content {
  const { unit } = creatures[0].price;
  const describeOutliers = (outlier: Threat['outlier'], degree: string): string => {
    const names = namesOf(creatures.filter(({ threat }) => threat?.outlier === outlier));
    return listSentence(`Far ${degree} dangerous than ${names.length > 1 ? 'their' : 'its'} ${unit}`, names, MAX_NAMES);
  };
  const rows = creatures.map((ranked) => [
    ranked.creature,
    String(ranked.price.value),
    formatBreakEven(ranked),
    ranked.threat ? formatThreat(ranked.threat) : '–',
    ranked.stalemate === undefined ? (ranked.threat?.outlier ?? '') : 'stalemate',
  ]);
  const threats = [
    table(['', `Printed ${unit}`, 'Breaks even at', `Threat in ${unit}`, ''], rows),
    terms('breakEven', 'interval'),
  ];
  const heading = `Threat beside printed ${unit}: ${name}`;
  if (creatures.every(({ threat }) => threat === undefined))
    return section(heading, [
      threats,
      `Threat is measured against the other creatures, and needs ${MIN_TO_COMPARE} that break even at 1 or more.`,
    ]);
  return section(heading, [
    sentences(describeOutliers('underpriced', 'more'), describeOutliers('overpriced', 'less')) ||
      `No creature's ${unit} is shown to be far from its threat.`,
    threats,
    `Threat is the ${unit} at which a fight that breaks even would pay as the middle creature's does. ` +
      `An outlier is off by a factor of ${OUTLIER_FACTOR} or more.`,
    creatures[0].breakEven.value === 0 &&
      'Where one is already too many, only a bound is known: a stronger party would measure it.',
    charts.threat,
  ]);
}

function rankTables(rankings: readonly Ranking[]): DataTable[] {
  const entries = rankResults(rankings).flatMap((ranking) =>
    ranking.creatures.map((creature) => ({ ...ranking, ...creature })),
  );
  const grades = entries.flatMap((entry) =>
    GRADES.map((grade) => {
      const { count, onTheLine } = entry[grade];
      return { ...entry, ...entry.fights.find((fight) => fight.count === count), grade, count, on_the_line: onTheLine };
    }),
  );
  const fights = entries.flatMap((entry) => entry.fights.map((fight) => ({ ...entry, ...fight })));
  const threats = entries.flatMap((entry) => [
    { ...entry, measure: 'break_even', ...entry.breakEven },
    ...(entry.threat ? [{ ...entry, measure: 'threat', ...entry.threat }] : []),
  ]);
  return [
    dataTable('rank', grades, [
      ...LABEL_COLUMNS,
      'creature',
      'grade',
      'count',
      'on_the_line',
      'metric',
      ...FIGURE_COLUMNS,
      'runs',
    ]),
    dataTable('rank_fights', fights, [...LABEL_COLUMNS, 'creature', 'count', 'metric', ...FIGURE_COLUMNS, 'runs']),
    dataTable('threat', threats, [
      ...LABEL_COLUMNS,
      'creature',
      'printed',
      'outlier',
      'metric',
      'measure',
      ...FIGURE_COLUMNS,
      'runs',
    ]),
  ];
}
