import { expect, it } from 'vitest';
import { desk } from '../support/command.js';
import { workbook } from '../support/sheets.js';

const FIGHT = `# SECRET comment
system: smart
include: [beasts.xlsx]
sides: { party: { members: { orc: 2 } }, foes: { members: Boar } }
expect: { party.win_rate: { min: 99% } }
`;

const beasts = (boar = '2 0 0 2 0') =>
  workbook({
    Beasts: [
      ['Name', 'smart', 'Notes'],
      ['Boar', boar, 'SECRET note'],
      ['Unreleased', '6 0 0 9 0', null],
    ],
    Fees: [['SECRET fee', 200]],
  });

const leaksIn = (files, secret) => Object.keys(files).filter((name) => secret.test(files[name]));

it("run's files hold no comment, note, unused creature or folder", async () => {
  const here = desk({ 'SECRET/a.yaml': FIGHT, 'SECRET/beasts.xlsx': await beasts() });
  expect((await here.run('run', 'SECRET/a.yaml', '--runs', '50')).code).toBe(0);
  const { '.fairfight.json': _, ...sent } = here.files('reports/a');
  expect(sent['report.html']).toContain('Boar');
  expect(leaksIn(sent, /SECRET|Unreleased/)).toEqual([]);
});

it.each([[[]], [['--exact']]])('a --set that names a creature that takes no part is not shown: %j', async (more) => {
  const here = desk({
    'a.yaml': FIGHT.replace('members: Boar', 'members: { Boar: 1, Unreleased: 1 }'),
    'beasts.xlsx': await beasts(),
  });
  const sets = [
    'sides.foes.members.unreleased=0',
    'creatures.Unreleased.description=SECRET',
    'creatures.Boar.smart.skill=3',
  ];
  expect((await here.run('run', 'a.yaml', '--set', ...sets, ...more)).code).toBe(0);
  expect(leaksIn(here.files('reports'), /SECRET|[Uu]nreleased/)).toEqual([]);
  expect(here.read('reports/a/report.html')).toContain(`--set NOT_SHOWN --set ${sets[2]}`);
});

it('a --set that removes a creature or a member does not show its name', async () => {
  const members = 'members: { Boar: 1, Unreleased: 1, SECRET: { creature: orc } }';
  const here = desk({ 'a.yaml': FIGHT.replace('members: Boar', members), 'beasts.xlsx': await beasts() });
  const sets = ['sides.foes.members.Unreleased=null', 'creatures.Unreleased=null', 'sides.foes.members.SECRET=null'];
  expect((await here.run('run', 'a.yaml', '--runs', '50', '--set', ...sets)).code).toBe(0);
  expect(leaksIn(here.files('reports'), /SECRET|Unreleased/)).toEqual([]);
});

it.each([
  ['absolute', (folder) => folder],
  ['relative', (folder) => `../${folder.split('/').at(-1)}`],
])('no output file holds a folder outside the project, named by an %s path', async (_, pathOf) => {
  const far = desk({
    'SECRET/a.yaml': FIGHT,
    'SECRET/copy/a.yaml': FIGHT.replace('beasts', '../beasts'),
    'SECRET/beasts.xlsx': await beasts(),
  });
  const here = desk();
  const [fight, copy, sheet] = ['a.yaml', 'copy/a.yaml', 'beasts.xlsx'].map(
    (name) => `${pathOf(far.folder)}/SECRET/${name}`,
  );
  const run = async (...words) => {
    const { code, stderr } = await here.run(...words, '--runs', '50', '--workers', '1');
    expect(code, stderr).toBeLessThan(2);
    expect(leaksIn(here.files('.'), new RegExp(`SECRET|${far.folder.split('/').at(-1)}|${here.folder}`))).toEqual([]);
  };
  await run('compare', fight, copy, '--formats', 'csv,html,vega');
  await run('rank', sheet, `--party=${fight}`, '--formats', 'html');
  await run('check', fight, '--update');
  await run('check', sheet, '--party', fight, '--update');
  far.write('SECRET/beasts.xlsx', await beasts('5 0 0 5 0'));
  await run('check', sheet, '--party', fight);
  expect(here.read('reports/check.md')).toContain('beasts.xlsx, sheet "Beasts", cell B2');
});

it('an --out outside the project holds no path into it', async () => {
  const [here, out] = [desk({ 'a.yaml': FIGHT, 'beasts.xlsx': await beasts() }), desk()];
  await here.run('run', 'a.yaml', '--runs', '50', '--formats', 'csv', '--out', out.folder);
  expect(out.read('a/.fairfight.json')).not.toContain(here.folder.split('/').at(-1));
});
