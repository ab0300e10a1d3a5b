import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { subset } from 'semver';
import { expect, test } from 'vitest';
import { ROOT } from '../support/command.js';

const readRepoFile = (file) => readFileSync(join(ROOT, file), 'utf8');
const { engines, scripts, version } = JSON.parse(readRepoFile('package.json'));

test('every dependency supports all the Node versions that package.json allows', () => {
  const incompatible = Object.entries(JSON.parse(readRepoFile('package-lock.json')).packages).filter(
    ([, dependency]) =>
      !dependency.optional && dependency.engines?.node && !subset(engines.node, dependency.engines.node),
  );
  expect(incompatible.map(([name]) => name)).toEqual([]);
});

test('no script needs a POSIX shell', () => {
  for (const script of Object.values(scripts)) expect(script.replace(/".*"/, '')).not.toMatch(/(^|&& )\w+=|[$*';]/);
});

test("the README's commands suit PowerShell and cmd, and name this release's tarball", () => {
  const commands = [...readRepoFile('README.md').matchAll(/^```sh\n([\s\S]*?)^```/gm)].map(([, code]) => code).join('');
  expect(commands).not.toMatch(/&&|[$*']/);
  expect(commands).toContain(`./fairfight-${version}.tgz`);
});
