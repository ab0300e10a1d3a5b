import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, expect, it } from 'vitest';
import { AWKWARD, desk } from '../support/command.js';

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

/** What the margins leave of each paper, in CSS pixels. */
const PAPERS = { A4: { width: 673, height: 998 }, Letter: { width: 695, height: 931 } };

const layoutOf = (page) =>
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
  'the %s book reads on a desk, on a phone in the dark, and on paper',
  async (name, words) => {
    const here = desk({ 'awkward.yaml': AWKWARD });
    here.copyScenarios();
    const { stdout } = await here.run('book', ...words, '--runs', '64');
    const address = pathToFileURL(here.path(`${/Files are in (.*);/.exec(stdout)[1]}/book.html`)).href;
    const whole = { overflow: 0, spilt: 0, split: 0, injected: 0, deadLinks: 0 };
    for (const [screen, options] of Object.entries(SCREENS)) {
      const page = await browser.newPage({ ...options, offline: true });
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      await page.goto(address);
      expect(requests).toEqual([address]);
      expect(await layoutOf(page)).toMatchObject({
        ...whole,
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
      const paper = PAPERS[screen === 'desk' ? 'A4' : 'Letter'];
      await page.setViewportSize(paper);
      const printed = await layoutOf(page);
      expect(printed).toMatchObject({ ...whole, columns: 2, isDark: false });
      expect(printed.tallest).toBeLessThan(paper.height);
      await page.close();
    }
  },
);
