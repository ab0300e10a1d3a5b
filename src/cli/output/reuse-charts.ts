import { type ChartRenderer, renderChart } from '../../report/exporters/render-files.js';
import type { ResultCache } from '../../simulate/cache/result-cache.js';
import { hashOf } from './keep-edits.js';
import type { OutputFolder } from './output-folder.js';

/**
 * Returns a renderer that skips a chart whose picture is already in the folder. Drawing takes longer than reading
 * cached fights. A picture has the user's text, so the cache holds only its hash, by which it is recognised.
 */
export const reusingCharts =
  (cache: ResultCache, folder: OutputFolder): ChartRenderer =>
  async (chart) => {
    const key = cache.keyOf({ chart: JSON.stringify(chart.spec) });
    const expectedHash = cache.read(key);
    const existing = expectedHash === undefined ? undefined : folder.read(`${chart.name}.svg`);
    if (existing !== undefined && hashOf(existing) === expectedHash) return existing.toString();
    const svg = await renderChart(chart);
    if (expectedHash === undefined) cache.write(key, hashOf(svg));
    return svg;
  };
