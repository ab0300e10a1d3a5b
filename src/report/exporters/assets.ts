import type { Report } from '../model/report.js';

/** The exporters that need bundled files. The caller supplies them, because this folder cannot read the disk. */
export interface Assets {
  /** Renders the HTML page, which needs scripts and styles. `command` reproduces the report. */
  toPage(report: Report, command: string): Promise<string>;
  /** Rasterises a chart, which needs fonts. */
  toPng(svg: string): Promise<Uint8Array>;
}
