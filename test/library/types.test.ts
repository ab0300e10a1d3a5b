import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { createWorkspace, ROOT } from '../support/command.js';
import { typeCheckConsumer } from '../support/consumer.js';

test('the published types need no other package, accept released programs, and catch misspelt metrics', () => {
  const project = createWorkspace();
  for (const file of globSync(['package.json', 'dist/**/*.d.ts'], { cwd: ROOT }))
    project.write(`node_modules/fairfight/${file}`, readFileSync(ROOT + file));
  expect(typeCheckConsumer(project)).toEqual({ status: 0, output: '' });
});
