import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { openScenario } from '../../../src/cli/input/disk.js';
import { changeCommands } from '../../../src/page/live/state/change-commands.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { replacedBuiltIns } from '../../../src/scenario/standalone/omitted.js';
import { setFlagsBetween } from '../../../src/scenario/standalone/set-flags.js';
import { standaloneText } from '../../../src/scenario/standalone/standalone.js';
import { AWKWARD_NAMES } from '../../support/command.js';
import { writeTempFiles } from '../../support/files.js';
import { homebrewScenarios } from '../../support/generated.js';
import { load, measure } from '../../support/scenarios.js';

const resultsOf = ({ matchups }, runs = 20) =>
  matchups.map((matchup) => [
    matchup.scenario,
    matchup.variant,
    matchup.system,
    matchup.seed,
    matchup.runs,
    measure(matchup, runs),
  ]);

/** Checks that the standalone file gives exactly the same results, and returns its text. */
function checkedStandalone(scenario, runs?) {
  const text = standaloneText(scenario);
  expect(resultsOf(load(text), runs)).toEqual(resultsOf(scenario, runs));
  return text;
}

test.each(globSync(['scenarios/*.yaml', 'test/formats/version-*/{fight,adventure,loose}.*']))('%s', (file) => {
  expect(checkedStandalone(openScenario(file), 3)).not.toMatch(/^(include|groups):/m);
});

test('names that mean something to YAML stay names', () => {
  checkedStandalone(load(AWKWARD_NAMES));
  checkedStandalone(
    load('sides: { "2": { members: { "9": { creature: orc }, "1": { creature: ogre } } }, "1": { members: orc } }'),
  );
});

test('generated homebrew plays identically, with an unused creature and a member whose count is 0', () => {
  for (const scenario of fc.sample(homebrewScenarios(), { seed: 5, numRuns: 25 })) {
    const { party, foes } = scenario.sides;
    const sides = { party: { ...party, members: { SECRET: 0, ...party.members } }, foes };
    const creatures = { SECRET: { extends: 'vampire' }, ...scenario.creatures };
    expect(checkedStandalone(load(JSON.stringify({ ...scenario, creatures, sides })), 10)).not.toContain('SECRET');
  }
});

test.each([['bleeding'], ['wound']])('an effect may take stacks of %s from a state that nobody causes', (name) => {
  const text = checkedStandalone(
    load(`
states: { bleeding: { max_stacks: 3, damage: 1, tags: [wound] }, lame: { tags: [wound] } }
abilities:
  bandage: { effects: [{ end: ${name}, stacks: 1 }] }
  hamstring: { when: hit, targets: victim, effects: [{ state: lame }] }
creatures: { medic: { extends: orc, abilities: [bandage, hamstring] } }
sides: { party: { members: medic }, foes: { members: orc } }`),
  );
  expect(parse(text).states[name]).toEqual({ max_stacks: 3 });
});

const LIBRARY = `# SECRET comment
states:
  held: { forbids: [move], until: escapes, then: wary }
  wary: { modify: { to_hit: 1 } }
  SECRET_state: { rounds: 1 }
abilities:
  grab: { when: hit, effects: [{ state: held }] }
  call: { uses: 1, effects: [{ summon: imp }] }
  SECRET_ability: { effects: [{ state: SECRET_state }] }
spells:
  spark: { effects: [{ damage: 1 }] }
  SECRET_spell: { effects: [{ summon: SECRET_monster }] }
creatures:
  SECRET_monster: { extends: dragon, abilities: [SECRET_ability] }
  SECRET_template:
    description: SECRET draft
    arse: { stats: { alpha: 3 }, skills: { melee: 2 }, weapons: { SECRET_axe: 2d6, club: 1d6 }, abilities: { SECRET_ability: true } }
    smart: 2 0 0 3 0
  guard:
    extends: SECRET_template
    description: A guard
    abilities: [grab]
    arse: { weapons: { SECRET_axe: null, knife: 1d3 }, abilities: { SECRET_ability: false } }
    tactics: { target: [SECRET_monster, witch, weakest] }
  captain: { extends: guard, arse: { def: 5 } }
  witch: { extends: orc, abilities: [call], smart: { magic: 2, spells: [spark] } }
  imp: { extends: zombie }
  troll: { extends: ogre, arse: { hp: 30 } }
groups:
  SECRET_watch: { guard: 2, captain: 1 }
  SECRET_coven: { witch: 2 }
  SECRET_horde: { SECRET_monster: 9 }
`;
const FIGHT = `include: [SECRET_folder/library.yaml]
sides:
  party: { members: SECRET_watch, tactics: { actions: [SECRET_ability, attack] } }
  foes: { members: { witch: 1, SECRET_monster: 0 }, ends_when_down: [witch, SECRET_monster] }
`;
const open = (more = '', selection = {}, text = FIGHT) =>
  openScenario(writeTempFiles({ 'a.yaml': text + more, 'SECRET_folder/library.yaml': LIBRARY }), selection);

describe('a standalone file names nothing that is unused', () => {
  test('and keeps everything that is used', () => {
    const text = checkedStandalone(open());
    const { creatures, states, abilities, spells } = parse(text);
    expect(text).not.toContain('SECRET');
    expect([creatures, states, abilities, spells].map((section) => Object.keys(section).join())).toEqual([
      'guard,captain,witch,imp',
      'held,wary',
      'grab,call',
      'spark',
    ]);
    expect(creatures.captain).toEqual({ extends: 'guard', arse: { def: 5 } });
  });

  test.each([
    ['adds a creature', '{ sides.foes.members.troll: 1 }'],
    ['names a group', '{ groups.SECRET_watch.guard: 4, sides.foes: { members: SECRET_coven, ends_when_down: [] } }'],
    ['changes an unused creature', '{ creatures.SECRET_monster.arse.hp: 9, creatures.SECRET_new: { extends: orc } }'],
    ['changes a parent that takes no part', '{ creatures.SECRET_template.arse.hp: 9, creatures.zombie.arse.def: 6 }'],
    ["adds to that parent's weapons", '{ creatures.SECRET_template.arse.weapons.pike: { damage: 1d6 } }'],
    ['changes what a creature extends', '{ creatures.captain.extends: troll }'],
    ['takes away what is inherited', '{ creatures.captain.arse.weapons.club: null, creatures.witch.abilities: null }'],
    ['changes a named ability and a rule', '{ abilities.grab.chance: 50%, rules.arse.damage: static }'],
  ])('with a variant that %s', (_, set) => {
    expect(checkedStandalone(open(`variants: { other: { set: ${set} } }`))).not.toContain('SECRET');
  });

  test('in an adventure', () => {
    const adventure = `include: [SECRET_folder/library.yaml]
sides: { party: { members: { SECRET_monster: 0, guard: 1, captain: 1 } } }
steps:
  - { name: door, check: { skill: melee, difficulty: hard, roll: feat, who: captain }, on_failure: [{ damage: 1 }] }
  - { name: hall, fight: { members: SECRET_coven } }
`;
    expect(checkedStandalone(open('', {}, adventure))).not.toContain('SECRET');
  });
});

test('for_each is kept, unless it changes something that is left out', () => {
  expect(parse(checkedStandalone(open('for_each: { distance: 1..3 }'))).for_each).toEqual({ distance: '1..3' });
  expect(
    parse(checkedStandalone(open('for_each: { creatures.SECRET_template.arse.def: [4, 6] }'))).for_each,
  ).toBeUndefined();
});

test('command-line overrides are written in, and still win over the variants', () => {
  const selection = { overrides: [parseOverride('distance', '4'), parseOverride('seed', '7')], systems: ['arse'] };
  const { matchups } = load(
    checkedStandalone(open('variants: { far: { set: { Distance: 9 } } }\nfor_each: { distance: [1] }', selection)),
  );
  expect(matchups.map(({ system, seed, encounter }) => [system, seed, encounter.setup.distance])).toEqual(
    Array(3).fill(['arse', 7, 4]),
  );
});

describe('edits to a standalone file as --set flags', () => {
  const original = () => open('variants: { far: { set: { distance: 9 } } }');

  test.each([
    ['def: 5', 'def: 7', ['creatures.captain.arse.def=7']],
    ['witch: 1', 'witch: 3', ['sides.foes.members.witch=3']],
    ['witch: 1', 'witch: 1, ogre: 2', ['sides.foes.members.ogre=2']],
    ['club: 1d6', 'club: 2d6', ['guard', 'captain'].map((name) => `creatures.${name}.arse.weapons.club.damage=2d6`)],
  ])('give the same results on the original files: %s to %s', (from, to, expected) => {
    const scenario = original();
    const text = standaloneText(scenario);
    const edited = load(text.replace(from, to));
    const flags = setFlagsBetween(load(text), edited, 'base');
    expect(flags).toEqual(expected);
    const applied = scenario.matchupsWith(
      'base',
      flags.map((flag) => parseOverride(...flag.split('='))),
    );
    expect(resultsOf({ matchups: applied })).toEqual(resultsOf({ matchups: edited.matchupsWith('base', []) }));
  });

  test("are not given for a built-in creature that the author's file redefines and the standalone file omits", () => {
    const house = '{ extends: NAME, arse: { hp: 40 } }';
    const scenario = load(`creatures: { orc: ${house.replace('NAME', 'orc')}, ogre: ${house.replace('NAME', 'ogre')} }
sides: { party: { members: { ogre: 1 } }, foes: { members: { zombie: 1 } } }`);
    const text = standaloneText(scenario);
    const flagsFor = (added) =>
      setFlagsBetween(
        load(text),
        load(text.replace('zombie: 1', `zombie: 1, ${added}: 1`)),
        'base',
        replacedBuiltIns(scenario),
      );
    expect(flagsFor('orc')).toBeUndefined();
    expect(flagsFor('ogre')).toEqual(['sides.foes.members.ogre=1']);
  });

  test('are given for the variant that was edited, and never for one that the original lacks', () => {
    const text = standaloneText(original());
    const commandsFor = (edited) =>
      changeCommands(load(text), load(edited), ['base'], { command: ['run', 'a.yaml'], replaced: [] });
    expect(commandsFor(text.replace('distance: 9', 'distance: 20'))).toEqual([
      { variant: 'far', command: 'fairfight run a.yaml --variant far --set distance=20' },
    ]);
    expect(commandsFor(text.replace('far:', 'near:'))).toEqual([{ variant: 'near' }]);
  });
});

describe('an "until" that is laid over another', () => {
  const scenario = (extra, stateKeys = '') => `
system: arse
states: { stuck: { forbids: [move], damage: 3, until: [source_falls, escapes] ${stateKeys} } }
abilities: { stick: { when: fight_start, targets: foes, effects: [{ state: stuck }] } }
creatures: { gluer: { extends: ogre, abilities: [stick] } }
sides: { party: { members: ogre }, foes: { members: gluer } }
${extra}`;
  const mayEscape = ({ matchups }) =>
    matchups.at(-1).encounter.setup.sides[1].members[0].sheet.abilities[0].forms[0].effects[0].until.escapes !== null;

  test.each([
    ['[hurt]', false],
    ['hurt', false],
    ['{ hurt: true }', true],
  ])('as %s keeps the old endings: %s', (until, isKept) => {
    const scenarios = [
      load(scenario('', `, arse: { until: ${until} }`)),
      load(scenario(`variants: { other: { set: { states.stuck.until: ${until} } } }`)),
      load(scenario(''), { overrides: [parseOverride('states.stuck.until', until, '--set')] }),
    ];
    // A system's block replaces the whole of it, however it is written.
    expect(scenarios.map(mayEscape)).toEqual([false, isKept, isKept]);
    for (const each of scenarios) checkedStandalone(each);
  });
});
