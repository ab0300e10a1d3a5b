/** The book's example list, which a scenario's `skill_list` may replace. */

export const STATS = ['alpha', 'beta', 'gamma'] as const;

export const EXAMPLE = [
  { name: 'strength', skills: ['athletics', 'endurance', 'ride', 'strength', 'intimidate', 'melee'] },
  { name: 'agility', skills: ['acrobatics', 'stealth', 'thievery', 'bluff', 'streetwise', 'ranged'] },
  { name: 'intelligence', skills: ['heal', 'perception', 'knowledge', 'profession', 'diplomacy', 'empathy'] },
];
export const ROLES = EXAMPLE.flatMap(({ skills }) => skills);
