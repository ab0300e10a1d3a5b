/** Writes `report.html`: the pre-rendered report, its data as JSON, and the scripts that make it interactive. */

import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Report } from '../../report/model/report.js';
import { present } from '../../report/text/format.js';
import { printable } from '../../report/text/printable.js';
import { ReportPage, ResultView } from '../components/report-page.js';
import { outlineOf } from '../outline.js';

/** Returns the text of a built script or style sheet, given its file name. */
export type AssetReader = (name: string) => string;

/** Renders a self-contained HTML file that needs no network. */
export function renderDocument(title: string, style: string, body: ComponentChildren, scripts = ''): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${renderToString(<title>{printable(title)}</title>)}
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
${renderToString(<div id="page">{body}</div>)}
${scripts}
</body>
</html>
`;
}

/** Shrinks the embedded JSON: rounds fractions, and drops each chart's `config`, which the page's script supplies. */
function compactReplacer(key: string, value: unknown): unknown {
  if (key === 'config' || key === '$schema') return undefined;
  return typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(7)) : value;
}

/** `<` is escaped, so that a name such as `</script>` cannot end the element. */
const dataScript = (id: string, json: string): string =>
  `<script type="application/json" id="${id}">${json.replaceAll('<', '\\u003c')}</script>`;

/** The page is editable if the report has a `source`. `command` reproduces the report. */
export function renderReportDocument(report: Report, command: string, readAsset: AssetReader): string {
  const outline = outlineOf(report, command);
  // Without scripts there is no picker, so the other results are listed after the first.
  const body = (
    <ReportPage outline={outline} shown={outline.results.slice(0, 1)}>
      <noscript>
        {outline.results.slice(1).map((result, index) => (
          <ResultView key={index} result={result} />
        ))}
      </noscript>
    </ReportPage>
  );
  const { source } = report;
  const scriptNames = ['vega.js', 'vega-lite.js', source ? 'live.js' : 'viewer.js'];
  const scripts = present(
    dataScript('outline', JSON.stringify(outline, compactReplacer)),
    source && dataScript('source', JSON.stringify(source)),
    // The build has already escaped whatever could end these elements.
    ...scriptNames.map((name) => `<script>${readAsset(name)}</script>`),
  );
  const styles = present('base.css', 'report.css', source && 'live.css');
  return renderDocument(report.title, styles.map(readAsset).join(''), body, scripts.join('\n'));
}
