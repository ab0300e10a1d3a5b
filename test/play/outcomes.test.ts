import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { mean } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { solveCase } from '../../src/analysis/run/exact.js';
import { openScenario } from '../../src/cli/disk.js';
import { load, measure } from '../support/scenarios.js';

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const read = (name) => readFileSync(pathOf(name), 'utf8');

/** The cases of a file, with one side played sensibly and every other by `others`. */
function casesOf(name, sensibleSide, others) {
  const scenario = parse(read(name));
  for (const [side, entry] of Object.entries(scenario.sides))
    entry.tactics = side === sensibleSide ? { play: 'sensible' } : { ...others, ...entry.tactics };
  return load(JSON.stringify(scenario)).cases;
}

const CHARGING = { target: 'weakest', charge: true, delay: false, keep_distance: 0 };
const MECHANICAL = { play: 'careless', target: 'weakest' };

/** Each file tempts a player into a blunder. In its variant `plain` the party has less, or a worse order or foe. */
describe('a sensible party does no worse for having more', { tags: 'long' }, () => {
  const RUNS = 20_000;
  /** Three standard errors of the difference between two rates. */
  const noise = (one, other) => 3 * Math.sqrt((one * (1 - one) + other * (1 - other)) / RUNS);
  const ABOUT_DEATHS = ['friendly-fire.yaml', 'wizard-charges.yaml'];
  /** A side gives up to five points of the chance that a friend dies for one point of the chance to win. */
  const DEATHS_PER_WIN = 5;

  test.each(readdirSync(pathOf('blunders')))('%s', (name) => {
    const cases = casesOf(`blunders/${name}`, 'party', CHARGING);
    expect(cases.map(({ variant }) => variant)).toEqual(['base', 'plain']);
    const [base, plain] = cases.map((played) => measure(played, RUNS));
    const loss = (metric) => plain[metric] - base[metric];
    const margin = (metric) => noise(base[metric], plain[metric]);
    expect(loss('party.win_rate')).toBeLessThanOrEqual(margin('party.win_rate'));
    if (!ABOUT_DEATHS.includes(name)) return;
    const bought = DEATHS_PER_WIN * Math.max(0, -loss('party.win_rate'));
    expect(-loss('party.any_death_rate')).toBeLessThanOrEqual(bought + margin('party.any_death_rate'));
  });
});

const winRatesOf = (name, runs) =>
  openScenario(pathOf(name), {}).cases.map((played) => measure(played, runs)['party.win_rate']);

test('a party that outshoots its foes gains by surprising them', () => {
  const [ambush, plain] = winRatesOf('ambush.yaml', 4000);
  expect(ambush - plain).toBeGreaterThan(0.04);
});

test('a party under fire does about as well as if it were told to charge', () => {
  const [free, charging] = winRatesOf('rivals.yaml', 2000);
  expect(charging - free).toBeLessThan(0.12);
});

/** The party's win rates when one side plays to win, solved over all of its choices, and the other strikes the weakest. */
describe('against the best that can be done', { tags: 'long' }, () => {
  const rows = read('best-play/expected.csv')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(','));
  const rowsOf = (wanted) => rows.filter(([, side]) => side === wanted);
  /** The figures have six places. */
  const ROUNDING = 1e-6;

  async function winRate([file, side]) {
    const { summary } = await solveCase(casesOf(`best-play/${file}`, side, MECHANICAL)[0], file);
    return summary.find(({ subject, metric }) => subject === 'party' && metric === 'win_rate').value;
  }

  test.each(rowsOf('nobody'))('%s has the odds that were solved for it', async (file, side, rate) => {
    expect(Math.abs((await winRate([file, side])) - Number(rate))).toBeLessThan(ROUNDING);
  });

  test.each([
    ['party', 1],
    ['foes', -1],
  ])(
    'sensible play as the %s is at most 2.5 points short on average and 6 at worst, and never ahead',
    async (side, sign) => {
      const shortfalls = [];
      for (const row of rowsOf(side)) shortfalls.push(sign * (Number(row[2]) - (await winRate(row))));
      expect(mean(shortfalls), String(shortfalls)).toBeLessThanOrEqual(0.025);
      expect(Math.max(...shortfalls), String(shortfalls)).toBeLessThanOrEqual(0.06);
      expect(Math.min(...shortfalls), String(shortfalls)).toBeGreaterThan(-ROUNDING);
    },
  );
});
