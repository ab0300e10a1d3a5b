import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadPartyAndFoes } from '../../../src/analysis/arena/party-and-foes.js';
import { formatBaseline } from '../../../src/analysis/check/baseline.js';
import { runCheck } from '../../../src/analysis/check/check.js';
import { planBestiaryCheck } from '../../../src/analysis/check/plan-bestiary.js';
import { checkResult } from '../../../src/analysis/check/result.js';
import { disk } from '../../../src/cli/input/disk.js';
import { checkBlocks } from '../../../src/report/check/check.js';
import { toJunit } from '../../../src/report/check/junit.js';
import { toTerminal } from '../../../src/report/exporters/terminal.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { writeTempFiles } from '../../support/files.js';
import { localPool } from '../../support/scenarios.js';

const PARTY = 'creatures: { hero: { smart: 3 0 1 3 0 } }\ngroups: { heroes: { hero: 1 } }';
const SHEET = 'name,smart\nrat,1 0 0 1 0\nbear,3 0 0 4 0\n';

async function checkBestiary(
  file,
  { party = join(dirname(file), 'party.yaml'), update = false, seed = 1, runs = 2000 } = {},
) {
  const selection = {
    overrides: [...(runs ? [parseOverride('runs', String(runs))] : []), parseOverride('seed', String(seed))],
  };
  const plan = await planBestiaryCheck(localPool, loadPartyAndFoes(disk, [file], party, selection), update);
  const run = { plan, results: await runCheck(localPool, plan), regraded: [], strict: false, unused: [] };
  const baseline = { snapshots: run.results.map(({ snapshot }) => snapshot), unplayable: plan.roster.unplayable };
  if (update) writeFileSync(plan.matchups[0].baselineFile, formatBaseline(baseline));
  const { reviews, verdict } = checkBlocks(run);
  return { ...checkResult(run), plan, text: toTerminal([...reviews, ...verdict], false), junit: toJunit(run) };
}

async function bestiaryWithBaseline() {
  const file = writeTempFiles({ 'beasts.csv': SHEET, 'party.yaml': PARTY });
  await checkBestiary(file, { update: true });
  return file;
}

test('an unchanged bestiary passes after replaying its first fights, whatever the seed', async () => {
  const file = await bestiaryWithBaseline();
  expect((await checkBestiary(file)).results).toMatchObject([
    { creature: 'rat', verdict: 'passed', runs: 1000 },
    { creature: 'bear', count: 1, verdict: 'passed', runs: 1000 },
  ]);
  expect(await checkBestiary(file, { seed: 2, runs: 300 })).toMatchObject({
    passed: true,
    results: [{ runs: 1000 }, { runs: 1000 }],
  });
});

test('against a small baseline, an unchanged creature passes at once and a changed one fails for too few runs', async () => {
  const file = writeTempFiles({ 'beasts.csv': SHEET, 'party.yaml': PARTY });
  await checkBestiary(file, { update: true, runs: 200 });
  writeFileSync(file, SHEET.replace('3 0 0 4 0', '3 0 0 4 1'));
  const { results, text } = await checkBestiary(file, { runs: 0 });
  expect(results).toMatchObject([
    { creature: 'rat', verdict: 'passed', runs: 200 },
    { creature: 'bear', verdict: 'failed', runs: 10_000, tooFewRuns: 'baseline' },
  ]);
  expect(text).toContain('Take a larger baseline');
  expect(text).not.toContain('Moved');
});

test.each(['wyrm', 'bear'])('a %s with no stats for the party fails until the baseline knows that', async (name) => {
  const file = await bestiaryWithBaseline();
  writeFileSync(file, `name,smart,hp\nrat,1 0 0 1 0,\n${name},,300\n`);
  expect(await checkBestiary(file)).toMatchObject({ passed: false });
  await checkBestiary(file, { update: true });
  const { passed, plan } = await checkBestiary(file);
  expect(passed).toBe(true);
  expect(plan.warnings).toEqual([expect.stringContaining('Nothing guards these')]);
});

test('a changed monster fails at its stored count, and the report names the changed cell', async () => {
  const file = await bestiaryWithBaseline();
  writeFileSync(file, SHEET.replace('3 0 0 4 0', '5 0 0 4 0'));
  const { passed, results, text, junit } = await checkBestiary(file);
  expect(passed).toBe(false);
  expect(results.map(({ verdict }) => verdict)).toEqual(['passed', 'failed']);
  expect(text).toMatch(/creatures\.bear\.smart\.skill: 3 → 5 \(.*beasts\.csv.*B3\)/);
  expect(text).toContain('Moved: bear.');
  expect(junit).toMatch(/name="1 × bear, S\.M\.A\.R\.T\."[^>]*>\n\s*<failure/);
});

test('different fight results fail even though no scenario value has changed', async () => {
  const file = await bestiaryWithBaseline();
  const baseline = file.replace('.csv', '.baseline.json');
  writeFileSync(file, SHEET.replace('3 0 0 4 0', '5 0 0 4 0'));
  writeFileSync(baseline, readFileSync(baseline, 'utf8').replace('bear.smart.skill": "3"', 'bear.smart.skill": "5"'));
  expect((await checkBestiary(file)).results[1]).toMatchObject({ verdict: 'failed', changes: [] });
});

test('a later update plays only the first fights of an unchanged monster, and keeps its entry', async () => {
  const file = await bestiaryWithBaseline();
  const stored = () => JSON.parse(readFileSync(file.replace('.csv', '.baseline.json'), 'utf8')).results;
  const [rat, bear] = stored();
  writeFileSync(file, SHEET.replace('3 0 0 4 0', '1 0 0 2 0'));
  const extend = vi.spyOn(localPool, 'extend');
  onTestFinished(() => extend.mockRestore());
  expect((await checkBestiary(file, { update: true })).results.map(({ runs }) => runs)).toEqual([1000, 2000]);
  expect(extend.mock.calls.filter(([{ encounter }]) => JSON.stringify(encounter).includes('"rat"'))).toHaveLength(1);
  expect(stored()[0]).toEqual(rat);
  expect(stored()[1].held.count).toBeGreaterThan(bear.held.count);
});

test('a baseline has 10,000 fights per monster, unless it already had more', async () => {
  const file = await bestiaryWithBaseline();
  const firstPlanned = async (options) => (await checkBestiary(file, { runs: 0, ...options })).plan.matchups[0];
  expect(await firstPlanned({ update: true })).toMatchObject({ runs: 10_000 });
  expect(await firstPlanned()).toMatchObject({ runs: 10_000, before: { runs: 10_000 }, resolution: { move: 0.05 } });
  const baseline = file.replace('.csv', '.baseline.json');
  writeFileSync(baseline, readFileSync(baseline, 'utf8').replaceAll('"runs": 10000,', '"runs": 100000,'));
  expect(await firstPlanned()).toMatchObject({ runs: 100_000, resolution: { move: 0.02 } });
  expect(await firstPlanned({ update: true })).toMatchObject({ runs: 100_000 });
});

test('a creature missing from the baseline fails until --update, and a missing baseline is an error', async () => {
  const file = await bestiaryWithBaseline();
  writeFileSync(file, SHEET.replace('rat', 'stoat'));
  const { junit, text, ...json } = await checkBestiary(file);
  expect(json).toMatchObject({ passed: false, added: ['stoat'], removed: ['rat'] });
  expect(text).toMatch(/^Balance check failed.*lacks 1 creature[\s\S]*not checked: stoat/);
  expect(junit).toMatch(/failures="1"[\s\S]*name="stoat">\n\s*<failure/);
  await checkBestiary(file, { update: true });
  expect((await checkBestiary(file)).passed).toBe(true);
  await expect(checkBestiary(writeTempFiles({ 'beasts.csv': SHEET, 'party.yaml': PARTY }))).rejects.toThrow(
    'nothing to check it against',
  );
});

test('a version 1 bestiary baseline can still be read', async () => {
  const file = fileURLToPath(new URL('version-1-bestiary.yaml', import.meta.url));
  const { passed, results } = await checkBestiary(file, { party: 'heroes' });
  expect(passed).toBe(true);
  expect(results).toMatchObject([{ creature: 'bear', count: 1, changes: [] }]);
});
