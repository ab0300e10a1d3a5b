/** The views and colour scales that charts are assembled from. */

import { COLOURS, nominal, PALETTE, quantitative, TOOLTIP } from './chart.js';

/** Colours for series that are not sides. Blue is reserved for the party, and vermilion for the foes. */
const NEUTRAL_COLOURS = [COLOURS.green, COLOURS.orange, COLOURS.purple, COLOURS.grey, '#8a6bd6', '#a39b00'];
/** Each pattern alternates the lengths of dashes and gaps. The first is a solid line. */
const DASHES = [
  [1, 0],
  [6, 3],
  [2, 2],
  [8, 3, 2, 3],
];

export const INTERVAL_LINES = 'Lines are 95% intervals.';

/** One entry of a legend. A row belongs to the category whose label is in its `group` field. */
export interface Category {
  label: string;
  colour: string;
  shape?: string;
  size?: number;
  dash?: readonly number[];
}

type Categories = Readonly<Record<string, Category>> | readonly Category[];

/** Encodes the `group` field as one property of its category, such as its colour. */
export const categoryScale = (categories: readonly Category[], property: keyof Category = 'colour', overrides = {}) =>
  nominal('group', {
    scale: { domain: categories.map(({ label }) => label), range: categories.map((category) => category[property]) },
    ...overrides,
  });

/** Keeps the categories that occur in the rows, so that a legend lists no others. */
export const categoriesIn = (rows: readonly { group: string }[], categories: Categories): Category[] =>
  Object.values(categories).filter(({ label }) => rows.some(({ group }) => group === label));

/** Colours marks by category. There is no legend if all the rows are of one category. */
export function colourByCategory(rows: readonly { group: string }[], categories: Categories): object {
  const used = categoriesIn(rows, categories);
  return categoryScale(used, 'colour', used.length < 2 ? { legend: null } : {});
}

/** Draws a point for each row, with the colour and shape of its category. */
export const categoryPoints = (categories: readonly Category[], encoding: object, overrides?: object) => ({
  mark: { type: 'point', filled: true, size: 90, opacity: 0.9 },
  encoding: {
    ...encoding,
    color: categoryScale(categories, 'colour', overrides),
    shape: categoryScale(categories, 'shape', overrides),
    tooltip: TOOLTIP,
  },
});

/** Prints a field beside the points of one category. `offset` keeps it clear of the other categories' text. */
export const categoryText = ({ label }: Category, offset: object, encoding: object) => ({
  transform: [{ filter: { field: 'group', equal: label } }],
  mark: { type: 'text', ...offset },
  encoding,
});

/** Joins the points that share a `label`. */
export const CONNECTING_LINE = {
  mark: { type: 'line', color: '#999', strokeWidth: 2 },
  encoding: { detail: { field: 'label' } },
};

/** Draws each row's confidence interval as a line from `low` to `high`, along the axis that has this title. */
export const intervalRule = (title: string | null, channel: 'x' | 'y' = 'x') => ({
  mark: { type: 'rule', strokeWidth: 1.5 },
  encoding: { [channel]: quantitative('low', title), [`${channel}2`]: { field: 'high' } },
});

interface BarOptions {
  /** The colour of every bar, or an encoding that colours each one. */
  colour?: string | object;
  /** With several groups, each label gets a bar for each, side by side. */
  groups?: readonly Category[];
  /** Overrides for the axis of labels. */
  labelAxis?: object;
  /** Whether each row's `text` is printed beside its bar. It is by default. */
  hasText?: boolean;
}

/** Draws horizontal bars with confidence intervals. Rows need `label`, `value`, `low`, `high` and `tip`. */
export function barsWithIntervals(title: string, axis: object, options: BarOptions = {}): object {
  const { colour = PALETTE[0], groups = [], labelAxis, hasText = true } = options;
  const isGrouped = groups.length > 1;
  const fill = isGrouped ? categoryScale(groups) : colour;
  const x = quantitative('value', title, { ...axis, stack: null });
  const text = {
    mark: { type: 'text', align: 'left', dx: 5 },
    encoding: { x: quantitative('end', title), text: { field: 'text' } },
  };
  return {
    // The text starts at the end of the interval, or at zero for a negative bar.
    transform: [{ calculate: 'max(datum.high, 0)', as: 'end' }],
    encoding: {
      y: nominal('label', { axis: labelAxis }),
      ...(isGrouped && { yOffset: nominal('group', { scale: { domain: groups.map(({ label }) => label) } }) }),
      tooltip: TOOLTIP,
    },
    layer: [
      typeof fill === 'string'
        ? { mark: { type: 'bar', color: fill }, encoding: { x } }
        : { mark: 'bar', encoding: { x, color: fill } },
      intervalRule(title),
      ...(hasText ? [text] : []),
    ],
  };
}

/** Gives each series a colour and a dash pattern under one legend, so that a greyscale print is still readable. */
export function seriesStyle(series: readonly string[], colours = PALETTE): { color: object; strokeDash: object } {
  const symbol = { symbolType: 'stroke', symbolSize: 900, symbolOpacity: 1, symbolStrokeWidth: 2.5 };
  const legend = series.length > 1 ? symbol : null;
  return {
    color: nominal('series', { scale: { domain: series, range: colours }, legend }),
    strokeDash: nominal('series', { scale: { domain: series, range: DASHES }, legend }),
  };
}

/** Shades the area between two fields in the colour of its series. */
export const bandLayer = (from: object, to: string, color: object, opacity: number) => ({
  mark: { type: 'area', opacity },
  encoding: { y: from, y2: { field: to }, color },
});

/**
 * Draws lines with confidence bands. Rows need `series`, `value`, `low`, `high` and `tip`. With `showsLimits`, each
 * row's `min` and `max` are drawn as dotted lines.
 */
export function linesWithBands(
  x: object,
  title: string,
  axis: object,
  series: readonly string[],
  { showsPoints = false, showsLimits = false } = {},
): object {
  const style = seriesStyle(series, NEUTRAL_COLOURS);
  const y = quantitative('value', title, axis);
  // Hidden points are still drawn, because they carry the tooltips.
  const dots = { type: 'point', filled: true, size: 36, opacity: showsPoints ? 1 : 0 };
  return {
    layer: [
      {
        encoding: { x, tooltip: TOOLTIP },
        layer: [
          { mark: { type: 'line', strokeWidth: 2 }, encoding: { y, ...style } },
          bandLayer(quantitative('low', title), 'high', style.color, series.length > 2 ? 0.12 : 0.25),
          { mark: dots, encoding: { y, color: style.color } },
        ],
      },
      ...(showsLimits ? ['min', 'max'] : []).map((field) => ({
        transform: [{ filter: { field, valid: true } }],
        mark: { type: 'rule', strokeDash: [2, 3] },
        encoding: { y: quantitative(field, title) },
      })),
    ],
  };
}
