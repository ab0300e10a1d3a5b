import * as vega from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';

/** Draws charts. It is slow to load, so it is imported while the workers run. */

// With no canvas Vega takes every letter for 0.8 em, which leaves wide empty margins. DejaVu's are about 0.6.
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
  // Ids of clips and gradients count up across charts, and would differ with what was drawn before.
  (vega as unknown as { resetSVGDefIds(): void }).resetSVGDefIds();
  // Vega-Lite warns of layered panels that have their own labels, though it draws them rightly.
  const compiled = compile(spec, { logger: vega.logger(vega.None) }).spec;
  const view = new vega.View(vega.parse(compiled), { renderer: 'none' });
  const svg = await view.toSVG();
  view.finalize();
  return svg;
}
