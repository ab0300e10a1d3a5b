/** Each fight here offers an option that the AI once misjudged. */

import { expect, test } from 'vitest';
import { abilityRows } from '../../../src/analysis/run/combatants.js';
import { load, measure, tally } from '../../support/scenarios.js';
import { scriptedFight } from '../../support/scripted.js';

const matchupOf = (foes, set, distance = 0) =>
  load(`
system: arse
distance: ${distance}
include: [scenarios/library/heroes.yaml, scenarios/library/monsters.yaml]
states:
  held: { forbids: [move], until: { escapes: { skill: strength, difficulty: hard }, source_falls: true } }
  swallowed: { forbids: [move, targeted, others], modify: { to_hit: -2 }, damage: 1d3, until: source_falls }
abilities:
  brace: { targets: self, effects: [{ modify: { def: 2 }, rounds: 2 }] }
creatures:
  worm:
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      hp: 230
      def: 4
      weapons: { bite: { damage: 1d6, natural: true } }
      abilities:
        swallow:
          when: hit
          weapon: bite
          targets: victim
          if: { target: { suffers: held }, not: { causes: swallowed } }
          effects: [{ end: held }, { state: swallowed }]
        grab: { when: hit, if: { not: { causes: [held, swallowed] } }, effects: [{ state: held }] }
sides: { party: { members: heroes }, foes: { members: ${foes} } }
variants: { changed: { set: { ${set} } } }`).matchups.at(-1);

const winRate = (...fight) => measure(matchupOf(...fight), 600)['party.win_rate'];

test('heroes who can brace do about as well against a summoner as those who cannot', () => {
  const foes = '{ necromancer: 1, skeleton: 2 }';
  const braced = ['fighter', 'rogue', 'cleric', 'wizard']
    .map((hero) => `creatures.${hero}.abilities: [brace]`)
    .join(', ');
  expect(winRate(foes, 'distance: 10') - winRate(foes, braced, 10)).toBeLessThan(0.08);
});

test('a worm swallows whom it holds', () => {
  const rows = abilityRows(tally(matchupOf('worm', 'distance: 0'), 100));
  const swallows = rows.find(({ ability, metric }) => ability === 'swallow' && metric === 'uses');
  expect(swallows.value).toBeGreaterThan(0.9);
});

test('a caster with nothing else to do fires at a poor target, although a better one stands out of range', () => {
  const { matchups } = load(`
system: arse
distance: 5
max_rounds: 3
creatures:
  caster: { arse: { stats: { gamma: 3 }, hp: 60, spd: 0, weapons: { fists: null }, abilities: { bolt: { uses: 1, range: 6, effects: [{ damage: 3 }] } } } }
  post: { arse: { stats: { alpha: 0 }, hp: 60, spd: 0, weapons: { fists: null } } }
  archer: { behind: 20, arse: { stats: { beta: 1 }, skills: { ranged: 1 }, hp: 4, spd: 0, weapons: { bow: { damage: 1, skill: ranged } } } }
sides: { party: { members: caster }, foes: { members: { post: 1, archer: 1 } } }`);
  expect(measure(matchups[0], 20)['foes.hp_lost_share']).toBeCloseTo(3 / 64);
});

function usesOf(name, yaml) {
  const rows = abilityRows(tally(load(yaml).matchups[0], 100));
  return rows.find(({ ability, metric }) => ability === name && metric === 'uses').value;
}

test('nobody pulls in a distant foe who has to come to them anyway', () => {
  const yaml = `
system: arse
distance: 26
max_rounds: 1
creatures:
  angler: { extends: orc, arse: { abilities: { hook: { effects: [{ pull: 4 }] } } } }
sides: { party: { members: { angler: 4 } }, foes: { members: { ogre: 1 }, tactics: { delay: true } } }`;
  expect(usesOf('hook', yaml)).toBe(0);
});

test('of two weapons that deal as much, the one whose hits can be heavy enough for a trigger is taken', () => {
  const yaml = `
system: arse
max_rounds: 1
creatures:
  wasp:
    arse:
      stats: { alpha: 4 }
      skills: { melee: 3 }
      weapons: { fists: null, jaws: { damage: 2, attacks: 2, natural: true }, sting: { damage: 4, natural: true } }
      abilities: { venom: { when: hit, if: { damage_at_least: 4 }, effects: [{ damage: 9 }] } }
  post: { arse: { hp: 90, weapons: { fists: null } } }
sides: { party: { members: wasp }, foes: { members: post } }`;
  expect(usesOf('venom', yaml)).toBeGreaterThan(0.8);
});

test.each([
  ['[]', true],
  ['[shout]', false],
])('with the actions %s, one who faces a distant foe delays: %s', (actions, delays) => {
  const { fight, lines } = scriptedFight(
    `
system: arse
distance: 12
creatures:
  guard: { extends: orc, arse: { abilities: { shout: { effects: [{ modify: { spd: 1 } }] } } }, tactics: { actions: ${actions} } }
sides: { party: { members: guard }, foes: { members: orc } }`,
    12,
    2,
  );
  fight.nextTurn();
  expect(lines.some((line) => line.startsWith('guard delays'))).toBe(delays);
});
