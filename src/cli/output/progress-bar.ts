import { SingleBar } from 'cli-progress';
import { formatCount } from '../../report/text/format.js';

/** A run that is shorter than this shows no bar. */
const SHOW_AFTER_MILLISECONDS = 700;

/** A progress bar on stderr. */
export class ProgressBar {
  private readonly bar = new SingleBar({
    stream: process.stderr,
    format: '{bar} {percentage}%  {value} of {total} fights',
    formatValue: (value, _options, type) => (type === 'percentage' ? String(value) : formatCount(value)),
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    // Without this, the library turns off the terminal's line wrapping until the bar is stopped.
    linewrap: true,
  });
  private readonly startedAt = performance.now();

  show(done: number, total: number): void {
    if (performance.now() - this.startedAt < SHOW_AFTER_MILLISECONDS) return;
    if (!this.bar.isActive) this.bar.start(total, done);
    this.bar.setTotal(total);
    this.bar.update(done);
  }

  clear(): void {
    this.bar.stop();
  }
}
