import { describe, expect, test } from 'vitest';
import { Does, WHOLE_FIGHT, When, Whom } from '../../src/abilities/spec.js';
import { Action } from '../../src/engine/actions.js';
import { condition, Test } from '../../src/engine/condition.js';
import { Forbid } from '../../src/engine/forbid.js';
import { override } from '../../src/scenario/overrides.js';
import { load, refusal } from '../support/scenarios.js';

const STATES = `
states:
  held: { modify: { to_hit: -2, def: -1, armour: -1 }, forbids: [move], until: escapes }
  asleep: { forbids: [turns], tags: [Mind], rounds: 3, until: [hurt, source falls], then: wary, smart: { rounds: 2 } }
  wary: { defences: { mind: none } }
  unseen: { modify: { to_hit: 1 }, forbids: [targeted] }
  raging: { modify: { to_hit: 1 }, forbids: [abilities] }
  burning: { damage: very_high, tags: [fire], smart: { damage: 9 } }
  slowed: { modify: { spd: -2 } }
  marked: {}`;

const SHARED = `
abilities:
  hug:
    uses: 2
    range: 2
    area: 1
    action: minor
    resist: { skill: strength, difficulty: hard, roll: feat }
    effects: [{ state: held }, { modify: { def: -1, skill: -2 } }, { push: 3 }]
    smart: { uses: 1 }
  slip: { effects: [{ teleport: 6 }] }
  grip: { effects: [{ state: held, until: { escapes: { skill: strength, difficulty: hard } } }] }`;

const STATS = {
  arse: 'stats: { alpha: 3 }, weapons: { bite: 2, claw: 1, tail: 1 }',
  smart: 'stats: 3 0 0 5 0, weapons: { bite: 1, claw: {}, tail: {} }',
};
const CHECKS = { arse: '{ skill: strength, difficulty: hard }', smart: '{ roll: feat }' };

const scenario = (system, block, creature = '', others = '') => `${STATES}${SHARED}
creatures:
  beast: { ${system}: { ${STATS[system]}, ${block} }, ${creature} }
  ${others}
sides: { party: { members: beast }, foes: { members: orc } }`;

const memberOf = (yaml, selection = {}) => load(yaml, selection).cases[0].encounter.matchup.sides[0].members[0];
const setting = (path, value) => ({ overrides: [override(path, value)] });

describe.each(['arse', 'smart'])('under %s', (system) => {
  const isArse = system === 'arse';
  const withPower = (keys) => scenario(system, `abilities: { power: { ${keys.replace('CHECK', CHECKS[system])} } }`);
  const power = (keys) => memberOf(withPower(keys)).sheet.abilities[0];
  const effects = (keys) => power(keys).forms[0].effects;

  test('tags are folded, and defences go by them', () => {
    const defences = 'defenses: { Weapon: { takes: none, except: Cold Iron }, fire: -2, spell: { resist: 2 } }';
    const { sheet } = memberOf(scenario(system, `tags: huge, ${defences}`, 'tags: [Cold-Iron]'));
    expect(sheet.tags).toEqual(['cold_iron', 'huge']);
    expect(sheet.defences).toEqual([
      { tag: 'weapon', takes: 'none', less: 0, resist: 0, evades: false, except: ['cold_iron'] },
      { tag: 'fire', takes: 'all', less: -2, resist: 0, evades: false, except: [] },
      { tag: 'spell', takes: 'all', less: 0, resist: 2, evades: false, except: [] },
    ]);
    expect(effects('tags: fire, effects: [{ damage: 1, tags: nonlethal }]')[0].tags).toEqual(['nonlethal', 'fire']);
  });

  test("a state has its own ending and its system's block, unless the effect says otherwise", () => {
    const [sleep, doze] = effects(
      'effects: [{ state: Asleep }, { state: asleep, rounds: 1, until: { helped: CHECK } }]',
    );
    expect(sleep).toMatchObject({
      rounds: isArse ? 3 : 2,
      state: { name: 'asleep', tags: ['asleep', 'mind'], forbids: Forbid.Turns },
      until: { hurt: true, sourceFalls: true, attacks: false, escapes: null },
      after: { name: 'wary' },
    });
    expect(doze).toMatchObject({
      rounds: 1,
      until: { hurt: false, helped: { action: Action.Standard, check: { modifier: 0 } } },
    });
    const [hold] = effects('effects: [{ state: held }]');
    expect(hold).toMatchObject({ rounds: WHOLE_FIGHT, until: { escapes: { check: null } } });
    expect(hold.state.modifiers).toHaveLength(2);
  });

  test.each([
    ['effects: [{ state: held }]', Whom.Foes],
    ['effects: [{ state: unseen }]', Whom.Self],
    ['effects: [{ end: mind }]', Whom.Self],
    ['when: fells, effects: [{ kill: true }]', Whom.Other],
    ['when: after_foes_turn, effects: [{ attack: 1, with: tail }]', Whom.Foes],
    ['when: always, effects: [{ modify: { to_hit: -1 } }]', Whom.Self],
    ['when: about_to_fall, effects: [{ prevent: true }]', Whom.Self],
    ['when: about_to_be_hit, resist: CHECK, effects: [{ prevent: true }]', Whom.Other],
    ['targets: fallen_foes, effects: [{ kill: true }]', Whom.FallenFoes],
  ])('%s finds its target', (keys, whom) => expect(power(keys).whom).toBe(whom));

  test.each([
    ['when: about_to_be_hit, effects: [{ modify: { to_hit: 1 } }]', { does: Does.Modify, rounds: 0 }],
    ['when: always, effects: [{ state: asleep }]', { rounds: WHOLE_FIGHT, until: null, after: null }],
    ['when: hit, effects: [{ drain: { hp: damage } }]', { does: Does.Drain, stat: -1, byDamage: true }],
    ['effects: [{ drain: { attacks: 2 } }]', { stat: isArse ? 5 : 4, amount: { bonus: 2 }, byDamage: false }],
    ['effects: [{ attack: 2, with: claw }]', { does: Does.Attack, weapon: 1 }],
    ['effects: [{ end: [Held, mind] }]', { does: Does.End, ends: ['held', 'mind'] }],
  ])('%s is read', (keys, effect) => expect(effects(keys)).toMatchObject([effect]));

  test('conditions nest, in abilities and in orders', () => {
    const typed = '{ ally_beside_target: no, target: { state: [held, Asleep] }, any: [{ not: { hurt_by: Fire } }] }';
    const of = (test, ...parts) => condition(test, { parts });
    const named = (test, name) => condition(test, { name });
    const expected = of(
      Test.All,
      of(Test.Not, of(Test.AllyBesideTarget)),
      of(Test.Target, of(Test.Any, named(Test.State, 'held'), named(Test.State, 'asleep'))),
      of(Test.Any, of(Test.All, of(Test.Not, named(Test.HurtBy, 'fire')))),
    );
    expect(power(`if: ${typed}, effects: [{ damage: 1 }]`).condition).toEqual(expected);
    const orders = `tactics: { actions: [{ use: routine, if: ${typed} }, escape, help, claw] }`;
    const { actions } = memberOf(scenario(system, 'routine: [bite, claw]', orders)).tactics;
    expect(actions.map(({ use }) => use)).toEqual(['routine', 'escape', 'help', 'claw']);
    expect(actions[0].condition).toEqual(expected);
  });

  test('routines and pools name things by their places', () => {
    const rest =
      'pools: { guile: { uses: 3, each_round: true } }, abilities: { glare: { pool: guile, cost: 2, effects: [{ damage: 1 }] } }';
    const sheetWith = (routine) => memberOf(scenario(system, `routine: ${routine}, ${rest}`)).sheet;
    const step = (...weapons) => ({ weapons, ability: -1 });
    expect(sheetWith('[bite, claw or tail, glare]')).toMatchObject({
      routines: [[step(0), step(1, 2), { weapons: [], ability: 0 }]],
      pools: [{ name: 'guile', uses: 3, eachRound: true }],
      abilities: [{ pool: 0, cost: 2 }],
    });
    expect(sheetWith('[[bite, claw], [tail, tail]]').routines).toEqual([
      [step(0), step(1)],
      [step(2), step(2)],
    ]);
  });

  test('of an ability named once, each system takes its own', () => {
    const [hug] = memberOf(scenario(system, '', 'abilities: [hug]')).sheet.abilities;
    expect(hug).toMatchObject(
      isArse
        ? { uses: 2, range: 2, area: 1, action: Action.Minor }
        : { uses: 1, range: 0, area: -1, action: Action.Standard },
    );
    expect(hug.forms[0].effects.map(({ does }) => does)).toEqual([
      Does.State,
      Does.Modify,
      ...(isArse ? [Does.Push] : []),
    ]);
    expect(memberOf(scenario(system, 'abilities: { hug: true }')).sheet.abilities).toEqual([hug]);
  });

  test('a block, an heir or a path can change or drop it', () => {
    const usesOf = (yaml, selection = {}) => memberOf(yaml, selection).sheet.abilities.map(({ uses }) => uses);
    const listed = scenario(system, '', 'abilities: [hug]');
    const own = `creatures.beast.${system}.abilities.hug`;
    expect(usesOf(scenario(system, 'abilities: { Hug: { uses: 7 } }', 'abilities: [hug]'))).toEqual([7]);
    expect(usesOf(scenario(system, 'abilities: { hug: false }', 'abilities: [hug]'))).toEqual([]);
    expect(usesOf(scenario(system, '', 'extends: sire', 'sire: { abilities: hug }'))).toEqual([isArse ? 2 : 1]);
    expect(usesOf(listed, setting('abilities.hug.uses', '5'))).toEqual([isArse ? 5 : 1]);
    expect(usesOf(listed, setting(`${own}.uses`, '6'))).toEqual([6]);
    expect(usesOf(listed, setting(own, 'false'))).toEqual([]);
    expect(usesOf(scenario(system, ''), setting(own, 'true'))).toHaveLength(1);
    const [hug] = memberOf(listed, setting('states.held.modify.to_hit', '-4')).sheet.abilities;
    expect(hug.forms[0].effects[0].state.modifiers.map(({ amount }) => amount)).toContain(-4);
  });

  const HURT = 'effects: [{ damage: 1 }]';
  test.each([
    ['effects: [{ state: hled }]', 'no state "hled". Did you mean "held"?'],
    ['effects: [{ end: mnid }]', 'Did you mean "mind"?'],
    ['effects: [{ damage: 1, until: hurt }]', 'goes with a "state"'],
    ['effects: [{ state: slowed, then: wary }]', 'never ends'],
    ['effects: [{ state: held, until: passes }]', 'say what it passes'],
    ['effects: [{ damage: 1, with: claw }]', 'goes with an "attack"'],
    ['effects: [{ attack: 1, with: clwa }]', 'Did you mean "claw"?'],
    ['effects: [{ prevent: true }]', 'nothing to prevent'],
    ['effects: [{ drain: { hp: damage } }]', 'no damage for the drain'],
    ['effects: [{ drain: { to_hit: -1 } }]', 'out of range'],
    [`when: always, ${HURT}`, 'can only modify'],
    ['when: always, targets: { allies: 1 }, effects: [{ state: unseen }]', 'write "targets: allies"'],
    ['when: always, targets: foes, effects: [{ state: unseen, to: self }]', 'an ability of its own'],
    ['when: always, uses: 1, effects: [{ state: unseen }]', 'no checks or limits'],
    ['when: always, effects: [{ state: unseen, rounds: 1 }]', 'does not end'],
    ['when: always, if: { target: { state: held } }, effects: [{ state: unseen }]', 'attack by attack'],
    [`if: { critical: true }, ${HURT}`, 'no blow'],
    [`when: about_to_be_hit, if: { damage_at_least: 2 }, ${HURT}`, 'no damage'],
    ['effects: [{ damage: 1, if: { failed_by: 3 } }]', 'no check'],
    [`if: { suffers: hled }, ${HURT}`, 'no state "hled"'],
    [`if: { not: {} }, ${HURT}`, 'say what must hold'],
    [`if: ${'{ not: '.repeat(9)}{ hp_below: 50% }${' }'.repeat(9)}, ${HURT}`, 'the limit is 8'],
    [`pool: guile, ${HURT}`, 'Add "pools: { guile: 3 }"'],
    [`cost: 2, ${HURT}`, 'goes with a "pool"'],
  ])('%s is refused', (keys, message) => {
    expect(refusal(withPower(keys))).toContain(message);
    expect(refusal(withPower(keys))).toMatch(/^test.yaml:\d+:\d+: creatures.beast/);
  });

  test.each([
    ['routine: [bite, clwa]', '', 'Did you mean "claw"?'],
    ['routine: [hug]', 'abilities: [hug]', 'at least one weapon'],
    ['routine: [bite or hug]', 'abilities: [hug]', 'list two routines'],
    [`routine: [bite, sting], abilities: { sting: { when: hit, ${HURT} } }`, '', 'a trigger of its own'],
    ['defences: { fire: dubble }', '', 'Did you mean "double"?'],
    ['defences: { fire: { except: water } }', '', 'say what it does'],
    ['abilities: { hgu: true }', '', 'no ability "hgu". Did you mean "hug"?'],
    ['', 'abilities: [hgu]', 'no ability "hgu"'],
    ['', `abilities: { sting: { ${HURT} } }`, 'one level down'],
    ['', 'defences: { fire: half }', 'one level down'],
    ['', 'tactics: { actions: [routine] }', 'no action "routine"'],
  ])('%s %s is refused', (block, creature, message) => {
    expect(refusal(scenario(system, block, creature))).toContain(message);
  });

  test.each([
    ['defences: { fier: double }', 'the tag "fier", so it changes nothing. Did you mean "fire"?'],
    [`abilities: { sting: { tags: [mnid], ${HURT} } }`, 'Did you mean "mind"?'],
    ['abilities: { cleave: { when: fells, effects: [{ attack: 1 }] } }', 'the one who has fallen'],
    ['abilities: { tire: { effects: [{ state: held, then: asleep }] } }', 'its own ending'],
    ['pools: { guile: 3 }', 'nothing draws on this pool'],
    [`pools: { guile: 1 }, abilities: { sting: { pool: guile, cost: 2, ${HURT} } }`, 'never used'],
    ['routine: [bite, [claw, tail]]', 'claw or tail'],
    ['abilities: { rage: { effects: [{ state: raging }] } }', 'both helps and hurts'],
    ['abilities: { mark: { when: hit, effects: [{ state: marked }] } }', 'goes to its user'],
    [`abilities: { sting: { if: { round_at_least: 3, round_at_most: 2 }, ${HURT} } }`, 'never hold together'],
  ])('%s is warned of', (block, message) => {
    expect(load(scenario(system, block)).warnings).toEqual([expect.stringContaining(message)]);
  });

  test('a tag is warned of only in those who take part, and an heir is no second mention', () => {
    const sire = `sire: { ${system}: { ${STATS[system]}, defences: { frost: half } } }`;
    expect(load(scenario(system, '', '', sire)).warnings).toEqual([]);
    expect(load(scenario(system, '', 'extends: sire', sire)).warnings).toEqual([expect.stringContaining('"frost"')]);
    expect(load(scenario(system, '', 'tags: frost', sire)).warnings).toEqual([]);
  });
});

test('what has no meaning under a system is warned of there alone', () => {
  const block = 'abilities: { slip: true, slow: { targets: foes, effects: [{ state: slowed }] } }';
  expect(load(scenario('smart', block)).warnings).toEqual([
    expect.stringMatching(/states.slowed: nothing of this has a meaning under S.M.A.R.T./),
    expect.stringMatching(/abilities.slip: nothing of this has a meaning under S.M.A.R.T./),
  ]);
  expect(load(scenario('arse', block)).warnings).toEqual([]);
  const [slip] = memberOf(scenario('arse', block)).sheet.abilities;
  expect(slip).toMatchObject({ when: When.Action, forms: [{ effects: [{ does: Does.Teleport, onSelf: true }] }] });
});

test("a check in another system's words is not passed for free", () => {
  expect(refusal(scenario('smart', 'abilities: { grip: true }'))).toContain('says nothing for S.M.A.R.T.: add "roll:"');
});

test("the hardest blow counts a state's damage", () => {
  expect(memberOf(scenario('smart', 'abilities: { torch: { effects: [{ state: burning }] } }')).sheet.hardestBlow).toBe(
    9,
  );
});
