import { expect, it } from 'vitest';
import { download, keepPicture, open, pageOf, SCREENS, seriousFaults } from '../support/browser.js';
import { AWKWARD, desk } from '../support/command.js';

const FILES = {
  'awkward.yaml': AWKWARD,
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
const OGRES = '--vary sides.foes.members.ogre=1..3';
const BEASTS = 'beasts.yaml --party party.yaml --runs 100';

/** A command, and what its verdict says. */
const PAGES = {
  fight: ['run duel.yaml', /fight.*would win/],
  adventure: ['run trip.yaml', /adventure.*would finish/],
  awkward: ['run awkward.yaml --runs 50', /@us\.\[0\] would win/],
  exact: ['run duel.yaml --exact', /fight.*would win/],
  compare: ['compare a.yaml', /higher for base than for pair/],
  play: ['compare duel.yaml --play', /decides? this/],
  tornado: ['compare a.yaml --rulings --tactics', /that was tried/],
  curve: [`sweep a.yaml ${OGRES}`, /ogre count/],
  heat: [`sweep a.yaml --variant base ${OGRES} --vary creatures.ogre.smart.skill=1,3`, /ogre's skill/],
  target: [`tune a.yaml --variant base ${OGRES} --target 10%`, /10%.* with \d × ogre/],
  bounds: [`tune a.yaml --variant base ${OGRES}`, /With 1 × ogre/],
  skills: ['skills duel.yaml --character ogre', /ogre/],
  builds: ['skills duel.yaml --character ogre --best --advances 1', /best build/],
  list: ['skills duel.yaml --list', /worthwhile/],
  rank: [`rank ${BEASTS} --system arse`, /most dangerous/],
  encounters: [`encounters ${BEASTS} --system arse --grade even --max-foes 3`, /an even fight/],
  convert: [`convert ${BEASTS} --to smart`, /about as dangerous/],
};

const made = (line) => pageOf(desk(FILES), ...line.split(' '), '--workers', '1');
const unfold = (page, heading) => page.locator('summary', { hasText: heading }).first().click();

const brightness = (colour) =>
  colour
    .match(/\d+/g)
    .slice(0, 3)
    .reduce((sum, part) => sum + Number(part), 0) / 765;

it.each(Object.entries(PAGES))('the %s page answers first, on a desk and on a phone', async (name, [line, verdict]) => {
  const page = await open(await made(line));
  for (const [screen, { viewport, colorScheme }] of Object.entries(SCREENS)) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    // The chart is drawn again for each screen, in ink that shows on its paper.
    await expect
      .poll(
        async () => {
          const [paper, ink] = await page.evaluate(() => [
            getComputedStyle(document.body).backgroundColor,
            getComputedStyle(document.querySelector('.lead .role-axis-label text') ?? document.body).fill,
          ]);
          return [brightness(paper) < 0.5, Math.abs(brightness(paper) - brightness(ink)) > 0.6];
        },
        { timeout: 10_000 },
      )
      .toEqual([colorScheme === 'dark', true]);
    const svg = page.locator('.lead .canvas svg').first();
    await svg.locator('.role-mark > *').first().waitFor({ state: 'attached' });
    await keepPicture(page, `${name}-${screen}`);
    expect(await page.locator('.lead .headline').textContent()).toMatch(verdict);
    expect(await page.locator('.lead .figures').textContent()).toMatch(/\d/);
    expect((await page.locator('.lead .canvas').first().boundingBox()).y).toBeLessThan(viewport.height - 50);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)).toBe(0);
    expect(await seriousFaults(page)).toEqual([]);
  }
  const firstScreen = await page.locator('.lead > :not(.warning)').allTextContents();
  expect(firstScreen.join(' ')).not.toMatch(/--\w|\.(yaml|csv)|\w_rate|(sides|creatures)\.\w/);
  await page.locator('.lead .canvas').first().press('ArrowRight');
  expect(await page.locator('.lead .reading').textContent()).not.toBe('');
  expect(await page.locator('main :is(b, img)').count()).toBe(0);
  expect(await page.locator('main').textContent()).toMatch(/Who fought.*Rulings in force.*To reproduce thisfairfight/s);
});

it('keeps the picked results in its address, and draws a chart once it is unfolded', async () => {
  const page = await open(await made('compare a.yaml'));
  const shown = page.locator('.result > h2');
  await page.getByLabel('Variant').selectOption('pair');
  await page.getByLabel('Side by side').click();
  await page.waitForURL(/variant=pair.*beside=base/);
  await page.reload();
  await shown.nth(1).waitFor();
  expect(await shown.allTextContents()).toEqual(['pair, S.M.A.R.T.', 'S.M.A.R.T.']);
  expect(await page.locator('.result .description').first().textContent()).toBe('Paid by the day.');
  await page.waitForSelector('.lead .canvas svg');
  expect(await page.locator('.fold .canvas svg').count()).toBe(0);
  await unfold(page, 'Who falls, and how soon');
  await page.waitForSelector('.fold .canvas svg');
});

it('tells values by mouse, touch and keyboard, and saves a chart', async () => {
  const page = await open(await made(`sweep a.yaml --variant base ${OGRES}`), { ...SCREENS.desk, hasTouch: true });
  const points = page.locator('.lead .mark-symbol.role-mark > *');
  const reads = (text) => page.locator('.lead .reading', { hasText: text }).waitFor();
  await points.nth(0).hover({ force: true });
  await reads('1 × ogre: party win rate');
  await points.nth(2).tap({ force: true });
  await reads('3 × ogre');
  await page.locator('.lead .canvas').press('ArrowLeft');
  await reads('2 × ogre');
  const saved = (name) => download(page, page.locator('.lead').getByRole('button', { name }));
  expect((await saved('PNG')).subarray(1, 4).toString()).toBe('PNG');
  expect(String(await saved('SVG'))).toMatch(/^<svg.*Ogre count/s);
  expect(
    String(await saved('CSV'))
      .trim()
      .split('\n'),
  ).toHaveLength(4);
});

it('gives every result without scripts, and its charts on paper', async () => {
  const file = await made('run a.yaml');
  const plain = await open(file, { ...SCREENS.phone, javaScriptEnabled: false });
  expect(await plain.locator('.result > h2').allInnerTexts()).toEqual(['S.M.A.R.T.', 'pair, S.M.A.R.T.']);
  expect(await plain.locator('figure:visible').count()).toBe(0);
  const page = await open(file, SCREENS.phone);
  await page.waitForSelector('.lead .canvas svg');
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await page.waitForSelector('.result .canvas svg');
  expect(await page.locator(':is(.picker, .tools):visible').count()).toBe(0);
  expect(brightness(await page.evaluate(() => getComputedStyle(document.body).backgroundColor))).toBe(1);
  expect((await page.pdf()).subarray(0, 4).toString()).toBe('%PDF');
});
