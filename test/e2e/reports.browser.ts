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

const FILES = {
  'awkward.yaml': AWKWARD_NAMES,
  'a.yaml': `name: Guards
system: smart
runs: 100
creatures:
  guard: { description: Paid by the day., extends: orc }
sides: { party: { members: { guard: 3 } }, foes: { members: { ogre: 1 } } }
variants: { pair: { set: { sides.foes.members.ogre: 2 } } }
expect: { party.win_rate: { min: 1% } }`,
  'duel.yaml': 'system: smart\nruns: 100\nsides: { party: { members: ogre }, foes: { members: werewolf } }',
  'trip.yaml': `system: smart
runs: 100
sides: { party: { members: ogre } }
steps: [{ name: gate, fight: { members: orc } }, { name: lair, fight: { members: { orc: 2 } } }]`,
  'party.yaml': 'sides: { party: { members: { orc: 2 } } }',
  'beasts.yaml': `creatures:
  wolf: { arse: { stats: { alpha: 3 }, skills: { melee: 2 }, def: 4, weapons: { bite: 1d6 } } }
  bear: { arse: { stats: { alpha: 4 }, skills: { melee: 2 }, def: 4, weapons: { claw: 2d6 } } }`,
};
const VARY_OGRES = '--vary sides.foes.members.ogre=1..3';
const BEASTS = 'beasts.yaml --party party.yaml --runs 100';

/** For each kind of page: the command that writes it, and a pattern that its headline must match. */
const PAGES = {
  fight: ['run duel.yaml', /fight.*would win/],
  adventure: ['run trip.yaml', /adventure.*would finish/],
  awkward: ['run awkward.yaml --runs 50', /@us\.\[0\] would win/],
  exact: ['run duel.yaml --exact', /fight.*would win/],
  compare: ['compare a.yaml', /higher for base than for pair/],
  play: ['compare duel.yaml --play', /decides? this/],
  tornado: ['compare a.yaml --rulings --tactics', /that was tried/],
  curve: [`sweep a.yaml ${VARY_OGRES}`, /ogre count/],
  heat: [`sweep a.yaml --variant base ${VARY_OGRES} --vary creatures.ogre.smart.skill=1,3`, /ogre's skill/],
  target: [`tune a.yaml --variant base ${VARY_OGRES} --target 10%`, /10%.* with \d × ogre/],
  bounds: [`tune a.yaml --variant base ${VARY_OGRES}`, /With 1 × ogre/],
  skills: ['skills duel.yaml --character ogre', /ogre/],
  builds: ['skills duel.yaml --character ogre --best --advances 1', /best build/],
  list: ['skills duel.yaml --list', /worthwhile/],
  rank: [`rank ${BEASTS} --system arse`, /deadly even alone/],
  encounters: [`encounters ${BEASTS} --system arse --grade even --max-foes 3`, /an even fight/],
  convert: [`convert ${BEASTS} --to smart`, /1 of 2 creatures came out close/],
};

const buildPage = (line) => reportPageOf(createWorkspace(FILES), ...line.split(' '), '--workers', '1');
const expand = (page, heading) => page.locator('summary', { hasText: heading }).first().click();

const brightness = (colour) =>
  colour
    .match(/\d+/g)
    .slice(0, 3)
    .reduce((sum, part) => sum + Number(part), 0) / 765;

it.each(Object.entries(PAGES))(
  'the %s page leads with its answer, on a desktop and on a phone',
  async (name, [line, verdict]) => {
    const page = await openPage(await buildPage(line));
    for (const [screen, { viewport, colorScheme }] of Object.entries(SCREENS)) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      // The chart is redrawn for each screen, in a colour that contrasts with the background.
      await expect
        .poll(
          async () => {
            const [background, foreground] = await page.evaluate(() => [
              getComputedStyle(document.body).backgroundColor,
              getComputedStyle(document.querySelector('.lead .role-axis-label text') ?? document.body).fill,
            ]);
            return [brightness(background) < 0.5, Math.abs(brightness(background) - brightness(foreground)) > 0.6];
          },
          { timeout: 10_000 },
        )
        .toEqual([colorScheme === 'dark', true]);
      const svg = page.locator('.lead .canvas svg').first();
      await svg.locator('.role-mark > *').first().waitFor({ state: 'attached' });
      await saveScreenshot(page, `${name}-${screen}`);
      expect(await page.locator('.lead .headline').textContent()).toMatch(verdict);
      expect(await page.locator('.lead .figures').textContent()).toMatch(/\d/);
      expect((await page.locator('.lead .canvas').first().boundingBox()).y).toBeLessThan(viewport.height - 50);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)).toBe(0);
      expect(await accessibilityViolations(page)).toEqual([]);
    }
    const firstScreen = await page.locator('.lead > :not(.warning)').allTextContents();
    expect(firstScreen.join(' ')).not.toMatch(/--\w|\.(yaml|csv)|\w_rate|(sides|creatures)\.\w/);
    await page.locator('.lead .canvas').first().press('ArrowRight');
    expect(await page.locator('.lead .readout').textContent()).not.toBe('');
    expect(await page.locator('main :is(b, img)').count()).toBe(0);
    expect(await page.locator('main').textContent()).toMatch(
      /Who fought.*Rulings in force.*To reproduce thisfairfight/s,
    );
  },
);

it('keeps the selected results in the URL, and draws a chart only once its section is expanded', async () => {
  const page = await openPage(await buildPage('compare a.yaml'));
  const shown = page.locator('.result > h2');
  await page.getByLabel('Variant').selectOption('pair');
  await page.getByLabel('Side by side').click();
  await page.waitForURL(/variant=pair.*beside=base/);
  await page.reload();
  await shown.nth(1).waitFor();
  expect(await shown.allTextContents()).toEqual(['pair, S.M.A.R.T.', 'S.M.A.R.T.']);
  expect(await page.locator('.result .description').first().textContent()).toBe('Paid by the day.');
  await page.waitForSelector('.lead .canvas svg');
  expect(await page.locator('.collapsible .canvas svg').count()).toBe(0);
  await expand(page, 'Who falls, and how soon');
  await page.waitForSelector('.collapsible .canvas svg');
});

it('shows values by mouse, touch and keyboard, and saves a chart', async () => {
  const page = await openPage(await buildPage(`sweep a.yaml --variant base ${VARY_OGRES}`), {
    ...SCREENS.desk,
    hasTouch: true,
  });
  const points = page.locator('.lead .mark-symbol.role-mark > *');
  const waitForReadout = (text) => page.locator('.lead .readout', { hasText: text }).waitFor();
  await points.nth(0).hover({ force: true });
  await waitForReadout('1 × ogre: party win rate');
  await points.nth(2).tap({ force: true });
  await waitForReadout('3 × ogre');
  await page.locator('.lead .canvas').press('ArrowLeft');
  await waitForReadout('2 × ogre');
  const saved = (name) => download(page, page.locator('.lead').getByRole('button', { name }));
  expect((await saved('PNG')).subarray(1, 4).toString()).toBe('PNG');
  expect(String(await saved('SVG'))).toMatch(/^<svg.*Ogre count/s);
  expect(
    String(await saved('CSV'))
      .trim()
      .split('\n'),
  ).toHaveLength(4);
});

it('shows every result without scripts, and includes its charts in print', async () => {
  const file = await buildPage('run a.yaml');
  const withoutScripts = await openPage(file, { ...SCREENS.phone, javaScriptEnabled: false });
  expect(await withoutScripts.locator('.result > h2').allInnerTexts()).toEqual(['S.M.A.R.T.', 'pair, S.M.A.R.T.']);
  expect(await withoutScripts.locator('figure:visible').count()).toBe(0);
  const page = await openPage(file, SCREENS.phone);
  await page.waitForSelector('.lead .canvas svg');
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await page.waitForSelector('.result .canvas svg');
  expect(await page.locator(':is(.picker, .tools):visible').count()).toBe(0);
  expect(brightness(await page.evaluate(() => getComputedStyle(document.body).backgroundColor))).toBe(1);
  expect((await page.pdf()).subarray(0, 4).toString()).toBe('%PDF');
});
