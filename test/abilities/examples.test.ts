import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { summarise } from '../../src/analysis/metrics/summary.js';
import { abilityRows } from '../../src/analysis/run/combatants.js';
import { openScenario } from '../../src/cli/input/disk.js';
import { createWorkspace } from '../support/command.js';
import { smartFight } from '../support/fights.js';
import { tally } from '../support/scenarios.js';

const usesIn = (tallies) => abilityRows(tallies).filter(({ metric }) => metric === 'uses');
const neverUsed = (rows) => rows.filter(({ value }) => value === 0).map(({ ability }) => ability);

const recipes = [
  ...readFileSync('docs/cookbook.md', 'utf8').matchAll(/^## (.*)[^`]*?(?:`[^`\n]+`[^`]*?)*```yaml\n([^`]*)```/gm),
];

/**
 * Builds a scenario that sets the sample party against two of the recipe's creature, or two ogres with its abilities.
 */
function fightWith(text) {
  const recipe = parse(text);
  const creatures = recipe.creatures ?? { monster: { extends: 'ogre', abilities: Object.keys(recipe.abilities) } };
  return JSON.stringify({
    version: 2,
    system: recipe.spells ? 'smart' : 'arse',
    include: ['library/heroes.yaml'],
    distance: 8,
    ...recipe,
    creatures,
    sides: { party: { members: 'heroes' }, foes: { members: { [Object.keys(creatures)[0]]: 2 } } },
  });
}

describe('the cookbook', () => {
  test('has a recipe under every heading', () => {
    expect(recipes.length).toBe(readFileSync('docs/cookbook.md', 'utf8').match(/^## /gm).length);
  });

  test('gives no two abilities one name, so that recipes can share a file', () => {
    const names = recipes.flatMap(([, , text]) => {
      const { abilities = {}, creatures = {} } = parse(text);
      const inline = Object.values(creatures).flatMap(({ arse }) => Object.entries(arse?.abilities ?? {}));
      return [...Object.keys(abilities), ...inline.filter(([, { effects }]) => effects).map(([name]) => name)];
    });
    expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
  });

  test.each(recipes.map(([, title, text]) => [title, text]))(
    '%s uses every ability that it defines, and its fights end',
    (_, text) => {
      const { matchups, warnings } = openScenario('scenarios/recipe.yaml', { draft: fightWith(text) });
      const tallies = tally(matchups[0], 200);
      expect(tallies.timeoutRate).toBeLessThan(0.05);
      const monsters = usesIn(tallies).filter(({ side }) => side === 'foes');
      expect(warnings).toEqual([]);
      expect(monsters.length).toBeGreaterThan(0);
      expect(neverUsed(monsters)).toEqual([]);
    },
  );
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
  const { matchups, warnings } = openScenario(`scenarios/${name}.yaml`);
  expect(warnings).toEqual([]);
  expect(new Set(matchups.map(({ system }) => system)).size).toBe(2);
  for (const matchup of matchups) {
    const tallies = tally(matchup, 500);
    const label = `${matchup.variant}, ${matchup.system}`;
    const figures = new Map(summarise(tallies).map(({ subject, metric, value }) => [`${subject}.${metric}`, value]));
    const missed = matchup.expectations.filter(
      ({ metric, min, max }) => !(figures.get(metric) >= min && figures.get(metric) <= max),
    );
    expect(matchup.expectations.length, label).toBeGreaterThan(0);
    expect(missed, label).toEqual([]);
    // A variant's orders may leave no good moment for an ability, so only the base variant must use them all.
    if (matchup.variant === 'base') expect(neverUsed(usesIn(tallies)), label).toEqual([]);
  }
});

test('an adventure made entirely of homebrew uses its abilities', () => {
  const [matchup] = openScenario('test/abilities/homebrew.yaml').matchups;
  const used = usesIn(tally(matchup, 100)).filter(({ value }) => value > 0);
  expect(used.map(({ ability }) => ability)).toEqual(['regenerate', 'roar']);
});

test('run tabulates what each ability did, and warns of one that was never used', async () => {
  const abilities = {
    blast: { uses: 2, effects: [{ damage: 4 }, { lose_turns: 1 }] },
    last_gasp: { when: 'death', effects: [{ damage: 1 }] },
  };
  const { run, read } = createWorkspace({
    'blast.yaml': smartFight({ mage: { stats: '0 0 0 1 0', abilities } }, { post: '0 0 0 8 0' }),
  });
  const { code, stderr } = await run('run', 'blast.yaml', '--runs', '100', '--workers', '1', '--formats', 'csv');
  const rows = read('reports/blast/abilities.csv').trim().split('\n').slice(1);
  expect(code).toBe(0);
  expect(rows.map((row) => row.split(',').slice(5, 8).join(' '))).toEqual([
    'blast uses 2',
    'blast damage 8',
    'blast turns_denied 1',
    'last_gasp uses 0',
  ]);
  expect(stderr.match(/never used \w+/g)).toEqual(['never used last_gasp']);
});

test('run does not warn of the abilities of a creature that was never summoned', async () => {
  const call = { when: 'death', effects: [{ summon: 'imp' }] };
  const fight = JSON.parse(smartFight({ mage: { stats: '5 0 0 8 0', abilities: { call } } }, { post: '0 0 0 1 0' }));
  fight.creatures.imp = { smart: { stats: '1 0 0 1 0', abilities: { sting: { effects: [{ damage: 1 }] } } } };
  const { run } = createWorkspace({ 'call.yaml': JSON.stringify(fight) });
  const { stderr } = await run('run', 'call.yaml', '--runs', '100', '--workers', '1', '--formats', 'csv');
  expect(stderr.match(/never used \w+/g)).toEqual(['never used call']);
});
