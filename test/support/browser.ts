import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';

const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
afterAll(() => browser.close());

export const SCREENS = {
  desk: { viewport: { width: 1100, height: 800 }, colorScheme: 'light' },
  phone: { viewport: { width: 375, height: 700 }, colorScheme: 'dark', hasTouch: true },
};

/** Runs a command at a desk, and gives the path of its page. */
export async function pageOf(here, ...words) {
  const { stdout, stderr } = await here.run(...words, '--formats', 'html');
  expect(stdout, stderr).toMatch(/Files are in/);
  return here.path(`${/Files are in (.*);/.exec(stdout)[1]}/report.html`);
}

/** Opens a file with no network. The test fails on any error, dialog or request. */
export async function open(file, options = SCREENS.desk) {
  const context = await browser.newContext({ ...options, offline: true });
  const page = await context.newPage();
  const troubles = [];
  page.setDefaultTimeout(30_000);
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('dialog', (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
  page.on('request', (request) => /^(blob:|file:.*\.html)/.test(request.url()) || troubles.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(pathToFileURL(file).href);
  return page;
}

export async function seriousFaults(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

/** Clicks, and gives the file that is saved. */
export async function download(page, button) {
  const [saved] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return readFileSync(await saved.path());
}

export const keepPicture = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
