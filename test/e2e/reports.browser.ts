import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, it } from 'vitest';
import { AWKWARD, desk } from '../support/command.js';

const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
afterAll(() => browser.close());

const BRIDGE = 'scenarios/ogre-bridge.yaml';
const OGRES = 'sides.foes.members.ogre=1..5';

const REPORTS = {
  fight: ['run', BRIDGE, '--variant', 'base'],
  adventure: ['run', 'scenarios/sunken-vault.yaml'],
  awkward: ['run', 'awkward.yaml'],
  compare: ['compare', BRIDGE],
  tornado: ['compare', BRIDGE, '--rulings', '--tactics'],
  curve: ['sweep', BRIDGE, '--vary', OGRES],
  heat: ['sweep', BRIDGE, '--vary', OGRES, '--vary', 'creatures.ogre.arse.def=2..8'],
  skills: ['skills', BRIDGE, '--character', 'fighter', '--best'],
  rank: ['rank', BRIDGE],
  tune: ['tune', BRIDGE, '--vary', OGRES, '--target', '70%'],
};

const SCREENS = {
  desk: { viewport: { width: 1100, height: 800 }, colorScheme: 'light' },
  phone: { viewport: { width: 375, height: 700 }, colorScheme: 'dark' },
};

const brightness = (colour) =>
  colour
    .match(/\d+/g)
    .slice(0, 3)
    .reduce((sum, part) => sum + Number(part), 0) / 765;

it.each(Object.entries(REPORTS))(
  'the %s report works offline, on a desk and on a phone in the dark',
  async (name, words) => {
    const here = desk({ 'awkward.yaml': AWKWARD });
    here.copyScenarios();
    const { stdout } = await here.run(...words, '--runs', '200', '--formats', 'html');
    const address = pathToFileURL(here.path(`${/Files are in (.*);/.exec(stdout)[1]}/report.html`)).href;
    for (const [screen, options] of Object.entries(SCREENS)) {
      const page = await browser.newPage({ ...options, offline: true });
      const troubles = [];
      page.on('pageerror', (error) => troubles.push(error.message));
      page.on('dialog', (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
      page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
      page.on('request', (request) => request.url() !== address && troubles.push(request.url()));
      await page.goto(address);
      await page.waitForSelector('body[data-drawn]');
      const seen = await page.evaluate(() => ({
        marks: [...document.querySelectorAll('figure')].map(
          (figure) => figure.querySelectorAll('.role-mark > *').length,
        ),
        shrinkage: [...document.querySelectorAll('figure svg')].map((svg) => svg.clientWidth / svg.width.baseVal.value),
        overflow: document.documentElement.scrollWidth - window.innerWidth,
        paper: getComputedStyle(document.body).backgroundColor,
        label: getComputedStyle(document.querySelector('.role-axis-label text')).fill,
        injected: document.querySelectorAll('main b, main img').length,
        text: document.querySelector('main').textContent,
      }));
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${screen}.png`, fullPage: true });
      expect(troubles).toEqual([]);
      expect(seen).toMatchObject({ overflow: 0, injected: 0 });
      expect(seen.marks.length).toBeGreaterThan(0);
      expect(Math.min(...seen.marks)).toBeGreaterThan(1);
      expect(Math.min(...seen.shrinkage)).toBeGreaterThan(0.75);
      expect(brightness(seen.paper) < 0.5).toBe(options.colorScheme === 'dark');
      expect(Math.abs(brightness(seen.paper) - brightness(seen.label))).toBeGreaterThan(0.6);
      expect(seen.text).toMatch(
        /Rulings in force[\s\S]*A sample replay[\s\S]*To reproduce this\s+fairfight .*--seed 1/,
      );
      if (screen === 'desk') {
        await page.locator('figure :is(.mark-rect, .mark-symbol).role-mark > path').first().hover({ force: true });
        expect(await page.locator('#vg-tooltip-element.visible').innerText()).toMatch(/\d/);
        expect(await page.locator('#vg-tooltip-element :is(b, img)').count()).toBe(0);
      }
      await page.close();
    }
  },
);
