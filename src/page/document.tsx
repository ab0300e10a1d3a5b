import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { printable } from '../report/formats/printable.js';
import type { Report } from '../report/report.js';
import { outlineOf } from './outline.js';
import { Page, ResultView } from './page.js';

/** Gives a script or a style sheet by its name. A front end supplies it. */
export type PartReader = (name: string) => string;

/** A whole page, in one file that needs no network. */
export function documentOf(title: string, style: string, body: ComponentChildren, scripts = ''): string {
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

/** Every chart has the same settings, and the page's script knows them. */
const compact = (key: string, value: unknown): unknown =>
  key === 'config' || key === '$schema'
    ? undefined
    : typeof value === 'number' && !Number.isInteger(value)
      ? Number(value.toPrecision(7))
      : value;

const dataScript = (id: string, json: string): string =>
  `<script type="application/json" id="${id}">${json.replaceAll('<', '\\u003c')}</script>`;

/** `command` reproduces the report. */
export function reportDocument(report: Report, command: string, readPart: PartReader): string {
  const outline = outlineOf(report, command);
  const body = (
    <Page outline={outline} shown={outline.results.slice(0, 1)}>
      <noscript>
        {outline.results.slice(1).map((result, at) => (
          <ResultView key={at} result={result} />
        ))}
      </noscript>
    </Page>
  );
  const { source } = report;
  const scripts = [
    dataScript('outline', JSON.stringify(outline, compact)),
    ...(source ? [dataScript('source', JSON.stringify(source))] : []),
    ...(source ? [`<script type="text/plain" id="worker">${readPart('worker.js')}</script>`] : []),
    ...['vega.js', 'vega-lite.js', source ? 'live.js' : 'viewer.js'].map(
      (name) => `<script>${readPart(name)}</script>`,
    ),
  ];
  const styles = ['base.css', 'report.css', ...(source ? ['live.css'] : [])];
  return documentOf(report.title, styles.map(readPart).join(''), body, scripts.join('\n'));
}
