/** Checks that the compiler refuses the mistakes that the design relies on it to refuse. */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from './support/command.js';

/** Type-checks a copy of the source in which `find` has been replaced in one file. Returns the errors. */
function errorsAfter(file, find, replacement) {
  const copy = mkdtempSync(join(tmpdir(), 'fairfight-types-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  for (const name of ['src', 'tsconfig.json', 'package.json'])
    cpSync(ROOT + name, join(copy, name), { recursive: true });
  symlinkSync(`${ROOT}node_modules`, join(copy, 'node_modules'), 'junction');
  const text = readFileSync(join(copy, 'src', file), 'utf8');
  expect(text).toContain(find);
  writeFileSync(join(copy, 'src', file), text.replace(find, replacement));
  const tsc = `${ROOT}node_modules/typescript/bin/tsc`;
  const { stdout } = spawnSync(process.execPath, [tsc, '--noEmit'], { cwd: copy, encoding: 'utf8' });
  return stdout.split('\n').filter((line) => line.startsWith('src/'));
}

const SPEC = 'abilities/spec/ability-spec.ts';

test.each([
  ['EffectKind', SPEC, ['abilities/spec', 'abilities/read', 'abilities/runtime', 'ai/', 'report/creatures']],
  ['Trigger', SPEC, ['abilities/spec', 'abilities/read', 'ai/', 'report/creatures']],
  ['TargetKind', SPEC, ['abilities/spec', 'abilities/read', 'abilities/runtime', 'report/creatures']],
  ['ConditionKind', 'engine/setup/condition.ts', ['abilities/read', 'abilities/runtime', 'ai/', 'report/creatures']],
])('a new %s fails to compile in every part that must handle it', { tags: 'long' }, (name, file, folders) => {
  const errors = errorsAfter(file, `enum ${name} {`, `enum ${name} { Unhandled,`);
  expect(folders.filter((folder) => !errors.some((error) => error.startsWith(`src/${folder}`)))).toEqual([]);
});

test('a policy cannot compile a change to the fight', { tags: 'long' }, () => {
  const writes = [
    'fight.state.hp[0] = 0',
    'fight.state.actions = 0',
    'fight.state.battlefield!.position[0] = 0',
    'fight.decisions.apply(choices.at(0))',
    'fight.attacks.takeFastPath(0)',
    'fight.abilities.activeEffects.setSlot(0, 0, null, 0)',
    'fight.abilities.uses.restore()',
    'fight.abilities.context.damage = 0',
  ];
  const start = 'chooseTrigger(choices: ChoiceList): Choice {';
  const errors = errorsAfter(
    'ai/policies/careless.ts',
    start,
    start + writes.map((write) => `\nthis.${write};`).join(''),
  );
  expect(errors).toHaveLength(writes.length);
});
