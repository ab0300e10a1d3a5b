import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Assets } from '../report/formats/assets.js';

/** A script or a style sheet that the build has left for pages. The path is the same from the command's bundle. */
export const readPagePart = (name: string): string =>
  readFileSync(new URL(`../parts/${name}`, import.meta.url), 'utf8');

/** From the packages that are installed beside fairfight. */
export const assets: Assets = {
  async toPage(report, command) {
    const { reportDocument } = await import('../page/document.js');
    return reportDocument(report, command, readPagePart);
  },

  async toPng(svg) {
    const { Resvg } = await import('@resvg/resvg-js');
    const { resolve } = createRequire(import.meta.url);
    const fontFiles = ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'].map((file) => resolve(`dejavu-fonts-ttf/ttf/${file}`));
    const font = { loadSystemFonts: false, fontFiles, defaultFontFamily: 'DejaVu Sans' };
    return new Resvg(svg, { font, fitTo: { mode: 'zoom', value: 2 } }).render().asPng();
  },
};
