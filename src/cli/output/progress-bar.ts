import { SingleBar } from 'cli-progress';
import { plural } from '../../engine/narrator.js';
import { formatCount } from '../../report/text/format.js';
import type { FightProgress } from '../../simulate/fight-counter.js';

/** A run that is shorter than this shows no bar. */
const SHOW_AFTER_MILLISECONDS = 700;
/** The workers are slow while they warm up, so the pace is measured from this time on, and for at least as long. */
const WARM_UP_MILLISECONDS = 2500;

function formatRoughDuration(seconds: number): string {
  if (seconds <= 55) return plural(5 * Math.ceil(seconds / 5), 'second');
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? plural(minutes, 'minute') : plural(Math.round(minutes / 60), 'hour');
}

/** Estimates the time left from the number of fights that were `played` in some time. The text may be empty. */
export function describeTimeLeft(fightsLeft: number, played: number, milliseconds: number): string {
  if (milliseconds < WARM_UP_MILLISECONDS || played === 0 || fightsLeft === 0) return '';
  return `, about ${formatRoughDuration((fightsLeft * milliseconds) / played / 1000)} left`;
}

/** A progress bar on stderr. */
export class ProgressBar {
  private readonly bar = new SingleBar({
    stream: process.stderr,
    format: '{bar} {percentage}%  {value} of {total} fights{timeLeft}',
    formatValue: (value, _options, type) => (type === 'percentage' ? String(value) : formatCount(value)),
    // The whole line must fit a terminal of 80 columns.
    barsize: 16,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    // Without this, the library turns off the terminal's line wrapping until the bar is stopped.
    linewrap: true,
  });
  private readonly startedAt = performance.now();
  private warm: { elapsed: number; played: number } | undefined;

  show(progress: FightProgress): void {
    const elapsed = performance.now() - this.startedAt;
    if (elapsed < SHOW_AFTER_MILLISECONDS) return;
    // Fights from the cache take no time, so they say nothing of the pace.
    const played = progress.done - progress.cached;
    if (elapsed >= WARM_UP_MILLISECONDS) this.warm ??= { elapsed, played };
    const since = this.warm ?? { elapsed, played };
    const timeLeft = describeTimeLeft(progress.total - progress.done, played - since.played, elapsed - since.elapsed);
    const payload = { timeLeft };
    if (!this.bar.isActive) this.bar.start(progress.total, progress.done, payload);
    this.bar.setTotal(progress.total);
    this.bar.update(progress.done, payload);
  }

  clear(): void {
    this.bar.stop();
  }
}
