import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { mean } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { solveMatchup } from '../../../src/analysis/run/exact.js';
import { openScenario } from '../../../src/cli/input/disk.js';
import { load, measure } from '../../support/scenarios.js';

const pathOf = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const read = (name) => readFileSync(pathOf(name), 'utf8');

/** Loads a file's matchups, with one side played sensibly and every other side given the tactics `others`. */
function matchupsOf(name, sensibleSide, others) {
  const scenario = parse(read(name));
  for (const [side, entry] of Object.entries(scenario.sides))
    entry.tactics = side === sensibleSide ? { play: 'sensible' } : { ...others, ...entry.tactics };
  return load(JSON.stringify(scenario)).matchups;
}

const CHARGING = { target: 'weakest', charge: true, delay: false, keep_distance: 0 };
const ATTACK_WEAKEST = { play: 'careless', target: 'weakest' };

/** Each file tempts the AI into a blunder. In the `plain` variant, the party has less, or a worse order or foe. */
describe('a sensible party does no worse when it has more options', { tags: 'long' }, () => {
  const RUNS = 20_000;
  /** Returns three standard errors of the difference between two rates. */
  const tolerance = (a, b) => 3 * Math.sqrt((a * (1 - a) + b * (1 - b)) / RUNS);
  const ABOUT_DEATHS = ['friendly-fire.yaml', 'wizard-charges.yaml'];
  /** A side accepts up to five more points of the chance that a friend dies for one point of the chance to win. */
  const DEATHS_PER_WIN = 5;

  test.each(readdirSync(pathOf('blunders')))('%s', (name) => {
    const matchups = matchupsOf(`blunders/${name}`, 'party', CHARGING);
    expect(matchups.map(({ variant }) => variant)).toEqual(['base', 'plain']);
    const [base, plain] = matchups.map((matchup) => measure(matchup, RUNS));
    const loss = (metric) => plain[metric] - base[metric];
    const margin = (metric) => tolerance(base[metric], plain[metric]);
    expect(loss('party.win_rate')).toBeLessThanOrEqual(margin('party.win_rate'));
    if (!ABOUT_DEATHS.includes(name)) return;
    const allowedDeaths = DEATHS_PER_WIN * Math.max(0, -loss('party.win_rate'));
    expect(-loss('party.any_death_rate')).toBeLessThanOrEqual(allowedDeaths + margin('party.any_death_rate'));
  });
});

const winRatesOf = (name, runs) =>
  openScenario(pathOf(name), {}).matchups.map((matchup) => measure(matchup, runs)['party.win_rate']);

test('a party that outshoots its foes gains by surprising them', () => {
  const [ambush, plain] = winRatesOf('ambush.yaml', 4000);
  expect(ambush - plain).toBeGreaterThan(0.04);
});

test('a party under fire does about as well as if it were told to charge', () => {
  const [unordered, charging] = winRatesOf('rivals.yaml', 2000);
  expect(charging - unordered).toBeLessThan(0.12);
});

/** The CSV holds the party's exact win rates when one side plays optimally and the other attacks the weakest. */
describe('compared with optimal play', { tags: 'long' }, () => {
  const rows = read('best-play/expected.csv')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(','));
  const rowsOf = (wanted) => rows.filter(([, side]) => side === wanted);
  /** The expected rates have six decimal places. */
  const ROUNDING = 1e-6;

  async function winRate([file, side]) {
    const { summary } = await solveMatchup(matchupsOf(`best-play/${file}`, side, ATTACK_WEAKEST)[0], file);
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
