import { findSummaryRow, type SummaryRow } from '../../analysis/metrics/summary.js';
import type { AbilityRow } from '../../analysis/run/combatants.js';
import type { RunResult } from '../../analysis/run/run.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import type { ReportBlock } from '../model/report.js';
import { formatCount, formatFigure, formatPercent, formatValue } from '../text/format.js';

/** Tables and phrases shared by the terminal output and the page of `run`, whether sampled or exact. */

const MAX_ABILITIES = 8;

const ABILITY_HEADERS: Readonly<Record<string, string>> = {
  uses: 'Uses',
  damage: 'Damage',
  healing: 'Healing',
  turns_denied: 'Turns denied',
  modifiers: 'Modifiers',
  summoned: 'Summoned',
  resisted: 'Resisted',
};

/** Groups rows that have the same labels, in order of first appearance. */
function groupByLabels<Row>(rows: readonly Row[], labels: (row: Row) => string[]): Row[][] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const key = JSON.stringify(labels(row));
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  return [...groups.values()];
}

/** Pivots rows of one metric each into a table with a column for each of `metrics` that occurs. */
function pivot<Row extends Estimate & { metric: string }>(
  rows: readonly Row[],
  labels: (row: Row) => string[],
  head: string[],
  metrics: Readonly<Record<string, string>>,
): ReportBlock {
  const shown = Object.keys(metrics).filter((metric) => rows.some((row) => row.metric === metric));
  const cell = (group: readonly Row[], metric: string): string => {
    const found = group.find((row) => row.metric === metric);
    return formatFigure(metric, found);
  };
  return {
    head: [...head, ...shown.map((metric) => metrics[metric])],
    labels: head.length,
    rows: groupByLabels(rows, labels).map((group) => [
      ...labels(group[0]),
      ...shown.map((metric) => cell(group, metric)),
    ]),
  };
}

/** Gives the 5th to 95th percentile of rounds, as in "9 fights in 10 take 2 to 7". */
export function describeTypicalLength({ encounter }: Matchup, summary: readonly SummaryRow[]): string {
  const [p5, p95] = ['rounds_p5', 'rounds_p95'].map((metric) => findSummaryRow(summary, FIGHT_SUBJECT, metric)?.value);
  return `9 ${encounter.kind}s in 10 take ${p5 === p95 ? p5 : `${p5} to ${p95}`}`;
}

/** Tabulates who goes down and who dies. `format` looks up and formats one figure of the summary. */
export function casualtiesTable(
  { encounter }: Matchup,
  format: (subject: string, metric: string) => string,
): ReportBlock {
  const rows = sidesOf(encounter).flatMap((side) => [
    [`${side.name}: anyone`, format(side.name, 'any_down_rate'), format(side.name, 'any_death_rate')],
    ...regularMembers(side).map(({ name, count: copies }) => [
      copies === 1 ? `  ${name}` : `  ${name}, each of ${copies}`,
      ...['down_rate', 'death_rate'].map((metric) => format(`${side.name}.${name}`, metric)),
    ]),
  ]);
  return { head: ['', 'Goes down', 'Dies'], rows };
}

export function stepBlocks({ steps }: RunResult): ReportBlock[] {
  if (steps.length === 0) return [];
  const headers = { pass_rate: 'Passed', end_rate: 'Parties fall here', hp_left_share: 'HP left' };
  return [
    pivot(steps, (row) => [row.step], ['Step'], headers),
    { text: 'Passed counts only the parties that play a step, and takes a pass from everyone who rolls.' },
  ];
}

const abilityLabels = ({ side, member, ability }: AbilityRow): string[] => [side, member, ability];

/** Returns a table with one row per ability: how often it is used, and its first effect. */
export function abilityBlocks({ abilities }: RunResult): ReportBlock[] {
  const groups = groupByLabels(abilities, abilityLabels);
  if (groups.length === 0) return [];
  const rows = groups.slice(0, MAX_ABILITIES).map(([uses, ...effects]) => {
    const effect = effects.at(0);
    return [
      `${uses.side}: ${uses.member}`,
      uses.ability,
      formatFigure(uses.metric, uses),
      effect ? `${ABILITY_HEADERS[effect.metric].toLowerCase()} ${formatFigure(effect.metric, effect)}` : '–',
    ];
  });
  const omitted = groups.length - rows.length;
  return [
    { head: ['In an average run', 'Ability', 'Uses', 'All its uses together'], rows, labels: 2 },
    ...(omitted > 0 ? [{ text: `abilities.csv has ${formatCount(omitted)} more.` }] : []),
  ];
}

export function detailTables({ combatants, abilities }: RunResult): ReportBlock[] {
  const hasOtherDamage = combatants.some(({ metric, value }) => metric === 'mishap_damage' && value > 0);
  const headers = {
    damage_dealt: 'Damage dealt',
    damage_taken: 'Damage taken',
    ...(hasOtherDamage ? { mishap_damage: 'From mishaps' } : {}),
    overkill: 'Overkill',
    hit_rate: 'Attacks that hit',
  };
  return [
    pivot(combatants, (row) => [row.side, row.combatant], ['Side', 'Combatant'], headers),
    ...(hasOtherDamage ? [{ text: "Mishaps are fumbles, hazards and a combatant's own abilities." }] : []),
    ...(abilities.length > 0 ? [pivot(abilities, abilityLabels, ['Side', 'Member', 'Ability'], ABILITY_HEADERS)] : []),
  ];
}

/** Says why a `--precision` run stopped. The text starts with a space, and is empty for other runs. */
export function precisionNote({ precision }: RunResult): string {
  if (precision === undefined) return '';
  const wanted = `±${formatValue('win_rate', precision.wanted)}`;
  return precision.met
    ? ` Ended on reaching ${wanted}.`
    : ` Ended by the limit on runs, at ±${formatPercent(precision.reached, 3)} and short of ${wanted}.`;
}
