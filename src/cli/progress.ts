import { SingleBar } from 'cli-progress';
import { count } from '../report/words.js';
import type { Progress } from '../simulate/workers.js';

/** A short run shows no bar. */
const PATIENCE_MILLISECONDS = 700;

/** A bar on stderr. The total grows as a command finds that it needs more fights. */
export class ProgressBar implements Progress {
  private readonly bar = new SingleBar({
    stream: process.stderr,
    format: '{bar} {percentage}%  {value} of {total} fights',
    formatValue: (value, _options, type) => (type === 'percentage' ? String(value) : count(value)),
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    linewrap: true,
  });
  private planned = 0;
  private expected = 0;
  private done = 0;
  private started = 0;

  /** Tells of fights that will be planned later, so that the bar does not fill and fall back. */
  expect(fights: number): void {
    this.expected = this.planned + fights;
  }

  plan(fights: number): void {
    if (this.planned === 0) this.started = performance.now();
    this.planned += fights;
  }

  advance(fights: number): void {
    this.done += fights;
    if (performance.now() - this.started < PATIENCE_MILLISECONDS) return;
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
