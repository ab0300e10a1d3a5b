import { expect, it } from 'vitest';
import { download, keepPicture, open, pageOf, SCREENS, seriousFaults } from '../support/browser.js';
import { AWKWARD, desk } from '../support/command.js';
import { button, field, wins, winsBy } from '../support/live.js';

/** Whatever the reader does, a figure that is shown as current is that of the file and the result in hand. */

const SIDES = 'sides:\n  party: { members: { ogre: 1 } }\n  foes: { members: { orc: 3 } }\n';
const FIGHT = `version: 2\nname: Brawl\nruns: 400\nsystem: arse\n${SIDES}`;
const VARIED = `${FIGHT}variants:\n  few: { set: { sides.foes.members.orc: 2 } }\n  other: { set: { system: smart } }\n`;
const HP = 'creatures.ogre.arse.hp';
const ORCS = 'sides.foes.members.orc';

async function made(files, words = [], screen = SCREENS.desk) {
  const here = desk(files);
  const page = await open(await pageOf(here, 'run', 'a.yaml', '--workers', '1', ...words), screen);
  await wins(page);
  /** The command's figure for the file that the page saves. */
  const saved = async (...more) => {
    here.write('saved.yaml', await download(page, button(page, 'Save YAML')));
    return winsBy(here, 'saved.yaml', '--workers', '1', ...more);
  };
  return { here, page, saved };
}

async function retype(page, text) {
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

const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const alert = (page, words) => page.getByRole('alert').getByText(words).waitFor();
const moved = async (page) => Number.parseFloat((await page.locator('.moved').first().textContent()).replace('−', '-'));

it('follows the picked variant through edits, and when it is renamed or changes its system', async () => {
  const { page, saved } = await made({ 'a.yaml': VARIED });
  await choose(page, 'Variant', 'few');
  const written = await wins(page);
  await field(page, HP).fill('9');
  const weaker = await wins(page);
  expect(weaker).toBe(await saved('--variant', 'few'));
  expect(await moved(page)).toBeCloseTo(Number.parseFloat(weaker) - Number.parseFloat(written), -0.5);
  expect(await page.locator('.workshop li').textContent()).toBe('Ogre, HP: 18 → 9, in few');

  await field(page, HP).fill('');
  await alert(page, /^Ogre, HP: /);
  await choose(page, 'Variant', 'other');
  expect(await wins(page)).toBe(await saved('--variant', 'other'));
  expect(await page.locator('.moved').count()).toBe(0);

  await choose(page, 'Variant', 'few');
  await page.getByLabel('Side by side').check();
  await page.locator('.result').nth(1).waitFor();
  expect(await wins(page)).toBe(weaker);
  await keepPicture(page, 'live-side-by-side');
  await page.getByLabel('Side by side').uncheck();

  await retype(page, `${FIGHT.replace('arse', 'smart')}variants:\n  many: { set: { ${ORCS}: 5 } }\n`);
  await page.getByRole('heading', { name: /^Brawl.*S\.M\.A\.R\.T\./ }).waitFor();
  expect(await wins(page)).toBe(await saved('--variant', 'base'));
});

it('has an expert practise', async () => {
  const { page, saved } = await made({ 'a.yaml': FIGHT }, [], SCREENS.phone);
  const play = field(page, 'sides.party.tactics.play');
  expect(await play.inputValue()).toBe('sensible');
  await play.selectOption('expert');
  expect(await wins(page)).toBe(await saved());
  await keepPicture(page, 'live-phone');
});

it('keeps to what the command was told, and says where a change under for_each goes', async () => {
  const words = ['--set', `${HP}=25`, '--system', 'smart', '--precision', '5%'];
  const { page, saved } = await made({ 'a.yaml': `${FIGHT}for_each: { frontage: [2, 3] }\n` }, words);
  await choose(page, 'Variant', 'frontage=3');
  await field(page, ORCS).fill('9999');
  await alert(page, /^Orc, number in foes: 9999 is out of range/);
  await button(page, 'Undo').click();
  expect(await field(page, ORCS).inputValue()).toBe('3');
  await field(page, ORCS).fill('2');
  expect(await wins(page)).toBe(await saved('--system', 'smart', '--variant', 'frontage=3'));
  expect(await page.locator('.workshop li').textContent()).toBe('Orc, number in foes: 3 → 2');
  expect(await page.locator('pre').last().textContent()).toBe('fairfight run a.yaml');
});

it('edits creatures with awkward names, with no storage', async () => {
  const { page, saved } = await made({ 'a.yaml': AWKWARD }, ['--system', 'arse']);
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
  await wins(page);
  await field(page, 'creatures.</script><b>.arse.def').fill('1');
  expect(await wins(page)).toBe(await saved('--system', 'arse'));
});

it("keeps a tab's own changes, the last good figures over a reload, and prints what was changed", async () => {
  const { page } = await made({ 'a.yaml': FIGHT });
  await field(page, HP).fill('30');
  const tougher = await wins(page);
  await page.emulateMedia({ media: 'print' });
  await page.getByText('Ogre, HP: 18 → 30').waitFor();
  await keepPicture(page, 'live-print');
  await page.emulateMedia({ media: 'screen' });
  await retype(page, 'sides: [');
  await alert(page, /^a\.yaml:1:/);

  const second = await page.context().newPage();
  await second.goto(page.url());
  await button(second, 'Back to the original').click();
  await second.close();

  await page.reload();
  await alert(page, /^a\.yaml:1:/);
  await expect
    .poll(() => page.locator('[data-state="stale"] [data-metric="party.win_rate"]').textContent(), { timeout: 30_000 })
    .toBe(tougher);
  await button(page, 'Undo').click();
  expect(await wins(page)).toBe(tougher);
  await page.getByText('The whole file').click();
  await page.locator('.cm-content').waitFor();
  expect(await seriousFaults(page)).toEqual([]);
});

it('drops the answer to a target once something else is changed', async () => {
  const { page } = await made({ 'a.yaml': FIGHT });
  await field(page, HP).focus();
  await page.getByLabel('Target, in per cent').fill('50');
  await page.keyboard.press('Enter');
  const answer = page.getByText(/^Closest to 50%/);
  await answer.waitFor();
  await keepPicture(page, 'live-target');
  await field(page, ORCS).fill('5');
  await wins(page);
  expect(await answer.count()).toBe(0);
});

it('refuses what cannot be opened, and knows an include from a scenario', async () => {
  const { page } = await made({ 'a.yaml': FIGHT });
  const written = await wins(page);
  await page.getByText('Open a file of your own').click();
  const opener = page.getByLabel('Files:');
  for (const [name, text, words] of [
    ['big.yaml', '#'.repeat(12e6), /big\.yaml: it is over the limit/],
    ['binary.yaml', '\0\x01', /binary\.yaml: it is not UTF-8/],
    ['junk.xlsx', 'junk', /cannot read junk\.xlsx/],
  ]) {
    await opener.setInputFiles(file(name, text));
    await alert(page, words);
  }
  expect(await wins(page)).toBe(written);

  // An include that is typed in is no part of the file as written.
  await retype(page, `include: [imp.yaml]\n${FIGHT.replace('orc: 3', 'imp: 1')}`);
  const imp = file('imp.yaml', 'creatures: { imp: { extends: orc } }');
  await page.getByLabel('This scenario includes imp.yaml').setInputFiles(imp);
  const easier = await wins(page);
  expect(await moved(page)).toBeCloseTo(Number.parseFloat(easier) - Number.parseFloat(written), -0.5);

  const text = `name: Mine\nruns: 300\ninclude: [lib/us.yaml, imp.yaml, more.csv]\n${SIDES}`;
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['sides: { a: { members: ogre }, b: { members: orc } }'], 'us.yaml'));
    dropped.items.add(new File([text], 'mine.yaml'));
    return dropped;
  }, text);
  await page.locator('.cm-content').dispatchEvent('drop', { dataTransfer });
  await page.getByLabel('This scenario includes imp.yaml and more.csv').setInputFiles(imp);
  await page.getByLabel('This scenario includes more.csv').setInputFiles(file('more.csv', 'name,extends\nrat,orc\n'));
  await page.getByRole('heading', { name: /^Mine\b/ }).waitFor();
  await wins(page);
  expect(await page.locator('.moved').count()).toBe(0);
});

it('tells of a worker that throws', async () => {
  const { page, saved } = await made({ 'a.yaml': FIGHT });
  await field(page, HP).fill('20');
  await wins(page);
  for (const worker of page.workers())
    await worker.evaluate(() => {
      self.postMessage = () => {
        throw new Error('broken');
      };
    });
  await field(page, HP).fill('25');
  await alert(page, /A worker stopped/);
  expect(await page.locator('[data-state="stale"]').count()).toBe(1);
  await button(page, 'Try again').click();
  expect(await wins(page)).toBe(await saved());
});
