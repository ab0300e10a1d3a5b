import type { Comparison, Contender } from '../../analysis/compare/compare.js';
import { figureOf } from '../../analysis/summary.js';
import { plural } from '../../engine/narrator.js';
import { sidesOf } from '../../scenario/encounter.js';
import { isShare } from '../../scenario/metrics.js';
import {
  barsWithIntervals,
  COLOURS,
  chart,
  linesWithBands,
  names,
  panels,
  quantity,
  RARE,
  ROUND_AXIS,
  WHOLE_SHARE,
  WIDTH,
} from '../chart.js';
import type { Chart } from '../report.js';
import { plainNamer } from '../settings.js';
import { capitalised, count, figure, metricWords, rate, the } from '../words.js';

/** More lines or bars of a group than this cannot be told apart. */
const MOST_SERIES = 6;
const MOST_BARS = 40;

const RATES = {
  death_or_wipe_rate: 'A death or a wipe',
  win_rate: 'Wins',
  any_down_rate: 'Someone goes down',
  any_death_rate: 'Someone dies',
  wipe_rate: 'A wipe',
};

type Named = Contender & { name: string };

export function compareCharts({ contenders, pairs }: Comparison, title: string): Chart[] {
  const nameOf = plainNamer(contenders.map(({ played }) => played));
  const all = contenders.map((contender) => ({ ...contender, name: nameOf(contender.played) }));
  const about = (shown: readonly Named[]): string => {
    const which = shown.length < all.length ? `, ${shown.length} of ${count(all.length)} results` : '';
    return `${title}${which}; ${plural(all[0].runs, 'run')}.`;
  };
  const grouped =
    all.length > MOST_SERIES
      ? all.filter(({ played }) => played === pairs[0].before || played === pairs[0].after)
      : all;
  const ofAKind = grouped.filter(({ played }) => played.encounter.kind === grouped[0].played.encounter.kind);
  const bars = all.slice(0, MOST_BARS);
  return [lead(bars, pairs[0].gaps[0], about(bars)), rates(grouped, about(grouped)), survival(ofAKind, about(ofAKind))];
}

const partyOf = ({ played }: Contender): string => sidesOf(played.encounter)[0].name;

function lead(all: readonly Named[], gap: { subject: string; metric: string }, about: string): Chart {
  const rows = all.flatMap(({ name, lead: own }) => {
    const text = figure(gap.metric, own);
    return own ? [{ ...own, label: name, text, tip: `${name}: ${text}` }] : [];
  });
  const words = capitalised(metricWords(gap));
  const colour = all.some((each) => partyOf(each) === gap.subject) ? COLOURS.blue : COLOURS.grey;
  const view = barsWithIntervals(words, isShare(gap.metric) ? WHOLE_SHARE : {}, [], [colour]);
  return chart('headline', words, `${about} Lines and brackets are 95% intervals.`, rows, {
    width: WIDTH,
    height: { step: 26 },
    ...view,
  });
}

function rates(some: readonly Named[], about: string): Chart {
  const rows = Object.entries(RATES).flatMap(([metric, panel], panelOrder) =>
    some.flatMap((each) => {
      const own = figureOf(each.summary, partyOf(each), metric);
      const label = each.name;
      return own ? { ...own, panel, panelOrder, label, text: rate(own), tip: `${panel}, ${label}: ${rate(own)}` } : [];
    }),
  );
  return chart(
    'rates',
    `How it goes for ${the(partyOf(some[0]))}`,
    `${about} Lines and brackets are 95% intervals.`,
    rows,
    panels(Object.keys(RATES).length, barsWithIntervals('Chance', WHOLE_SHARE), [], { step: 20 }, 1),
  );
}

function survival(some: readonly Named[], about: string): Chart {
  const isFight = some[0].played.encounter.kind === 'fight';
  const last = Math.max(
    ...some.map((each) => each.survival.findIndex(({ ongoing }) => ongoing < RARE) + 1 || each.survival.length),
  );
  const rows = some.flatMap(({ name: series, survival: own }) => {
    // A curve whose fights are all over runs on level, so that the ends can be compared.
    const points = isFight
      ? [
          { x: 0, value: 1, low: 1, high: 1 },
          ...Array.from({ length: last }, (_, at) => ({ ...own[Math.min(at, own.length - 1)], x: at + 1 })),
        ]
      : own.map((row) => ({ ...row, x: row.step }));
    return points.map(({ x, value, low, high }) => ({
      series,
      x,
      value,
      low,
      high,
      tip: `${series}, after ${isFight ? 'round ' : ''}${x}: ${rate({ value, low, high })}`,
    }));
  });
  const x = isFight ? quantity('x', 'End of round', ROUND_AXIS) : names('x', { axis: { labelAngle: -40 } });
  const view = linesWithBands(
    x,
    'Chance to be unbeaten',
    WHOLE_SHARE,
    some.map(({ name }) => name),
  );
  return chart(
    'survival',
    `How long ${the(partyOf(some[0]))} holds out`,
    `${about} Bands are 95% intervals. A side that has won stays unbeaten.`,
    rows,
    {
      width: WIDTH,
      height: 260,
      ...view,
    },
  );
}
