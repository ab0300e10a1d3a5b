/** Worths that have been worked out for some combatants, and that go for all who are like them. */
export class Precedents {
  /** After `has`, the worth that was found. */
  worth = 0;
  private count = 0;
  private readonly whos: number[] = [];
  private readonly means: unknown[] = [];
  private readonly ways: number[] = [];
  private readonly worths: number[] = [];

  constructor(private readonly areAlike: (one: number, other: number) => boolean) {}

  forget(): void {
    this.count = 0;
  }

  /** Whether there is one for someone like `who`, by the same `means` used in the same `way`. */
  has(who: number, means: unknown, way: number): boolean {
    for (let at = this.count - 1; at >= 0; at--) {
      if (this.ways[at] !== way || this.means[at] !== means || !this.areAlike(this.whos[at], who)) continue;
      this.worth = this.worths[at];
      return true;
    }
    return false;
  }

  /** Returns `worth`. */
  note(who: number, means: unknown, way: number, worth: number): number {
    const at = this.count++;
    this.whos[at] = who;
    this.means[at] = means;
    this.ways[at] = way;
    this.worths[at] = worth;
    return worth;
  }
}
