import { describe, expect, test } from 'vitest';
import { abilityRows, combatantRows } from '../../../src/analysis/run/combatants.js';
import { bundleFileSystem } from '../../../src/scenario/files/bundle.js';
import { Scenario } from '../../../src/scenario/scenario.js';
import { load, loadError, measure, tally } from '../../support/scenarios.js';
import { sides, withHero } from '../samples.js';

const warnings = (yaml) => load(yaml).warnings.join('\n');
const arse = (keys) => `{ arse: { hp: 9, ${keys} } }`;

describe('a key that is indented by one level too many or too few', () => {
  test.each([
    ['weapons: { claws: 1d6, attacks: 2 }', /"attacks" is read as a name.*one level down/],
    ['weapons: { claws: 1d6, To Hit: 1 }', /"To Hit".*one level down/],
    ['weapons: { claws: 1d6, def: 4 }', /"def".*indent it less/],
    ['armoury: { axe: 1d6, behind: 4 }', /"behind".*indent it less/],
  ])('gets a warning in %s', (keys, message) => expect(warnings(withHero(arse(keys)))).toMatch(message));

  test.each([
    [withHero(arse('abilities: { bite: { effects: { damage: 1 } }, uses: 1 }')), /"uses" is meant as a key, put it/],
    [withHero(arse('skills: { melee: 1, def: 4 }')), /"def" is meant as a key, indent it less/],
    [sides('{ orc: 1, arrives: 2 }'), /"arrives" is meant as a key, put it/],
    [`creatures: { troll: { extends: ogre }, tactics: { target: first } }\n${sides()}`, /"tactics" is meant as a key/],
    [`spells: { zap: { effects: { damage: 1 } }, syllables: 2 }\n${sides()}`, /"syllables" is meant as a key/],
    [`variants: { hard: {}, set: { distance: 2 } }\n${sides()}`, /"set" is meant as a key/],
  ])('is named as the cause in %j', (yaml, message) => expect(loadError(yaml)).toMatch(message));

  test.each([
    withHero(arse('weapons: { reach: { damage: 2 }, natural: 1d6 }')),
    `skill_list: { beta: { name: speed } }\n${withHero(arse('stats: { speed: 3 }'))}`,
    `variants: { surprise: { set: { distance: 2 } } }\nfor_each: { distance: 5 }\n${sides()}`,
  ])('is not suspected in %j', (yaml) => expect(warnings(yaml)).toBe(''));
});

test.each([
  ['effects: { modify: { damage: 3, def: -1 } }', true],
  ['effects: [{ damage: 1 }, { modify: { def: 2 } }]', true],
  ['effects: { modify: { damage: 3, def: -1 } }, targets: self', false],
  ['effects: [{ damage: 1 }, { modify: { def: 2 }, to: self }]', false],
  ['effects: { modify: { damage: 3 } }', false],
  ['effects: { modify: { attacks: -1 } }, when: { hp_below: 50% }', true],
  ['effects: { damage: 1 }, when: { hp_below: 50% }', false],
])('warns of a helpful effect that goes to a foe by default: %s', (keys, warned) => {
  expect(warnings(withHero(arse(`abilities: { rage: { ${keys} } }`))).includes('with no targets')).toBe(warned);
});

test.each([
  ['{ modify: { def: -1 } }', '{ modify: { def: -6 } }', '{ a: 1, b: 1 }', true],
  ['{ damage: 1, rounds: 1 }', '{ damage: 1, rounds: 9 }', '{ a: 1, b: 1 }', true],
  ['{ modify: { def: -1 } }', '{ modify: { def: -1 } }', '{ a: 1, b: 1 }', false],
  ['{ modify: { def: -1 } }', '{ modify: { def: -6 } }', '{ a: 1, b: 0 }', false],
  ['{ modify: { def: 1 } }', '{ modify: { def: 6 } }', '{ a: 1, b: 1 }', false],
  ['{ damage: 1 }', '{ damage: 6 }', '{ a: 1, b: 1 }', false],
])('warns of same-named effects of different strengths: %s and %s, in %s', (weak, strong, party, warned) => {
  const [a, b] = [weak, strong].map((effect) => arse(`abilities: { hex: { effects: ${effect} } }`));
  expect(warnings(`creatures: { a: ${a}, b: ${b} }\n${sides(party)}`).includes('different strengths')).toBe(warned);
});

describe('a trained-only skill', () => {
  const list = 'system: arse\nskill_list: { trained_only: [perception] }\n';

  test.each([
    [0, 'action'],
    [0, 'fight_start'],
    [1, 'fight_start'],
  ])('at rank %i, used by an ability that triggers on %s', (rank, when) => {
    const glare = `{ when: ${when}, resist: { skill: empathy, against: perception, halves: true }, effects: { damage: 60 } }`;
    const scenario = load(list + withHero(arse(`skills: { perception: ${rank} }, abilities: { glare: ${glare} }`)));
    expect(abilityRows(tally(scenario.matchups[0], 50, true))[0]).toMatchObject({ metric: 'uses', value: rank });
    expect(scenario.warnings.join().includes('this ability stays unused')).toBe(rank === 0);
  });

  test('gives an untrained watcher no chance against an ambush', () => {
    const rate = (check) => measure(load(`${list}${sides()}surprise: { by: party${check} }`).matchups[0], 500);
    expect(rate(', check: { skill: stealth, against: perception }')).toEqual(rate(''));
  });
});

test.each([
  ['{ orc: 2, orc 1: { creature: ogre } }', ['orc #1', 'orc #2', 'orc 1']],
  ['{ Orc 2: { creature: ogre }, orc: 2 }', ['Orc 2', 'orc #1', 'orc #2']],
  ['{ orc: 2, orc 3: { creature: ogre } }', ['orc 1', 'orc 2', 'orc 3']],
  ['{ a: 1, orc of a: { creature: orc } }', ['a', 'orc of a', 'orc of a (2)', 'orc of a (3)']],
])('each combatant of %s has a name of its own', (party, names) => {
  const a = arse('abilities: { call: { effects: { summon: orc } }, shout: { effects: { summon: orc } } }');
  const rows = combatantRows(tally(load(`creatures: { a: ${a} }\n${sides(party)}`).matchups[0], 5, true));
  const partyRows = rows.filter(({ side, metric }) => side === 'party' && metric === 'death_rate');
  expect(partyRows.map(({ combatant }) => combatant)).toEqual(names);
});

describe('a weapon that is weaker than fists', () => {
  const rat = (keys, rest = '') =>
    `creatures: { rat: { arse: { hp: 3, stats: { alpha: 2 }, skills: { melee: 2 }, ${keys} }, ${rest} } }`;

  test.each([
    [rat('weapons: { bite: 1 }'), true],
    [`${rat('weapons: { bite: 1d2 }')}\n${sides('{ rat: 1 }')}`, true],
    [rat('weapons: { bite: 1d3 }'), false],
    [rat('weapons: { bite: 1, tail: 1d6 }'), false],
    [rat('weapons: { bite: { damage: 1, attacks: 3 } }'), false],
    [rat('weapons: { bite: { damage: 1, to_hit: 9 } }'), false],
    [rat('weapons: { bite: 1 }, routine: [bite, bite]'), false],
    [rat('weapons: { bite: 1 }, abilities: { venom: { when: hit, weapon: bite, effects: { damage: 6 } } }'), false],
    [rat('weapons: { bite: 1 }', 'tactics: { actions: [bite] }'), false],
    [`${rat('weapons: { bite: 1 }')}\n${sides('{ rat: { tactics: { actions: [Bite] } } }')}`, false],
  ])('in %j is warned of: %s', (yaml, isWarned) =>
    expect(/weapons\.bite: this is weaker than the fists.*actions: \[bite\]/.test(warnings(yaml))).toBe(isWarned),
  );

  test('is used once the suggested order is added', () => {
    const dealt = (rest) => {
      const yaml = `max_rounds: 1\n${rat('weapons: { bite: 1 }', rest)}\nsides: { party: { members: rat }, foes: { members: zombie } }`;
      const rows = combatantRows(tally(load(yaml).matchups[0], 2000)).filter(({ combatant }) => combatant === 'rat');
      const [damage, hits] = ['damage_dealt', 'hit_rate'].map(
        (name) => rows.find(({ metric }) => metric === name).value,
      );
      return damage / hits;
    };
    expect(dealt('tactics: { actions: [bite] }')).toBeLessThan(0.6 * dealt(''));
  });
});

describe('a named ability whose check is for one system', () => {
  const BESTIARY = `abilities: { grip: { resist: { skill: strength, difficulty: hard }, effects: { damage: 2 } } }
creatures: { brute: { extends: orc, abilities: [grip] }, hero: { arse: { hp: 9 } } }`;
  const against = (party) => `${BESTIARY}\nsides: { party: { members: ${party} }, foes: { members: brute } }`;
  const INCOMPATIBLE = 'this check says nothing for S.M.A.R.T.';

  test.each([
    [`system: arse\n${against('orc')}`, {}],
    [against('orc'), { systems: ['arse'] }],
    [against('hero'), {}],
  ])('is accepted if the other system is not played: %j %j', (yaml, selection) => {
    const { matchups } = load(yaml, selection);
    expect(matchups.map(({ system }) => system)).toEqual(['arse']);
    const { skillNames, abilities } = matchups[0].encounter.setup.sides[1].members[0].sheet;
    expect(skillNames[abilities[0].resist.check.skill]).toBe('strength');
  });

  test.each([
    [against('orc'), {}],
    [BESTIARY, {}],
    [`system: arse\n${against('orc')}`, { systems: ['smart'] }],
    [`system: arse\n${against('orc')}\nvariants: { other: { set: { system: smart } } }`, {}],
  ])('is refused if the other system is played: %j %j', (yaml, selection) =>
    expect(loadError(yaml, selection)).toContain(INCOMPATIBLE),
  );

  test('may cause a state whose ending check is for one system', () => {
    const yaml = `states: { held: { forbids: [move], until: { escapes: { skill: strength, difficulty: hard } } } }
abilities: { grip: { targets: { foes: 1 }, effects: { state: held } } }
creatures: { brute: { extends: orc, abilities: [grip] } }
${sides('{ brute: 1 }')}`;
    expect(load(`system: arse\n${yaml}`).matchups).toHaveLength(1);
    expect(loadError(yaml)).toContain(`states.held.until.escapes: ${INCOMPATIBLE}`);
  });

  test('is refused when its creature is requested after loading, as a book does', () => {
    const bestiary = load(`system: arse\n${BESTIARY}`).bestiary();
    expect(() => bestiary.character('brute', 'smart', false)).toThrow(INCOMPATIBLE);
  });
});

test.each([
  ['when: down, targets: self, effects: [{ leave: true }]', true],
  ['when: fells, targets: victim, effects: [{ lose_turns: 1 }]', true],
  ['targets: { fallen_foes: 1 }, effects: [{ take_out: true }]', true],
  ['when: down, targets: self, effects: [{ heal: 3 }, { lose_turns: 1 }]', false],
  ['when: down, targets: foes, effects: [{ lose_turns: 1 }]', false],
  ['when: about_to_fall, targets: self, effects: [{ prevent: true }, { leave: true }]', false],
])('%s is warned of as having a fallen target: %s', (keys, isWarned) => {
  expect(warnings(withHero(arse(`abilities: { it: { ${keys} } }`))).includes('has already fallen')).toBe(isWarned);
});

test('one whom an earlier trigger has raised can lose a turn', () => {
  const rise = 'rise: { when: down, effects: [{ heal: 3 }] }';
  const reel = 'reel: { when: down, targets: self, effects: [{ lose_turns: 1 }] }';
  expect(warnings(withHero(arse(`abilities: { ${rise}, ${reel} }`)))).not.toContain('has already fallen');
});

describe('a shared ability that is played under S.M.A.R.T.', () => {
  const withShared = (keys) =>
    `system: smart\nabilities: { it: { ${keys}, effects: [{ damage: 1 }] } }\n${withHero('{ extends: ogre, abilities: [it] }')}`;

  test.each([
    ['action: minor', /this takes the whole turn/],
    ['when: hit, if: { run_up: 3 }', /"run_up" never holds there/],
    ['when: hit, if: { critical: true }', /has no critical hits/],
    ['area: 3', /there this affects only one/],
  ])('gets a warning for %s', (keys, message) => expect(warnings(withShared(keys))).toMatch(message));

  test.each([
    'action: minor, smart: { when: turn_start }',
    'arse: { action: minor }',
    'when: hit, if: { critical: false }',
    'when: hit, if: { critical: true }, smart: { if: { critical: null, damage_at_least: 4 } }',
    'when: hit, arse: { if: { critical: true } }, smart: { if: { damage_at_least: 4 } }',
    'area: 3, smart: { targets: { foes: 3 } }',
    'when: hit, if: { any: [{ run_up: 3 }, { round_at_most: 1 }] }',
  ])('gets none for %s', (keys) => expect(warnings(withShared(keys))).toBe(''));

  test('does nothing if all that it does is for a move', () => {
    const yaml = withShared('when: turn_end').replace(
      '{ damage: 1 }',
      '{ state: nimble }, { move: 6 }, { end: nimble }',
    );
    expect(warnings(`states: { nimble: { forbids: [free_attacks] } }\n${yaml}`)).toMatch(
      /nothing of this has a meaning/,
    );
  });

  test('still tests the condition of an entry whose push is dropped', () => {
    const effect = '{ push: 2, kill: true, if: { hp_below: 1% } }';
    const [{ sheet }] = load(withShared('uses: 1').replace('{ damage: 1 }', effect)).matchups[0].encounter.setup
      .sides[0].members;
    expect(sheet.abilities[0].forms[0].effects).toMatchObject([{ sharesCondition: false }]);
  });

  test('gets its warning in a file that has no fight', () => {
    const yaml = `abilities: { it: { action: minor, effects: [{ damage: 1 }] } }
creatures: { imp: { extends: ogre, abilities: [it] } }`;
    expect(load(yaml).warnings.join()).toMatch(/this takes the whole turn/);
  });
});

test.each([
  ['forbids: [free_attacks, blocked]', false],
  ['forbids: [full_speed]', true],
  ['modify: { def: 1 }', true],
  ['forbids: [full_speed], smart: {}', false],
])('a state with %s is said to do nothing under S.M.A.R.T.: %s', (keys, isWarned) => {
  const hero =
    '{ extends: ogre, smart: { abilities: { it: { when: fight_start, targets: self, effects: [{ state: odd }] } } } }';
  const text = warnings(`system: smart\nstates: { odd: { ${keys} } }\n${withHero(hero)}`);
  expect(text).toMatch(isWarned ? /states.odd: nothing of this has a meaning/ : /^$/);
});

test('unmatched tags share a warning, and a likely typo gets its own', () => {
  const yaml = withHero(arse('tags: [hold], defences: { cold: none, psychic: half, meele: half }'));
  expect(load(yaml).warnings).toEqual([
    expect.stringMatching(/the tag "hold" or "cold" or "psychic", so they change nothing.$/),
    expect.stringMatching(/the tag "meele", so it changes nothing. Did you mean "melee"/),
  ]);
});

test('a tag that an included file only gives draws no warning, but one that it asks for does', () => {
  const party = `creatures: { knight: ${arse('weapons: { sword: { damage: 2, tags: [slashing] } }, defences: { cold: half }')} }`;
  const files = { 'main.yaml': `include: [party.yaml]\n${sides('{ knight: 1 }')}`, 'party.yaml': party };
  expect(new Scenario(bundleFileSystem({ main: 'main.yaml', files }), 'main.yaml', {}).warnings).toEqual([
    expect.stringMatching(/the tag "cold", so it changes nothing.$/),
  ]);
});

test('a defence against the name of an ability is warned of, however many creatures have it', () => {
  const proof = arse('defences: { venom: none }, abilities: { venom: { when: hit, effects: { damage: 1 } } }');
  expect(warnings(`creatures: { a: ${proof}, b: ${proof} }\n${sides('{ a: 1 }')}`)).toContain('is not a tag');
});

test('a tag of the scene may be the name of an ability', () => {
  const drow = arse('abilities: { darkness: { if: { scene: darkness }, effects: { damage: 1 } } }');
  expect(warnings(withHero(drow))).not.toContain('is not a tag');
});

describe('a creature with a pool that nothing draws on', () => {
  const library = 'creatures: { imp: { extends: orc, arse: { pools: { guile: 1 } } } }';
  function warningsOf(main, options = {}) {
    const files = { 'main.yaml': main, 'library.yaml': library };
    return new Scenario(bundleFileSystem({ main: 'main.yaml', files }), 'main.yaml', options).warnings.join();
  }

  test.each([
    ['is defined in the file', `${library}\n${sides('{ orc: 1 }')}`, {}],
    ['is included and fights', `include: [library.yaml]\n${sides('{ imp: 1 }')}`, {}],
    ['is in a bestiary that is being ranked', sides('{ orc: 1 }'), { include: ['library.yaml'] }],
  ])('gets a warning if it %s', (_, main, options) => expect(warningsOf(main, options)).toContain('nothing draws on'));

  test.each([
    ['is included and does not fight', `include: [library.yaml]\n${sides('{ orc: 1 }')}`],
    ['has it under a system that is not played', `system: smart\n${library}\n${sides('{ imp: 1 }')}`],
  ])('gets none if it %s', (_, main) => expect(warningsOf(main)).toBe(''));
});

test('a tag that only one creature mentions is reported once', () => {
  const ability = (name) => `${name}: { when: turn_start, if: { scene: sunlight }, effects: [{ heal: 1 }] }`;
  expect(load(withHero(arse(`abilities: { ${ability('a')}, ${ability('b')} }`))).warnings).toHaveLength(1);
});

test.each([
  ['resist: { skill: melee, roll: feat }, effects: [{ damage: 1 }]', 'roll'],
  ['effects: [{ modify: { def: 1, armour: 1 } }]', 'armour'],
])("the other system's key in %s is named as such", (keys, key) => {
  expect(loadError(withHero(arse(`abilities: { it: { ${keys} } }`)))).toContain(
    `"${key}" is not a key here. It is for S.M.A.R.T.`,
  );
});

test.each([
  ['range: 6, effects: [{ damage: 1 }]', 'range'],
  ['action: minor, effects: [{ damage: 1 }]', 'action'],
  ['effects: [{ state: it, zone: 2 }]', 'zone'],
])('a key about space in %s is named as one for ARSE', (keys, key) => {
  const text = `${withHero(arse(''))}\nstates: { it: {} }\nabilities: { it: { smart: { ${keys} } } }`;
  expect(loadError(text)).toContain(`"${key}" is not a key here. It is for ARSE`);
});

test.each([
  ['none', '[spell]', true],
  ['{ takes: none, except: [own] }', '[spell, own]', false],
  ['half', '[spell]', false],
])('with the defence spell: %s, a buff of its own with the tags %s gets a warning: %s', (defence, tags, warned) => {
  const abilities = `haste: { tags: ${tags}, effects: [{ modify: { attacks: 1 } }] }`;
  const text = warnings(withHero(arse(`defences: { spell: ${defence} }, abilities: { ${abilities} }`)));
  expect(text).toMatch(warned ? /own defence against "spell" stops this/ : /^$/);
});

test.each([
  ['[]', 'double', true],
  ['[fire]', 'double', false],
  ['[]', 'none', false],
])(
  'a fire ability that attacks with a weapon tagged %s, against fire: %s, gets a warning: %s',
  (tags, takes, isWarned) => {
    const keys = `weapons: { bolt: { damage: 9, tags: ${tags} } }, defences: { fire: ${takes} }`;
    const text = warnings(withHero(arse(`${keys}, abilities: { it: { tags: [fire], effects: [{ attack: 1 }] } }`)));
    expect(text.includes('give "fire" to the weapon too')).toBe(isWarned);
  },
);

test.each([
  ['when: always, effects: [{ state: it }]', /"rounds" and "until" do nothing here/],
  ['when: hit, effects: [{ state: it, modify: { def: -1 }, until: hurt }]', /the "modify" lasts the fight/],
])('an ending that %s would ignore gets a warning', (keys, message) => {
  const yaml = `states: { it: { modify: { def: 1 }, until: attacks } }\n${withHero(arse(`abilities: { it: { ${keys} } }`))}`;
  expect(warnings(yaml)).toMatch(message);
});

test.each([
  ['[bite, claw]', true],
  ['[bite, claw, claw]', false],
  ['[bite, bite]', false],
  ['[bite, bite or claw]', false],
])('the routine %s, whose claw has two attacks, gets a warning: %s', (routine, isWarned) => {
  const text = warnings(
    withHero(arse(`weapons: { bite: 1d6, claw: { damage: 1d3, attacks: 2 } }, routine: ${routine}`)),
  );
  expect(text.includes('"attacks: 2" of "claw" counts only outside')).toBe(isWarned);
});

test.each([
  ['self', '{ target: { hp_below: 50% } }', true],
  ['self', '{ within: 9, target: { hp_below: 50% } }', false],
  ['self', '{ hp_below: 50% }', false],
  ['{ allies: 1 }', '{ target: { hp_below: 50% } }', false],
])('an order for an ability on %s, with the condition %s, gets a warning: %s', (targets, condition, isWarned) => {
  const block = `{ hp: 9, abilities: { mend: { targets: ${targets}, effects: [{ heal: 2 }] } } }`;
  const text = warnings(withHero(`{ arse: ${block}, tactics: { actions: [{ use: mend, if: ${condition} }] } }`));
  expect(text.includes('"target" asks about the user')).toBe(isWarned);
});
