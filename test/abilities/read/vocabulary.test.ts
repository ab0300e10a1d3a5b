import { describe, expect, test } from 'vitest';
import { EffectKind, TargetKind, Trigger, WHOLE_FIGHT } from '../../../src/abilities/spec/ability-spec.js';
import { ConditionKind, condition } from '../../../src/engine/setup/condition.js';
import { Forbid } from '../../../src/engine/state/forbid.js';
import { ActionCost } from '../../../src/engine/turn/action-cost.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { load, loadError } from '../../support/scenarios.js';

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

const memberOf = (yaml, selection = {}) => load(yaml, selection).matchups[0].encounter.setup.sides[0].members[0];
const withOverride = (path, value) => ({ overrides: [parseOverride(path, value)] });

describe.each(['arse', 'smart'])('under %s', (system) => {
  const isArse = system === 'arse';
  const withPower = (keys) => scenario(system, `abilities: { power: { ${keys.replace('CHECK', CHECKS[system])} } }`);
  const power = (keys) => memberOf(withPower(keys)).sheet.abilities[0];
  const effects = (keys) => power(keys).forms[0].effects;

  test('tags are normalised, and defences are keyed by them', () => {
    const defences = 'defenses: { Weapon: { takes: none, except: Cold Iron }, fire: -2, spell: { resist: 2 } }';
    const { sheet } = memberOf(scenario(system, `tags: huge, ${defences}`, 'tags: [Cold-Iron]'));
    expect(sheet.tags).toEqual(['cold_iron', 'huge']);
    expect(sheet.defences).toEqual([
      {
        tag: 'weapon',
        takes: 'none',
        less: 0,
        resist: 0,
        evades: false,
        toBeHit: 0,
        isCritical: false,
        except: ['cold_iron'],
      },
      { tag: 'fire', takes: 'all', less: -2, resist: 0, evades: false, isCritical: false, toBeHit: 0, except: [] },
      { tag: 'spell', takes: 'all', less: 0, resist: 2, evades: false, isCritical: false, toBeHit: 0, except: [] },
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
      until: { hurt: { check: null }, sourceFalls: true, attacks: false, escapes: null },
      followUp: 'wary',
    });
    expect(doze).toMatchObject({
      rounds: 1,
      until: { hurt: null, helped: { action: ActionCost.Standard, check: { modifier: 0 } } },
    });
    const [hold] = effects('effects: [{ state: held }]');
    expect(hold).toMatchObject({ rounds: WHOLE_FIGHT, until: { escapes: { check: null } } });
    expect(hold.state.modifiers).toHaveLength(2);
  });

  test.each([
    ['effects: [{ state: held }]', TargetKind.Foes],
    ['effects: [{ state: unseen }]', TargetKind.Self],
    ['effects: [{ end: mind }]', TargetKind.Self],
    ['when: fells, effects: [{ kill: true }]', TargetKind.Other],
    ['when: after_foes_turn, effects: [{ attack: 1, with: tail }]', TargetKind.Foes],
    ['when: always, effects: [{ modify: { to_hit: -1 } }]', TargetKind.Self],
    ['when: about_to_fall, effects: [{ prevent: true }]', TargetKind.Self],
    ['when: about_to_be_hit, resist: CHECK, effects: [{ prevent: true }]', TargetKind.Other],
    ['targets: fallen_foes, effects: [{ kill: true }]', TargetKind.FallenFoes],
  ])('%s gets the right kind of target', (keys, targetKind) => expect(power(keys).targetKind).toBe(targetKind));

  test.each([
    ['when: about_to_be_hit, effects: [{ modify: { to_hit: 1 } }]', { kind: EffectKind.Modify, rounds: 0 }],
    ['when: always, effects: [{ state: asleep }]', { rounds: WHOLE_FIGHT, until: null, followUp: null }],
    ['when: hit, effects: [{ drain: { hp: damage } }]', { kind: EffectKind.Drain, stat: -1, damageUsed: 'damage' }],
    ['effects: [{ drain: { attacks: 2 } }]', { stat: isArse ? 5 : 4, amount: { bonus: 2 }, damageUsed: null }],
    ['effects: [{ attack: 2, with: claw }]', { kind: EffectKind.Attack, weapon: 1 }],
    ['effects: [{ end: [Held, mind] }]', { kind: EffectKind.End, endTags: ['held', 'mind'] }],
  ])('%s is read', (keys, effect) => expect(effects(keys)).toMatchObject([effect]));

  test('conditions nest, in abilities and in orders', () => {
    const text = '{ ally_beside_target: no, target: { state: [held, Asleep] }, any: [{ not: { hurt_by: Fire } }] }';
    const compound = (kind, ...parts) => condition(kind, { parts });
    const named = (kind, name) => condition(kind, { name });
    const expected = compound(
      ConditionKind.All,
      compound(ConditionKind.Not, compound(ConditionKind.AllyBesideTarget)),
      compound(
        ConditionKind.Target,
        compound(ConditionKind.Any, named(ConditionKind.State, 'held'), named(ConditionKind.State, 'asleep')),
      ),
      compound(
        ConditionKind.Any,
        compound(ConditionKind.All, compound(ConditionKind.Not, named(ConditionKind.HurtBy, 'fire'))),
      ),
    );
    expect(power(`if: ${text}, effects: [{ damage: 1 }]`).condition).toEqual(expected);
    const orders = `tactics: { actions: [{ use: routine, if: ${text} }, escape, help, claw] }`;
    const { actions } = memberOf(scenario(system, 'routine: [bite, claw]', orders)).tactics;
    expect(actions.map(({ use }) => use)).toEqual(['routine', 'escape', 'help', 'claw']);
    expect(actions[0].condition).toEqual(expected);
  });

  test('routines and pools refer to things by index', () => {
    const rest =
      'pools: { guile: { uses: 3, each_round: true } }, abilities: { glare: { pool: guile, cost: 2, effects: [{ damage: 1 }] } }';
    const sheetWith = (routine) => memberOf(scenario(system, `routine: ${routine}, ${rest}`)).sheet;
    const step = (...weapons) => ({ weapons, ability: -1 });
    expect(sheetWith('[bite, claw or tail, glare]')).toMatchObject({
      routines: [[step(0), step(1, 2), { weapons: [], ability: 0 }]],
      pools: [{ name: 'guile', uses: 3, refills: 'each_round' }],
      abilities: [{ costs: [{ pool: 0, cost: 2 }] }],
    });
    expect(sheetWith('[[bite, claw], [tail, tail]]').routines).toEqual([
      [step(0), step(1)],
      [step(2), step(2)],
    ]);
  });

  test('each system reads its own keys from a shared ability', () => {
    const [hug] = memberOf(scenario(system, '', 'abilities: [hug]')).sheet.abilities;
    expect(hug).toMatchObject(
      isArse
        ? { uses: 2, range: 2, area: 1, action: ActionCost.Minor }
        : { uses: 1, range: 0, area: -1, action: ActionCost.Standard },
    );
    expect(hug.forms[0].effects.map(({ kind }) => kind)).toEqual([
      EffectKind.State,
      EffectKind.Modify,
      ...(isArse ? [EffectKind.Push] : []),
    ]);
    expect(memberOf(scenario(system, 'abilities: { hug: true }')).sheet.abilities).toEqual([hug]);
  });

  test('a system block, an extending creature or an override can change or drop a shared ability', () => {
    const usesOf = (yaml, selection = {}) => memberOf(yaml, selection).sheet.abilities.map(({ uses }) => uses);
    const listed = scenario(system, '', 'abilities: [hug]');
    const path = `creatures.beast.${system}.abilities.hug`;
    expect(usesOf(scenario(system, 'abilities: { Hug: { uses: 7 } }', 'abilities: [hug]'))).toEqual([7]);
    expect(usesOf(scenario(system, 'abilities: { hug: false }', 'abilities: [hug]'))).toEqual([]);
    expect(usesOf(scenario(system, '', 'extends: sire', 'sire: { abilities: hug }'))).toEqual([isArse ? 2 : 1]);
    expect(usesOf(listed, withOverride('abilities.hug.uses', '5'))).toEqual([isArse ? 5 : 1]);
    expect(usesOf(listed, withOverride(`${path}.uses`, '6'))).toEqual([6]);
    expect(usesOf(listed, withOverride(path, 'false'))).toEqual([]);
    expect(usesOf(scenario(system, ''), withOverride(path, 'true'))).toHaveLength(1);
    const [hug] = memberOf(listed, withOverride('states.held.modify.to_hit', '-4')).sheet.abilities;
    expect(hug.forms[0].effects[0].state.modifiers.map(({ amount }) => amount)).toContain(-4);
  });

  const DAMAGE_EFFECTS = 'effects: [{ damage: 1 }]';
  test.each([
    ['effects: [{ state: hled }]', 'no state "hled". Did you mean "held"?'],
    ['effects: [{ end: mnid }]', 'Did you mean "mind"?'],
    ['effects: [{ damage: 1, until: hurt }]', 'goes with a "state"'],
    ['effects: [{ state: slowed, then: wary }]', 'never ends'],
    ['effects: [{ state: held, until: passes }]', 'say what it passes'],
    ['effects: [{ damage: 1, with: claw }]', 'goes with "attack"'],
    ['effects: [{ attack: 1, with: clwa }]', 'Did you mean "claw"?'],
    ['effects: [{ prevent: true }]', 'nothing to prevent'],
    ['effects: [{ drain: { hp: damage } }]', 'no damage for the drain'],
    ['effects: [{ drain: { to_hit: -1 } }]', 'out of range'],
    [`when: always, ${DAMAGE_EFFECTS}`, 'can only modify'],
    ['when: always, targets: { allies: 1 }, effects: [{ state: unseen }]', 'write "targets: allies"'],
    ['when: always, targets: foes, effects: [{ state: unseen, to: self }]', 'an ability of its own'],
    ['when: always, uses: 1, effects: [{ state: unseen }]', 'no checks or limits'],
    ['when: always, effects: [{ state: unseen, rounds: 1 }]', 'does not end'],
    ['when: always, if: { target: { state: held } }, effects: [{ state: unseen }]', 'attack by attack'],
    [`if: { critical: true }, ${DAMAGE_EFFECTS}`, 'no blow'],
    [`when: about_to_be_hit, if: { damage_at_least: 2 }, ${DAMAGE_EFFECTS}`, 'no damage'],
    ['effects: [{ damage: 1, if: { failed_by: 3 } }]', 'no check'],
    [`if: { suffers: hled }, ${DAMAGE_EFFECTS}`, 'no state "hled"'],
    [`if: { not: {} }, ${DAMAGE_EFFECTS}`, 'say what must hold'],
    [`if: ${'{ not: '.repeat(9)}{ hp_below: 50% }${' }'.repeat(9)}, ${DAMAGE_EFFECTS}`, 'the limit is 8'],
    [`pool: guile, ${DAMAGE_EFFECTS}`, 'Add "pools: { guile: 3 }"'],
    [`cost: 2, ${DAMAGE_EFFECTS}`, 'goes with a "pool"'],
  ])('%s is refused', (keys, message) => {
    expect(loadError(withPower(keys))).toContain(message);
    expect(loadError(withPower(keys))).toMatch(/^test.yaml:\d+:\d+: creatures.beast/);
  });

  test.each([
    ['routine: [bite, clwa]', '', 'Did you mean "claw"?'],
    ['routine: [hug]', 'abilities: [hug]', 'at least one weapon'],
    ['routine: [bite or hug]', 'abilities: [hug]', 'list two routines'],
    [`routine: [bite, sting], abilities: { sting: { when: hit, ${DAMAGE_EFFECTS} } }`, '', 'a trigger of its own'],
    ['defences: { fire: dubble }', '', 'Did you mean "double"?'],
    ['defences: { fire: { except: water } }', '', 'say what it does'],
    ['abilities: { hgu: true }', '', 'no ability "hgu". Did you mean "hug"?'],
    ['', 'abilities: [hgu]', 'no ability "hgu"'],
    ['', `abilities: { sting: { ${DAMAGE_EFFECTS} } }`, 'one level down'],
    ['', 'defences: { fire: half }', 'one level down'],
    ['', 'tactics: { actions: [routine] }', 'no action "routine"'],
  ])('%s %s is refused', (block, creature, message) => {
    expect(loadError(scenario(system, block, creature))).toContain(message);
  });

  test.each([
    ['defences: { fier: double }', 'the tag "fier", so it changes nothing. Did you mean "fire"?'],
    [`abilities: { sting: { tags: [mnid], ${DAMAGE_EFFECTS} } }`, 'Did you mean "mind"?'],
    ['abilities: { cleave: { when: fells, effects: [{ attack: 1 }] } }', 'the one who has fallen'],
    ['pools: { guile: 3 }', 'nothing draws on this pool'],
    [`pools: { guile: 1 }, abilities: { sting: { pool: guile, cost: 2, ${DAMAGE_EFFECTS} } }`, 'never used'],
    ['routine: [bite, [claw, tail]]', 'claw or tail'],
    ['abilities: { rage: { effects: [{ state: raging }] } }', 'both helps and hurts'],
    ['abilities: { mark: { when: hit, effects: [{ state: marked }] } }', 'goes to its user'],
    [`abilities: { sting: { if: { round_at_least: 3, round_at_most: 2 }, ${DAMAGE_EFFECTS} } }`, 'never hold together'],
  ])('%s gives a warning', (block, message) => {
    expect(load(scenario(system, block)).warnings).toEqual([expect.stringContaining(message)]);
  });

  test('an unmatched tag is warned of only in creatures that take part, and inheriting it is not a second mention', () => {
    const parent = `sire: { ${system}: { ${STATS[system]}, defences: { frost: half } } }`;
    expect(load(scenario(system, '', '', parent)).warnings).toEqual([]);
    expect(load(scenario(system, '', 'extends: sire', parent)).warnings).toEqual([expect.stringContaining('"frost"')]);
    expect(load(scenario(system, '', 'tags: frost', parent)).warnings).toEqual([]);
  });
});

test('something with no meaning under one system gives a warning only under that system', () => {
  const block = 'abilities: { slip: true, slow: { targets: foes, effects: [{ state: slowed }] } }';
  expect(load(scenario('smart', block)).warnings).toEqual([
    expect.stringMatching(/states.slowed: nothing of this has a meaning under S.M.A.R.T./),
    expect.stringMatching(/abilities.slip: nothing of this has a meaning under S.M.A.R.T./),
  ]);
  expect(load(scenario('arse', block)).warnings).toEqual([]);
  const [slip] = memberOf(scenario('arse', block)).sheet.abilities;
  expect(slip).toMatchObject({
    when: Trigger.Action,
    forms: [{ effects: [{ kind: EffectKind.Teleport, onSelf: true }] }],
  });
});

test("a check written only in another system's keys is refused, not passed automatically", () => {
  expect(loadError(scenario('smart', 'abilities: { grip: true }'))).toContain(
    'says nothing for S.M.A.R.T.: add "roll:"',
  );
});

test("a sheet's maximum damage includes a state's damage", () => {
  expect(memberOf(scenario('smart', 'abilities: { torch: { effects: [{ state: burning }] } }')).sheet.maxDamage).toBe(
    9,
  );
});
