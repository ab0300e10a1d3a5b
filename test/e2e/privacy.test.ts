import { expect, it } from 'vitest';
import { createWorkspace } from '../support/command.js';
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

it("run's output contains no comment, note, unused creature or folder name", async () => {
  const project = createWorkspace({ 'SECRET/a.yaml': FIGHT, 'SECRET/beasts.xlsx': await beasts() });
  expect((await project.run('run', 'SECRET/a.yaml', '--runs', '50')).code).toBe(0);
  const { '.fairfight.json': _, ...shared } = project.files('reports/a');
  expect(shared['report.html']).toContain('Boar');
  expect(leaksIn(shared, /SECRET|Unreleased/)).toEqual([]);
});

it.each([[[]], [['--exact']]])(
  'a --set that names a creature that takes no part is not shown: %j',
  async (extraArgs) => {
    const project = createWorkspace({
      'a.yaml': FIGHT.replace('members: Boar', 'members: { Boar: 1, Unreleased: 1 }'),
      'beasts.xlsx': await beasts(),
    });
    const sets = [
      'sides.foes.members.unreleased=0',
      'creatures.Unreleased.description=SECRET',
      'creatures.Boar.smart.skill=3',
    ];
    expect((await project.run('run', 'a.yaml', '--set', ...sets, ...extraArgs)).code).toBe(0);
    expect(leaksIn(project.files('reports'), /SECRET|[Uu]nreleased/)).toEqual([]);
    expect(project.read('reports/a/report.html')).toContain(`--set NOT_SHOWN --set ${sets[2]}`);
  },
);

it('a --set that removes a creature or a member does not show its name', async () => {
  const members = 'members: { Boar: 1, Unreleased: 1, SECRET: { creature: orc } }';
  const project = createWorkspace({ 'a.yaml': FIGHT.replace('members: Boar', members), 'beasts.xlsx': await beasts() });
  const sets = ['sides.foes.members.Unreleased=null', 'creatures.Unreleased=null', 'sides.foes.members.SECRET=null'];
  expect((await project.run('run', 'a.yaml', '--runs', '50', '--set', ...sets)).code).toBe(0);
  expect(leaksIn(project.files('reports'), /SECRET|Unreleased/)).toEqual([]);
});

it.each([
  ['absolute', (folder) => folder],
  ['relative', (folder) => `../${folder.split('/').at(-1)}`],
])('no output file reveals a folder outside the project that was named by an %s path', async (_, pathOf) => {
  const outside = createWorkspace({
    'SECRET/a.yaml': FIGHT,
    'SECRET/copy/a.yaml': FIGHT.replace('beasts', '../beasts'),
    'SECRET/beasts.xlsx': await beasts(),
  });
  const project = createWorkspace();
  const [fight, copy, sheet] = ['a.yaml', 'copy/a.yaml', 'beasts.xlsx'].map(
    (name) => `${pathOf(outside.folder)}/SECRET/${name}`,
  );
  const run = async (...args) => {
    const { code, stderr } = await project.run(...args, '--runs', '50', '--workers', '1');
    expect(code, stderr).toBeLessThan(2);
    expect(
      leaksIn(project.files('.'), new RegExp(`SECRET|${outside.folder.split('/').at(-1)}|${project.folder}`)),
    ).toEqual([]);
  };
  await run('compare', fight, copy, '--formats', 'csv,html,vega');
  await run('rank', sheet, `--party=${fight}`, '--formats', 'html');
  await run('check', fight, '--update');
  await run('check', sheet, '--party', fight, '--update');
  outside.write('SECRET/beasts.xlsx', await beasts('5 0 0 5 0'));
  await run('check', sheet, '--party', fight);
  expect(project.read('reports/check.md')).toContain('beasts.xlsx, sheet "Beasts", cell B2');
});

it('an --out folder outside the project contains no path into the project', async () => {
  const [project, out] = [createWorkspace({ 'a.yaml': FIGHT, 'beasts.xlsx': await beasts() }), createWorkspace()];
  await project.run('run', 'a.yaml', '--runs', '50', '--formats', 'csv', '--out', out.folder);
  expect(out.read('a/.fairfight.json')).not.toContain(project.folder.split('/').at(-1));
});
