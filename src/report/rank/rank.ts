/** The report of `rank`: how many of each creature make a fight of each grade. */

import type { RankedCreature, Ranking } from '../../analysis/rank/analyse.js';
import { MIN_TO_COMPARE, OUTLIER_FACTOR, type Threat } from '../../analysis/rank/threat.js';
import { plural } from '../../engine/narrator.js';
import { GRADES, type Grade } from '../../scenario/grade-scale.js';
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
import type { Report } from '../model/report.js';
import { briefFooter, describeSeeds, timeoutWarning, variantTerms } from '../sections/assumptions.js';
import { describeParty, leftOutNotes, matchupPrefix } from '../sections/party.js';
import { distinctFighters, type ResultContent, resultParts, whoFought } from '../sections/results.js';
import {
  describeMargin,
  formatCoarse,
  formatFigure,
  formatList,
  formatRoughRate,
  listSentence,
  sentences,
  systemTitle,
} from '../text/format.js';
import { metricTerms } from '../text/glossary.js';
import { describeGrade } from '../text/grades.js';
import { metricLabel, metricTitle } from '../text/metrics.js';
import { matchupNamer, matchupsOf } from '../text/names.js';
import { describeVariant, displayNamer } from '../text/paths.js';
import { type RankCharts, rankCharts, tiersChart } from './charts.js';
import {
  anyCell,
  deathChance,
  explainGrades,
  explainMargin,
  fightAt,
  footnoteMarks,
  footnotesFor,
  formatBreakEven,
  formatThreat,
  gradeCount,
  isAtLimit,
  isByDeaths,
  timesOut,
} from './format.js';
import { rankTables } from './tables.js';

const MAX_NAMES = 10;
const MAX_HEADLINE_NAMES = 3;
const MAX_PANELS = 6;

const namesOf = (creatures: readonly RankedCreature[]): string[] => [
  ...new Set(creatures.map(({ creature }) => creature)),
];
const findCreature = ({ creatures }: Ranking, name: string) => creatures.find(({ creature }) => creature === name);
const formatGradeCounts = (ranked: RankedCreature): string =>
  GRADES.map((grade) => cellText(gradeCount(ranked, grade))).join(' / ');
const formatDeathChances = (ranked: RankedCreature): string =>
  GRADES.map((grade) => deathChance(ranked, grade) ?? '–').join(' / ');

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
    pageOnly(() => [extremeFigures(rankings[0], rankings.length > 1 && nameOf(matchups[0])), leadChart()]),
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
    lead: () => [verdict(describeRanking(ranking, [matchup])), extremeFigures(ranking), charts.grades],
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

/** Shows how many of the most and the least dangerous creature are deadly. `name` says which ranking it is. */
function extremeFigures({ creatures, metric }: Ranking, name?: string | false): Content {
  const figure = (ranked: RankedCreature, prefix = '') => {
    const deaths = deathChance(ranked, 'deadly');
    const meaning = deaths ? `This many are deadly: a hero dies in ${deaths}` : 'No number that was tried is deadly';
    return {
      label: prefix + ranked.creature,
      text: String(ranked.deadly.count ?? (ranked.stalemate ? 'stalemate' : `over ${ranked.maxCount}`)),
      note: `${meaning}${name ? ` (${name})` : ''}`,
    };
  };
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
      if (!ranked) return fighter;
      const counts = { label: capitalise(GRADES.join(' / ')), text: formatGradeCounts(ranked) };
      return { ...fighter, keyFigures: [counts, { label: 'A hero dies', text: formatDeathChances(ranked) }] };
    }),
  );

export function rankWarnings(rankings: readonly Ranking[]): string[] {
  const nameOf = matchupNamer(matchupsOf(rankings));
  const warnings = rankings.flatMap(({ matchup, creatures }) =>
    creatures.flatMap((ranked) => creatureWarnings(ranked, matchup, nameOf(matchup))),
  );
  if (!anyCell(rankings, (ranked, grade) => ranked[grade].tooFewRuns)) return warnings;
  const limit = plural(rankings[0].runs, 'run');
  return [`A limit of ${limit} is too few to settle the numbers that are marked with ?. Raise --runs.`, ...warnings];
}

function creatureWarnings(ranked: RankedCreature, matchup: Matchup, name: string): string[] {
  const { creature, reversal, fights, stalemate } = ranked;
  const affectedCounts = [stalemate, ...GRADES.map((grade) => timesOut(ranked, grade) && ranked[grade].count)];
  const affected = affectedCounts.flatMap((count) => fights.filter((fight) => fight.count === count));
  const worst = minBy(affected, ({ timeouts }) => -timeouts.value);
  const timeouts = worst ? timeoutWarning(`${name}, ${worst.count} × ${creature}`, worst.timeouts.value, matchup) : [];
  if (!reversal) return timeouts;
  const [fewer, more] = reversal;
  const finding = `${name}: ${more} × ${creature} are safer than ${fewer}`;
  return [...timeouts, `${finding}, so the search may have missed a number. "fairfight sweep" tries them all.`];
}

function gradeCell({ metric }: Ranking, ranked: RankedCreature, grade: Grade): string {
  const { count, tooFewRuns } = ranked[grade];
  const mark = footnoteMarks(ranked, grade);
  const fight = fightAt(ranked, count);
  const rates = fight && [
    formatCoarse(metric.metric, fight),
    ...(isByDeaths(metric) ? [] : [deathChance(ranked, grade)]),
  ];
  if (rates) return `${cellText(gradeCount(ranked, grade))}: ${rates.join(' / ')}`;
  if (tooFewRuns) return 'too few runs';
  if (ranked[grade].isStalemate) return `stalemate${mark}`;
  return `${ranked[grade].isBeyondLimit ? `none up to ${ranked.maxCount}` : 'none'}${mark}`;
}

/** Returns the ranking's verdict. It says whose it is if the report's `matchups` have other tiers or systems. */
function describeRanking(ranking: Ranking, matchups: readonly Matchup[]): string {
  return capitalise(`${matchupPrefix(ranking.matchup, matchups)}${describeMostDangerous(ranking)}`);
}

/** Says how many of a creature make a fight, at the highest grade that it has a count for. */
function describeDanger(ranked: RankedCreature): string {
  const grade = GRADES.findLast((each) => ranked[each].count !== null);
  const fight = grade && fightAt(ranked, ranked[grade].count);
  const makes = (count: number): string => `${count} × ${ranked.creature} ${count === 1 ? 'makes' : 'make'}`;
  if (!grade || !fight)
    return ranked.stalemate === undefined
      ? `The runs were too few to grade ${ranked.creature}`
      : `${makes(ranked.stalemate)} a stalemate, in which many fights run out of rounds`;
  const [wins, deaths] = [fight.winRate, fight.deathRate].map(formatRoughRate);
  return `${makes(fight.count)} ${describeGrade(grade)}: the party wins ${wins} of the time, and a hero dies in ${deaths}`;
}

function describeMostDangerous({ creatures }: Ranking): string {
  const [first] = creatures;
  const danger = `${describeDanger(first)}.`;
  if (creatures.length === 1) return danger;
  if (!Number.isFinite(first.deadlyAt.value)) return `no number that was tried of any of them is deadly. ${danger}`;
  const deadlyAlone = namesOf(creatures.filter(({ deadly }) => deadly.count === 1));
  if (deadlyAlone.length > 1) return `${deadlyAlone.length} creatures are deadly even alone. ${danger}`;
  const { low, high } = first.deadlyAt;
  const tied = namesOf(
    creatures.filter(({ deadlyAt }) => Number.isFinite(deadlyAt.value) && deadlyAt.low <= high && low <= deadlyAt.high),
  );
  if (tied.length <= 1) return `the most dangerous is ${first.creature}. ${danger}`;
  return `the most dangerous are ${formatList(tied, MAX_HEADLINE_NAMES)}, too close to tell apart. ${danger}`;
}

function gradesSection(ranking: Ranking, name: string): Content {
  const rows = ranking.creatures.map((ranked) => [
    ranked.creature,
    ...GRADES.map((grade) => gradeCell(ranking, ranked, grade)),
  ]);
  const head = ['', ...GRADES.map(capitalise)];
  const deaths = isByDeaths(ranking.metric) ? '' : ' / the chance that a hero dies';
  const key = `Each cell is how many: ${metricLabel(ranking.metric)}${deaths}.`;
  const content = [describeParty(ranking.matchup), table(head, rows), key, footnotes([ranking])];
  return section(`How many make a fight: ${name}`, content, EXPANDED);
}

/** Shows one system's rankings side by side, with a column for each tier of the party. */
function tiersSection(tiers: readonly Ranking[]): Content {
  const matchups = matchupsOf(tiers);
  const parties = new Set(matchups.map(describeParty));
  const rows = namesOf(tiers.flatMap(({ creatures }) => creatures)).flatMap((name) => {
    const cells = (format: (ranked: RankedCreature) => string): string[] =>
      tiers.map((tier) => findCreature(tier, name)).map((ranked) => (ranked ? format(ranked) : ''));
    return [
      [name, ...cells(formatGradeCounts)],
      ['  a hero dies', ...cells(formatDeathChances)],
    ];
  });
  return section(`How many make a fight: ${systemTitle(matchups[0].system)}`, [
    parties.size === 1 ? [...parties] : matchups.map((matchup) => `${matchup.variant}: ${describeParty(matchup)}`),
    table(['', ...matchups.map(({ variant }) => variant)], rows),
    `Each cell is ${GRADES.join(' / ')}; a dash is where no number fits. The page and rank.csv have the other rates.`,
    footnotes(tiers),
    variantTerms(matchups),
  ]);
}

function footnotes(rankings: readonly Ranking[]): Content {
  const [{ matchup, leftOut, runs, metric }] = rankings;
  const creatures = rankings.flatMap((ranking) => ranking.creatures);
  const stalemated = namesOf(creatures.filter(({ stalemate }) => stalemate !== undefined));
  const shown = creatures.flatMap((ranked) => GRADES.flatMap((grade) => fightAt(ranked, ranked[grade].count) ?? []));
  const margin = describeMargin(
    'risk_rate',
    shown.flatMap((fight) => [fight, fight.deathRate]),
  );
  const method = `Each number was played until its grade was settled or it had ${plural(runs, 'run')}, ${describeSeeds([matchup])}.`;
  const sample = sentences(method, explainMargin(rankings[0]), margin);
  return [
    explainGrades(...rankings),
    anyCell(rankings, isAtLimit) && '+ No larger number was tried. --max-foes sets the limit.',
    footnotesFor(rankings),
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
    creatures.some(({ breakEven }) => breakEven.value === 0) &&
      'Where one is already too many, only a bound is known: a stronger party would measure it.',
    charts.threat,
  ]);
}
