import { describe, expect, test } from 'vitest';
import { rankArenas } from '../../../src/analysis/rank/analyse.js';
import { renderFiles } from '../../../src/report/exporters/render-files.js';
import { rankReport } from '../../../src/report/rank/rank.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { loadFixture } from '../../support/bestiaries.js';
import { savedCharts, terminalBlocks, terminalText, verdictPositions } from '../../support/reports.js';
import { localPool } from '../../support/scenarios.js';

describe('the report of a ranking', () => {
  test('has text, tables and charts', async () => {
    const report = rankReport(
      'Beasts',
      await rankArenas(localPool, loadFixture(['beasts.yaml'], 'heroes.yaml').arenas),
    );
    const text = terminalText(report);
    expect(text).toContain('Far less dangerous than its XP: sponge.');
    expect(text).toContain('no stats under this system: ghost.');
    const files = await renderFiles(report, ['csv', 'svg'], '');
    expect(files.get('threat.csv')).toMatch(/sponge,81,overpriced,party.win_rate,threat,[\d.]+,[\d.]+,[\d.]+,\d+/);
    expect(files.get('rank.csv').trim().split('\n')).toHaveLength(1 + 4 * 5);
    expect(files.get('rank.csv')).toMatch(/wolf,deadly,\d+,\w+,party.risk_rate,/);
    const [, evenWins] = /wolf,even,\d+,\w+,party.win_rate,([\d.]+)/.exec(files.get('rank.csv'));
    expect(Math.abs(evenWins - 0.5)).toBeLessThanOrEqual(0.2);
    expect(text).toContain('the chance that a hero dies');
    for (const name of ['rank', 'rank_fights', 'threat'])
      expect(files.get(`${name}_smart.svg`)).toContain('St. Ogre, Jr');
  });

  test('shows tiers side by side, under one headline', async () => {
    const { arenas } = loadFixture(['beasts.yaml'], 'tiers.yaml', {}, { everyTier: true });
    const [green, grey] = await rankArenas(localPool, arenas);
    expect(grey.creatures.at(-1).deadly.count).toBeGreaterThan(green.creatures.at(-1).deadly.count);
    const report = rankReport('Beasts', [green, grey]);
    expect(verdictPositions(report)).toEqual([0]);
    expect(terminalBlocks(report).find(({ kind }) => kind === 'table').head).toEqual(['', 'green', 'grey']);
    expect(savedCharts(report)[0].name).toBe('rank_tiers_smart');
    expect(terminalText(report)).toMatch(/a hero dies .*\d%/);
  });

  test('says when the runs were too few, and not that no number fits', async () => {
    const { arenas } = loadFixture(['beasts.yaml'], 'heroes.yaml', { overrides: [parseOverride('runs', '5')] });
    const report = rankReport('Beasts', await rankArenas(localPool, arenas));
    expect(terminalText(report)).toContain('too few runs');
    expect(report.warnings[0]).toContain('A limit of 5 runs is too few');
  });

  test('marks a grade that may be caused by the round limit', async () => {
    const [arena] = loadFixture(['beasts.yaml'], 'heroes.yaml', {
      overrides: [parseOverride('max_rounds', '2')],
    }).arenas;
    const report = rankReport('Beasts', await rankArenas(localPool, [arena]));
    expect(terminalText(report)).toMatch(/wolf +1\*?†/);
    expect(report.warnings.join()).toContain('Raise max_rounds');
  });
});
