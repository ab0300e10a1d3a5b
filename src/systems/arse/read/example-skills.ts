/** The rulebook's example stats and skills, which a scenario's `skill_list` may replace. */

export const STATS = ['alpha', 'beta', 'gamma'] as const;

export const EXAMPLE_TREES = [
  { name: 'strength', skills: ['athletics', 'endurance', 'ride', 'strength', 'intimidate', 'melee'] },
  { name: 'agility', skills: ['acrobatics', 'stealth', 'thievery', 'bluff', 'streetwise', 'ranged'] },
  { name: 'intelligence', skills: ['heal', 'perception', 'knowledge', 'profession', 'diplomacy', 'empathy'] },
];
/** Rules and hazards refer to skills by these names. A custom list maps each role to one of its own skills. */
export const ROLES = EXAMPLE_TREES.flatMap(({ skills }) => skills);
