import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, expect, it } from 'vitest';
import { AWKWARD_NAMES, createWorkspace } from '../support/command.js';

const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
afterAll(() => browser.close());

const BOOKS = {
  classics: ['scenarios/library/classics.yaml', '--system', 'arse'],
  measured: ['scenarios/library/monsters.yaml', '--party', 'scenarios/library/party.yaml', '--system', 'smart'],
  awkward: ['awkward.yaml', '--party', 'awkward.yaml'],
};

const SCREENS = {
  desk: { viewport: { width: 1100, height: 800 }, colorScheme: 'light' },
  phone: { viewport: { width: 375, height: 700 }, colorScheme: 'dark' },
};

/** The area inside the margins of each paper size, in CSS pixels. */
const PRINTABLE_AREAS = { A4: { width: 673, height: 998 }, Letter: { width: 695, height: 931 } };

const measureLayout = (page) =>
  page.evaluate(() => {
    const blocks = [...document.querySelectorAll('.stat-block')];
    return {
      overflow: document.documentElement.scrollWidth - window.innerWidth,
      spilt: blocks.filter((block) => block.scrollWidth > block.clientWidth).length,
      split: blocks.filter((block) => block.getClientRects().length > 1).length,
      columns: new Set(blocks.map((block) => Math.round(block.getBoundingClientRect().left))).size,
      tallest: Math.max(...blocks.map((block) => block.offsetHeight)),
      isDark: Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]) < 128,
      injected: document.querySelectorAll('script, b, img').length,
      deadLinks: [...document.links].filter(({ hash }) => !document.getElementById(hash.slice(1))).length,
    };
  });

it.each(Object.entries(BOOKS))(
  'the %s book is readable on a desktop, on a phone in dark mode, and in print',
  async (name, args) => {
    const project = createWorkspace({ 'awkward.yaml': AWKWARD_NAMES });
    project.copyScenarios();
    const { stdout } = await project.run('book', ...args, '--runs', '64');
    const url = pathToFileURL(project.path(`${/Files are in (.*);/.exec(stdout)[1]}/book.html`)).href;
    const noDefects = { overflow: 0, spilt: 0, split: 0, injected: 0, deadLinks: 0 };
    for (const [screen, options] of Object.entries(SCREENS)) {
      const page = await browser.newPage({ ...options, offline: true });
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      await page.goto(url);
      expect(requests).toEqual([url]);
      expect(await measureLayout(page)).toMatchObject({
        ...noDefects,
        columns: screen === 'desk' ? 2 : 1,
        isDark: screen === 'phone',
      });
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/book-${name}-${screen}.png` });
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      await page.emulateMedia({ media: 'print' });
      const paper = PRINTABLE_AREAS[screen === 'desk' ? 'A4' : 'Letter'];
      await page.setViewportSize(paper);
      const printed = await measureLayout(page);
      expect(printed).toMatchObject({ ...noDefects, columns: 2, isDark: false });
      expect(printed.tallest).toBeLessThan(paper.height);
      await page.close();
    }
  },
);
