import { expect, test } from 'vitest';
import { createWorkspace } from '../support/command.js';

const MONSTERS = `version: 2
name: Cellar <b>things</b>
creatures:
  rat_king:
    description: "Wears a *paper* crown | <img src=x>"
    smart: { stats: 2 0 0 3 0, abilities: { call: { effects: [{ summon: zombie }] } } }
  gas_bag:
    smart: { stats: 1 0 0 4 0, abilities: { foul_air: { targets: foes, effects: [{ damage: 1 }] } } }
  mite: { smart: 1 0 0 1 0 }
  stranger: { arse: { stats: { alpha: 1 } } }
`;

const PARTY = `version: 2
creatures: { guard: { smart: { stats: 3 0 0 4 0, plan: [resilience, skill] } } }
sides: { party: { members: { guard: 3 } } }
variants:
  green: { set: { sides.party.award: { advances: 0 } } }
  old_hands: { set: { sides.party.award: { advances: 2 } } }
`;

const files = { 'cellar.yaml': MONSTERS, 'party.yaml': PARTY };

test('without a party, book prints stat blocks, includes summoned creatures, and escapes markup', async () => {
  const project = createWorkspace(files);
  const { code, stdout } = await project.run('book', 'cellar.yaml', '--system', 'smart');
  expect(code).toBe(0);
  expect(stdout).toMatch(/4 creatures for S.M.A.R.T.[\s\S]*Left out.*stranger/);
  const markdown = project.read('reports/cellar/book/book.md');
  expect(markdown.match(/^### .*/gm)).toEqual([
    '### 1\\. Gas bag',
    '### 2\\. Mite',
    '### 3\\. Rat king',
    '### 4\\. Zombie',
  ]);
  expect(markdown).toContain('> Wears a \\*paper\\* crown \\| \\<img src=x\\>');
  expect(markdown).toContain('**Foul air.** Action. Every foe takes 1 damage.');
  expect(markdown).toContain('| Gas bag | 1 | 16 |\n| Rat king | 3 | 9 |');
  const html = project.read('reports/cellar/book/book.html');
  expect(html).toContain('Every foe takes 1 damage.');
  expect(html).not.toMatch(/<(b|img|script)\b/);
});

test("with a party, book's counts match rank's, and its advice names the winning tactic", async () => {
  const project = createWorkspace(files);
  const args = ['cellar.yaml', '--party', 'party.yaml', '--workers', '1', '--json'];
  const { stdout } = await project.run('book', ...args, '--formats', 'md', '--set', 'name=Below stairs');
  const {
    title,
    parts: [part],
  } = JSON.parse(stdout);
  expect(title).toBe('Below stairs');
  expect(Object.keys(project.files('reports/cellar/book')).sort()).toEqual(['.fairfight.json', 'book.md']);
  const [ranking] = JSON.parse(
    (await project.run('rank', ...args, '--variant', 'old_hands', '--formats', 'csv')).stdout,
  );
  const ranked = ranking.creatures.find(({ creature }) => creature === 'rat_king');
  expect(part.creatures[2].fights.rows[1].slice(1, 5).map((cell) => cell.replace('*', ''))).toEqual(
    ['easy', 'tense', 'hard', 'deadly'].map((grade) => String(ranked[grade].count ?? '–')),
  );
  const [gasBag] = part.creatures;
  expect(gasBag.fights.rows.map(([tier]) => tier)).toEqual(['Green', 'Old hands']);
  expect(gasBag.play.text).toMatch(/^Use Foul air at every chance \(\+\d\d\)\./);
  expect(part.byDanger.rows.map(({ creature }) => creature.block.name)).toEqual(['Gas bag', 'Rat king', 'Mite']);
});

test.each([
  [['party.yaml', '--system', 'arse'], /nothing to print: no creature of party.yaml has stats for ARSE/],
  [['cellar.yaml', '--formats', 'csv'], /--formats: .*html/],
])('book %s is refused', async (args, message) => {
  const { code, stderr } = await createWorkspace(files).run('book', ...args);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});
