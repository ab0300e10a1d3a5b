import type { Column, SheetLayout, WordsAt } from '../../engine/system-reader.js';
import { EXAMPLE, STATS } from './example-skills.js';

const OTHER_WORDS_FOR_HP = [
  'health',
  'health_points',
  'hit_pts',
  'hps',
  'max_hp',
  'hp_max',
  'hp_(max)',
  'avg_hp',
  'average_hp',
  'hp_(avg)',
  'hp_(average)',
];

/** The columns of a bestiary, under a scenario's own skill list if it has one. */
export function spreadsheet(wordsAt: WordsAt): SheetLayout {
  const listed = (...path: string[]): string[] => wordsAt('skill_list', ...path);
  const orElse = (own: string[], example: readonly string[]) => (own.length > 0 ? own : example);
  const stats = STATS.flatMap((key, stat) => [key, ...orElse(listed(key, 'name'), [EXAMPLE[stat].name])]);
  const skills = [
    ...STATS.flatMap((key, stat) => orElse(listed(key, 'skills'), EXAMPLE[stat].skills)),
    ...listed('specialisations').flatMap((parent) => listed('specialisations', parent)),
    ...listed('roles'),
  ];
  const under =
    (key: string) =>
    (name: string): [string, Column] => [name, { path: [key, name] }];
  const fallback = (key: string): [string, Column] => [key, { path: [key], fallback: 'in_system' }];
  return {
    columns: [
      ['hp', { path: ['hp'] }],
      ['hit_points', { path: ['hp'] }],
      ['def', { path: ['def'] }],
      ['spd', { path: ['spd'], inMetres: true }],
      ...stats.map(under('stats')),
      ...skills.map(under('skills')),
      ...OTHER_WORDS_FOR_HP.map((header): [string, Column] => [header, { path: ['hp'], fallback: 'anywhere' }]),
      ...['bonus_hp', 'damage_reduction', 'defences'].map(fallback),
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
        ...['ammo', 'reload', 'to_hit'].map(fallback),
      ],
      implied: (weapon, block): Record<string, string> =>
        weapon('range') && !weapon('skill') && Number(block('skills', 'ranged')) > 0 ? { skill: 'ranged' } : {},
    },
  };
}
