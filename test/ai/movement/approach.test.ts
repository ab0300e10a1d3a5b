/** How a sensible side uses the turns before the sides meet. */

import { expect, test } from 'vitest';
import { replay } from '../../../src/simulate/game/replay.js';
import { load } from '../../support/scenarios.js';

const FIGHTS = 20;
const NO_FUMBLES = { arse: { critical_misses: false } };
const BLADE = { blade: { damage: '1d6+2' } };
const body = (more) => ({ stats: { alpha: 3, beta: 3 }, skills: { melee: 3 }, hp: 30, weapons: BLADE, ...more });
const archer = body({ skills: { ranged: 3 }, spd: 0, weapons: { bow: { damage: '1d6', skill: 'ranged', range: 40 } } });

/** Returns the replays of several fights between `ann` and `bob`, each as one text. */
function replaysOf(ann, bob, rest) {
  const sides = { party: { members: 'ann' }, foes: { members: 'bob', tactics: { play: 'careless' } } };
  const creatures = { ann: { arse: ann }, bob: { arse: bob } };
  const [{ encounter }] = load(JSON.stringify({ system: 'arse', creatures, sides, ...rest })).matchups;
  return Array.from({ length: FIGHTS }, (_, fight) => replay(encounter, 1, fight + 1).lines.join('\n'));
}

test('a fighter under fire closes in instead of using a poor sling, and has its blade out when it arrives', () => {
  const weapons = { ...BLADE, sling: { damage: 1, skill: 'ranged', range: 30 } };
  for (const text of replaysOf(body({ weapons, hp: 200 }), archer, { distance: 19, max_rounds: 1 })) {
    expect(text).not.toContain('with sling');
    expect(text).toMatch(/to 1 m from bob\.\nann draws blade\./);
  }
});

test('a buff that would wear off before the sides meet is not spent', () => {
  const abilities = { rage: { uses: 1, targets: 'self', effects: [{ modify: { damage: 2, def: 2 }, rounds: 2 }] } };
  const [far, near] = [80, 1].map((distance) =>
    replaysOf(body({ abilities, weapons: { blade: { damage: 1 } } }), body(), { distance, max_rounds: 1 }),
  );
  expect(far.filter((text) => text.includes('uses rage'))).toEqual([]);
  expect(near.filter((text) => text.includes('uses rage')).length).toBeGreaterThan(FIGHTS / 2);
});

test.each([
  ['a shooter, on a foe who can run', 30, 6, true],
  ['a shooter, on a foe who cannot', 30, 0, false],
  ['a fighter, on the only foe whom it could hit', undefined, 6, false],
])('is fear spent by %s', (_, range, spd, isSpent) => {
  const abilities = { scare: { uses: 1, effects: [{ flee: true, rounds: 3 }] } };
  const weapons = { weapon: { damage: 1, range, skill: range && 'ranged' }, fists: null };
  const ann = body({ abilities, weapons, skills: { melee: 3, ranged: 3 } });
  const uses = replaysOf(ann, body({ spd }), { distance: 1, max_rounds: 1 }).filter((text) =>
    text.includes('uses scare'),
  );
  expect(uses.length > FIGHTS / 2).toBe(isSpent);
  expect(uses.length > 0).toBe(isSpent);
});

test('a fighter with a feeble shot plans as if it had none', () => {
  const weapons = { ...BLADE, sling: { damage: 1, skill: 'ranged', range: 30 } };
  const stepsIn = (texts) => texts.map((text) => text.match(/^ann (moves|runs|waits|delays).*/gm));
  const field = { distance: 24, max_rounds: 1 };
  const [plain, armed] = [BLADE, weapons].map((each) => replaysOf(body({ weapons: each, hp: 200 }), archer, field));
  expect(stepsIn(armed)).toEqual(stepsIn(plain));
});

test('a fighter under fire strikes a weak foe who blocks the way, and does not back out of range', () => {
  const creatures = {
    ann: { arse: body({ hp: 60 }) },
    bob: { arse: { ...archer, spd: 6 } },
    cat: { arse: { stats: { alpha: 1 }, hp: 30, spd: 0 } },
  };
  const foes = { members: { cat: 1, bob: { behind: 38 } }, tactics: { play: 'careless' } };
  const scenario = {
    system: 'arse',
    distance: 6,
    max_rounds: 1,
    creatures,
    sides: { party: { members: 'ann' }, foes },
  };
  const [{ encounter }] = load(JSON.stringify(scenario)).matchups;
  for (let fight = 1; fight <= FIGHTS; fight++)
    expect(replay(encounter, 1, fight).lines.join()).toContain('ann attacks cat');
});

test('a replay says only once that someone has its back to the wall', () => {
  const ann = { ...archer, spd: 6, hp: 200 };
  const field = { distance: 10, room: 2, max_rounds: 4 };
  const sides = { party: { members: 'ann', tactics: { keep_distance: 30 } }, foes: { members: 'bob' } };
  for (const text of replaysOf(ann, body({ spd: 0, hp: 200 }), { ...field, rules: NO_FUMBLES, sides }))
    expect(text.match(/ann can go no further/g)).toHaveLength(1);
});

test('an archer with orders to finish the fallen shoots at them', () => {
  const creatures = { ann: { arse: { ...archer, spd: 6 } }, bob: { arse: body({ hp: 1, spd: 0 }) } };
  const sides = { party: { members: { bob: 6 } }, foes: { members: 'ann', tactics: { finish_downed: true } } };
  const scenario = { system: 'arse', distance: 20, max_rounds: 6, rules: NO_FUMBLES, creatures, sides };
  const [{ encounter }] = load(JSON.stringify(scenario)).matchups;
  for (let fight = 1; fight <= FIGHTS; fight++)
    expect(replay(encounter, 1, fight).lines.filter((line) => line.startsWith('ann attacks'))).toHaveLength(6);
});

test('a fighter with orders to finish the fallen walks up to one and strikes', () => {
  const creatures = { ann: { arse: body({ hp: 200 }) }, bob: { arse: body({ hp: 1, spd: 0 }) } };
  const members = { near: { creature: 'bob' }, far: { creature: 'bob', behind: 3, count: 3 } };
  const foes = { members: 'ann', tactics: { finish_downed: true } };
  const blast = { when: 'fight_start', targets: { foes: 1 }, effects: [{ damage: 1 }] };
  creatures.ann.arse.abilities = { blast };
  const scenario = { system: 'arse', distance: 2, max_rounds: 1, creatures, sides: { party: { members }, foes } };
  const [{ encounter }] = load(JSON.stringify(scenario)).matchups;
  for (let fight = 1; fight <= FIGHTS; fight++)
    expect(replay(encounter, 1, fight).lines.join()).toContain('ann attacks');
});

test('a hex by touch is used on a rooted foe who stands a walk away', () => {
  const hex = { range: 1, targets: { foes: 1 }, effects: [{ modify: { to_hit: -6 }, rounds: 2 }] };
  const ann = body({ abilities: { hex }, weapons: { blade: { damage: 1 }, fists: null } });
  const sides = { party: { members: 'ann', tactics: { keep_distance: 0 } }, foes: { members: 'bob' } };
  for (const text of replaysOf(ann, body({ spd: 0 }), { distance: 6, max_rounds: 1, sides }))
    expect(text).toContain('uses hex');
});

test('a pursuer who cannot catch its foe still heals itself', () => {
  const mend = { targets: 'self', effects: [{ heal: 30 }] };
  const sides = { party: { members: 'ann' }, foes: { members: 'bob', tactics: { keep_distance: 40 } } };
  const bob = { ...archer, spd: 20, weapons: { bow: { damage: 3, skill: 'ranged', range: 60 } } };
  const field = {
    distance: 40,
    room: 10_000,
    max_rounds: 40,
    rules: { arse: { ...NO_FUMBLES.arse, critical_multiplier: 1 } },
    sides,
  };
  for (const text of replaysOf(body({ abilities: { mend } }), bob, field)) expect(text).toContain('ann standing');
});

test('a party turns round to chase an archer who has got behind it', () => {
  const hop = { when: 'fight_start', effects: [{ teleport: 36 }] };
  const creatures = { ann: { arse: body() }, bob: { arse: { ...archer, abilities: { hop } } } };
  const sides = { party: { members: { ann: 3 } }, foes: { members: 'bob' } };
  const [{ encounter }] = load(JSON.stringify({ system: 'arse', creatures, sides, max_rounds: 6 })).matchups;
  const texts = Array.from({ length: FIGHTS }, (_, fight) => replay(encounter, 1, fight + 1).lines.join('\n'));
  const fromBehind = texts.filter((text) => text.includes('bob is moved 15 m forward'));
  expect(fromBehind.length).toBeGreaterThan(0);
  for (const text of fromBehind) expect(text).toContain('attacks bob with blade');
});
