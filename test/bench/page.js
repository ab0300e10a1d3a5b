/** Times the page of `run` in Chromium, from a change to the first estimate and to the full count. */
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

/** By each of `values` for the field `path`, the seconds to a first and to a full answer. */
export async function timeEdits(file, path, values) {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ offline: true });
    await page.goto(pathToFileURL(file).href);
    await page.locator(`[name="${path}"]`).focus();
    // About as long as a reader takes to begin typing.
    await page.waitForTimeout(1000);
    const times = [];
    for (const value of values) times.push(await page.evaluate(edit, [path, value]));
    return times;
  } finally {
    await browser.close();
  }
}

async function edit([path, value]) {
  const started = performance.now();
  const field = document.querySelector(`[name="${path}"]`);
  const until = async (...states) => {
    do await new Promise((resolve) => setTimeout(resolve, 10));
    while (!states.includes(document.querySelector('[data-state]').dataset.state));
    return (performance.now() - started) / 1000;
  };
  field.value = value;
  field.dispatchEvent(new Event('input'));
  return { first: await until('rough', 'full'), full: await until('full') };
}
