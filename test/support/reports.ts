/** Reads a report as each medium would show it. */

import { outlineOf } from '../../src/page/outline.js';
import { savedItems } from '../../src/report/exporters/render-files.js';
import { terminalContent, toTerminal } from '../../src/report/exporters/terminal.js';
import { textBlocksOf } from '../../src/report/exporters/text-blocks.js';

export const terminalText = (report) => toTerminal(terminalContent(report));
export const terminalBlocks = (report) => textBlocksOf(terminalContent(report));
export const savedCharts = (report) => savedItems(report, 'chart');
export const savedTables = (report) => savedItems(report, 'data');

export function pageBlocks(report) {
  const { lead, opening, results, closing } = outlineOf(report, '');
  const groups = [...opening, ...results.flatMap((result) => [result, ...result.sections]), ...closing];
  return [...lead, ...groups.flatMap(({ blocks }) => blocks)];
}

export const declaredTerms = (report) => pageBlocks(report).flatMap((block) => block.terms ?? []);

/** Returns the positions of the terminal's bold lines. */
export const verdictPositions = (report) =>
  terminalBlocks(report).flatMap(({ kind }, index) => (kind === 'verdict' ? index : []));
