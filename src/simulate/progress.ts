/** Counts the fights that have been played, against a total that grows when a search finds that it needs more. */
export class FightCounter {
  private planned = 0;
  private expected = 0;
  private done = 0;

  constructor(private readonly onProgress: (progress: { done: number; total: number }) => void) {}

  /** Announces fights that will be planned later, so that progress does not reach the end and then jump back. */
  expect(fights: number): void {
    this.expected = this.planned + Math.round(fights);
  }

  /** Adds fights that are about to be played to the total. */
  plan(fights: number): void {
    this.planned += fights;
  }

  advance(fights: number): void {
    this.done += fights;
    this.onProgress({ done: this.done, total: Math.max(this.planned, this.expected) });
  }
}
