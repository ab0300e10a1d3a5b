import type { SpreadsheetColumn, SpreadsheetLayout, WordsAt } from '../../../engine/system/system-reader.js';
import { EXAMPLE_TREES, STATS } from './example-skills.js';

const OTHER_HP_HEADERS = ['health', 'health_points', 'hit_pts', 'hps', 'max_hp', 'hp_max', 'hp_(max)'];
const AVERAGE_HP_HEADERS = ['avg_hp', 'average_hp', 'hp_(avg)', 'hp_(average)'];

/** Returns the columns of a bestiary spreadsheet, using the scenario's own skill list if it has one. */
export function spreadsheet(wordsAt: WordsAt): SpreadsheetLayout {
  const skillListAt = (...path: string[]): string[] => wordsAt('skill_list', ...path);
  const orElse = (custom: string[], example: readonly string[]) => (custom.length > 0 ? custom : example);
  const stats = STATS.flatMap((key, stat) => [key, ...orElse(skillListAt(key, 'name'), [EXAMPLE_TREES[stat].name])]);
  const skills = [
    ...STATS.flatMap((key, stat) => orElse(skillListAt(key, 'skills'), EXAMPLE_TREES[stat].skills)),
    ...skillListAt('specialisations').flatMap((parent) => skillListAt('specialisations', parent)),
    ...skillListAt('roles'),
  ];
  const fallbackColumn = (key: string) => [key, { path: [key], fallback: 'in_system' }] as const;
  const hpFallback: SpreadsheetColumn = { path: ['hp'], fallback: 'anywhere' };
  return {
    columns: [
      ['hp', { path: ['hp'] }],
      ['hit_points', { path: ['hp'] }],
      ['def', { path: ['def'] }],
      ['spd', { path: ['spd'], inMetres: true }],
      ...stats.map((name) => [name, { path: ['stats', name] }] as const),
      ...skills.map((name) => [name, { path: ['skills', name] }] as const),
      ...[...OTHER_HP_HEADERS, ...AVERAGE_HP_HEADERS].map((header) => [header, hpFallback] as const),
      ...['bonus_hp', 'damage_reduction', 'defences'].map(fallbackColumn),
    ],
    lookalikes: { armour: ['def', 'arse.damage_reduction'], skill: ['melee', 'ranged'] },
    weapons: {
      key: 'weapons',
      columns: [
        ['damage', { path: ['damage'] }],
        ['attacks', { path: ['attacks'] }],
        ['range', { path: ['range'], inMetres: true }],
        ['reach', { path: ['reach'], inMetres: true, fallback: 'in_system' }],
        ['dmg', { path: ['damage'], fallback: 'in_system' }],
        ...['ammo', 'reload', 'to_hit'].map(fallbackColumn),
      ],
      // A weapon with a range is rolled with the ranged skill, if the creature has it and the row names no other.
      implied: (weapon, block): Record<string, string> =>
        weapon('range') && !weapon('skill') && Number(block('skills', 'ranged')) > 0 ? { skill: 'ranged' } : {},
    },
  };
}
