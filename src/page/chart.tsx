import { useEffect, useRef, useState } from 'preact/hooks';
import type { Chart } from '../report/report.js';
import { captionOf, draw, type Spot, spotsIn } from './drawing.js';
import { saveNumbers, savePicture } from './saving.js';

const STEPS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const HINT = 'Point at the chart, tap it or use the arrow keys for exact values.';

/** Calls `redraw` once `element` is on show, and again whenever its room or the colours change. */
function whileShown(element: HTMLElement, redraw: (isDark: boolean) => void): () => void {
  const dark = matchMedia('screen and (prefers-color-scheme: dark)');
  const ended = new AbortController();
  let drawnFor = '';
  const look = ({ type }: { type?: string } = {}): void => {
    const isDark = dark.matches && type !== 'beforeprint';
    const conditions = `${element.clientWidth} ${isDark}`;
    if (element.closest('details:not([open])') || conditions === drawnFor) return;
    drawnFor = conditions;
    redraw(isDark);
  };
  const options = { signal: ended.signal, capture: true };
  for (const type of ['resize', 'toggle', 'beforeprint', 'afterprint']) addEventListener(type, look, options);
  dark.addEventListener('change', look, options);
  look();
  return () => ended.abort();
}

export function ChartView({ chart }: { chart: Chart }) {
  const canvas = useRef<HTMLDivElement>(null);
  const spots = useRef<Spot[]>([]);
  const [spot, setSpot] = useState<Spot>();
  const { title, subtitle } = captionOf(chart);

  useEffect(() => {
    const element = canvas.current as HTMLDivElement;
    return whileShown(element, async (isDark) => {
      await draw(element, chart, isDark);
      spots.current = spotsIn(element);
      setSpot(undefined);
    });
  }, [chart]);

  useEffect(() => {
    spot?.mark.classList.add('picked');
    return () => spot?.mark.classList.remove('picked');
  }, [spot]);

  function point({ clientX, clientY }: PointerEvent): void {
    const distance = ({ mark }: Spot): number => {
      const { left, right, top, bottom } = mark.getBoundingClientRect();
      return Math.hypot(Math.max(left - clientX, 0, clientX - right), Math.max(top - clientY, 0, clientY - bottom));
    };
    const distances = spots.current.map(distance);
    setSpot(spots.current[distances.indexOf(distances.reduce((least, each) => Math.min(least, each), Infinity))]);
  }

  function step(event: KeyboardEvent): void {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const all = spots.current;
    setSpot(all.at(spot ? (all.indexOf(spot) + STEPS[event.key]) % all.length : 0));
  }

  return (
    <figure>
      <figcaption>
        <strong>{title.replace(/(?<![.?])$/, '.')}</strong> {subtitle}
      </figcaption>
      <div>
        <div
          ref={canvas}
          class="canvas"
          role="img"
          aria-label={title}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys read its values
          tabIndex={0}
          onPointerMove={point}
          onPointerDown={point}
          onKeyDown={step}
        />
        <div class="tools">
          <output class={spot ? 'reading' : 'hint'}>{spot?.tip ?? HINT}</output>
          <span>
            Save as{' '}
            <button type="button" onClick={() => savePicture(chart, 'png')}>
              PNG
            </button>{' '}
            <button type="button" onClick={() => savePicture(chart, 'svg')}>
              SVG
            </button>{' '}
            <button type="button" onClick={() => saveNumbers(chart)}>
              CSV
            </button>
          </span>
        </div>
      </div>
    </figure>
  );
}
