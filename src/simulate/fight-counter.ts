export interface FightProgress {
  done: number;
  total: number;
  /** The fights among `done` that were read from the cache, and so took no time. */
  cached: number;
}

/** Counts the fights that have been played, against a total that grows when a search finds that it needs more. */
export class FightCounter {
  private planned = 0;
  private expected = 0;
  private done = 0;
  private cached = 0;

  constructor(private readonly onProgress: (progress: FightProgress) => void) {}

  /** Announces fights that will be planned later, so that progress does not reach the end and then jump back. */
  expect(fights: number): void {
    this.expected = this.planned + Math.round(fights);
  }

  /** Starts a job. Call the returned function with the fraction that is finished, to estimate the total again. */
  startJob(): (fractionDone: number) => void {
    const doneBefore = this.done;
    return (fractionDone) => {
      this.expected = doneBefore + Math.round((this.done - doneBefore) / fractionDone);
    };
  }

  /** Adds fights that are about to be played to the total. */
  plan(fights: number): void {
    this.planned += fights;
  }

  advance(fights: number, { isCached = false } = {}): void {
    this.done += fights;
    if (isCached) this.cached += fights;
    this.onProgress({ done: this.done, total: Math.max(this.planned, this.expected), cached: this.cached });
  }
}
