import { toCsv } from '../report/formats/csv.js';
import type { Cell, Chart } from '../report/report.js';
import { pictureOf } from './drawing.js';

/** These only say where and how a value is drawn. */
const FOR_DRAWING = ['panelOrder', 'text', 'left', 'right'];

export function save(name: string, content: Blob): void {
  const link = Object.assign(document.createElement('a'), { download: name, href: URL.createObjectURL(content) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function savePicture(chart: Chart, format: 'png' | 'svg'): Promise<void> {
  const view = pictureOf(chart);
  const name = `${chart.name}.${format}`;
  if (format === 'svg') save(name, new Blob([await view.toSVG()], { type: 'image/svg+xml' }));
  else (await view.toCanvas(2)).toBlob((picture) => picture && save(name, picture));
  view.finalize();
}

export function saveNumbers({ name, spec }: Chart): void {
  const { values } = spec.data as { values: Record<string, Cell>[] };
  const keys = [...new Set(values.flatMap(Object.keys))].filter((key) => !FOR_DRAWING.includes(key));
  const columns = keys.map((key) => (key === 'tip' ? 'in_words' : key));
  const text = toCsv({ name, columns, rows: values.map((row) => keys.map((key) => row[key])) });
  // Without the mark, Excel reads UTF-8 as something else.
  save(`${name}.csv`, new Blob(['\ufeff', text], { type: 'text/csv' }));
}
