import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { unusedCreatures } from '../../../src/analysis/check/analyse.js';
import { baselineFile, formatBaseline, readBaseline } from '../../../src/analysis/check/baseline.js';
import { runCheck } from '../../../src/analysis/check/check.js';
import { planCheck } from '../../../src/analysis/check/plan.js';
import { hasPassed } from '../../../src/analysis/check/result.js';
import { openScenario } from '../../../src/cli/input/disk.js';
import { checkBlocks } from '../../../src/report/check/check.js';
import { toJunit } from '../../../src/report/check/junit.js';
import { toMarkdown } from '../../../src/report/exporters/markdown.js';
import { toTerminal } from '../../../src/report/exporters/terminal.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { localPool } from '../../support/scenarios.js';

const folder = mkdtempSync(join(tmpdir(), 'fairfight-check-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** The party wins 6 times in 11. */
const DUEL = `
rules: { smart: { turn_order: listed } }
creatures: { hero: { smart: 1 0 0 1 0 }, rat: { smart: 1 0 0 1 0 } }
sides: { party: { members: hero }, foes: { members: rat } }
`;

function saveScenario(name, yaml, set = {}, selection = {}) {
  writeFileSync(join(folder, name), yaml);
  const overrides = Object.entries(set).map(([path, value]) => parseOverride(path, String(value)));
  return openScenario(join(folder, name), { overrides, ...selection });
}

async function check(scenario, strict = false) {
  const plan = planCheck([scenario]);
  const run = { plan, results: await runCheck(localPool, plan), regraded: [], strict, unused: [] };
  const { reviews, verdict } = checkBlocks(run);
  return { ...run, ...run.results[0], text: toTerminal([...reviews, ...verdict], false), blocks: reviews };
}

async function update(scenario) {
  const results = await runCheck(localPool, planCheck([scenario], true));
  const text = formatBaseline({ snapshots: results.map(({ snapshot }) => snapshot), unplayable: [] });
  writeFileSync(baselineFile(scenario), text);
  return text;
}

test('a baseline works for an empty side, which has no HP to lose', async () => {
  const scenario = saveScenario('nobody.yaml', DUEL.replace('members: rat', 'members: { rat: 0 }'), { runs: 5000 });
  await update(scenario);
  expect((await check(scenario)).verdict).toBe('passed');
});

describe('expect', () => {
  const expecting = (line, set) => saveScenario('expect.yaml', `${DUEL}expect: { party.win_rate: ${line} }`, set);

  test('uses 100,000 runs, whatever the file asks for, unless --runs is given', async () => {
    const fewRuns = saveScenario('hasty.yaml', `${DUEL}runs: 10\nexpect: { party.win_rate: { min: 50%, max: 60% } }`);
    expect(await check(fewRuns)).toMatchObject({ verdict: 'passed', runs: 100_000 });
    expect(await check(expecting('{ min: 10% }', { runs: 500 }))).toMatchObject({ verdict: 'passed', runs: 500 });
  });

  test('names the bound that is missed', async () => {
    const { text } = await check(expecting('{ min: 70% }', { runs: 2000 }));
    expect(text).toMatch(/party\.win_rate is 5\d\.\d% \(.*\), below its min of 70%\./);
  });

  test('keeps sampling while a metric is near its bound', async () => {
    const { verdict, runs } = await check(expecting('{ min: 50% }', { runs: 1000 }));
    expect(verdict).toBe('passed');
    expect(runs).toBeGreaterThan(1000);
  });

  test('stops at the last look, and then fails only with --strict', async () => {
    const borderline = await check(expecting('{ max: 54.5% }', { runs: 1000 }));
    expect(borderline).toMatchObject({ verdict: 'too_close', runs: 16_000 });
    expect(borderline.text).toContain('too close to its max of 54.5% to call in 16,000 runs');
    expect([hasPassed(borderline), hasPassed({ ...borderline, strict: true })]).toEqual([true, false]);
    expect(toJunit(borderline)).toContain('failures="0" errors="0" skipped="1"');
    expect(toJunit({ ...borderline, strict: true })).toContain('failures="1" errors="0" skipped="0"');
  });
});

describe('a baseline', () => {
  test('of version 1 can still be read, and still passes', async () => {
    const scenario = openScenario(fileURLToPath(new URL('version-1.yaml', import.meta.url)), {
      overrides: [parseOverride('seed', '2')],
    });
    const { verdict, findings } = await check(scenario);
    expect(verdict).toBe('passed');
    expect(findings).toHaveLength(21);
  });

  test('is identical when written again, and has one line for each metric', async () => {
    const scenario = saveScenario('stable.yaml', DUEL, { runs: 1000 });
    const text = await update(scenario);
    expect(await update(scenario)).toBe(text);
    expect(formatBaseline(readBaseline(scenario.fileSystem, baselineFile(scenario)))).toBe(text);
    expect(text).toMatch(/^ +"party\.win_rate": \{ "value": 0\.5\d+, "trials": 1000 \},$/m);
    expect(text).not.toContain('rounds_p');
  });

  test('reports no drift on any of 40 other seeds', async () => {
    await update(saveScenario('seeds.yaml', DUEL, { runs: 3000 }));
    // A harmless change to a value forces the check to compare the metrics.
    for (let seed = 2; seed <= 41; seed++) {
      const { findings } = await check(saveScenario('seeds.yaml', DUEL, { runs: 300, seed, max_rounds: 101 }));
      expect(findings.map(({ verdict }) => verdict)).not.toContain('failed');
    }
  });

  test('shows that a monster hits harder though the party always wins, and why', async () => {
    const yaml = (damage, more = '') => `
system: arse
rules: { arse: { critical_misses: false } }
creatures:
  hero: { arse: { stats: { alpha: 5 }, skills: { melee: 3 }, def: 3, hp: 200, weapons: { axe: { damage: 9 } } } }
  rat: { arse: { stats: { alpha: 3 }, skills: { melee: 2 }, def: 3, weapons: { bite: { damage: ${damage} } } } ${more} }
sides: { party: { members: hero }, foes: { members: rat } }`;
    await update(saveScenario('bite.yaml', yaml(8), { runs: 20_000 }));
    const { findings, changes, text } = await check(
      saveScenario('bite.yaml', yaml(16, ', smart: 1 0 0 1 0'), { runs: 20_000 }),
    );
    expect(findings.filter(({ verdict }) => verdict === 'failed').map(({ metric }) => metric)).toEqual([
      'party.hp_lost_share',
    ]);
    expect(changes).toEqual([{ path: 'creatures.rat.arse.weapons.bite.damage', from: '8', to: '16' }]);
    expect(text).toMatch(/party\.hp_lost_share rose from .* to .*: by [\d.]+ points, against a tolerance of 0%\./);
    expect(text).toContain('creatures.rat.arse.weapons.bite.damage: 8 → 16');
  });

  test("allows a metric's tolerance, and reports a changed count or ruling", async () => {
    const yaml = `${DUEL}expect: { party.win_rate: { tolerance: 60% } }`;
    await update(saveScenario('tolerant.yaml', yaml, { runs: 2000 }));
    const set = { runs: 2000, 'sides.foes.members.rat': 2, 'rules.smart.carry_over': 'all' };
    const { findings, changes } = await check(saveScenario('tolerant.yaml', yaml, set));
    const verdictOn = (name) => findings.find(({ metric }) => metric === name).verdict;
    expect([verdictOn('party.win_rate'), verdictOn('foes.win_rate')]).toEqual(['passed', 'failed']);
    expect(changes).toEqual([
      { path: 'rules.smart.carry_over', from: 'pcs', to: 'all' },
      { path: 'sides.foes.members.rat', from: '1', to: '2' },
    ]);
  });

  test.each([
    ['', 'it is not whole JSON'],
    ['{\n<<<<<<< HEAD\n', 'it holds a merge conflict'],
    ['null', 'its content is missing or wrong'],
    ['{ "version": 1 }', 'results is missing or wrong'],
    [
      '{"version":1,"results":[{"variant":"base","system":"smart","runs":5,"seed":1,"values":{},"metrics":{"party.win_rate":{"value":2,"trials":5}}}]}',
      'results.0.metrics is missing or wrong',
    ],
  ])('that is damaged is rejected, but can be replaced: %j', (text, cause) => {
    const scenario = saveScenario('damaged.yaml', DUEL);
    writeFileSync(baselineFile(scenario), text);
    expect(() => planCheck([scenario])).toThrow(`damaged.baseline.json: this baseline is damaged: ${cause}.`);
    expect(planCheck([scenario], true).warnings).toEqual([expect.stringContaining('was damaged')]);
  });

  test('of a newer version is neither read nor replaced', () => {
    const scenario = saveScenario('newer.yaml', DUEL);
    writeFileSync(baselineFile(scenario), '{ "version": 2 }');
    for (const updating of [false, true]) expect(() => planCheck([scenario], updating)).toThrow('Install a newer');
  });

  test('can be written only for a whole file, and cannot be shared by two files', () => {
    expect(() => planCheck([saveScenario('part.yaml', DUEL, { max_rounds: 3 })], true)).toThrow('leave out --set');
    expect(() => planCheck([saveScenario('twin.yaml', DUEL), saveScenario('twin.yml', DUEL)], true)).toThrow(
      'would share',
    );
  });
});

describe('a gap in coverage', () => {
  const planOf = (yaml) => planCheck([saveScenario('gaps.yaml', yaml)]);

  test('is an error with no baseline and no bound', () => {
    for (const yaml of [DUEL, `${DUEL}expect: { party.win_rate: { tolerance: 1% } }`])
      expect(() => planCheck([saveScenario('bare.yaml', yaml)])).toThrow('there is nothing to check it against');
    expect(() => saveScenario('bare.yaml', `${DUEL}expect: { party.win: { min: 1% } }`)).toThrow('there is no metric');
  });

  test('is an error for a new variant or a renamed side, and a warning for a lost variant', async () => {
    const variant = (name) => `variants: { ${name}: { set: { max_rounds: 5 } } }`;
    await update(saveScenario('gaps.yaml', DUEL + variant('brief'), { runs: 100 }));
    expect(() => planOf(DUEL + variant('short'))).toThrow('its baseline has nothing on short under smart');
    expect(() => planOf(DUEL.replace('party', 'heroes'))).toThrow('its baseline has nothing on heroes');
    expect(planOf(DUEL).warnings).toEqual([expect.stringContaining('it no longer has brief under smart')]);
  });

  test('fails for a renamed member, and for a new variant that keeps its bounds', async () => {
    const yaml = `${DUEL}expect: { party.win_rate: { min: 1% } }\n`;
    await update(saveScenario('strangers.yaml', yaml, { runs: 20_000 }));
    const renamed = await check(
      saveScenario('strangers.yaml', yaml.replaceAll('rat:', 'imp:').replace('members: rat', 'members: imp'), {
        runs: 200,
      }),
    );
    expect(renamed).toMatchObject({ verdict: 'failed', unknown: ['foes.imp'] });
    const varied = await check(saveScenario('strangers.yaml', `${yaml}variants: { brief: {} }`, { runs: 200 }));
    expect(varied.results.map(({ verdict }) => verdict)).toEqual(['passed', 'failed']);
    expect(varied.text).toContain('The baseline has nothing on brief under smart.');
  });
});

describe('too few runs', () => {
  const HARMLESS = { max_rounds: 101 };

  test.each([50, 2000])('in a baseline (%i) do not fail an unchanged scenario', async (runs) => {
    await update(saveScenario('small.yaml', DUEL, { runs }));
    expect(await check(saveScenario('small.yaml', DUEL), true)).toMatchObject({
      verdict: 'passed',
      runs: Math.min(runs, 1000),
    });
  });

  test('in a baseline do not fail an unchanged scenario whose digest an earlier release took differently', async () => {
    await update(saveScenario('small.yaml', DUEL, { runs: 2000 }));
    const file = join(folder, 'small.baseline.json');
    writeFileSync(file, readFileSync(file, 'utf8').replace(/"opening": "\w+"/, '"opening": "00000000"'));
    expect(await check(saveScenario('small.yaml', DUEL), true)).toMatchObject({ verdict: 'passed', runs: 2000 });
  });

  test('in a baseline fail a changed scenario, at the first look', async () => {
    await update(saveScenario('small.yaml', DUEL, { runs: 200 }));
    const run = await check(saveScenario('small.yaml', DUEL, { ...HARMLESS, runs: 5000 }));
    expect(run).toMatchObject({ verdict: 'failed', tooFewRuns: 'baseline', runs: 5000 });
    expect(run.text).toContain('Take a larger baseline');
  });

  test('in the check fail a changed scenario, which passes with the default runs', async () => {
    await update(saveScenario('large.yaml', DUEL));
    const fewRuns = await check(saveScenario('large.yaml', DUEL, { ...HARMLESS, runs: 20 }));
    expect(fewRuns).toMatchObject({
      verdict: 'failed',
      tooFewRuns: 'check',
      text: expect.stringContaining('Leave out --runs'),
    });
    expect(await check(saveScenario('large.yaml', DUEL, HARMLESS), true)).toMatchObject({
      verdict: 'passed',
      isUnchanged: false,
    });
  });
});

test('an unchanged scenario is still checked against its bounds', async () => {
  await update(saveScenario('bounded.yaml', DUEL, { runs: 200 }));
  const run = await check(
    saveScenario('bounded.yaml', `${DUEL}expect: { party.win_rate: { min: 90% } }`, { runs: 500 }),
  );
  expect(run).toMatchObject({ isUnchanged: true, verdict: 'failed' });
});

test('creatures that no scenario plays or extends are listed once', () => {
  const bestiary = saveScenario(
    'bestiary.yaml',
    'creatures: { beast: { smart: 1 0 0 1 0 }, cat: { extends: beast }, dog: { extends: beast }, elk: { extends: beast } }',
  );
  const scenarioUsing = (creature) =>
    saveScenario(
      `${creature}.yaml`,
      `include: bestiary.yaml\nsides: { a: { members: ${creature} }, b: { members: ogre } }`,
    );
  expect(unusedCreatures([bestiary, scenarioUsing('cat'), scenarioUsing('dog')])).toEqual([
    { creature: 'elk', file: 'bestiary.yaml' },
  ]);
});

test('user text is escaped in Markdown and in XML', async () => {
  const name = String.raw`"a|b </script><b> *c* [d](e) _f_ &amp; \e[31m"`;
  const run = await check(
    saveScenario('text.yaml', `${DUEL}name: ${name}\nexpect: { party.win_rate: { min: 99% } }`, { runs: 500 }),
  );
  expect(toMarkdown(run.blocks)).toContain(
    `### ${String.raw`a\|b \</script\>\<b\> \*c\* \[d\](e) \_f\_ \&amp; `}\ufffd\\[31m`,
  );
  expect(toMarkdown([{ kind: 'list', items: ['1. a', '- b', 'party.win_rate'] }])).toBe(
    '- 1\\. a\n- \\- b\n- party.win_rate\n',
  );
  expect(toJunit(run)).toContain('name="a|b &#60;/script&#62;&#60;b&#62; *c* [d](e) _f_ &#38;amp; \ufffd[31m,');
});
