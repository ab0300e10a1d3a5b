import { toCsv } from '../../report/exporters/csv.js';
import type { Chart, DataCell } from '../../report/model/report.js';
import { createExportView } from './draw-chart.js';

/** These data fields only control where and how a value is drawn, so the CSV leaves them out. */
const LAYOUT_FIELDS = ['panelOrder', 'text', 'left', 'right'];
const PNG_SCALE = 2;

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement('a'), { download: name, href: URL.createObjectURL(content) });
  link.click();
  // The browser does not say when it has read the file, so the memory is freed after a minute.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function downloadImage(chart: Chart, format: 'png' | 'svg'): Promise<void> {
  const view = createExportView(chart);
  const name = `${chart.name}.${format}`;
  if (format === 'svg') download(name, new Blob([await view.toSVG()], { type: 'image/svg+xml' }));
  else (await view.toCanvas(PNG_SCALE)).toBlob((blob) => blob && download(name, blob));
  view.finalize();
}

export function downloadCsv({ name, spec }: Chart): void {
  const { values } = spec.data as { values: Record<string, DataCell>[] };
  const keys = [...new Set(values.flatMap(Object.keys))].filter((key) => !LAYOUT_FIELDS.includes(key));
  const columns = keys.map((key) => (key === 'tip' ? 'in_words' : key));
  const text = toCsv({ columns, rows: values.map((row) => keys.map((key) => row[key])) });
  // Excel needs the byte order mark to recognise UTF-8.
  download(`${name}.csv`, new Blob(['\ufeff', text], { type: 'text/csv' }));
}
