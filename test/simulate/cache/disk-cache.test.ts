import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { DiskCache } from '../../../src/simulate/cache/disk-cache.js';
import { createWorkspace, ROOT } from '../../support/command.js';
import { filesUnder } from '../../support/files.js';

const CODE = [Uint8Array.of(1)];

test('keys tell apart the values that JSON confuses, and the builds', () => {
  const { folder } = createWorkspace();
  const cache = new DiskCache(folder, CODE);
  const values = [
    null,
    Infinity,
    -Infinity,
    'Infinity',
    {},
    new Map([[1, 2]]),
    new Map([[1, 3]]),
    Float64Array.of(1),
    Float64Array.of(2),
  ];
  expect(new Set(values.map((value) => cache.keyOf({ value }))).size).toBe(values.length);
  expect(new DiskCache(folder, CODE).keyOf('a')).toBe(cache.keyOf('a'));
  expect(new DiskCache(folder, [Uint8Array.of(2)]).keyOf('a')).not.toBe(cache.keyOf('a'));
});

test('an entry that is cut short, changed in any byte or swapped is never read as another value', () => {
  const { folder } = createWorkspace();
  const cache = new DiskCache(folder, CODE);
  const [key, otherKey] = ['a', 'b'].map((name) => cache.keyOf(name));
  const value = { sums: Float64Array.of(1, 2, Infinity) };
  cache.write(key, value);
  cache.write(otherKey, 'other');
  const [file, otherFile] = [key, otherKey].map((name) => filesUnder(folder).find((path) => path.endsWith(name)));
  const whole = readFileSync(file);
  expect(cache.read(key)).toEqual(value);
  for (let index = 0; index < whole.length; index++) {
    writeFileSync(file, whole.subarray(0, index));
    expect(cache.read(key)).toBeUndefined();
    writeFileSync(
      file,
      whole.map((byte, at) => (at === index ? byte ^ 4 : byte)),
    );
    expect(cache.read(key) ?? value).toEqual(value);
  }
  copyFileSync(otherFile, file);
  expect(cache.read(key)).toBeUndefined();
});

test('stays within its limit by deleting what was used longest ago, and only its own files', () => {
  const { folder } = createWorkspace();
  const entriesPerShard = 8;
  const open = () => new DiskCache(folder, CODE, 64 * entriesPerShard * 4096);
  const keys = Array.from({ length: 20 }, (_, index) => `00${String(index).padStart(62, '0')}`);
  open().write(keys[0], 0);
  const shard = dirname(filesUnder(folder)[0]);
  const leftovers = ['notes.txt', `${keys[0]}.0123456789ab.tmp`];
  for (const name of leftovers) {
    writeFileSync(join(shard, name), 'text');
    utimesSync(join(shard, name), 0, 0);
  }
  for (const [index, key] of keys.slice(1).entries()) {
    open().write(key, index);
    utimesSync(join(shard, key), index + 1, index + 1);
    open().read(keys[0]);
  }
  expect(readdirSync(shard).sort()).toEqual([keys[0], ...keys.slice(1 - entriesPerShard), 'notes.txt']);
});

test('starts again if its folder is deleted', () => {
  const { path } = createWorkspace();
  const cache = new DiskCache(path('cache'), CODE);
  const key = cache.keyOf('a');
  cache.write(key, 1);
  rmSync(path('cache'), { recursive: true });
  for (const value of [2, 3]) cache.write(key, value);
  expect(cache.read(key)).toBe(3);
});

test('two writers that are killed at any moment leave only whole entries', async () => {
  const { folder } = createWorkspace();
  const cache = new DiskCache(folder, CODE);
  const script = `
    import { randomFillSync } from 'node:crypto';
    import { DiskCache } from '${pathToFileURL(join(ROOT, 'dist/simulate/cache/disk-cache.js'))}';
    const cache = new DiskCache(process.argv[1], [Uint8Array.of(1)]);
    for (const noise = randomFillSync(new Uint8Array(200_000)); ; console.log()) cache.write(cache.keyOf('a'), noise);`;
  for (let round = 0; round < 3; round++) {
    const writers = [0, 1].map(() => spawn(process.execPath, ['--input-type=module', '-e', script, folder]));
    await Promise.all(writers.map(({ stdout }) => once(stdout, 'data')));
    for (let read = 0; read < 20; read++) expect(cache.read(cache.keyOf('a'))?.length).toBe(200_000);
    await Promise.all(writers.map((writer) => writer.kill('SIGKILL') && once(writer, 'exit')));
    expect(cache.read(cache.keyOf('a'))?.length).toBe(200_000);
  }
});
