import type { AbilityRow } from '../../analysis/run/combatants.js';
import type { RunResult } from '../../analysis/run/run.js';
import { figureOf, type SummaryRow } from '../../analysis/summary.js';
import { regulars, sidesOf } from '../../scenario/encounter.js';
import { FIGHT } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Block } from '../report.js';
import { count, figure, percent, plainValue } from '../words.js';

/** The parts of the answer and the page of `run`, sampled or exact. */

const MOST_ABILITIES = 8;

const ABILITY_HEADS: Readonly<Record<string, string>> = {
  uses: 'Uses',
  damage: 'Damage',
  healing: 'Healing',
  turns_denied: 'Turns denied',
  modifiers: 'Modifiers',
  summoned: 'Summoned',
  resisted: 'Resisted',
};

/** The rows that share their labels, in order. */
function linesOf<Row>(rows: readonly Row[], labels: (row: Row) => string[]): Row[][] {
  const lines = new Map<string, Row[]>();
  for (const row of rows) {
    const key = JSON.stringify(labels(row));
    lines.set(key, [...(lines.get(key) ?? []), row]);
  }
  return [...lines.values()];
}

/** Tidy rows as a table with a column for each of `metrics`. */
function pivot<Row extends Estimate & { metric: string }>(
  rows: readonly Row[],
  labels: (row: Row) => string[],
  head: string[],
  metrics: Readonly<Record<string, string>>,
): Block {
  const shown = Object.keys(metrics).filter((metric) => rows.some((row) => row.metric === metric));
  const cell = (line: readonly Row[], metric: string): string => {
    const own = line.find((row) => row.metric === metric);
    return figure(metric, own);
  };
  return {
    head: [...head, ...shown.map((metric) => metrics[metric])],
    labels: head.length,
    rows: linesOf(rows, labels).map((line) => [...labels(line[0]), ...shown.map((metric) => cell(line, metric))]),
  };
}

/** Such as "9 fights in 10 take 2 to 7". */
export function usualLength({ encounter }: Case, summary: readonly SummaryRow[]): string {
  const [p5, p95] = ['rounds_p5', 'rounds_p95'].map((metric) => figureOf(summary, FIGHT, metric)?.value);
  return `9 ${encounter.kind}s in 10 take ${p5 === p95 ? p5 : `${p5} to ${p95}`}`;
}

/** `show` puts a figure of the summary into words. */
export function fatesTable({ encounter }: Case, show: (subject: string, metric: string) => string): Block {
  const rows = sidesOf(encounter).flatMap((side) => [
    [`${side.name}: anyone`, show(side.name, 'any_down_rate'), show(side.name, 'any_death_rate')],
    ...regulars(side).map(({ name, count: copies }) => [
      copies === 1 ? `  ${name}` : `  ${name}, each of ${copies}`,
      ...['down_rate', 'death_rate'].map((metric) => show(`${side.name}.${name}`, metric)),
    ]),
  ]);
  return { head: ['', 'Goes down', 'Dies'], rows };
}

export function stepsInBrief({ steps }: RunResult): Block[] {
  if (steps.length === 0) return [];
  const heads = { pass_rate: 'Passed', end_rate: 'Parties fall here', hp_left_share: 'HP left' };
  return [
    pivot(steps, (row) => [row.step], ['Step'], heads),
    { text: 'Passed counts only the parties that play a step, and takes a pass from everyone who rolls.' },
  ];
}

const abilityLabels = ({ side, member, ability }: AbilityRow): string[] => [side, member, ability];

/** A line for each ability: how often it is used, and the first thing that it does. */
export function abilitiesInBrief({ abilities }: RunResult): Block[] {
  const lines = linesOf(abilities, abilityLabels);
  if (lines.length === 0) return [];
  const rows = lines.slice(0, MOST_ABILITIES).map(([uses, ...effects]) => {
    const effect = effects.at(0);
    return [
      `${uses.side}: ${uses.member}`,
      uses.ability,
      figure(uses.metric, uses),
      effect ? `${ABILITY_HEADS[effect.metric].toLowerCase()} ${figure(effect.metric, effect)}` : '–',
    ];
  });
  const more = lines.length - rows.length;
  return [
    { head: ['In an average run', 'Ability', 'Uses', 'All its uses together'], rows, labels: 2 },
    ...(more > 0 ? [{ text: `abilities.csv has ${count(more)} more.` }] : []),
  ];
}

export function particulars({ combatants, abilities }: RunResult): Block[] {
  const hasMishaps = combatants.some(({ metric, value }) => metric === 'mishap_damage' && value > 0);
  const heads = {
    damage_dealt: 'Damage dealt',
    damage_taken: 'Damage taken',
    ...(hasMishaps ? { mishap_damage: 'From mishaps' } : {}),
    overkill: 'Overkill',
    hit_rate: 'Attacks that hit',
  };
  return [
    pivot(combatants, (row) => [row.side, row.combatant], ['Side', 'Combatant'], heads),
    ...(hasMishaps ? [{ text: "Mishaps are fumbles, hazards and a combatant's own abilities." }] : []),
    ...(abilities.length > 0 ? [pivot(abilities, abilityLabels, ['Side', 'Member', 'Ability'], ABILITY_HEADS)] : []),
  ];
}

export function endedBy({ precision }: RunResult): string {
  if (precision === undefined) return '';
  const wanted = `±${plainValue('win_rate', precision.wanted)}`;
  return precision.met
    ? ` Ended on reaching ${wanted}.`
    : ` Ended by the limit on runs, at ±${percent(precision.reached, 3)} and short of ${wanted}.`;
}
