import { SingleBar } from 'cli-progress';
import { plural } from '../../engine/narrator.js';
import { formatCount } from '../../report/text/format.js';
import type { FightProgress } from '../../simulate/fight-counter.js';

/** A run that is shorter than this shows no bar. */
const SHOW_AFTER_MILLISECONDS = 700;
/** The workers are slow while they warm up, so an earlier estimate of the time left would be far too long. */
const ESTIMATE_AFTER_MILLISECONDS = 3000;

function formatRoughDuration(seconds: number): string {
  if (seconds <= 55) return plural(5 * Math.ceil(seconds / 5), 'second');
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? plural(minutes, 'minute') : plural(Math.round(minutes / 60), 'hour');
}

/** Estimates the time left from the pace of the fights that were really played. The text is empty if that is unknown. */
export function describeTimeLeft({ done, total, cached }: FightProgress, elapsedMilliseconds: number): string {
  if (elapsedMilliseconds < ESTIMATE_AFTER_MILLISECONDS || done === cached || done >= total) return '';
  return `, about ${formatRoughDuration(((total - done) * elapsedMilliseconds) / (done - cached) / 1000)} left`;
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

  show(progress: FightProgress): void {
    const elapsed = performance.now() - this.startedAt;
    if (elapsed < SHOW_AFTER_MILLISECONDS) return;
    const payload = { timeLeft: describeTimeLeft(progress, elapsed) };
    if (!this.bar.isActive) this.bar.start(progress.total, progress.done, payload);
    this.bar.setTotal(progress.total);
    this.bar.update(progress.done, payload);
  }

  clear(): void {
    this.bar.stop();
  }
}
