import { describe, expect, test } from 'vitest';
import { rankArena } from '../../../src/analysis/rank/analyse.js';
import { renderFiles } from '../../../src/report/exporters/render-files.js';
import { rankReport } from '../../../src/report/rank/rank.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { loadFixture } from '../../support/bestiaries.js';
import { declaredTerms, savedCharts, terminalBlocks, terminalText, verdictPositions } from '../../support/reports.js';
import { localPool } from '../../support/scenarios.js';

describe('the report of a ranking', () => {
  test('has text, tables and charts', async () => {
    const report = rankReport('Beasts', [
      await rankArena(localPool, loadFixture(['beasts.yaml'], 'heroes.yaml').arenas[0], { maxRuns: 2000 }),
    ]);
    const text = terminalText(report);
    expect(text).toContain('Far less dangerous than its XP: sponge.');
    expect(text).toContain('no stats under this system: ghost.');
    const files = await renderFiles(report, ['csv', 'svg'], '');
    expect(files.get('threat.csv')).toMatch(/sponge,81,overpriced,party.win_rate,threat,[\d.]+,[\d.]+,[\d.]+,2000/);
    expect(files.get('rank.csv').trim().split('\n')).toHaveLength(1 + 4 * 4);
    for (const name of ['rank', 'rank_fights', 'threat'])
      expect(files.get(`${name}_smart.svg`)).toContain('St. Ogre, Jr');
  });

  test('shows tiers side by side, under one headline', async () => {
    const { arenas } = loadFixture(['beasts.yaml'], 'tiers.yaml', {}, { everyTier: true });
    const [green, grey] = await Promise.all(arenas.map((arena) => rankArena(localPool, arena, { maxRuns: 100 })));
    expect(grey.creatures.at(-1).deadly.count).toBeGreaterThan(green.creatures.at(-1).deadly.count);
    const report = rankReport('Beasts', [green, grey]);
    expect(verdictPositions(report)).toEqual([0]);
    expect(terminalBlocks(report).find(({ kind }) => kind === 'table').head).toEqual(['', 'green', 'grey']);
    expect(savedCharts(report)[0].name).toBe('rank_tiers_smart');
    // A ranking explains its own grades, which need not go by the win rate.
    expect(declaredTerms(report)).not.toContain('grades');
  });

  test('marks a grade that may be caused by the round limit', async () => {
    const [arena] = loadFixture(['beasts.yaml'], 'heroes.yaml', {
      overrides: [parseOverride('max_rounds', '2')],
    }).arenas;
    const report = rankReport('Beasts', [await rankArena(localPool, arena, { maxRuns: 200 })]);
    expect(terminalText(report)).toMatch(/wolf +1†/);
    expect(report.warnings.join()).toContain('Raise max_rounds');
  });
});
