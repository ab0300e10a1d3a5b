import { difference, NO_DIFFERENCE, playAlike } from '../../analysis/differences.js';
import type { RunResult } from '../../analysis/run/run.js';
import { figureOf, labelOf } from '../../analysis/summary.js';
import { regulars, sidesOf } from '../../scenario/encounter.js';
import { FIGHT } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import { assumed, assumptionsOf, groundsOf, lineUp, sampleNote, timeoutWarning } from '../assumptions.js';
import type { Block, Report } from '../report.js';
import { caseNamer, change, count, figure, noiseMark, percent, plainValue } from '../words.js';
import { runCharts } from './charts.js';
import { runTables } from './tables.js';

/** With more results than this, each gets a line in place of a section. */
const MOST_SECTIONS = 4;

/** `replayCommand` gives the command that replays a fight of a case. */
export function runReport(
  results: readonly RunResult[],
  replayCommand: (played: Case, fight: number) => string,
): Report {
  const cases = results.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const sections = (some: readonly RunResult[]): Block[] =>
    some.flatMap((result) => [
      { heading: `${result.played.scenario}: ${nameOf(result.played)}` },
      ...section(result, replayCommand),
    ]);
  const isBrief = results.length > MOST_SECTIONS;
  return {
    title: cases[0].scenario,
    answer: isBrief ? overview(results, nameOf, replayCommand) : sections(results),
    details: [
      ...(isBrief ? sections(results.slice(0, 20)) : []),
      ...results.slice(0, 20).flatMap((result) => particulars(result, nameOf(result.played))),
      ...groundsOf(cases, results[0].replays.typical),
    ],
    warnings: results.flatMap((result) => warningsOf(result, nameOf(result.played))),
    tables: runTables(results),
    charts: runCharts(results),
    json: results.map(({ played, runs, precision, summary, replays }) => ({
      ...labelOf(played),
      runs,
      seed: played.seed,
      precision,
      summary,
      replays,
    })),
  };
}

const reader =
  ({ summary }: RunResult) =>
  (subject: string, metric: string) =>
    figure(metric, figureOf(summary, subject, metric));

function section(result: RunResult, replayCommand: (played: Case, fight: number) => string): Block[] {
  const { played, summary, replays } = result;
  const show = reader(result);
  const sides = sidesOf(played.encounter);
  const isFight = played.encounter.kind === 'fight';
  const [p5, p95] = ['rounds_p5', 'rounds_p95'].map((metric) => figureOf(summary, FIGHT, metric)?.value);
  const undecided = [
    ['draw_rate', 'Draws'],
    ['timeout_rate', 'Timeouts'],
  ]
    .filter(([metric]) => figureOf(summary, FIGHT, metric)?.value)
    .map(([metric, words]) => ` ${words}: ${show(FIGHT, metric)}.`);
  const wins = sides.map(({ name }) => `${name} ${show(name, 'win_rate')}`).join(', ');
  const rows = sides.flatMap((side) => [
    [`${side.name}: anyone`, show(side.name, 'any_down_rate'), show(side.name, 'any_death_rate')],
    ...regulars(side).map(({ name, count: copies }) => [
      copies === 1 ? `  ${name}` : `  ${name}, each of ${copies}`,
      ...['down_rate', 'death_rate'].map((metric) => show(`${side.name}.${name}`, metric)),
    ]),
  ]);
  const party = sides[0].name;
  const worthSeeing = [
    `${replays.typical} (typical)`,
    ...(replays.closest ? [`${replays.closest} (closest)`] : []),
    `${replays.worst} (worst for ${party})`,
  ];
  return [
    {
      headline: isFight
        ? `Wins: ${wins}.`
        : `Chance to finish: ${show(party, 'win_rate')}. Score: ${show(party, 'score_mean')}.`,
    },
    { text: `Death or wipe for ${party}: ${show(party, 'death_or_wipe_rate')}.${undecided.join('')}` },
    {
      text: `Rounds${isFight ? '' : ' of fighting'}: ${show(FIGHT, 'rounds_mean')} on average; 9 runs in 10 take ${p5 === p95 ? p5 : `${p5} to ${p95}`}.`,
    },
    { head: ['', 'Goes down', 'Dies'], rows },
    ...(isFight
      ? []
      : [
          pivot(result.steps, (row) => [row.step], ['Step'], {
            pass_rate: 'Passed',
            end_rate: 'Parties fall here',
            hp_left_share: 'HP left',
          }),
          { text: 'Passed counts only the parties that play a step, and takes a pass from everyone who rolls.' },
        ]),
    { text: assumed(played) },
    { text: `${sampleNote(result.runs, played.seed)}${endedBy(result)}` },
    { text: `Worth replaying: ${worthSeeing.join(', ')}.` },
    { preformatted: [`  ${replayCommand(played, replays.typical)}`] },
  ];
}

function endedBy({ precision }: RunResult): string {
  if (precision === undefined) return '';
  const wanted = `±${plainValue('win_rate', precision.wanted)}`;
  return precision.met
    ? ` Ended on reaching ${wanted}.`
    : ` Ended by the limit on runs, at ±${percent(precision.reached, 3)} and short of ${wanted}.`;
}

function overview(
  results: readonly RunResult[],
  nameOf: (played: Case) => string,
  replayCommand: (played: Case, fight: number) => string,
): Block[] {
  const [first] = results;
  const rows = results.map((result) => {
    const show = reader(result);
    const { name } = sidesOf(result.played.encounter)[0];
    return [
      nameOf(result.played),
      show(name, 'win_rate'),
      show(name, 'death_or_wipe_rate'),
      show(FIGHT, 'rounds_mean'),
      count(result.runs),
    ];
  });
  const party = sidesOf(first.played.encounter)[0].name;
  return [
    { heading: first.played.scenario },
    { head: ['', `Wins for ${party}`, 'Death or wipe', 'Rounds', 'Runs'], rows },
    ...assumptionsOf(results.map(({ played }) => played)),
    {
      text: `Seed ${first.played.seed}; brackets hold 95% intervals.${[...new Set(results.filter((each) => each.precision?.met).map(endedBy))].join('')}`,
    },
    { text: 'For one result in full, add --variant. To see a typical fight of the first:' },
    { preformatted: [`  ${replayCommand(first.played, first.replays.typical)}`] },
  ];
}

/** Tidy rows as a table with a column for each of `metrics`. */
function pivot<Row extends Estimate & { metric: string }>(
  rows: readonly Row[],
  labels: (row: Row) => string[],
  head: string[],
  metrics: Record<string, string>,
): Block {
  const lines = new Map<string, Row[]>();
  for (const row of rows) {
    const key = JSON.stringify(labels(row));
    lines.set(key, [...(lines.get(key) ?? []), row]);
  }
  const shown = Object.keys(metrics).filter((metric) => rows.some((row) => row.metric === metric));
  return {
    head: [...head, ...shown.map((metric) => metrics[metric])],
    labels: head.length,
    rows: [...lines.values()].map((line) => [
      ...labels(line[0]),
      ...shown.map((metric) =>
        figure(
          metric,
          line.find((row) => row.metric === metric),
        ),
      ),
    ]),
  };
}

function particulars({ played, combatants, abilities }: RunResult, name: string): Block[] {
  const ofAbilities = {
    uses: 'Uses',
    damage: 'Damage',
    healing: 'Healing',
    turns_denied: 'Turns denied',
    modifiers: 'Modifiers',
    summoned: 'Summoned',
    resisted: 'Resisted',
  };
  return [
    { heading: `Combatants, in an average run: ${name}` },
    {
      text: `${sidesOf(played.encounter)
        .map((side) => `${side.name}: ${lineUp(side)}`)
        .join('; ')}.`,
    },
    pivot(combatants, (row) => [row.side, row.combatant], ['Side', 'Combatant'], {
      damage_dealt: 'Deals',
      damage_taken: 'Takes',
      overkill: 'Overkill',
      hit_rate: 'Hits',
    }),
    ...(abilities.length === 0
      ? []
      : [pivot(abilities, (row) => [row.member, row.ability], ['Member', 'Ability'], ofAbilities)]),
  ];
}

function warningsOf(result: RunResult, name: string): string[] {
  const { played, summary, abilities, precision } = result;
  return [
    ...timeoutWarning(name, figureOf(summary, FIGHT, 'timeout_rate')?.value ?? 0, played.encounter.maxRounds),
    ...(precision?.met === false ? [`${name}:${endedBy(result)} Raise --runs.`] : []),
    ...abilities
      .filter(({ metric, value }) => metric === 'uses' && value === 0)
      .map(
        ({ member, ability }) =>
          `${name}: ${member} never used ${ability}. Its trigger may never come, or the AI finds something better; tactics.actions can insist.`,
      ),
  ];
}

/** How the headline figures moved between two runs of one file. */
export function movement(before: readonly RunResult[], after: readonly RunResult[]): Block[] {
  const nameOf = caseNamer(after.map(({ played }) => played));
  const pairs = after.flatMap(({ played, runs, ratios }) => {
    const old = before.find((each) => each.played.variant === played.variant && each.played.system === played.system);
    return [...ratios].flatMap(([metric, now]) => {
      const then = old?.ratios.get(metric);
      return old && then
        ? [{ name: nameOf(played), metric, then, now, same: playAlike(old.played, played) && old.runs === runs }]
        : [];
    });
  });
  const rows = pairs.flatMap(({ name, metric, then, now, same }) => {
    const moved = same ? NO_DIFFERENCE : difference(then, now, pairs.length);
    return moved ? [[name, metric, change(metric, moved), noiseMark(moved)]] : [];
  });
  return rows.length === 0
    ? []
    : [{ heading: 'Since the last save' }, { head: ['', '', 'Moved by', ''], rows, labels: 2 }];
}
