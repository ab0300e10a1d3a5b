import { describe, expect, test } from 'vitest';
import { abilityRows } from '../../../src/analysis/run/combatants.js';
import { load, measure, tally } from '../../support/scenarios.js';

const RUNS = 1500;
/** The tolerance is three standard errors of the difference between two win rates, at its largest (both 50%). */
const TOLERANCE = 3 * Math.sqrt(0.5 / RUNS);

const creature = (system, hp, { weapons = { sword: 0 }, ...extraKeys } = {}) => ({
  [system]:
    system === 'arse'
      ? {
          stats: { alpha: 3 },
          skills: { melee: 2, athletics: 2 },
          hp: 3 * hp,
          weapons: mapWeapons(weapons, (bonus) => ({ damage: `1d4+${1 + bonus}`, natural: true })),
          ...extraKeys,
        }
      : { stats: `4 0 0 ${2 * hp} 0`, weapons: mapWeapons(weapons, (bonus) => ({ bonus })), ...extraKeys },
});

/** Expands `{ name: bonus }` into weapons. Each weapon gets its own name as a tag. */
const mapWeapons = (weapons, keys) =>
  Object.fromEntries(Object.entries(weapons).map(([name, bonus]) => [name, { ...keys(bonus), tags: [name] }]));

function buildMatchup(hero, foe, { states, tactics, heroes = 1, foes = 1, distance = 1 } = {}) {
  const sides = { party: { members: { hero: heroes }, tactics }, foes: { members: { foe: foes } } };
  return load(JSON.stringify({ version: 2, distance, max_rounds: 40, states, creatures: { hero, foe }, sides }))
    .matchups[0];
}

const winRate = (...args) => measure(buildMatchup(...args), RUNS)['party.win_rate'];
const meanUses = (...args) =>
  abilityRows(tally(buildMatchup(...args), 100)).find(({ metric }) => metric === 'uses').value;
const always = (use) => ({ actions: [use] });

describe.each(['arse', 'smart'])('under %s the sensible player', (system) => {
  const check = system === 'arse' ? { skill: 'athletics', difficulty: 'moderate' } : { roll: 'feat' };

  test('uses fire against a regenerating troll', () => {
    const hero = creature(system, 7, { weapons: { sword: 0, fire: -1 } });
    const regenerate = { when: 'turn_start', if: { not: { hurt_by: 'fire' } }, effects: [{ heal: 3 }] };
    const troll = creature(system, 4, { abilities: { regenerate } });
    const [unordered, sword, torch] = [undefined, always('sword'), always('fire')].map((tactics) =>
      winRate(hero, troll, { tactics }),
    );
    expect(unordered).toBeGreaterThan(sword + TOLERANCE);
    expect(unordered).toBeGreaterThan(torch - TOLERANCE);
  });

  test.each([
    ['struggles out of what cripples it', { modify: { to_hit: -3 } }, 'escape', 'attack'],
    ['fights on in what only holds it', { forbids: ['move'] }, 'attack', 'escape'],
  ])('%s', (_, state, better, worse) => {
    const states = { held: { ...state, until: { escapes: check } } };
    const foe = creature(system, 4, {
      abilities: { grab: { when: 'fight_start', targets: 'foes', effects: [{ state: 'held' }] } },
    });
    const [unordered, right, wrong] = [undefined, always(better), always(worse)].map((tactics) =>
      winRate(creature(system, 5), foe, { states, tactics }),
    );
    expect(unordered).toBeGreaterThan(wrong + TOLERANCE);
    expect(unordered).toBeGreaterThan(right - TOLERANCE);
  });

  test('poisons those who can be poisoned, and no others', () => {
    const hero = creature(system, 5, {
      abilities: { venom: { uses: 1, tags: ['poison'], effects: [{ damage: 3, rounds: 3 }] } },
    });
    expect(meanUses(hero, creature(system, 5))).toBeGreaterThan(0.8);
    expect(meanUses(hero, creature(system, 5, { defences: { poison: 'none' } }))).toBe(0);
  });

  test('casts a web that stops a foe, but not one that does less than an attack', () => {
    const hero = creature(system, 5, { abilities: { web: { uses: 1, effects: [{ state: 'webbed' }] } } });
    const usesOf = (webbed) => meanUses(hero, creature(system, 5), { states: { webbed } });
    expect(usesOf({ forbids: ['turns'], rounds: 3 })).toBeGreaterThan(0.8);
    expect(usesOf({ modify: { to_hit: -1 }, rounds: 1 })).toBeLessThan(0.1);
  });
});

describe('on a battlefield, the sensible player', () => {
  test('comes down from the air if it can do nothing there', () => {
    const abilities = {
      land: { action: 'move', targets: 'self', effects: [{ end: 'aloft' }] },
      fly: { when: 'fight_start', targets: 'self', effects: [{ state: 'aloft' }] },
    };
    expect(
      meanUses(creature('arse', 8, { abilities }), creature('arse', 4), { states: { aloft: { forbids: ['melee'] } } }),
    ).toBe(1);
  });

  test('does not teleport away from an attack that it could make', () => {
    const blink = { action: 'move', effects: [{ teleport: 10 }] };
    const [plain, blinking] = [{}, { blink }].map((abilities) =>
      winRate(creature('arse', 14, { abilities }), creature('arse', 3), { foes: 3 }),
    );
    expect(blinking).toBeGreaterThan(plain - TOLERANCE);
  });

  test('catches an archer who runs as fast as it does', () => {
    const archer = {
      arse: { stats: { beta: 3 }, skills: { ranged: 2 }, hp: 14, weapons: { bow: { damage: 'low', skill: 'ranged' } } },
    };
    const breath = { recharge: 6, range: 8, effects: [{ damage: '2d6' }] };
    for (const abilities of [{}, { breath }])
      expect(winRate(creature('arse', 15, { abilities }), archer, { distance: 14 })).toBeGreaterThan(0.9);
  });
});
