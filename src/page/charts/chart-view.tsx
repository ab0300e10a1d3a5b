import { useEffect, useRef, useState } from 'preact/hooks';
import type { Chart } from '../../report/model/report.js';
import { withFullStop } from '../../report/text/format.js';
import { minBy } from '../../stats/lists.js';
import { Button } from '../components/common.js';
import { downloadCsv, downloadImage } from './download.js';
import { type ChartPoint, captionOf, chartPointsIn, drawChart } from './draw-chart.js';

const ARROW_KEY_STEPS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const HINT = 'Point at the chart, tap it or use the arrow keys for exact values.';

/**
 * Calls `redraw` once `element` is visible, and again whenever its width or the colour scheme changes. Returns a
 * function that stops listening.
 */
function redrawOnChange(element: HTMLElement, redraw: (isDark: boolean) => void): () => void {
  const darkQuery = matchMedia('screen and (prefers-color-scheme: dark)');
  const listeners = new AbortController();
  let lastDrawnKey = '';
  const redrawIfNeeded = ({ type }: { type?: string } = {}): void => {
    const isDark = darkQuery.matches && type !== 'beforeprint';
    const key = `${element.clientWidth} ${isDark}`;
    if (element.closest('details:not([open])') || key === lastDrawnKey) return;
    lastDrawnKey = key;
    redraw(isDark);
  };
  // A `toggle` event does not bubble, so it has to be captured.
  const options = { signal: listeners.signal, capture: true };
  for (const type of ['resize', 'toggle', 'beforeprint', 'afterprint']) addEventListener(type, redrawIfNeeded, options);
  darkQuery.addEventListener('change', redrawIfNeeded, options);
  redrawIfNeeded();
  return () => listeners.abort();
}

/** Shows a chart with its caption, the exact value of the point that the user selects, and buttons to save it. */
export function ChartView({ chart }: { chart: Chart }) {
  const canvas = useRef<HTMLDivElement>(null);
  const points = useRef<ChartPoint[]>([]);
  const [selected, setSelected] = useState<ChartPoint>();
  const { title, subtitle } = captionOf(chart);

  useEffect(() => {
    const element = canvas.current as HTMLDivElement;
    return redrawOnChange(element, async (isDark) => {
      await drawChart(element, chart, isDark);
      points.current = chartPointsIn(element);
      setSelected(undefined);
    });
  }, [chart]);

  useEffect(() => {
    selected?.mark.classList.add('selected');
    return () => selected?.mark.classList.remove('selected');
  }, [selected]);

  function selectNearest({ clientX, clientY }: PointerEvent): void {
    // This is the distance to the edge of the mark's box, or 0 inside it.
    const distance = ({ mark }: ChartPoint): number => {
      const { left, right, top, bottom } = mark.getBoundingClientRect();
      return Math.hypot(Math.max(left - clientX, 0, clientX - right), Math.max(top - clientY, 0, clientY - bottom));
    };
    setSelected(minBy(points.current, distance));
  }

  function selectByKey(event: KeyboardEvent): void {
    if (!(event.key in ARROW_KEY_STEPS)) return;
    event.preventDefault();
    const all = points.current;
    const index = selected ? all.indexOf(selected) + ARROW_KEY_STEPS[event.key] : 0;
    // The selection wraps around at both ends.
    setSelected(all.at(index % all.length));
  }

  return (
    <figure>
      <figcaption>
        <strong>{withFullStop(title)}</strong> {subtitle}
      </figcaption>
      <div>
        <div
          ref={canvas}
          class="canvas"
          role="img"
          aria-label={title}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys read its values
          tabIndex={0}
          onPointerMove={selectNearest}
          onPointerDown={selectNearest}
          onKeyDown={selectByKey}
        />
        <div class="tools">
          <output class={selected ? 'readout' : 'hint'}>{selected?.tip ?? HINT}</output>
          <span>
            Save as <Button label="PNG" onClick={() => downloadImage(chart, 'png')} />{' '}
            <Button label="SVG" onClick={() => downloadImage(chart, 'svg')} />{' '}
            <Button label="CSV" onClick={() => downloadCsv(chart)} />
          </span>
        </div>
      </div>
    </figure>
  );
}
