import { describe, expect, it, vi } from 'vitest';
import { outlineOf } from '../../../src/page/outline.js';
import { toMarkdown } from '../../../src/report/exporters/markdown.js';
import { renderFiles } from '../../../src/report/exporters/render-files.js';
import {
  code,
  createReport,
  EXPANDED,
  files,
  keyFigures,
  pageOnly,
  pageSection,
  section,
  table,
  terminalOnly,
  toParts,
} from '../../../src/report/model/build.js';
import { dataTable } from '../../../src/report/model/data-table.js';
import { terminalText } from '../../support/reports.js';

const sample = (buildPagePart = () => 'For the page.') =>
  createReport({ title: 'Title', headline: 'Headline.', warnings: [] }, [
    keyFigures({ label: 'Wins', text: '50%' }),
    section('Before', 'Everywhere.'),
    {
      kind: 'result',
      name: { variant: 'base', system: 'arse' },
      heading: 'Result',
      parts: toParts([
        pageSection('Folded', [terminalOnly('For the terminal.'), pageOnly(buildPagePart)], EXPANDED),
        pageSection('Empty', false),
      ]),
    },
    files(dataTable('numbers', [{ a: 1 }], ['a']), { kind: 'text', name: 'note.txt', text: 'Note' }),
  ]);

describe('one report', () => {
  it('shows in the terminal without what only a page shows', () => {
    expect(terminalText(sample())).toBe('Headline.\n\nBefore\nEverywhere.\n\nResult\nFor the terminal.');
  });

  it('shows on a page without empty sections or what only the terminal shows', () => {
    const { lead, opening, results, closing } = outlineOf(sample(), 'fairfight run');
    expect(lead.map(({ kind }) => kind)).toEqual(['verdict', 'figures']);
    expect([opening, closing].map((sections) => sections.map(({ heading }) => heading))).toEqual([
      ['Before'],
      ['To reproduce this'],
    ]);
    expect(results[0].sections).toEqual([{ heading: 'Folded', isOpen: true, blocks: toParts('For the page.') }]);
  });

  it('saves its files, and builds no part of the page unless a page is wanted', async () => {
    const buildPagePart = vi.fn();
    const report = sample(buildPagePart);
    terminalText(report);
    expect([...(await renderFiles(report, ['csv'], ''))]).toEqual([
      ['note.txt', 'Note'],
      ['numbers.csv', 'a\n1\n'],
    ]);
    expect(buildPagePart).not.toHaveBeenCalled();
  });
});

it('writes tables and code as Markdown', () => {
  expect(toMarkdown([table(['Who', 'Wins'], [['a|b', '5%']]), code(['x = *'])])).toBe(
    '| Who | Wins |\n| --- | --: |\n| a\\|b | 5% |\n\n    x = *\n',
  );
});
