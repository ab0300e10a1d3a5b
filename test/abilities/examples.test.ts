import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { abilityRows } from '../../src/analysis/combatants.js';
import { summarise } from '../../src/analysis/summary.js';
import { Scenario } from '../../src/scenario/scenario.js';
import { tally } from '../support/scenarios.js';

const usesIn = (tallies) => abilityRows(tallies).filter(({ metric }) => metric === 'uses');
const neverUsed = (rows) => rows.filter(({ value }) => value === 0).map(({ ability }) => ability);

const recipes = [
  ...readFileSync('docs/cookbook.md', 'utf8').matchAll(/^## (.*)[^`]*?(?:`[^`\n]+`[^`]*?)*```yaml\n([^`]*)```/gm),
];

describe('the cookbook', () => {
  test('has a recipe under every heading', () => {
    expect(recipes.length).toBe(readFileSync('docs/cookbook.md', 'utf8').match(/^## /gm).length);
  });

  test.each(recipes.map(([, title, draft]) => [title, draft]))('%s uses all that it shows', (_, draft) => {
    const { cases, warnings } = new Scenario('scenarios/recipe.yaml', { draft });
    const monsters = usesIn(tally(cases[0], 200)).filter(({ side }) => side === 'foes');
    expect(warnings).toEqual([]);
    expect(monsters.length).toBeGreaterThan(0);
    expect(neverUsed(monsters)).toEqual([]);
  });
});

test.each([
  'ogre-bridge',
  'orc-ambush',
  'troll',
  'dragon',
  'spiders',
  'hydra',
  'necromancer',
  'berserkers',
  'bomb-beetles',
  'cleric',
  'shield-wall',
])('scenarios/%s.yaml uses every ability and meets its expectations, under both systems', (name) => {
  const { cases, warnings } = new Scenario(`scenarios/${name}.yaml`);
  expect(warnings).toEqual([]);
  expect(new Set(cases.map(({ system }) => system)).size).toBe(2);
  for (const played of cases) {
    const tallies = tally(played, 500);
    const label = `${played.variant}, ${played.system}`;
    const figures = new Map(summarise(tallies).map(({ subject, metric, value }) => [`${subject}.${metric}`, value]));
    const missed = played.expectations.filter(
      ({ metric, min, max }) => !(figures.get(metric) >= min && figures.get(metric) <= max),
    );
    expect(played.expectations.length, label).toBeGreaterThan(0);
    expect(missed, label).toEqual([]);
    expect(neverUsed(usesIn(tallies)), label).toEqual([]);
  }
});
