/** Renders charts as SVG. Vega is slow to load, so the CLI imports this module while the workers run. */

import * as vega from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';

// Without a canvas, Vega assumes 0.8 em per character, which leaves wide margins. DejaVu averages about 0.6 em.
const { textMetrics } = vega as unknown as {
  textMetrics: { width(item: { fontSize?: number; fontWeight?: string }, text: unknown): number };
};
textMetrics.width = ({ fontSize = 11, fontWeight }, text) =>
  [...String(text ?? '')].reduce(
    (ems, letter) => ems + (letter > '\u2e7f' ? 1 : /[A-Z%mw–]/.test(letter) ? 0.8 : 0.56),
    0,
  ) *
  fontSize *
  (fontWeight === 'bold' ? 1.12 : 1);

export async function toSvg(spec: TopLevelSpec): Promise<string> {
  // Clip and gradient ids come from a global counter. Resetting it makes the output independent of earlier charts.
  (vega as unknown as { resetSVGDefIds(): void }).resetSVGDefIds();
  // Logging is off because Vega-Lite warns about layered panels with their own labels, though it draws them correctly.
  const compiled = compile(spec, { logger: vega.logger(vega.None) }).spec;
  const view = new vega.View(vega.parse(compiled), { renderer: 'none' });
  const svg = await view.toSVG();
  view.finalize();
  return svg;
}
