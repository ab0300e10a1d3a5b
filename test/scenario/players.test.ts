import { expect, test } from 'vitest';
import { planTrial } from '../../src/analysis/compare/sensitivity.js';
import { sidesOf } from '../../src/scenario/encounter.js';
import { override } from '../../src/scenario/overrides.js';
import { load, measure } from '../support/scenarios.js';

const sides = (tactics = '{}') => `
system: smart
runs: 500
sides:
  party: { members: { ogre: 1, werewolf: 1 }, tactics: ${tactics} }
  foes: { members: { orc: 2, ogre: 1, werewolf: 1 }, tactics: ${tactics} }
`;
const tacticsOf = ({ encounter }) => sidesOf(encounter).map(({ members }) => members[0].tactics);
const targetsOf = (played) => tacticsOf(played).map(({ target }) => target);

test.each(['', 'version: 1', 'version: 2'])('a file with %j gets the sensible player, with no orders', (version) => {
  const { cases } = load(`${version}${sides()}`);
  expect(targetsOf(cases[0])).toEqual(['best', 'best']);
  expect(cases).toEqual(load(`version: 2${sides('{ play: sensible }')}`).cases);
});

test('an ability that never fires does not move the odds', () => {
  const winRate = (abilities) =>
    measure(
      load(`
system: arse
creatures:
  hero:
    arse:
      stats: { alpha: 3 }
      skills: { melee: 3 }
      def: 4
      hp: 12
      weapons: { maul: { damage: 4d6, to_hit: -4, natural: true }, dagger: { damage: 3, natural: true } }
  rat: { arse: { stats: { alpha: 2 }, skills: { melee: 2 }, def: 4, hp: 3, weapons: { bite: 1d3 }, abilities: ${abilities} } }
sides: { party: { members: hero }, foes: { members: { rat: 4 } } }`).cases[0],
      3000,
    )['party.win_rate'];
  const plain = winRate('{}');
  expect(plain).toBeGreaterThan(0.9);
  expect(winRate('{ idle: { when: hit, if: { foes_at_least: 99 }, effects: [{ damage: 1 }] } }')).toBeCloseTo(plain, 1);
});

test('--set and variants reach the player', () => {
  const yaml = `${sides()}variants: { tired: { set: { sides.party.tactics.play: careless } } }`;
  const { cases } = load(yaml, { overrides: [override('sides.foes.tactics.play', 'careless')] });
  expect(cases.map(targetsOf)).toEqual([
    ['best', 'random'],
    ['random', 'random'],
  ]);
});

test.each([
  ['{}', 'weakest strongest random first deadliest'],
  ['{ target: first }', 'weakest strongest random deadliest best'],
  ['{ play: careless }', 'weakest strongest first deadliest'],
])('compare --tactics sets %s against every other way to pick a target', (tactics, choices) => {
  const scenario = load(`version: 2${sides(tactics)}`);
  const { alternatives } = planTrial(scenario, scenario.cases[0], { tactics: true });
  const rules = alternatives.filter(({ order }) => order.target);
  expect(rules.map(({ choice }) => choice).join(' ')).toBe(`${choices} ${choices}`);
});
