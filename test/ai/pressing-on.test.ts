import { expect, test } from 'vitest';
import { AbilityCounter } from '../../src/engine/state/counters.js';
import { seededGame } from '../support/fights.js';
import { atFightStart, on, SELF } from '../support/homebrew.js';
import { load, tally } from '../support/scenarios.js';
import { ARCHER, BOW, duel, GUARD, MISS, matchupOf, UNARMED } from '../systems/arse/arena.js';

const timeoutRates = (scenario) =>
  load(JSON.stringify({ version: 2, ...scenario })).matchups.map((matchup) => tally(matchup, 50).timeoutRate);
const onSelf = (effect) => on('action', effect, SELF);

test.each([[['aloft']], [['aloft', 'ethereal']]])('a ghost that starts as %j comes down to fight', (opening) => {
  const states = { aloft: { forbids: ['melee'] }, ethereal: { forbids: ['attack', 'targeted', 'others', 'melee'] } };
  const abilities = {
    start: atFightStart(
      opening.map((state) => ({ state })),
      SELF,
    ),
    land: onSelf({ end: 'aloft' }),
    fade: onSelf({ state: 'ethereal' }),
    unfade: onSelf({ end: 'ethereal' }),
  };
  const creatures = {
    hero: { smart: { stats: '2 0 0 4 0', weapons: { bow: { tags: ['ranged'] } } }, arse: ARCHER },
    ghost: { abilities: Object.keys(abilities), smart: '5 0 0 12 0', arse: { ...GUARD, hp: 60 } },
  };
  const sides = { party: { members: 'hero' }, foes: { members: 'ghost' } };
  expect(timeoutRates({ states, abilities, creatures, sides })).toEqual([0, 0]);
});

test('one who has waited long still takes off, if that is its only way to reach a flier', () => {
  const aloft = { state: 'aloft' };
  const creatures = {
    harpy: {
      arse: {
        ...ARCHER,
        hp: 30,
        weapons: { bow: { ...BOW, damage: 1 } },
        abilities: { start: atFightStart(aloft, SELF) },
      },
    },
    gryphon: {
      arse: { ...GUARD, hp: 200, spd: 12, abilities: { takeOff: { ...onSelf(aloft), if: { round_at_least: 7 } } } },
    },
  };
  const sides = { party: { members: 'harpy' }, foes: { members: 'gryphon' } };
  const states = { aloft: { forbids: ['melee'] } };
  expect(timeoutRates({ system: 'arse', distance: 4, states, creatures, sides })).toEqual([0]);
});

test('a creature that may move after every turn does not back away for ever', () => {
  const beast = {
    ...UNARMED,
    hp: 70,
    spd: 8,
    weapons: { claws: { damage: 'high', attacks: 3, natural: true } },
    defences: { weapon: { takes: 'none', except: ['holy'] } },
    abilities: { stride: on('after_foes_turn', { move: 12 }, SELF) },
  };
  const priest = { ...UNARMED, weapons: { mace: { damage: 'moderate', tags: ['holy'] } } };
  const creatures = { priest: { arse: priest }, archer: { arse: ARCHER }, beast: { arse: beast } };
  const sides = { party: { members: { archer: 1, priest: 1 } }, foes: { members: 'beast' } };
  expect(timeoutRates({ system: 'arse', distance: 20, creatures, sides })).toEqual([0]);
});

test.each([
  ['an archer in melee', ARCHER, 1],
  ['a swordsman', GUARD, 0],
])('whether %s spends a minor action on leaving freely', (_, block, uses) => {
  const disengage = { ...onSelf({ state: 'nimble' }), action: 'minor' };
  const states = { nimble: { forbids: ['free_attacks'], until: 'turn_starts' } };
  const { fight, turn } = duel({ ...block, abilities: { disengage } }, GUARD, { distance: 1, states });
  turn(MISS);
  expect(fight.counters[fight.abilities.all[0].counterRow + AbilityCounter.Uses]).toBe(uses);
});

test.each([
  ['sensible', [], 'ann waits'],
  ['careless', [MISS], 'ann attacks'],
])('a %s fighter who faces a foe immune to weapons', (play, rolls, expected) => {
  const bob = { ...GUARD, defences: { weapon: 'none' }, abilities: { spines: on('is_hit', { damage: 3 }) } };
  expect(duel({ ...GUARD, tactics: { play } }, bob).narrateTurn(...rolls)).toContain(expected);
});

test.each([
  [{}, 'with mace', [MISS]],
  [{ uses: 1 }, 'uses flame', []],
])('against a reaction with %j that stops blades and fire, a sensible fighter acts "%s"', (limit, expected, rolls) => {
  const weapons = { sword: { damage: 8, natural: true, tags: ['blade'] }, mace: { damage: 3, natural: true } };
  const ann = { ...UNARMED, weapons, abilities: { flame: { tags: ['fire'], effects: [{ damage: 4 }] } } };
  const shrug = on('about_to_be_hit', { prevent: true }, { if: { by: ['blade', 'fire'] }, ...limit });
  expect(duel(ann, { ...GUARD, abilities: { shrug } }).narrateTurn(...rolls)).toContain(expected);
});

test.each(['sensible', 'careless'])('a %s ghost stays in its host, though it could step out and attack', (play) => {
  const states = {
    possessed: { must: 'attack_allies', until: { if: { target: { not: { state: 'inside' } } } } },
    inside: { forbids: ['targeted', 'attack'] },
  };
  const abilities = {
    possess: atFightStart([{ state: 'possessed' }, { state: 'inside', to: 'self' }]),
    step_out: { ...onSelf({ end: 'inside' }), action: 'minor' },
  };
  const hero = { ...GUARD, hp: 900 };
  const scenario = {
    party: { ann: hero, bea: hero },
    foes: { ghost: { ...GUARD, abilities, tactics: { play } } },
    states,
    max_rounds: 12,
  };
  const lines = [];
  seededGame(matchupOf(scenario).encounter, { log: (line) => lines.push(line) }).play(1);
  expect(lines.filter((line) => /is now inside|step_out|^Round 12/.test(line))).toEqual([
    '  ghost is now inside.',
    'Round 12',
  ]);
});

test('--why explains a lone option, and an action that was ordered', () => {
  const abilities = {
    shout: onSelf({ modify: { def: 1 } }),
    focus: { ...onSelf({ modify: { damage: 3 } }), action: 'minor' },
  };
  const ann = { ...GUARD, abilities, tactics: { actions: ['shout'] } };
  const lines = [];
  const { encounter } = matchupOf({ party: { ann }, foes: { bob: { ...GUARD, hp: 60 } }, max_rounds: 1 });
  seededGame(encounter, { log: (line) => lines.push(line), why: true }).play(1);
  expect(lines.join('\n')).toMatch(/ann has orders to use shout.*ann weighs: use focus \S+ do nothing/s);
});

test('a cure is worth no less for ending a second state too', () => {
  const scoreOfCure = (doses) => {
    const states = {
      poisoned: { damage: 2 },
      sick: { modify: { to_hit: -1 }, until: { if: { not: { state: 'poisoned' } } } },
    };
    const ann = {
      ...GUARD,
      hp: 40,
      abilities: { cure: onSelf({ end: 'poisoned' }), bitten: atFightStart(doses, SELF) },
    };
    const lines = [];
    const { encounter } = matchupOf({ party: { ann }, foes: { bob: { ...GUARD, hp: 60 } }, states, max_rounds: 1 });
    seededGame(encounter, { log: (line) => lines.push(line), why: true }).play(1);
    return Number(/use cure (\S+?);/.exec(lines.join('\n'))[1]);
  };
  expect(scoreOfCure([{ state: 'poisoned' }, { state: 'sick' }])).toBeGreaterThan(
    0.9 * scoreOfCure({ state: 'poisoned' }),
  );
});

/** Returns the share of fights that the party does not win in time. */
const unwon = (scenario) => 1 - tally(matchupOf(scenario), 100).rateOf(0);
const FREE = { tactics: { charge: 'best', delay: 'best', keep_distance: 'best' } };
const DUMMY = { ...UNARMED, spd: 0, weapons: { fists: null, paw: { damage: 1, natural: true } } };

test.each([
  [
    'take off',
    { land: { ...onSelf({ end: 'aloft' }), action: 'move' }, fly: { ...onSelf({ state: 'aloft' }), action: 'move' } },
  ],
  ['teleport away', { blink: { ...onSelf({ teleport: 6 }), action: 'move' } }],
  [
    'keep changing form',
    { hybrid: onSelf([{ end: 'wolf' }, { state: 'hybrid' }]), wolf: onSelf([{ end: 'hybrid' }, { state: 'wolf' }]) },
  ],
])('a careless monster does not %s instead of fighting', (_, abilities) => {
  const states = { aloft: { forbids: ['melee'] }, hybrid: { modify: { def: 1 } }, wolf: { modify: { spd: 1 } } };
  const ann = { ...GUARD, hp: 200, abilities, tactics: { play: 'careless' } };
  expect(unwon({ party: { ann }, foes: { bob: DUMMY }, states, distance: 1 })).toBe(0);
});

test('a monster whose gaze cannot win by itself closes in to bite', () => {
  const gaze = on('before_foes_turn', { state: 'stone' }, { range: 9 });
  const weapons = { fists: null, bite: { damage: '1d3', natural: true } };
  const ann = { ...UNARMED, ...FREE, hp: 12, spd: 3, weapons, abilities: { gaze } };
  const bob = { ...ARCHER, spd: 0, weapons: { bow: { ...BOW, damage: 'high' } } };
  const states = { stone: { forbids: ['turns'], rounds: 3 } };
  expect(unwon({ party: { ann }, foes: { bob }, states, distance: 9 })).toBeLessThan(0.1);
});

test('fighters do not wait for ever while a friend chips away from afar', () => {
  const slinger = { ...ARCHER, ...FREE, weapons: { bow: { ...BOW, damage: 1 } } };
  const party = { ann: { ...GUARD, ...FREE, hp: 60, member: 3 }, slinger };
  expect(unwon({ party, foes: { statue: { ...GUARD, hp: 150, spd: 0 } }, distance: 20 })).toBe(0);
});

test('one who could teleport away for ever comes to blows', () => {
  const ann = { ...GUARD, ...FREE, hp: 12, abilities: { blink: onSelf({ teleport: 40 }) } };
  const scenario = {
    party: { ann },
    foes: { bob: { ...GUARD, ...FREE, spd: 5, member: 5 } },
    distance: 14,
    room: 1000,
  };
  expect(tally(matchupOf(scenario), 50).timeoutRate).toBe(0);
});

test('pursuers run after an archer who is as fast as they are, since they cannot catch up at a walk', () => {
  const weapons = { sword: 'moderate', sling: { damage: '1d3', range: 15 } };
  const ann = { ...GUARD, ...FREE, hp: 14, def: 4, weapons, member: 2 };
  const bob = { ...ARCHER, ...FREE, hp: 8, weapons: { bow: { ...BOW, range: 36 } } };
  expect(unwon({ party: { ann }, foes: { bob }, distance: 30, room: 1000 })).toBeLessThan(0.5);
});

test('an orc takes its free move instead of running', () => {
  const aggressive = { action: 'minor', targets: { foes: 1 }, effects: [{ move: 6, toward: true }] };
  const ann = { ...GUARD, abilities: { aggressive }, tactics: { charge: true, delay: false } };
  expect(duel(ann, GUARD, { distance: 12 }).narrateTurn(MISS)).toMatch(/uses aggressive.*ann moves 5 m/s);
});

const CANNON = { if: { not: { state: 'it' } }, effects: [{ damage: 6 }, { state: 'it', to: 'self' }] };

test.each([
  ['reloads', { it: {} }, { fire: CANNON, reload: onSelf({ end: 'it' }) }],
  [
    'winds up',
    { it: { forbids: ['attack'], until: 'turn_starts' } },
    { inhale: onSelf({ state: 'it' }), breathe: on('turn_end', { damage: 6 }, { if: { state: 'it' } }) },
  ],
])('a careless creature %s', (_, states, abilities) => {
  const ann = { ...DUMMY, hp: 200, abilities, tactics: { play: 'careless' } };
  expect(unwon({ party: { ann }, foes: { bob: DUMMY }, states, max_rounds: 6 })).toBe(0);
});

test('a careless flier takes off after foes who fly, and stays up', () => {
  const abilities = { fly: onSelf({ state: 'aloft' }), land: onSelf({ end: 'aloft' }) };
  const ann = { ...GUARD, hp: 200, abilities, tactics: { play: 'careless' } };
  const bob = { ...DUMMY, abilities: { wings: on('always', { state: 'aloft' }) } };
  expect(unwon({ party: { ann }, foes: { bob }, states: { aloft: { forbids: ['melee'] } }, max_rounds: 30 })).toBe(0);
});
