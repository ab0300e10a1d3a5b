import { spawnSync } from 'node:child_process';
import fs, { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { constants } from 'node:os';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { changeFiles, withWriteErrors } from '../../../src/cli/output/write-files.js';
import { BRAWL, createWorkspace, ROOT } from '../../support/command.js';

const LARGE_SCENARIO = `${BRAWL}# ${'-'.repeat(40_000)}\n`;
const TUNE = 'tune a.yaml --system smart --vary sides.party.members.ogre=3..6 --target 99% --formats csv';

describe.runIf(process.platform === 'linux')('at a quota', { tags: 'long' }, () => {
  it.each([
    ['check a.yaml --update --runs 200', 1, 'a.baseline.json'],
    ['run a.yaml --runs 200', 1, 'reports/a/'],
    ['run a.yaml --runs 200', 200, 'reports/a/report.html'],
    ['compare a.yaml --runs 200 --formats csv,html', 200, 'reports/a/compare/report.html'],
  ])('%s keeps every old file, at %i blocks', async (line, blocks, file) => {
    const project = createWorkspace({ 'a.yaml': BRAWL });
    await project.shell(`fairfight ${line}`);
    const before = project.files('.');
    const { code, stderr } = await project.shell(`ulimit -f ${blocks}; fairfight ${line} --seed 2`);
    expect([code, stderr]).toEqual([2, expect.stringMatching(`cannot write to ${file}.*: file too large`)]);
    expect(project.files('.')).toEqual(before);
  });

  it.each(['init new/b.yaml', 'run a.yaml --formats csv'])('%s leaves nothing behind', async (line) => {
    const project = createWorkspace({ 'a.yaml': BRAWL });
    expect((await project.shell(`ulimit -f 1; fairfight ${line}`)).code).toBe(2);
    expect(readdirSync(project.folder)).toEqual(['a.yaml']);
  });

  it('tune --write keeps the scenario', async () => {
    const project = createWorkspace({ 'a.yaml': LARGE_SCENARIO });
    const { code, stderr } = await project.shell(`ulimit -f 20; fairfight ${TUNE} --write`);
    expect([code, stderr]).toEqual([2, expect.stringContaining('cannot write to a.yaml')]);
    expect(project.read('a.yaml')).toBe(LARGE_SCENARIO);
  });

  it.each([
    ['fairfight run a.yaml --formats csv --json >/dev/full', 'no space left on device'],
    ['fairfight validate a.yaml >/dev/full', 'no space left on device'],
    ['fairfight replay a.yaml --fight 1 >/dev/full', 'no space left on device'],
    ['fairfight run --help >/dev/full', 'no space left on device'],
    ['ulimit -f 1; fairfight validate a.yaml --json >out.json', 'file too large'],
  ])('%s reports that it cannot write to standard output', async (line, cause) => {
    const { code, stderr } = await createWorkspace({ 'a.yaml': BRAWL }).shell(line);
    expect([code, stderr]).toEqual([2, `cannot write to standard output: ${cause}\n`]);
  });
});

it('saves no baseline unless it can save them all', async () => {
  const project = createWorkspace({ 'a.yaml': BRAWL, 'b.yaml': BRAWL });
  mkdirSync(project.path('reports/check.md'), { recursive: true });
  const { code, stderr } = await project.run('check', '.', '--update', '--runs', '200');
  expect([code, stderr]).toEqual([2, expect.stringContaining('check.md: it is a folder')]);
  expect(Object.keys(project.files('.'))).toEqual(['a.yaml', 'b.yaml']);
});

it('puts the old files back when a later one is locked', () => {
  const project = createWorkspace({ a: 'old', stale: 'old', locked: 'old' });
  const before = project.files('.');
  const { renameSync } = fs;
  const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (String(from).endsWith('locked'))
      throw Object.assign(new Error(), { code: 'EBUSY', errno: -constants.errno.EBUSY });
    renameSync(from, to);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  const changes = Object.entries({ a: 'new', stale: null, 'more/b': 'new', locked: 'new' });
  expect(() => changeFiles(changes.map(([name, text]) => [project.path(name), text]))).toThrow(
    /locked: .*close the program/,
  );
  expect(project.files('.')).toEqual(before);
});

it.skipIf(process.platform === 'win32')('writes through a link, and keeps permissions', () => {
  const project = createWorkspace({ real: 'old' });
  chmodSync(project.path('real'), 0o600);
  symlinkSync('real', project.path('link'));
  changeFiles([[project.path('link'), 'new']]);
  expect(lstatSync(project.path('link')).isSymbolicLink()).toBe(true);
  expect([project.read('real'), statSync(project.path('real')).mode & 0o777]).toEqual(['new', 0o600]);
});

it.skipIf(process.platform === 'win32')('finishes its files before it obeys a signal to end', () => {
  const project = createWorkspace();
  const script = `import { changeFiles } from '${pathToFileURL(`${ROOT}dist/cli/output/write-files.js`)}';
    const late = { 0: 'b', get 1() { process.kill(process.pid); return 'new'; }, [Symbol.iterator]: [].values, length: 2 };
    changeFiles([['a', 'new'], late]);`;
  const { signal } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { cwd: project.folder });
  expect([signal, project.files('.')]).toEqual(['SIGTERM', { a: 'new', b: 'new' }]);
});

it('explains a disk quota error', () => {
  const write = () => {
    throw Object.assign(new Error(), { errno: -constants.errno.EDQUOT });
  };
  expect(() => withWriteErrors('a', write)).toThrow('cannot write to a: disk quota exceeded');
});
