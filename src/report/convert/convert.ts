/** The report of `convert`: how closely each creature's new stats match its old ones. */

import { MAX_NEAREST_COUNT } from '../../analysis/arena/nearest-count.js';
import {
  CLOSE_MATCH_GAP,
  type Conversion,
  type ConversionTrial,
  type ConvertedCreature,
} from '../../analysis/convert/analyse.js';
import { labelOf } from '../../analysis/metrics/result.js';
import { plural } from '../../engine/narrator.js';
import { sidesOf } from '../../scenario/encounter.js';
import { minOfNonEmpty } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import { buildChart, COLOURS, FULL_PERCENT_AXIS, nominal, panels, quantitative, TOOLTIP } from '../charts/chart.js';
import { CONNECTING_LINE, categoryScale } from '../charts/marks.js';
import {
  type Content,
  createReport,
  EXPANDED,
  fighters,
  files,
  keyFigures,
  pageOnly,
  pageSection,
  table,
  terms,
  titledList,
} from '../model/build.js';
import { dataTable, LABEL_COLUMNS, labelledRows, SUMMARY_COLUMNS } from '../model/data-table.js';
import type { Chart, DataTable, Report } from '../model/report.js';
import {
  describeAssumptions,
  describeSeeds,
  describeSide,
  playTerms,
  timeoutRateOf,
  timeoutWarning,
} from '../sections/assumptions.js';
import { distinctFighters, resultParts, whoFought } from '../sections/results.js';
import {
  describeMargin,
  formatCoarse,
  formatCount,
  formatList,
  formatRate,
  listSentence,
  sentences,
  systemTitle,
  withFullStop,
} from '../text/format.js';
import { gradeScaleNote } from '../text/grades.js';

const OUTPUT_FILE = 'converted.yaml';
const MAX_NAMES = 6;
/** A win rate within this distance of 0 or 1 says little about a creature's strength. */
const ONE_SIDED_RATE = 0.02;
const MEASURES = [
  { key: 'winRate', title: 'The party wins' },
  { key: 'riskRate', title: 'Its risk' },
  { key: 'deathRate', title: 'A hero dies' },
  { key: 'hpLostShare', title: 'Share of its HP that it loses' },
] as const;
const STAGES = ['before', 'after'] as const;
const TOLERANCE_TEXT = `${CLOSE_MATCH_GAP * 100} points in wins, risk, deaths and HP lost`;

const namesOf = (creatures: readonly ConvertedCreature[]): string[] => creatures.map(({ creature }) => creature);
const describeFoes = ({ count, creature }: ConvertedCreature): string => `${count} × ${creature}`;
const matchupsAt = ({ creatures }: Conversion, stage: (typeof STAGES)[number]) =>
  creatures.map((converted) => converted[stage].matchup);

export function convertReport(name: string, conversion: Conversion): Report {
  const { creatures, from, to } = conversion;
  const chart = conversionChart(conversion);
  const warnings = creatures.flatMap((converted) =>
    [converted.before, converted.after].flatMap(({ matchup, summary }) =>
      timeoutWarning(`${describeFoes(converted)}, ${systemTitle(matchup.system)}`, timeoutRateOf(summary), matchup),
    ),
  );
  const stats = creatures.map(({ creature, before, after }) => [creature, before.stats, after.stats]);
  const resultAt = (stage: (typeof STAGES)[number], caption: string) => ({
    matchup: creatures[0][stage].matchup,
    lead: () => caption,
    content: whoFought(() => fighters(distinctFighters(matchupsAt(conversion, stage)))),
  });
  const headline = sentences(describeMatches(conversion), describeDeathGaps(conversion));
  return createReport({ title: `${name} in ${systemTitle(to)}`, headline, warnings }, [
    matchFigures(conversion),
    chart,
    pageSection('Creature by creature', [matchTable(conversion), notes(conversion)], EXPANDED),
    pageOnly(() => pageSection('Stats before and after', table(['', systemTitle(from), systemTitle(to)], stats, 3))),
    resultParts([resultAt('after', 'The new stats.'), resultAt('before', 'The stats that they had.')]),
    files({ kind: 'text', name: OUTPUT_FILE, text: conversion.file }, ...conversionTables(conversion), chart),
  ]);
}

function describeMatches({ creatures, from, to }: Conversion): string {
  const mismatched = namesOf(creatures.filter(({ close }) => !close));
  const closeCount = creatures.length - mismatched.length;
  if (creatures.some(({ close, tooFewRuns }) => !close && tooFewRuns))
    return `${closeCount} of ${plural(creatures.length, 'creature')} came out close, but too few fights were allowed to be sure.`;
  if (closeCount === 0)
    return withFullStop(`No close match in ${systemTitle(to)} was found for ${formatList(mismatched, MAX_NAMES)}`);
  const all = closeCount === 1 ? 'The creature' : `All ${closeCount} creatures`;
  const subject = mismatched.length === 0 ? all : `${closeCount} of ${plural(creatures.length, 'creature')}`;
  const exceptions = mismatched.length > 0 ? `; no close match was found for ${formatList(mismatched, MAX_NAMES)}` : '';
  const verb = closeCount === 1 ? 'is' : 'are';
  return withFullStop(
    `${subject} ${verb} about as dangerous in ${systemTitle(to)} as in ${systemTitle(from)}${exceptions}`,
  );
}

function describeDeathGaps({ creatures }: Conversion): string | false {
  const names = namesOf(creatures.filter(({ isAsHard, close }) => isAsHard && !close));
  return names.length > 0 && `Only the chance of a death differs for ${formatList(names, MAX_NAMES)}.`;
}

function matchFigures({ creatures }: Conversion): Content {
  const gap = ({ before, after }: ConvertedCreature): number => Math.abs(after.winRate.value - before.winRate.value);
  const worst = minOfNonEmpty(creatures, (converted) => -gap(converted));
  const winsFigure = (trial: ConversionTrial) => ({
    label: `Wins in ${systemTitle(trial.matchup.system)}`,
    text: formatRate(trial.winRate),
    note: `Against ${describeFoes(worst)}${creatures.length > 1 ? ', the widest gap in wins' : ''}`,
  });
  const closeFigure = {
    label: 'Close matches',
    text: `${creatures.filter(({ close }) => close).length} of ${creatures.length}`,
    note: `Within ${TOLERANCE_TEXT}`,
  };
  return [keyFigures(closeFigure, winsFigure(worst.before), winsFigure(worst.after)), terms('interval')];
}

function matchTable({ creatures, to }: Conversion): Content {
  const { matchup } = creatures[0].before;
  const rows = creatures.map((converted) => [
    describeFoes(converted),
    converted.after.stats,
    ...MEASURES.map(({ key }) => STAGES.map((stage) => formatCoarse('win_rate', converted[stage][key])).join(' → ')),
    STAGES.map((stage) => converted[stage].grade).join(' → '),
    `${converted.close ? 'close' : 'not close'}${converted.tooFewRuns ? '?' : ''}`,
  ]);
  const figures = creatures.flatMap(({ before, after }) => MEASURES.flatMap(({ key }) => [before[key], after[key]]));
  const runs = creatures.map(({ before }) => before.runs);
  const [minRuns, maxRuns] = [Math.min(...runs), Math.max(...runs)];
  const party = describeSide(sidesOf(matchup.encounter)[0]);
  const fewestRuns = minRuns < maxRuns ? `${formatCount(minRuns)} to ` : '';
  return [
    table(['', `In ${systemTitle(to)}`, 'The party wins', 'Risk', 'A hero dies', 'HP lost', 'Grade', 'Match'], rows, 2),
    sentences(
      `Before → after, for the party (${party}), against the number of each creature, up to ${MAX_NEAREST_COUNT}, that came nearest to an even fight.`,
      `Close is within ${TOLERANCE_TEXT}.`,
      `${fewestRuns}${plural(maxRuns, 'fresh fight')} each, ${describeSeeds([matchup])}.`,
      describeMargin('win_rate', figures),
    ),
    creatures.some(({ tooFewRuns }) => tooFewRuns) && '? Not settled: --runs allowed too few fights.',
    gradeScaleNote([matchup]),
  ];
}

function describeChange({ before, after }: ConvertedCreature): string {
  const rise = (key: (typeof MEASURES)[number]['key']): number => after[key].value - before[key].value;
  const [deathsBefore, deathsAfter] = [before, after].map(({ deathRate }) => formatCoarse('any_death_rate', deathRate));
  const deaths = `kills a hero in ${deathsAfter} of fights, against ${deathsBefore} before`;
  const deathsDiffer = Math.abs(rise('deathRate')) > CLOSE_MATCH_GAP;
  if (Math.abs(rise('winRate')) > CLOSE_MATCH_GAP)
    return `is now ${rise('winRate') > 0 ? 'an easier' : 'a harder'} fight${deathsDiffer ? `, and ${deaths}` : ''}`;
  if (deathsDiffer) return `is beaten about as often, but ${deaths}`;
  if (Math.abs(rise('riskRate')) > CLOSE_MATCH_GAP)
    return `is beaten about as often, but is ${rise('riskRate') > 0 ? 'more' : 'less'} of a risk`;
  return `is beaten about as often, but costs the party ${rise('hpLostShare') > 0 ? 'more' : 'less'} HP`;
}

function describeMismatch(converted: ConvertedCreature): string {
  const { before, after, otherCount, isWeakest } = converted;
  const isStillTooStrong = isWeakest && after.hpLostShare.value > before.hpLostShare.value;
  const finding = `${describeFoes(converted)} ${describeChange(converted)}${isStillTooStrong ? ', even at the lowest stats' : ''}.`;
  if (otherCount === undefined) return finding;
  const [wins, risk, deaths] = MEASURES.map(({ key }) => formatCoarse('win_rate', otherCount[key]));
  return `${finding} Use ${otherCount.count} instead: the party then wins ${wins} at a risk of ${risk}, and a hero dies in ${deaths}.`;
}

function notes(conversion: Conversion): Content {
  const { creatures, from, to, leftOut } = conversion;
  const mismatches = creatures.filter(({ close }) => !close).map(describeMismatch);
  const losses = creatures.flatMap(({ creature, notCarried }) =>
    notCarried.length > 0 ? `${creature}: ${notCarried.join('; ')}` : [],
  );
  const oneSided = namesOf(
    creatures.filter(({ before }) => Math.abs(before.winRate.value - 0.5) > 0.5 - ONE_SIDED_RATE),
  );
  const replaced = namesOf(creatures.filter(({ isReplaced }) => isReplaced));
  const target = systemTitle(to);
  const lacksSpace = READERS[from].hasSpace && !READERS[to].hasSpace;
  const [before, after] = STAGES.map((stage) => matchupsAt(conversion, stage));
  return [
    titledList(`With the nearest stats in ${target} that keep their character, these are not close:`, mismatches),
    titledList('Not carried over (for an ability, with the keys that have no counterpart):', losses),
    `Skills outside a fight${lacksSpace ? ', speeds, ranges' : ''} and the difficulty of checks are never carried over.`,
    listSentence('These fights are too one-sided for a sure match, so try another party', oneSided, MAX_NAMES),
    listSentence(`${OUTPUT_FILE} replaces the stats that these already had under ${target}`, replaced, MAX_NAMES),
    listSentence(`Copied as they are, having no stats under ${systemTitle(from)}`, leftOut, MAX_NAMES),
    `Before: ${describeAssumptions(before[0], before)}`,
    `After: ${describeAssumptions(after[0], after)}`,
    `The new bestiary, with weapons and abilities, is ${OUTPUT_FILE}.`,
    playTerms(before),
  ];
}

function conversionChart({ creatures, from, to }: Conversion): Chart {
  const dots = {
    before: { label: `Before: ${systemTitle(from)}`, colour: COLOURS.orange, size: 170 },
    after: { label: `After: ${systemTitle(to)}`, colour: COLOURS.green, size: 55 },
  };
  const rows = MEASURES.flatMap(({ key, title }, panelOrder) =>
    creatures.flatMap((converted) =>
      STAGES.map((stage) => {
        const trial = converted[stage];
        const label = `${describeFoes(converted)}${converted.close ? '' : ' (not close)'}`;
        const tip = `${describeFoes(converted)}, ${systemTitle(trial.matchup.system)}. ${title}: ${formatRate(trial[key])}`;
        return { panel: title, panelOrder, label, group: dots[stage].label, ...trial[key], tip };
      }),
    ),
  );
  const x = quantitative('value', null, { ...FULL_PERCENT_AXIS, scale: { domain: [0, 1], padding: 8 } });
  const encoding = {
    color: categoryScale(Object.values(dots)),
    size: categoryScale(Object.values(dots), 'size'),
    tooltip: TOOLTIP,
  };
  const layer = [CONNECTING_LINE, { mark: { type: 'point', filled: true, opacity: 1 }, encoding }];
  const view = panels(
    MEASURES.length,
    { width: 200, encoding: { y: nominal('label'), x }, layer },
    { height: { step: 22 } },
  );
  const subtitle = 'The nearer the two dots, the better the match.';
  // This replaces the `resolve` from `panels`, so that the panels share one column of creature names.
  const resolve = { axis: { x: 'independent' } };
  return buildChart('convert', 'The same fights, before and after', subtitle, rows, { ...view, resolve });
}

function conversionTables({ creatures, from }: Conversion): DataTable[] {
  const figures = creatures.flatMap(({ creature, count, before, after }) =>
    labelledRows([before, after], ({ summary }) => summary.map((row) => ({ ...row, creature, count }))),
  );
  const matches = creatures.map((converted) => ({ ...labelOf(converted.after.matchup), from, ...converted }));
  return [
    dataTable('convert', figures, [...SUMMARY_COLUMNS, 'creature', 'count']),
    dataTable('convert_creatures', matches, [
      ...LABEL_COLUMNS,
      'from',
      'creature',
      'count',
      ['stats_before', ({ before }) => before.stats],
      ['stats_after', ({ after }) => after.stats],
      'close',
      ['count_instead', ({ otherCount }) => otherCount?.count],
      ['not_carried', ({ notCarried }) => notCarried.join('; ')],
      ['grade_before', ({ before }) => before.grade],
      ['grade_after', ({ after }) => after.grade],
      ['any_death_rate_before', ({ before }) => before.deathRate.value],
      ['any_death_rate_after', ({ after }) => after.deathRate.value],
    ]),
  ];
}
