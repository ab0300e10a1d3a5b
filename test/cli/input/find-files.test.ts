import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { relative } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findFiles } from '../../../src/cli/input/find-files.js';
import { createWorkspace } from '../../support/command.js';

const FILES = ['top.yaml', 'top.baseline.json', 'here/a.yaml', 'here/sub/b.yaml', 'old (2) [x]/c.yaml'];

test.each([
  ['../**/*.yaml', ['../old (2) [x]/c.yaml', '../top.yaml', 'a.yaml', 'sub/b.yaml']],
  ['../*/*.yaml', ['../old (2) [x]/c.yaml', 'a.yaml']],
  ['../top.*', ['../top.yaml']],
  ['ROOT/**/a.yaml', ['a.yaml']],
  ['sub\\*.yaml', ['sub/b.yaml']],
  ['.\\sub\\', ['sub/b.yaml']],
  ['.\\sub\\b.yaml', ['sub/b.yaml']],
  ['..\\old (2) [x]\\*.yaml', ['../old (2) [x]/c.yaml']],
  ['../old \\(2\\) \\[x\\]/*.yaml', ['../old (2) [x]/c.yaml']],
  ['*', ['a.yaml', 'sub/b.yaml']],
  ['*/', ['sub/b.yaml']],
  ['**', ['a.yaml', 'sub/b.yaml']],
  ['{.,sub}/*.yaml', ['a.yaml', 'sub/b.yaml']],
  ['{../top,sub/b}.yaml', ['../top.yaml', 'sub/b.yaml']],
])('%s', (pattern, files) => {
  const project = createWorkspace(Object.fromEntries(FILES.map((name) => [name, ''])));
  const before = process.cwd();
  process.chdir(project.path('here'));
  onTestFinished(() => process.chdir(before));
  const found = findFiles([pattern.replace('ROOT', project.folder)]);
  expect(found.map(({ file }) => relative('.', file).replaceAll('\\', '/')).sort()).toEqual(files);
});

test.each(['', '/**/*.yaml'])('a folder that cannot be read is an error, when searching FOLDER%s', (pattern) => {
  const project = createWorkspace({ 'a.yaml': '', 'locked/b.yaml': '' });
  // The error is mocked because CI may run as root, which ignores permissions.
  const { readdirSync } = fs;
  const spy = vi.spyOn(fs, 'readdirSync').mockImplementation((path, options) => {
    if (String(path).includes('locked')) throw Object.assign(new Error(), { code: 'EACCES' });
    return readdirSync(path, options);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  expect(() => findFiles([project.folder + pattern])).toThrow(/locked: this folder cannot be read/);
});

test('a name in braces is kept even if the file does not exist, so that loading reports it', () => {
  const project = createWorkspace({ 'a.yaml': '' });
  expect(findFiles([project.path('{a,b}.yaml')]).map(({ file }) => relative(project.folder, file))).toEqual([
    'a.yaml',
    'b.yaml',
  ]);
});
