import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Assets } from '../report/formats/assets.js';

/** From the packages that are installed beside fairfight. */
export const assets: Assets = {
  script: (library) => readFileSync(new URL(`${library}.min.js`, import.meta.resolve(library)), 'utf8'),

  async toPng(svg) {
    const { Resvg } = await import('@resvg/resvg-js');
    const { resolve } = createRequire(import.meta.url);
    const fontFiles = ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'].map((file) => resolve(`dejavu-fonts-ttf/ttf/${file}`));
    const font = { loadSystemFonts: false, fontFiles, defaultFontFamily: 'DejaVu Sans' };
    return new Resvg(svg, { font, fitTo: { mode: 'zoom', value: 2 } }).render().asPng();
  },
};
