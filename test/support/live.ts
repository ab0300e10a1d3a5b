/** Helpers for browser tests of the live page. */

import { formatRate } from '../../src/report/text/format.js';

export const field = (page, path) => page.locator(`[name="${path}"]`);
export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Waits until the page has played all its fights, and returns the win rate that it shows. */
export async function shownWinRate(page) {
  await page.waitForSelector('[data-state="full"]');
  return page.locator('[data-metric$=".win_rate"]').first().textContent();
}

/** Returns the win rate that `fairfight run` reports for these arguments, formatted as on the page. */
export async function commandWinRate(workspace, ...args) {
  const { stdout } = await workspace.run('run', ...args, '--json', '--formats', 'csv', '--out', 'other');
  return formatRate(JSON.parse(stdout)[0].summary.find(({ metric }) => metric === 'win_rate'));
}
