import type { Block, Report } from '../report.js';
import type { Assets } from './assets.js';
import { DRAW_CHARTS, STYLE } from './page-assets.js';
import { printable } from './printable.js';

/** Text that stays text in HTML and XML. */
export const escapeMarkup = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

const MOST_ROWS = 500;

/** Sets intervals in smaller type, so that the figures stand out and a narrow table can break before them. */
const withIntervals = (text: string): string =>
  escapeMarkup(text).replace(/\([-+\d.]+(–| to )[-+\d.]+%?\)/g, '<small>$&</small>');

function blockHtml(block: Block): string {
  if ('heading' in block) return `<h2>${escapeMarkup(block.heading)}</h2>`;
  if ('headline' in block) return `<p class="headline">${withIntervals(block.headline)}</p>`;
  if ('text' in block) return `<p>${withIntervals(block.text)}</p>`;
  if ('items' in block) return `<ul>${block.items.map((item) => `<li>${escapeMarkup(item)}</li>`).join('')}</ul>`;
  if ('preformatted' in block) return `<pre>${block.preformatted.map(escapeMarkup).join('\n')}</pre>`;
  const cell = (tag: string, text: string, column: number): string =>
    `<${tag}${column < (block.labels ?? 1) ? '' : ' class="figure"'}>${withIntervals(text)}</${tag}>`;
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((text, column) => cell(tag, text, column)).join('')}</tr>`;
  const body = block.rows.slice(0, MOST_ROWS).map((cells) => row('td', cells));
  const more = block.rows.length > MOST_ROWS ? `<p>The CSV files have all ${block.rows.length} rows.</p>` : '';
  const table = `<table><thead>${row('th', block.head)}</thead><tbody>\n${body.join('\n')}\n</tbody></table>`;
  return `<div class="scrolls" tabindex="0">${table}</div>${more}`;
}

const chartScripts = (assets: Assets): string =>
  [
    ...['vega', 'vega-lite', 'vega-embed'].map((name) =>
      assets.script(name).replace(/^\/\/# sourceMappingURL=.*$/m, ''),
    ),
    DRAW_CHARTS,
  ]
    .map((code) => `<script>${code}</script>`)
    .join('\n');

/** The headlines, each under its heading, go above the charts and the rest below. An answer with none stays whole. */
function split(title: string, answer: readonly Block[]): [lead: Block[], rest: Block[]] {
  const blocks = answer.flatMap((block): Block[] => {
    if (!('heading' in block)) return [block];
    if (block.heading === title) return [];
    return [
      { heading: block.heading.startsWith(`${title}: `) ? block.heading.slice(title.length + 2) : block.heading },
    ];
  });
  const isHeadline = (block: Block | undefined): boolean => block !== undefined && 'headline' in block;
  const lead = blocks.filter((block, at) => isHeadline(block) || ('heading' in block && isHeadline(blocks[at + 1])));
  return lead.length === 0 ? [blocks, []] : [lead, blocks.filter((block) => !isHeadline(block))];
}

/** One page that needs no network. `command` reproduces it. */
export function toHtml({ title, answer, warnings, charts, details }: Report, command: string, assets: Assets): string {
  const specs = JSON.stringify(charts.map(({ spec }) => spec)).replaceAll('<', '\\u003c');
  const [lead, rest] = split(title, answer);
  const closing: Block[] = [...rest, ...details, { heading: 'To reproduce this' }, { preformatted: [command] }];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${escapeMarkup(title)}</h1>
${lead.map(blockHtml).join('\n')}
${warnings.map((warning) => `<p class="warning">Warning: ${escapeMarkup(warning)}</p>`).join('\n')}
${charts.map(({ spec }) => `<figure aria-label="${escapeMarkup(spec.description ?? '')}"></figure>`).join('\n')}
${closing.map(blockHtml).join('\n')}
</main>
<script type="application/json" id="charts">${specs}</script>
${charts.length === 0 ? '' : chartScripts(assets)}
</body>
</html>
`;
}
