/** Checks that, whatever the user does, a figure shown as current belongs to the current file and selected result. */

import { expect, it } from 'vitest';
import {
  accessibilityViolations,
  download,
  openPage,
  reportPageOf,
  SCREENS,
  saveScreenshot,
} from '../support/browser.js';
import { AWKWARD_NAMES, createWorkspace } from '../support/command.js';
import { button, commandWinRate, field, shownWinRate } from '../support/live.js';

const SIDES = 'sides:\n  party: { members: { ogre: 1 } }\n  foes: { members: { orc: 3 } }\n';
const FIGHT = `version: 2\nname: Brawl\nruns: 400\nsystem: arse\n${SIDES}`;
const WITH_VARIANTS = `${FIGHT}variants:\n  few: { set: { sides.foes.members.orc: 2 } }\n  other: { set: { system: smart } }\n`;
const HP = 'creatures.ogre.arse.hp';
const ORCS = 'sides.foes.members.orc';

async function openLivePage(files, args = [], screen = SCREENS.desk) {
  const project = createWorkspace(files);
  const page = await openPage(await reportPageOf(project, 'run', 'a.yaml', '--workers', '1', ...args), screen);
  await shownWinRate(page);
  /** Saves the page's YAML, and returns the win rate that the command line gives for it. */
  const winsOfSavedFile = async (...extraArgs) => {
    project.write('saved.yaml', await download(page, button(page, 'Save YAML')));
    return commandWinRate(project, 'saved.yaml', '--workers', '1', ...extraArgs);
  };
  return { project, page, winsOfSavedFile };
}

async function replaceYaml(page, text) {
  if ((await page.locator('.cm-content').count()) === 0) await page.getByText('The whole file').click();
  await page.locator('.cm-content').fill(text);
}

async function choose(page, label, option) {
  await page
    .getByRole('navigation')
    .getByLabel(new RegExp(`^${label}`))
    .selectOption(option);
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
}

const upload = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const waitForAlert = (page, message) => page.getByRole('alert').getByText(message).waitFor();
const shownDelta = async (page) =>
  Number.parseFloat((await page.locator('.figure-change').first().textContent()).replace('−', '-'));

it('follows the selected variant through edits, renaming and a change of system', async () => {
  const { page, winsOfSavedFile } = await openLivePage({ 'a.yaml': WITH_VARIANTS });
  await choose(page, 'Variant', 'few');
  const original = await shownWinRate(page);
  await field(page, HP).fill('9');
  const weaker = await shownWinRate(page);
  expect(weaker).toBe(await winsOfSavedFile('--variant', 'few'));
  expect(await shownDelta(page)).toBeCloseTo(Number.parseFloat(weaker) - Number.parseFloat(original), -0.5);
  expect(await page.locator('.editing-tools li').textContent()).toBe('Ogre, HP: 18 → 9, in few');

  await field(page, HP).fill('');
  await waitForAlert(page, /^Ogre, HP: /);
  await choose(page, 'Variant', 'other');
  expect(await shownWinRate(page)).toBe(await winsOfSavedFile('--variant', 'other'));
  expect(await page.locator('.figure-change').count()).toBe(0);

  await choose(page, 'Variant', 'few');
  await page.getByLabel('Side by side').check();
  await page.locator('.result').nth(1).waitFor();
  expect(await shownWinRate(page)).toBe(weaker);
  await saveScreenshot(page, 'live-side-by-side');
  await page.getByLabel('Side by side').uncheck();

  await replaceYaml(page, `${FIGHT.replace('arse', 'smart')}variants:\n  many: { set: { ${ORCS}: 5 } }\n`);
  await page.getByRole('heading', { name: /^Brawl.*S\.M\.A\.R\.T\./ }).waitFor();
  expect(await shownWinRate(page)).toBe(await winsOfSavedFile('--variant', 'base'));
});

it('trains an expert player in the browser', async () => {
  const { page, winsOfSavedFile } = await openLivePage({ 'a.yaml': FIGHT }, [], SCREENS.phone);
  const play = field(page, 'sides.party.tactics.play');
  expect(await play.inputValue()).toBe('sensible');
  await play.selectOption('expert');
  expect(await shownWinRate(page)).toBe(await winsOfSavedFile());
  await saveScreenshot(page, 'live-phone');
});

it("keeps the command's flags, and writes an edit to a for_each variant into the base scenario", async () => {
  const args = ['--set', `${HP}=25`, '--system', 'smart', '--precision', '5%'];
  const { page, winsOfSavedFile } = await openLivePage({ 'a.yaml': `${FIGHT}for_each: { frontage: [2, 3] }\n` }, args);
  await choose(page, 'Variant', 'frontage=3');
  await field(page, ORCS).fill('9999');
  await waitForAlert(page, /^Orc, number in foes: 9999 is out of range/);
  await button(page, 'Undo').click();
  expect(await field(page, ORCS).inputValue()).toBe('3');
  await field(page, ORCS).fill('2');
  expect(await shownWinRate(page)).toBe(await winsOfSavedFile('--system', 'smart', '--variant', 'frontage=3'));
  expect(await page.locator('.editing-tools li').textContent()).toBe('Orc, number in foes: 3 → 2');
  expect(await page.locator('pre').last().textContent()).toBe('fairfight run a.yaml');
});

it('edits creatures with awkward names, with no storage', async () => {
  const { page, winsOfSavedFile } = await openLivePage({ 'a.yaml': AWKWARD_NAMES }, ['--system', 'arse']);
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, {
        get() {
          throw new Error('forbidden');
        },
      });
  });
  await page.reload();
  await field(page, 'creatures.=1+1.arse.hp').fill('30');
  await shownWinRate(page);
  await field(page, 'creatures.</script><b>.arse.def').fill('1');
  expect(await shownWinRate(page)).toBe(await winsOfSavedFile('--system', 'arse'));
});

it("keeps each tab's own changes and the last valid figures over a reload, and prints the changes", async () => {
  const { page } = await openLivePage({ 'a.yaml': FIGHT });
  await field(page, HP).fill('30');
  const tougher = await shownWinRate(page);
  await page.emulateMedia({ media: 'print' });
  await page.getByText('Ogre, HP: 18 → 30').waitFor();
  await saveScreenshot(page, 'live-print');
  await page.emulateMedia({ media: 'screen' });
  await replaceYaml(page, 'sides: [');
  await waitForAlert(page, /^a\.yaml:1:/);

  const second = await page.context().newPage();
  await second.goto(page.url());
  await button(second, 'Back to the original').click();
  await second.close();

  await page.reload();
  await waitForAlert(page, /^a\.yaml:1:/);
  await expect
    .poll(() => page.locator('[data-state="stale"] [data-metric="party.win_rate"]').textContent(), { timeout: 30_000 })
    .toBe(tougher);
  await button(page, 'Undo').click();
  expect(await shownWinRate(page)).toBe(tougher);
  await page.getByText('The whole file').click();
  await page.locator('.cm-content').waitFor();
  expect(await accessibilityViolations(page)).toEqual([]);
});

it('drops the answer to a target once something else is changed', async () => {
  const { page } = await openLivePage({ 'a.yaml': FIGHT });
  await field(page, HP).focus();
  await page.getByLabel('Target, in per cent').fill('50');
  await page.keyboard.press('Enter');
  const answer = page.getByText(/^Closest to 50%/);
  await answer.waitFor();
  await saveScreenshot(page, 'live-target');
  await field(page, ORCS).fill('5');
  await shownWinRate(page);
  expect(await answer.count()).toBe(0);
});

it('rejects files that it cannot open, and tells an included file from a scenario', async () => {
  const { page } = await openLivePage({ 'a.yaml': FIGHT });
  const original = await shownWinRate(page);
  await page.getByText('Open a file of your own').click();
  const fileInput = page.getByLabel('Files:');
  for (const [name, text, message] of [
    ['big.yaml', '#'.repeat(12e6), /big\.yaml: it is over the limit/],
    ['binary.yaml', '\0\x01', /binary\.yaml: it is not UTF-8/],
    ['junk.xlsx', 'junk', /cannot read junk\.xlsx/],
  ]) {
    await fileInput.setInputFiles(upload(name, text));
    await waitForAlert(page, message);
  }
  expect(await shownWinRate(page)).toBe(original);

  // An include that the user types in is an edit, so the figures are still compared with the original.
  await replaceYaml(page, `include: [imp.yaml]\n${FIGHT.replace('orc: 3', 'imp: 1')}`);
  const imp = upload('imp.yaml', 'creatures: { imp: { extends: orc } }');
  await page.getByLabel('This scenario includes imp.yaml').setInputFiles(imp);
  const easier = await shownWinRate(page);
  expect(await shownDelta(page)).toBeCloseTo(Number.parseFloat(easier) - Number.parseFloat(original), -0.5);

  const text = `name: Mine\nruns: 300\ninclude: [lib/us.yaml, imp.yaml, more.csv]\n${SIDES}`;
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['sides: { a: { members: ogre }, b: { members: orc } }'], 'us.yaml'));
    dropped.items.add(new File([text], 'mine.yaml'));
    return dropped;
  }, text);
  await page.locator('.cm-content').dispatchEvent('drop', { dataTransfer });
  await page.getByLabel('This scenario includes imp.yaml and more.csv').setInputFiles(imp);
  await page.getByLabel('This scenario includes more.csv').setInputFiles(upload('more.csv', 'name,extends\nrat,orc\n'));
  await page.getByRole('heading', { name: /^Mine\b/ }).waitFor();
  await shownWinRate(page);
  expect(await page.locator('.figure-change').count()).toBe(0);
});

it('reports a worker that throws', async () => {
  const { page, winsOfSavedFile } = await openLivePage({ 'a.yaml': FIGHT });
  await field(page, HP).fill('20');
  await shownWinRate(page);
  for (const worker of page.workers())
    await worker.evaluate(() => {
      self.postMessage = () => {
        throw new Error('broken');
      };
    });
  await field(page, HP).fill('25');
  await waitForAlert(page, /A worker stopped/);
  expect(await page.locator('[data-state="stale"]').count()).toBe(1);
  await button(page, 'Try again').click();
  expect(await shownWinRate(page)).toBe(await winsOfSavedFile());
});
