/** Renders charts as SVG. Vega is slow to load, so the CLI imports this module while the workers run. */

import * as vega from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import { sumOf } from '../../stats/lists.js';

/** Vega exports these, but its type declarations leave them out. */
const vegaInternals = vega as unknown as {
  textMetrics: { width(item: { fontSize?: number; fontWeight?: string }, text: unknown): number };
  resetSVGDefIds(): void;
};

const BOLD_WIDTH_FACTOR = 1.12;

/** Estimates a character's width in the DejaVu font, in ems. */
function characterWidth(character: string): number {
  const isEastAsianOrEmoji = character > '\u2e7f';
  if (isEastAsianOrEmoji) return 1;
  return /[A-Z%mw–]/.test(character) ? 0.8 : 0.56;
}

// Without a canvas to measure text, Vega assumes 0.8 em for every character, which leaves wide margins.
vegaInternals.textMetrics.width = ({ fontSize = 11, fontWeight }, text) => {
  const ems = sumOf([...String(text ?? '')], characterWidth);
  return ems * fontSize * (fontWeight === 'bold' ? BOLD_WIDTH_FACTOR : 1);
};

export async function toSvg(spec: TopLevelSpec): Promise<string> {
  // Clip and gradient ids come from a global counter. Resetting it makes the output independent of earlier charts.
  vegaInternals.resetSVGDefIds();
  // Logging is off because Vega-Lite warns about layered panels with their own labels, though it draws them correctly.
  const compiled = compile(spec, { logger: vega.logger(vega.None) }).spec;
  const view = new vega.View(vega.parse(compiled), { renderer: 'none' });
  const svg = await view.toSVG();
  view.finalize();
  return svg;
}
