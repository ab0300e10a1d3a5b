import { rate } from '../../src/report/words.js';

export const field = (page, path) => page.locator(`[name="${path}"]`);
export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** The win rate on show, once it is that of the full count. */
export async function wins(page) {
  await page.waitForSelector('[data-state="full"]');
  return page.locator('[data-metric$=".win_rate"]').first().textContent();
}

export async function winsBy(here, ...words) {
  const { stdout } = await here.run('run', ...words, '--json', '--formats', 'csv', '--out', 'other');
  return rate(JSON.parse(stdout)[0].summary.find(({ metric }) => metric === 'win_rate'));
}
