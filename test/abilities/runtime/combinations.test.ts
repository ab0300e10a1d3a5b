import { describe, expect, test } from 'vitest';
import { knockOut } from '../../../src/engine/rules/damage.js';
import { breakWeapon } from '../../../src/systems/arse/fight/weapons.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { duel, GUARD, MISS, startFight, UNARMED } from '../../systems/arse/arena.js';

const caster = (power, more = {}) => ({ abilities: { power, ...more }, tactics: { actions: ['power'] } });
const sourcesOf = (fight, who) =>
  [...fight.state.combatants.keys()].filter((source) => fight.abilities.activeEffects.hasStateFrom(source, who, 'it'));

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit, miss }) => {
  const charm = { states: { it: { forbids: ['attack_source'] } } };

  test('a second charmer charms one who is already charmed', () => {
    const charmer = caster({ effects: [{ state: 'it' }] });
    const { fight, turns } = begin({ a: charmer, b: charmer }, { c: 20 }, charm);
    turns([], []);
    expect(sourcesOf(fight, 2)).toEqual([0, 1]);
  });

  test.each([
    [{ rounds: 9 }, { until: 'source_turn_starts' }, [0]],
    [{ until: 'source_turn_starts' }, { rounds: 9 }, [1]],
  ])('a dose with %j and then one with %j both hold, and the longer is left', (first, second, left) => {
    const [a, b] = [first, second].map((ending) => caster({ uses: 1, effects: [{ state: 'it', ...ending }] }));
    const { fight, turns } = begin({ a, b }, { c: 20 }, charm);
    turns([], []);
    expect(sourcesOf(fight, 2)).toEqual([0, 1]);
    turns([], miss, miss);
    expect(sourcesOf(fight, 2)).toEqual(left);
  });

  test('the condition of a weapon that only an ability uses is tested', () => {
    const terms = { only_by_ability: true, if: { round_at_least: 2 } };
    const ray = system === 'arse' ? { damage: 2, natural: true, to_hit: 2, ...terms } : terms;
    const a = { ...caster({ effects: [{ attack: 1, with: 'ray' }] }), weapons: { fists: null, ray } };
    const { turns, hp } = begin({ a }, { b: 20 });
    turns([], miss, hit);
    expect(hp()[1]).toBe(18);
  });

  test("what a thrall's attack deals to its friend counts as damage dealt", () => {
    const a = { ...withAbility({ effects: [{ attack: 1 }, { heal: 'damage', to: 'self' }] }), tags: ['weak'] };
    const c = withAbility(atFightStart({ state: 'it' }, { if: { target: { tag: 'weak' } } }));
    const { fight, hp } = begin({ a, b: 20 }, { c }, { states: { it: { must: 'attack_allies' } } });
    fight.state.hp[0] = 10;
    fight.state.active = 0;
    fight.dice.during([hit], () => fight.abilities.useInRoutine(0, 0));
    expect(hp()).toEqual([12, 18, 20]);
  });

  test('a dragon that is immune to its own breath is still winded and healed by it, but not burnt', () => {
    const onUser = [{ state: 'it' }, { heal: 3 }, { lose_turns: 1 }, { damage: 9 }].map((effect) => ({
      ...effect,
      to: 'self',
    }));
    const a = { ...caster({ tags: ['fire'], effects: [{ damage: 5 }, ...onUser] }), defences: { fire: 'none' } };
    const { fight, turns, hp } = begin({ a }, { b: 20 }, { states: { it: {} } });
    fight.state.hp[0] = 10;
    turns([]);
    expect([hasState(fight, 0), fight.state.lostTurns[0], hp()]).toEqual([true, 1, [13, 15]]);
  });

  test('one who falls is not its own fallen ally', () => {
    const b = withAbility(on('down', { damage: 5 }, { if: { allies_down_at_least: 1 } }), { hp: 2 });
    const { turns, hp } = begin({ a: 20 }, { b, c: 20 });
    turns(hit);
    expect(hp()[0]).toBe(20);
  });
});

describe('a routine that has lost its first weapon', () => {
  test('goes on without one that has broken', () => {
    const ann = { ...UNARMED, weapons: { sword: 3, cudgel: 3 }, routine: ['sword', 'cudgel', 'cudgel'] };
    const { fight, narrateTurn } = duel(ann);
    breakWeapon(fight.state, 0, fight.state.combatants[0].allWeapons[0]);
    expect(narrateTurn(MISS, MISS).match(/(draws|with) \w+/g)).toEqual(['draws cudgel', 'with cudgel', 'with cudgel']);
  });

  test.each(['javelin or axe', 'axe or javelin'])('closes in with %s once the javelins are gone', (step) => {
    const weapons = { javelin: { damage: 9, skill: 'melee', range: 30, ammo: 2 }, axe: 3 };
    const { fight, narrateTurn } = duel({ ...UNARMED, weapons, routine: [step, step] }, GUARD, { distance: 5 });
    fight.state.ammoSpent[fight.state.combatants[0].allWeapons[0].slot] = 2;
    expect(narrateTurn(MISS, MISS).match(/with axe/g)).toHaveLength(2);
  });

  test('goes on without one that has run out', () => {
    const weapons = {
      spike: { damage: 4, skill: 'ranged', natural: true, ammo: 1 },
      claw: { damage: 4, natural: true },
    };
    const { turn, narrateTurn } = duel({ ...UNARMED, weapons, routine: ['spike', 'claw', 'claw'] });
    turn(MISS, MISS, MISS);
    turn(MISS);
    expect(narrateTurn(MISS, MISS).match(/with claw/g)).toHaveLength(2);
  });
});

describe('on the battlefield', () => {
  const STILL = { ...GUARD, spd: 0 };
  const swallowed = { it: { forbids: ['move', 'targeted', 'others'], until: 'source_falls' } };

  test('a hold reaches as far as a weapon that only an ability uses', () => {
    const tentacle = { damage: 1, reach: 15, natural: true, only_by_ability: true };
    const abilities = {
      grab: atFightStart([{ state: 'it' }, { push: 2 }]),
      lash: { effects: [{ attack: 1, with: 'tentacle' }] },
    };
    const states = { it: { forbids: ['move'], until: 'source_falls' } };
    const { fight } = duel(GUARD, { ...UNARMED, weapons: { tentacle }, abilities }, { distance: 6, states });
    expect([hasState(fight, 0), fight.state.line.distance(0, 1)]).toEqual([true, 8]);
  });

  test('a push that does not free a captive leaves it inside its carrier', () => {
    const worm = {
      ...UNARMED,
      weapons: { maw: { damage: 1, reach: 3 } },
      ...withAbility(atFightStart([{ state: 'it' }, { push: 2 }])),
    };
    const { fight } = duel(GUARD, worm, { distance: 1, states: swallowed });
    expect([hasState(fight, 0), fight.state.line.distance(0, 1)]).toEqual([true, 0]);
  });

  test('a captive who is pushed and then let go stays where it lands', () => {
    const spit = atFightStart([{ state: 'it' }, { push: 2 }, { end: 'it' }]);
    const worm = { ...UNARMED, weapons: { maw: { damage: 1, reach: 3 } }, ...withAbility(spit) };
    expect(duel(GUARD, worm, { distance: 1, states: swallowed }).fight.state.line.distance(0, 1)).toBe(2);
  });

  test('a captive does not keep its carrier from getting away', () => {
    const { fight } = duel(
      GUARD,
      { ...GUARD, ...withAbility(atFightStart({ state: 'it' })) },
      { distance: 1, states: swallowed },
    );
    expect(fight.state.line.isOutOfPursuit(1)).toBe(true);
  });

  test('a zone covers the fallen, who take no place in it', () => {
    const cloud = { targets: { foes: 1 }, area_targets: 1, effects: [{ state: 'it', zone: 2 }] };
    const party = { ann: STILL, bea: STILL };
    const { fight } = startFight({
      party,
      foes: { bob: { ...STILL, ...withAbility(cloud) } },
      distance: 9,
      states: { it: { damage: 2 } },
    });
    knockOut(fight, 2, 0);
    fight.abilities.useInRoutine(2, 0);
    expect([hasState(fight, 0), hasState(fight, 1)]).toEqual([true, true]);
  });

  test('a zone lets go of one who no longer meets its condition', () => {
    const spikes = atFightStart({ state: 'it', zone: 2 }, { if: { target: { not: { state: ['flying', 'it'] } } } });
    const ann = { ...STILL, ...withAbility(on('turn_end', { state: 'flying' }, SELF)) };
    const states = { it: { damage: 2 }, flying: { forbids: ['melee'] } };
    const { fight, turn } = duel(ann, { ...STILL, ...withAbility(spikes) }, { distance: 30, states });
    fight.turnHooks.resolveTriggers();
    expect(hasState(fight, 0)).toBe(true);
    turn();
    expect(hasState(fight, 0)).toBe(false);
  });
});

test.each([
  [{ within: 1 }, 1, true],
  [{ within: 1 }, 5, false],
  [{ not: { within: 1 } }, 1, false],
  [{ not: { within: 1 } }, 5, true],
])('an order to guard itself if %j, with a foe %i m away, is followed: %s', (condition, distance, isFollowed) => {
  const guard = { action: 'minor', targets: 'self', effects: [{ state: 'it' }] };
  const ann = { ...GUARD, abilities: { guard }, tactics: { actions: [{ use: 'guard', if: condition }] } };
  const { fight, turn } = duel(ann, GUARD, { distance, states: { it: { modify: { def: 1 } } } });
  turn(MISS);
  expect(hasState(fight, 0)).toBe(isFollowed);
});
