import type { ExactResult, ExactRow } from '../../analysis/run/exact.js';
import { figureOf, labelOf } from '../../analysis/summary.js';
import { sidesOf } from '../../scenario/encounter.js';
import { FIGHT } from '../../scenario/metrics.js';
import { assumed, timeoutsIn, timeoutWarning } from '../assumptions.js';
import { fightersOf, type PageParts, partsOf, withoutVerdict } from '../parts.js';
import type { Block, Report } from '../report.js';
import { plainNamer } from '../settings.js';
import { summaryTable } from '../tables.js';
import { caseHeadings, caseNamer, count, percent, the } from '../words.js';
import { gradesChart } from './grades-chart.js';
import { figuresOfAll } from './page.js';
import { fatesTable, usualLength } from './sections.js';
import { roundsTable } from './tables.js';
import { partyOf, verdictOn, verdictOnAll } from './verdict.js';

/** Below this, odds are easier to read than a percentage. */
const RARE = 1e-4;
const LONGEST_ODDS = 1e12;

/** Odds that a chance is sure to be under. */
const oddsAbove = (chance: number): string =>
  `1 in ${count(Math.min(LONGEST_ODDS, 10 ** Math.floor(-Math.log10(chance))))}`;

/** Only as many digits as what was left out cannot change. */
const odds = (chance: number, leftOut: number): string =>
  chance > Math.max(100 * leftOut, 1 / LONGEST_ODDS)
    ? `1 in ${count(Number((1 / chance).toPrecision(2)))}`
    : `under ${oddsAbove(chance + leftOut)}`;

function chanceWords({ value, possibility }: ExactRow, leftOut: number): string {
  if (possibility === 'impossible' || possibility === 'certain') return possibility;
  const doubt = possibility === 'unknown' ? ', if ever' : '';
  if (value < RARE) return `rare (${odds(value, leftOut)}${doubt})`;
  return value > 1 - RARE ? `all but certain (fails ${odds(1 - value, leftOut)}${doubt})` : percent(value, 3);
}

function section({ played, summary, leftOut, states }: ExactResult): Block[] {
  const show = (subject: string, metric: string): string => {
    const found = figureOf(summary, subject, metric);
    return found ? chanceWords(found, leftOut) : '–';
  };
  const sides = sidesOf(played.encounter);
  const party = sides[0].name;
  const mean = figureOf(summary, FIGHT, 'rounds_mean')?.value;
  const omitted =
    leftOut === 0 ? 'Nothing was left out.' : `Left out as negligible: under ${oddsAbove(leftOut)} of all fights.`;
  return [
    { headline: `Wins: ${sides.map(({ name }) => `${name} ${show(name, 'win_rate')}`).join(', ')}.` },
    { text: `Death or wipe for ${party}: ${show(party, 'death_or_wipe_rate')}.` },
    { text: `Draws: ${show(FIGHT, 'draw_rate')}. Timeouts: ${show(FIGHT, 'timeout_rate')}.` },
    { text: `Rounds: ${mean?.toFixed(3)} on average; ${usualLength(played, summary)}.` },
    fatesTable(played, show),
    { text: assumed(played) },
    { text: `Exact, with no sampling, from ${count(states)} states of the fight. ${omitted}` },
  ];
}

function gistOf(result: ExactResult): Block[] {
  const { played, summary, leftOut } = result;
  const party = partyOf(result);
  const chance = (label: string, metric: string) => ({
    label,
    text: chanceWords(figureOf(summary, party, metric) as ExactRow, leftOut),
  });
  const rounds = figureOf(summary, FIGHT, 'rounds_mean')?.value ?? 0;
  const figures = [
    chance(`Wins for ${the(party)}`, 'win_rate'),
    chance('Death or wipe', 'death_or_wipe_rate'),
    { label: 'Rounds', text: rounds.toFixed(3), note: usualLength(played, summary) },
  ];
  return [{ headline: verdictOn(result) }, { figures }];
}

function exactPage(results: readonly ExactResult[]): PageParts {
  const nameOf = plainNamer(results.map(({ played }) => played));
  return {
    lead: [
      ...(results.length === 1
        ? gistOf(results[0])
        : [{ headline: verdictOnAll(results, nameOf) }, { figures: figuresOfAll(results, nameOf) }]),
      { chart: gradesChart(results, nameOf, 'These chances are worked out exactly, so they have no margin.') },
    ],
    details: partsOf(
      results.map((result) => ({
        played: result.played,
        gist: gistOf(result),
        sections: [{ heading: 'Who goes down and who dies', isOpen: true }, ...withoutVerdict(section(result))],
        cast: [{ fighters: fightersOf(result.played) }],
      })),
    ),
  };
}

export function exactReport(results: readonly ExactResult[]): Report {
  const cases = results.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const headingOf = caseHeadings(cases);
  return {
    title: cases[0].scenario,
    answer: results.flatMap((result) => [headingOf(result.played), ...section(result)]),
    ...exactPage(results),
    warnings: results.flatMap(({ played, summary }) => timeoutWarning(nameOf(played), timeoutsIn(summary), played)),
    tables: [summaryTable(results), roundsTable(results)],
    charts: [],
    json: results.map(({ played, leftOut, summary }) => ({ ...labelOf(played), runs: null, leftOut, summary })),
  };
}
