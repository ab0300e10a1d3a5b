import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Assets } from '../report/exporters/render-files.js';

/** Reads a page's script or style sheet from `dist/parts`. The relative path also works from the CLI bundle. */
export const readPageAsset = (name: string): string =>
  readFileSync(new URL(`../parts/${name}`, import.meta.url), 'utf8');

/** Renders HTML and PNG output. The code for each is loaded only when it is needed. */
export const assets: Assets = {
  async toPage(report, command) {
    const { renderReportDocument } = await import('../page/documents/report-document.js');
    return renderReportDocument(report, command, readPageAsset);
  },

  async toPng(svg) {
    const { Resvg } = await import('@resvg/resvg-js');
    const { resolve } = createRequire(import.meta.url);
    const fontFiles = ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'].map((file) => resolve(`dejavu-fonts-ttf/ttf/${file}`));
    const font = { loadSystemFonts: false, fontFiles, defaultFontFamily: 'DejaVu Sans' };
    return new Resvg(svg, { font, fitTo: { mode: 'zoom', value: 2 } }).render().asPng();
  },
};
