import { SingleBar } from 'cli-progress';
import { formatCount } from '../../report/text/format.js';
import type { ProgressListener } from '../../simulate/parallel-simulator.js';

/** A run that is shorter than this shows no bar. */
const SHOW_AFTER_MILLISECONDS = 700;

/** A progress bar on stderr. Its total grows when a command finds that it needs more fights. */
export class ProgressBar implements ProgressListener {
  private readonly bar = new SingleBar({
    stream: process.stderr,
    format: '{bar} {percentage}%  {value} of {total} fights',
    formatValue: (value, _options, type) => (type === 'percentage' ? String(value) : formatCount(value)),
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    linewrap: true,
  });
  private planned = 0;
  private expected = 0;
  private done = 0;
  private startedAt = 0;

  /** Announces fights that will be planned later, so that the bar does not fill up and then jump back. */
  expect(fights: number): void {
    this.expected = this.planned + fights;
  }

  plan(fights: number): void {
    if (this.planned === 0) this.startedAt = performance.now();
    this.planned += fights;
  }

  advance(fights: number): void {
    this.done += fights;
    if (performance.now() - this.startedAt < SHOW_AFTER_MILLISECONDS) return;
    const total = Math.max(this.planned, this.expected);
    if (!this.bar.isActive) this.bar.start(total, this.done);
    this.bar.setTotal(total);
    this.bar.update(this.done);
  }

  clear(): void {
    this.bar.stop();
    this.planned = this.expected = this.done = 0;
  }
}
