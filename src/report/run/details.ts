/** The sections of `run` on what each combatant, ability and step did. */

import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/analyse.js';
import type { AbilityRow } from '../../analysis/run/combatants.js';
import { combatantName, type Member, type Side } from '../../engine/setup/fight-setup.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { capitalise } from '../../schema/spelling.js';
import type { Estimate } from '../../stats/intervals.js';
import { groupBy } from '../../stats/lists.js';
import { type Content, fighters, table, terms } from '../model/build.js';
import type { KeyFigure } from '../model/report.js';
import { fightersOf } from '../sections/results.js';
import { formatCount, formatFigure } from '../text/format.js';

const MAX_ABILITIES = 8;

const ABILITY_LABELS: Readonly<Record<string, string>> = {
  uses: 'uses',
  damage: 'damage',
  healing: 'healing',
  turns_denied: 'turns denied',
  modifiers: 'modifiers',
  summoned: 'summoned',
  resisted: 'resisted',
};

/** Makes a table with a row for each distinct `labels`, and a column for each of `metrics` that occurs. */
function pivot<Row extends Estimate & { metric: string }>(
  rows: readonly Row[],
  labels: (row: Row) => string[],
  head: string[],
  metrics: Readonly<Record<string, string>>,
): Content {
  const shown = Object.keys(metrics).filter((metric) => rows.some((row) => row.metric === metric));
  const cells = groupBy(rows, (row) => JSON.stringify(labels(row))).map((group) => {
    const figureFor = (metric: string) => group.find((row) => row.metric === metric);
    return [...labels(group[0]), ...shown.map((metric) => formatFigure(metric, figureFor(metric)))];
  });
  const titles = shown.map((metric) => capitalise(metrics[metric]));
  return rows.length > 0 && [table([...head, ...titles], cells, head.length), terms('interval')];
}

export const stepTable = ({ steps }: RunResult): Content =>
  steps.length > 0 && [
    pivot(steps, (row) => [row.step], ['Step'], {
      pass_rate: 'passed',
      end_rate: 'parties fall here',
      hp_left_share: 'HP left',
    }),
    'Passed counts only the parties that play a step, and takes a pass from everyone who rolls.',
  ];

const abilityLabels = ({ side, member, ability }: AbilityRow): string[] => [side, member, ability];

/** Returns a table with one row per ability: how often it is used, and its first effect. */
export function abilitySummary({ abilities }: RunResult): Content {
  const groups = groupBy(abilities, (row) => JSON.stringify(abilityLabels(row)));
  // `abilityRows` always starts an ability's rows with `uses`.
  const rows = groups
    .toSorted(([a], [b]) => Number(b.value > 0) - Number(a.value > 0))
    .slice(0, MAX_ABILITIES)
    .map(([uses, effect]) => [
      `${uses.side}: ${uses.member}`,
      uses.ability,
      formatFigure(uses.metric, uses),
      effect ? `${ABILITY_LABELS[effect.metric]} ${formatFigure(effect.metric, effect)}` : '–',
    ]);
  return [
    rows.length > 0 && table(['In an average run', 'Ability', 'Uses', 'All its uses together'], rows, 2),
    groups.length > rows.length && `abilities.csv has ${formatCount(groups.length - rows.length)} more.`,
  ];
}

export function detailTables({ combatants, abilities }: RunResult): Content {
  const hasMishaps = combatants.some(({ metric, value }) => metric === 'mishap_damage' && value > 0);
  const labels = {
    damage_dealt: 'damage dealt',
    damage_taken: 'damage taken',
    ...(hasMishaps && { mishap_damage: 'from mishaps' }),
    overkill: 'overkill',
    hit_rate: 'attacks that hit',
  };
  return [
    pivot(combatants, (row) => [row.side, row.combatant], ['Side', 'Combatant'], labels),
    hasMishaps && "Mishaps are fumbles, hazards and a combatant's own abilities.",
    pivot(abilities, abilityLabels, ['Side', 'Member', 'Ability'], ABILITY_LABELS),
    terms('overkill'),
  ];
}

/** For a member with several copies, the chances are per copy and the damage is that of the first copy. */
function memberFigures({ summary, combatants, abilities }: RunResult, side: Side, member: Member): KeyFigure[] {
  const subject = `${side.name}.${member.name}`;
  const casualties = Object.entries({ down_rate: 'Goes down', death_rate: 'Dies' }).flatMap(([metric, label]) => {
    const estimate = findSummaryRow(summary, subject, metric);
    return estimate ? { label, text: formatFigure(metric, estimate), metric: `${subject}.${metric}` } : [];
  });
  const firstCopy = combatantName(member, 0);
  const damageLabel = member.count > 1 ? `Damage by ${firstCopy}` : 'Damage dealt';
  const damage = combatants
    .filter((row) => row.side === side.name && row.combatant === firstCopy && row.metric === 'damage_dealt')
    .map((row) => ({ label: damageLabel, text: formatFigure(row.metric, row) }));
  const uses = abilities
    .filter((row) => row.side === side.name && row.member === member.name && row.metric === 'uses')
    .map((row) => ({ label: `Uses of ${displayName(row.ability)}`, text: formatFigure(row.metric, row) }));
  return [...casualties, ...damage, ...uses];
}

export const fightersWithFigures = (result: RunResult): Content => [
  fighters(fightersOf(result.matchup, (side, member) => memberFigures(result, side, member))),
  terms('down', 'interval'),
];
