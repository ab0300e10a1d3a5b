import type { Report } from '../model/report.js';
import type { Assets } from './assets.js';
import { toCsv } from './csv.js';

export type OutputFiles = Map<string, string | Uint8Array>;

export const wantsImages = (formats: readonly string[]): boolean => formats.includes('svg') || formats.includes('png');

/** Renders a report in each of the requested formats, and returns the contents by file name. */
export async function renderFiles(
  report: Report,
  formats: readonly string[],
  command: string,
  assets: Assets,
): Promise<OutputFiles> {
  const files: OutputFiles = new Map(Object.entries(report.files ?? {}));
  if (formats.includes('csv')) for (const table of report.tables) files.set(`${table.name}.csv`, toCsv(table));
  if (formats.includes('xlsx') && report.tables.length > 0)
    files.set('tables.xlsx', await (await import('./xlsx.js')).toXlsx(report.tables));
  if (formats.includes('html')) files.set('report.html', await assets.toPage(report, command));
  for (const { name, spec } of report.charts) {
    if (formats.includes('vega')) files.set(`${name}.vl.json`, `${JSON.stringify(spec)}\n`);
    if (!wantsImages(formats)) continue;
    const { toSvg } = await import('./svg.js');
    const svg = await toSvg(spec);
    if (formats.includes('svg')) files.set(`${name}.svg`, svg);
    if (formats.includes('png')) files.set(`${name}.png`, await assets.toPng(svg));
  }
  return files;
}
