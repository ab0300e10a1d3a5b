import { readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { accessibilityViolations, download, openPage, reportPageOf, SCREENS } from '../support/browser.js';
import { createWorkspace, ROOT } from '../support/command.js';
import { button, commandWinRate, field, shownWinRate } from '../support/live.js';

const FIGHT = `# A comment that must stay.
version: 2
name: Guards
runs: 1500
include: [lib/guard.yaml]
sides:
  party: { members: { guard: 3 } }   # and this one
  foes:
    members:
      ogre: 1
      orc: 2
`;
const GUARD = `creatures:
  guard:
    arse: { stats: { alpha: 3 }, skills: { melee: 2 }, def: 4, weapons: { spear: 1d6 } }
    smart: 2 0 1 2 0
`;
const HP = 'creatures.ogre.arse.hp';

const guardsProject = () => createWorkspace({ 'a.yaml': FIGHT, 'lib/guard.yaml': GUARD });

it.each([
  [
    'with abilities under ARSE',
    'scenarios/troll.yaml',
    'arse',
    'creatures.troll.arse.abilities.regenerate.effects.1.heal',
    '1',
  ],
  ['with spells under S.M.A.R.T.', 'scenarios/ogre-bridge.yaml', 'smart', 'sides.foes.members.ogre', '2'],
  ['for an adventure', 'scenarios/barrow-raid.yaml', 'smart', 'steps.orc_diggers.fight.members.orc', '6'],
])('shows exactly the same figures as the command line %s', async (_, file, system, path, value) => {
  const project = createWorkspace();
  project.copyScenarios();
  const args = [project.path(file), '--variant', 'base', '--system', system, '--runs', '700', '--seed', '5'];
  const pagePath = await reportPageOf(project, 'run', ...args);
  expect(statSync(pagePath).size).toBeLessThan(2.5e6);
  expect(readFileSync(pagePath, 'utf8')).not.toContain(project.folder);
  const page = await openPage(pagePath);
  const before = await shownWinRate(page);
  expect(page.workers()).toEqual([]);
  await field(page, path).fill(value);
  expect(await shownWinRate(page)).toBe(await commandWinRate(project, ...args, '--set', `${path}=${value}`));
  expect(await shownWinRate(page)).not.toBe(before);
  expect(await page.locator('.figure-change').first().textContent()).toMatch(/points .* from the file as written/);
});

it('undoes, redoes, survives a reload, and saves a file that gives the same result on the command line', async () => {
  const project = guardsProject();
  const page = await openPage(await reportPageOf(project, 'run', 'a.yaml', '--system', 'arse'), SCREENS.phone);
  const original = await shownWinRate(page);
  await field(page, HP).fill('30');
  const tougher = await shownWinRate(page);
  await field(page, 'creatures.guard.arse.weapons.spear.damage').fill('2d4');
  await shownWinRate(page);
  await page.getByLabel('Add a creature to foes').selectOption('zombie');
  const all = await shownWinRate(page);
  for (const _ of [1, 2]) await button(page, 'Undo').click();
  expect(await shownWinRate(page)).toBe(tougher);
  for (const _ of [1, 2]) await button(page, 'Redo').click();
  await page.reload();
  expect(await shownWinRate(page)).toBe(all);
  expect(await page.locator('.editing-tools li').first().textContent()).toBe('Ogre, HP: 18 → 30');
  expect(await accessibilityViolations(page)).toEqual([]);

  const saved = String(await download(page, button(page, 'Save YAML')));
  // It runs in a folder that has no other file.
  expect(await commandWinRate(createWorkspace({ 'b.yaml': saved }), 'b.yaml')).toBe(all);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy as --set flags').click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain('--set creatures.ogre.arse.hp=30');
  expect((await project.shell(`${copied} --formats csv --out applied`)).stdout).toContain(`Wins: party ${all}`);
  await button(page, 'Back to the original').click();
  expect(await shownWinRate(page)).toBe(original);

  await button(page, 'Undo').click();
  await page.goto(
    pathToFileURL(await reportPageOf(project, 'run', 'a.yaml', '--system', 'arse', '--out', 'second')).href,
  );
  expect(await shownWinRate(page)).toBe(original);
  await page.getByText('Open a file of your own').click();
  await page.getByLabel('Files:').setInputFiles({ name: 'a.yaml', mimeType: 'text/plain', buffer: Buffer.from(saved) });
  await expect.poll(() => shownWinRate(page), { timeout: 30_000 }).toBe(all);
});

it('reports an invalid value, keeps the last valid figures, and continues once it is fixed', async () => {
  const project = guardsProject();
  const page = await openPage(await reportPageOf(project, 'run', 'a.yaml'));
  const original = await shownWinRate(page);
  await field(page, HP).fill('lots');
  await page
    .getByRole('alert')
    .getByText(/^Ogre, HP: .*"lots"/)
    .waitFor();
  expect(await page.locator('[data-state="stale"] [data-metric="party.win_rate"]').textContent()).toBe(original);
  expect(await page.getByRole('complementary').textContent()).toContain('last good version');
  for (const value of ['9', '50', '21', '12'])
    await field(page, HP)
      .fill(value)
      .then(() => page.waitForTimeout(110));
  expect(await shownWinRate(page)).toBe(await commandWinRate(project, 'a.yaml', '--set', `${HP}=12`));

  await page.getByText('The whole file').click();
  expect(await page.locator('.cm-content').textContent()).toContain('hp: 12');
  const inlined = FIGHT.replace('include: [lib/guard.yaml]\n', '') + GUARD;
  await page.locator('.cm-content').fill(inlined.replace('orc: 2', 'ork: 2'));
  await page
    .getByRole('alert')
    .getByText(/^a\.yaml:10:.*Did you mean "orc"/)
    .waitFor();
  await page.locator('.cm-lintRange-error').waitFor();
  await page.locator('.cm-content').fill(inlined.replace('orc: 2', 'orc: 4'));
  await shownWinRate(page);
  expect(await field(page, 'sides.foes.members.orc').inputValue()).toBe('4');
});

it('reports a worker that dies, and can try again', async () => {
  const project = guardsProject();
  const page = await openPage(await reportPageOf(project, 'run', 'a.yaml'));
  await field(page, HP).fill('20');
  await shownWinRate(page);
  for (const worker of page.workers()) await worker.evaluate(() => self.close());
  await field(page, HP).fill('25');
  await page.getByText('A worker stopped').waitFor();
  await button(page, 'Try again').click();
  expect(await shownWinRate(page)).toBe(await commandWinRate(project, 'a.yaml', '--set', `${HP}=25`));
});

it('finds a value for a target, says when none meets it, and replays with reasons', async () => {
  const page = await openPage(await reportPageOf(guardsProject(), 'run', 'a.yaml', '--system', 'arse'));
  await field(page, HP).focus();
  await page.getByLabel('Target, in per cent').fill('50');
  await button(page, 'Find it').click();
  await page.getByText(/^Closest to 50%/).waitFor();
  expect(Math.abs(Number.parseFloat(await shownWinRate(page)) - 50)).toBeLessThan(5);
  await page.getByLabel('Target, in per cent').fill('100');
  await button(page, 'Find it').click();
  await button(page, 'Take the nearest').waitFor();
  await page.getByText('Replay any fight').click();
  await button(page, 'Replay').click();
  expect(await page.locator('.editing-tools .replay').textContent()).toMatch(/weighs: .*Winner/s);
});

it("opens the user's own scenario, asks for its include by name, and adds a workbook's creatures", async () => {
  const project = guardsProject();
  await project.run('init', 'sheet.xlsx');
  const page = await openPage(`${ROOT}dist/fairfight.html`);
  await shownWinRate(page);
  await page.getByText('Open a file of your own').click();
  await page.getByLabel('Files:').setInputFiles(project.path('a.yaml'));
  await page.getByLabel('This scenario includes guard.yaml').setInputFiles(project.path('lib/guard.yaml'));
  await page.getByRole('heading', { name: /^Guards\b/ }).waitFor();
  expect(await shownWinRate(page)).toBe(await commandWinRate(project, 'a.yaml'));
  await field(page, 'sides.foes.members.orc').fill('3');
  await shownWinRate(page);
  expect(String(await download(page, button(page, 'Save YAML')))).toBe(FIGHT.replace('orc: 2', 'orc: 3'));
  const creatureOptions = page.getByLabel('Add a creature to foes').locator('option');
  const before = await creatureOptions.count();
  await page.getByLabel('Files:').setInputFiles(project.path('sheet.xlsx'));
  await expect.poll(() => creatureOptions.count(), { timeout: 30_000 }).toBeGreaterThan(before);
});

it('saves a self-contained file after the user has added a creature from an .ods spreadsheet', async () => {
  const page = await openPage(await reportPageOf(guardsProject(), 'run', 'a.yaml', '--system', 'arse'));
  await shownWinRate(page);
  await page.getByText('Open a file of your own').click();
  await page.getByLabel('Files:').setInputFiles(`${ROOT}test/scenario/sheets/fen.ods`);
  await page.getByLabel('Add a creature to foes').selectOption('Wolf');
  const figure = await shownWinRate(page);
  const saved = String(await download(page, button(page, 'Save YAML')));
  expect(saved).not.toContain('Boar');
  expect(await commandWinRate(createWorkspace({ 'b.yaml': saved }), 'b.yaml')).toBe(figure);
  await page.getByLabel('Files:').setInputFiles(`${ROOT}test/scenario/sheets/struck.xls`);
  await page
    .getByRole('alert')
    .getByText(/struck-out text/)
    .waitFor();
});
