import { expect, test } from 'vitest';
import { planSensitivity } from '../../../src/analysis/compare/sensitivity.js';
import { sidesOf } from '../../../src/scenario/encounter.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { load, measure } from '../../support/scenarios.js';

const sides = (tactics = '{}') => `
system: smart
runs: 500
sides:
  party: { members: { ogre: 1, werewolf: 1 }, tactics: ${tactics} }
  foes: { members: { orc: 2, ogre: 1, werewolf: 1 }, tactics: ${tactics} }
`;
const tacticsOf = ({ encounter }) => sidesOf(encounter).map(({ members }) => members[0].tactics);
const targetsOf = (matchup) => tacticsOf(matchup).map(({ target }) => target);

test.each(['', 'version: 1', 'version: 2'])('a file with %j gets the sensible player, with no orders', (version) => {
  const { matchups } = load(`${version}${sides()}`);
  expect(targetsOf(matchups[0])).toEqual(['best', 'best']);
  expect(matchups).toEqual(load(`version: 2${sides('{ play: sensible }')}`).matchups);
});

test('an ability that never triggers does not change the odds', () => {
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
sides: { party: { members: hero }, foes: { members: { rat: 4 } } }`).matchups[0],
      3000,
    )['party.win_rate'];
  const plain = winRate('{}');
  expect(plain).toBeGreaterThan(0.9);
  expect(winRate('{ idle: { when: hit, if: { foes_at_least: 99 }, effects: [{ damage: 1 }] } }')).toBeCloseTo(plain, 1);
});

test('--set and variants can change the play level', () => {
  const yaml = `${sides()}variants: { tired: { set: { sides.party.tactics.play: careless } } }`;
  const { matchups } = load(yaml, { overrides: [parseOverride('sides.foes.tactics.play', 'careless')] });
  expect(matchups.map(targetsOf)).toEqual([
    ['best', 'random'],
    ['random', 'random'],
  ]);
});

test.each([
  ['{}', 'weakest strongest random first deadliest'],
  ['{ target: first }', 'weakest strongest random deadliest best'],
  ['{ play: careless }', 'weakest strongest first deadliest'],
])('compare --tactics compares %s with every other targeting rule', (tactics, choices) => {
  const scenario = load(`version: 2${sides(tactics)}`);
  const { alternatives } = planSensitivity(scenario, scenario.matchups[0], { tactics: true });
  const rules = alternatives.filter(({ order }) => order.target);
  expect(rules.map(({ choice }) => choice).join(' ')).toBe(`${choices} ${choices}`);
});
