import { expect, it } from 'vitest';
import { Scenario } from '../../src/scenario/scenario.js';
import { lineUps, memberOf, sides, weaponsOf, withSetFlags } from './samples.js';

it('builds a line-up after one that was refused', () => {
  const build = Scenario.fromText(sides()).lineUpBuilder('base', [], 'arse', 'foes');
  expect(() => build([['orc', 1000]])).toThrow(/1,000 combatants/);
  expect(lineUps({ matchups: [build([['orc', 3]])] })).toBe('2 orc v 3 orc');
});

it('overrides an inherited weapon that the creature spells differently', () => {
  const text = (damage) => `creatures:
  guard: { arse: { hp: 9, weapons: { Axe: 1d6 } } }
  hero: { extends: guard, arse: { weapons: { axe: ${damage} } } }
${sides('hero')}`;
  const overridden = Scenario.fromText(text('2d6'), withSetFlags('creatures.hero.arse.weapons.axe.damage=1d4'));
  expect(weaponsOf(overridden, 'hero')).not.toContain('axe');
  expect(memberOf(overridden, 'hero')).toEqual(memberOf(Scenario.fromText(text('1d4')), 'hero'));
});
