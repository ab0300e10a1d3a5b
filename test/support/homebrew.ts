/** Shorthands for writing abilities in tests. */

export const on = (when, effects, keys = {}) => ({ when, effects: [effects].flat(), ...keys });
export const withAbility = (power, keys = {}) => ({ abilities: { power }, ...keys });
export const atFightStart = (effects, keys = {}) => on('fight_start', effects, { targets: { foes: 1 }, ...keys });
export const SELF = { targets: 'self' };

export const hasState = (fight, who, state = 'it') => fight.abilities.activeEffects.hasState(who, state);
