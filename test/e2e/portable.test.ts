import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { subset } from 'semver';
import { expect, test } from 'vitest';
import { ROOT } from '../support/command.js';

const textOf = (file) => readFileSync(join(ROOT, file), 'utf8');
const { engines, scripts, version } = JSON.parse(textOf('package.json'));

test('engines admits only what every dependency does', () => {
  const refusing = Object.entries(JSON.parse(textOf('package-lock.json')).packages).filter(
    ([, each]) => !each.optional && each.engines?.node && !subset(engines.node, each.engines.node),
  );
  expect(refusing.map(([name]) => name)).toEqual([]);
});

test('no script needs a POSIX shell', () => {
  for (const script of Object.values(scripts)) expect(script.replace(/".*"/, '')).not.toMatch(/(^|&& )\w+=|[$*';]/);
});

test("the README's commands suit PowerShell and cmd, and name this release's tarball", () => {
  const commands = [...textOf('README.md').matchAll(/^```sh\n([\s\S]*?)^```/gm)].map(([, code]) => code).join('');
  expect(commands).not.toMatch(/&&|[$*']/);
  expect(commands).toContain(`./fairfight-${version}.tgz`);
});
