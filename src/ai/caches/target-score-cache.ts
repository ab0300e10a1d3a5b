/**
 * Caches scores by combatant, action and variant, so that a group of interchangeable combatants is evaluated once. The
 * action is a weapon or an ability, and the variant is any number that the score also depends on. It holds few entries,
 * so a lookup is a linear search.
 */
export class TargetScoreCache {
  /** The score that the last successful `probe` found. */
  score = 0;
  private count = 0;
  private readonly combatants: number[] = [];
  private readonly actions: unknown[] = [];
  private readonly variants: number[] = [];
  private readonly scores: number[] = [];

  constructor(private readonly areAlike: (a: number, b: number) => boolean) {}

  invalidate(): void {
    this.count = 0;
  }

  /** Returns true, and sets `score`, if this action and variant have an entry for a combatant like `who`. */
  probe(who: number, action: unknown, variant: number): boolean {
    for (let index = this.count - 1; index >= 0; index--) {
      if (
        this.variants[index] !== variant ||
        this.actions[index] !== action ||
        !this.areAlike(this.combatants[index], who)
      )
        continue;
      this.score = this.scores[index];
      return true;
    }
    return false;
  }

  /** Adds an entry, and returns `score`. */
  store(who: number, action: unknown, variant: number, score: number): number {
    const index = this.count++;
    this.combatants[index] = who;
    this.actions[index] = action;
    this.variants[index] = variant;
    this.scores[index] = score;
    return score;
  }
}
