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

/** Runs a command in a workspace, and returns the path of the HTML report that it writes. */
export async function reportPageOf(workspace, ...args) {
  const { stdout, stderr } = await workspace.run(...args, '--formats', 'html');
  expect(stdout, stderr).toMatch(/Files are in/);
  return workspace.path(`${/Files are in (.*);/.exec(stdout)[1]}/report.html`);
}

/** Opens a file in an offline browser. The test fails on any error, dialog or network request. */
export async function openPage(file, options = SCREENS.desk) {
  const context = await browser.newContext({ ...options, offline: true });
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(30_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('dialog', (dialog) => errors.push(dialog.message()) && dialog.dismiss());
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('request', (request) => /^(blob:|file:.*\.html)/.test(request.url()) || errors.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** Runs axe-core on the page, and returns its serious and critical findings. */
export async function accessibilityViolations(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

/** Clicks a button, and returns the contents of the file that it downloads. */
export async function download(page, button) {
  const [saved] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return readFileSync(await saved.path());
}

export const saveScreenshot = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
