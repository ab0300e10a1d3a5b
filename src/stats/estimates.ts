import { BLOCKS, pairedSum, type Ratio, ratioValue, type Span, sampleOf, spanOf, type Term, total } from './blocks.js';
import { chance, type Estimate, type Sample, studentT, wilson, Z95 } from './intervals.js';

/**
 * The intervals that are printed. A standard error knows only the runs that were played, and what is rare may
 * be missing from them, or seen too seldom. So each end also leaves room for a few more runs that are far out.
 */

/** How far an interval must reach each way. */
interface Room {
  down: number;
  up: number;
}

/** About how many runs add to the bottom: someone who seldom attacks has a hit rate from few. */
function runsBehind({ bottom, fights }: Ratio): number {
  const filled = bottom.filter((sum) => sum > 0).length;
  return Math.min(total(fights), total(bottom), -BLOCKS * Math.log(1 - filled / BLOCKS));
}

/** As many runs as a rate that was never seen leaves room for, each as far from `value` as one run goes. */
function roomForUnseen({ least, most, step }: Span, value: number, runs: number, z: number): Room {
  const [share, far] = [wilson(0, runs, z).high, Math.max(step, Math.abs(value))];
  return { down: share * Math.min(far, value - least), up: share * Math.min(far, most - value) };
}

/** The same for outliers that were seen: where a few make up the spread, the cubes over the squares are their size. */
function roomForOutliers(pulls: Float64Array, z: number): Room {
  let [squares, down, up] = [0, 0, 0];
  for (const pull of pulls) {
    squares += pull * pull;
    if (pull > 0) up += pull * pull * pull;
    else down -= pull * pull * pull;
  }
  return squares > 0 ? { down: (z * z * down) / squares, up: (z * z * up) / squares } : { down: 0, up: 0 };
}

function around({ value, error = 0, freedom }: Sample, { down, up }: Room, z: number): Estimate {
  const t = studentT(z, freedom);
  const half = Number.isFinite(t) ? t * error : t;
  return { value, low: value - Math.hypot(half, down), high: value + Math.hypot(half, up) };
}

const within = ({ value, low, high }: Estimate, least: number, most: number): Estimate => ({
  value,
  low: Math.min(value, Math.max(least, low)),
  high: Math.max(value, Math.min(most, high)),
});

/** For a weighted sum of ratios that were measured on the same fight numbers, such as a difference. */
export function intervalOfSum(terms: readonly Term[], z = Z95): Estimate {
  const { pulls, ...sample } = pairedSum(terms);
  let [down, up, least, most] = [0, 0, 0, 0];
  for (const [ratio, weight] of terms) {
    const span = spanOf(ratio);
    const room = roomForUnseen(span, ratioValue(ratio), runsBehind(ratio), z);
    down += weight * (weight > 0 ? room.down : -room.up);
    up += weight * (weight > 0 ? room.up : -room.down);
    least += weight * (weight > 0 ? span.least : span.most);
    most += weight * (weight > 0 ? span.most : span.least);
  }
  const seen = roomForOutliers(pulls, z);
  return within(around(sample, { down: Math.max(down, seen.down), up: Math.max(up, seen.up) }, z), least, most);
}

/** With few successes the truth may lie far above, so the interval is that of their share, turned over. */
function triesInterval(ratio: Ratio, z: number): Estimate {
  const value = ratioValue(ratio);
  const share = sampleOf({ ...ratio, kind: 'share', top: ratio.bottom, bottom: ratio.top });
  const t = Math.min(studentT(z, share.freedom), Number.MAX_SAFE_INTEGER);
  const { low, high } = chance(share.value, share.trials ?? 0, t);
  const doubt = z * (ratio.doubt ?? 0) * value;
  return {
    value,
    low: Math.max(0, value - Math.hypot(value - 1 / high, doubt)),
    high: value + Math.hypot(1 / low - value, doubt),
  };
}

export function intervalOf(ratio: Ratio, z = Z95): Estimate {
  if (ratio.kind === 'rate') return chance(ratioValue(ratio), total(ratio.fights), z);
  return ratio.kind === 'tries' && ratioValue(ratio) > 1 ? triesInterval(ratio, z) : intervalOfSum([[ratio, 1]], z);
}

/** For a figure like `ratio`, of which only the `sample` of so many `runs` was kept. */
export function intervalOfKept(ratio: Ratio, sample: Sample, runs: number): Estimate {
  const { value, trials } = sample;
  if (ratio.kind === 'rate') return chance(value, runs);
  const span = spanOf(ratio);
  const error = trials === undefined ? sample.error : Math.sqrt((value * (1 - value)) / trials);
  const room = roomForUnseen({ ...span, most: Math.max(span.most, value) }, value, runs, Z95);
  return within(around({ ...sample, error }, room, Z95), span.least, value > span.most ? Infinity : span.most);
}
