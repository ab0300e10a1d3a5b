/** Renders the files that a report saves. Slow libraries are imported only when their format is requested. */

import type { Chart, FileItem, Report } from '../model/report.js';
import { toCsv } from './csv.js';

export type OutputFiles = Map<string, string | Uint8Array>;

/** The exporters that need bundled files. The caller supplies them, because this folder cannot read the disk. */
export interface Assets {
  /** Renders the HTML page, which needs scripts and styles. `command` reproduces the report. */
  toPage(report: Report, command: string): Promise<string>;
  /** Rasterises a chart, which needs fonts. */
  toPng(svg: string): Promise<Uint8Array>;
}

/** Returns a chart as SVG. */
export type ChartRenderer = (chart: Chart) => Promise<string>;

export const renderChart: ChartRenderer = async ({ spec }) => (await import('./svg.js')).toSvg(spec);

export const wantsImages = (formats: readonly string[]): boolean => formats.includes('svg') || formats.includes('png');

/** Collects the things of one kind that a report saves as files. */
export const savedItems = <Kind extends FileItem['kind']>({ parts }: Report, kind: Kind) =>
  parts
    .flatMap((part) => (part.kind === 'files' ? part.items : []))
    .filter((item): item is Extract<FileItem, { kind: Kind }> => item.kind === kind);

/** Renders a report in each of the requested formats, and returns the contents by file name. */
export async function renderFiles(
  report: Report,
  formats: readonly string[],
  command: string,
  assets: Assets,
  toSvg = renderChart,
): Promise<OutputFiles> {
  const files: OutputFiles = new Map(savedItems(report, 'text').map(({ name, text }) => [name, text]));
  const tables = savedItems(report, 'data');
  if (formats.includes('csv')) for (const table of tables) files.set(`${table.name}.csv`, toCsv(table));
  if (formats.includes('xlsx') && tables.length > 0) {
    const { toXlsx } = await import('./xlsx.js');
    files.set('tables.xlsx', await toXlsx(tables));
  }
  if (formats.includes('html')) files.set('report.html', await assets.toPage(report, command));
  for (const chart of savedItems(report, 'chart')) {
    if (formats.includes('vega')) files.set(`${chart.name}.vl.json`, `${JSON.stringify(chart.spec)}\n`);
    if (!wantsImages(formats)) continue;
    const svg = await toSvg(chart);
    if (formats.includes('svg')) files.set(`${chart.name}.svg`, svg);
    if (formats.includes('png')) files.set(`${chart.name}.png`, await assets.toPng(svg));
  }
  return files;
}
