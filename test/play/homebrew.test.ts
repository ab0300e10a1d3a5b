import { describe, expect, test } from 'vitest';
import { abilityRows } from '../../src/analysis/run/combatants.js';
import { load, measure, tally } from '../support/scenarios.js';

const RUNS = 1500;
/** Three standard errors of the difference between two win rates, at their widest. */
const NOISE = 3 * Math.sqrt(0.5 / RUNS);

const body = (system, hp, { weapons = { sword: 0 }, ...more } = {}) => ({
  [system]:
    system === 'arse'
      ? {
          stats: { alpha: 3 },
          skills: { melee: 2, athletics: 2 },
          hp: 3 * hp,
          weapons: mapWeapons(weapons, (edge) => ({ damage: `1d4+${1 + edge}`, natural: true })),
          ...more,
        }
      : { stats: `4 0 0 ${2 * hp} 0`, weapons: mapWeapons(weapons, (bonus) => ({ bonus })), ...more },
});

/** A weapon is written as how much better than a plain one it is, and has its own name as a tag. */
const mapWeapons = (weapons, keys) =>
  Object.fromEntries(Object.entries(weapons).map(([name, edge]) => [name, { ...keys(edge), tags: [name] }]));

function fight(hero, foe, { states, tactics, heroes = 1, foes = 1, distance = 1 } = {}) {
  const sides = { party: { members: { hero: heroes }, tactics }, foes: { members: { foe: foes } } };
  return load(JSON.stringify({ version: 2, distance, max_rounds: 40, states, creatures: { hero, foe }, sides }))
    .cases[0];
}

const wins = (...setting) => measure(fight(...setting), RUNS)['party.win_rate'];
const uses = (...setting) => abilityRows(tally(fight(...setting), 100)).find(({ metric }) => metric === 'uses').value;
const always = (use) => ({ actions: [use] });

describe.each(['arse', 'smart'])('under %s the sensible player', (system) => {
  const check = system === 'arse' ? { skill: 'athletics', difficulty: 'moderate' } : { roll: 'feat' };

  test('takes the torch to a troll', () => {
    const hero = body(system, 7, { weapons: { sword: 0, fire: -1 } });
    const regenerate = { when: 'turn_start', if: { not: { hurt_by: 'fire' } }, effects: [{ heal: 3 }] };
    const troll = body(system, 4, { abilities: { regenerate } });
    const [free, sword, torch] = [undefined, always('sword'), always('fire')].map((tactics) =>
      wins(hero, troll, { tactics }),
    );
    expect(free).toBeGreaterThan(sword + NOISE);
    expect(free).toBeGreaterThan(torch - NOISE);
  });

  test.each([
    ['struggles out of what cripples it', { modify: { to_hit: -3 } }, 'escape', 'attack'],
    ['fights on in what only holds it', { forbids: ['move'] }, 'attack', 'escape'],
  ])('%s', (_, state, better, worse) => {
    const states = { held: { ...state, until: { escapes: check } } };
    const foe = body(system, 4, {
      abilities: { grab: { when: 'fight_start', targets: 'foes', effects: [{ state: 'held' }] } },
    });
    const [free, right, wrong] = [undefined, always(better), always(worse)].map((tactics) =>
      wins(body(system, 5), foe, { states, tactics }),
    );
    expect(free).toBeGreaterThan(wrong + NOISE);
    expect(free).toBeGreaterThan(right - NOISE);
  });

  test('poisons those who can be poisoned, and no others', () => {
    const hero = body(system, 5, {
      abilities: { venom: { uses: 1, tags: ['poison'], effects: [{ damage: 3, rounds: 3 }] } },
    });
    expect(uses(hero, body(system, 5))).toBeGreaterThan(0.8);
    expect(uses(hero, body(system, 5, { defences: { poison: 'none' } }))).toBe(0);
  });

  test('casts a web that stops a foe, and not one that does less than a blow', () => {
    const hero = body(system, 5, { abilities: { web: { uses: 1, effects: [{ state: 'webbed' }] } } });
    const usesOf = (webbed) => uses(hero, body(system, 5), { states: { webbed } });
    expect(usesOf({ forbids: ['turns'], rounds: 3 })).toBeGreaterThan(0.8);
    expect(usesOf({ modify: { to_hit: -1 }, rounds: 1 })).toBeLessThan(0.1);
  });
});

describe('on the ground, the sensible player', () => {
  test('comes down from the air if it can do nothing there', () => {
    const abilities = {
      land: { action: 'move', targets: 'self', effects: [{ end: 'aloft' }] },
      fly: { when: 'fight_start', targets: 'self', effects: [{ state: 'aloft' }] },
    };
    expect(uses(body('arse', 8, { abilities }), body('arse', 4), { states: { aloft: { forbids: ['melee'] } } })).toBe(
      1,
    );
  });

  test('does not teleport away from the blow that it could strike', () => {
    const blink = { action: 'move', effects: [{ teleport: 10 }] };
    const [plain, blinking] = [{}, { blink }].map((abilities) =>
      wins(body('arse', 14, { abilities }), body('arse', 3), { foes: 3 }),
    );
    expect(blinking).toBeGreaterThan(plain - NOISE);
  });

  test('catches an archer who runs as fast as it does', () => {
    const archer = {
      arse: { stats: { beta: 3 }, skills: { ranged: 2 }, hp: 14, weapons: { bow: { damage: 'low', skill: 'ranged' } } },
    };
    const breath = { recharge: 6, range: 8, effects: [{ damage: '2d6' }] };
    for (const abilities of [{}, { breath }])
      expect(wins(body('arse', 15, { abilities }), archer, { distance: 14 })).toBeGreaterThan(0.9);
  });
});
