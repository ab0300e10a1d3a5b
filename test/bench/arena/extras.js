/** Lists things to give a side that should never make it weaker, because it is free to leave them unused. */

const resist = { skill: 'endurance', difficulty: 'moderate' };
const shot = (keys) => ({ skill: 'ranged', ...keys });

const WEAPONS = [
  shot({ damage: '1d3', range: 15 }),
  shot({ damage: '1d6', range: 8, ammo: 2 }),
  shot({ damage: '1d6+2', range: 30, reload: 2 }),
  { damage: '1d3', reach: 3 },
  { damage: '1d3', attacks: 2 },
];

const BUFFS = [
  { targets: 'self', effects: [{ modify: { def: 2 }, rounds: 2 }] },
  { targets: 'self', uses: 1, effects: [{ modify: { spd: 3 }, rounds: 3 }] },
  { targets: 'self', effects: [{ state: 'unseen' }] },
  { targets: 'self', cooldown: 2, effects: [{ modify: { damage_reduction: 1 }, rounds: 3 }] },
  { targets: { allies: 1 }, range: 6, effects: [{ modify: { to_hit: 1 }, rounds: 2 }] },
  { targets: 'allies', range: 4, uses: 1, effects: [{ modify: { damage: 1 }, rounds: 2 }] },
];

const ABILITIES = [
  { uses: 1, range: 6, effects: [{ modify: { spd: -2, to_hit: -1 }, rounds: 2 }] },
  { range: 1, resist, effects: [{ push: 3 }] },
  { range: 8, resist, effects: [{ pull: 4 }] },
  { range: 1, resist, effects: [{ state: 'prone' }] },
  { range: 10, recharge: 5, resist, effects: [{ state: 'webbed' }] },
  { range: 6, uses: 1, resist, effects: [{ flee: true, rounds: 1 }] },
  { range: 6, cooldown: 2, resist, effects: [{ state: 'asleep', rounds: 2 }] },
  { range: 12, area: 2, uses: 2, resist, effects: [{ damage: '1d3' }] },
  { range: 4, resist, effects: [{ drain: { to_hit: 1 } }] },
  { uses: 2, targets: 'self', effects: [{ teleport: 8 }] },
  { targets: 'self', effects: [{ heal: '1d3' }] },
];

const withAbility = ({ abilities }, extra) => ({ abilities: { ...abilities, extra } });

/** Each returns what to add to a creature's ARSE block. `pick` takes one from a list. */
export const EXTRAS = {
  speed: ({ spd }) => ({ spd: spd + 1 }),
  health: ({ hp }) => ({ hp: hp + 1 }),
  weapon: ({ weapons }, pick) => ({ weapons: { ...weapons, extra: pick(WEAPONS) } }),
  buff: (block, pick) => withAbility(block, pick(BUFFS)),
  ability: (block, pick) => withAbility(block, pick(ABILITIES)),
};
