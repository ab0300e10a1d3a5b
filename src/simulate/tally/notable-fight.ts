/** The highest-scoring fight so far. Ties go to the lowest fight number, so the order of batches does not matter. */
export interface NotableFight {
  score: number;
  /** The fight's number, or 0 if there is none yet. */
  fight: number;
}

export const noNotableFight = (): NotableFight => ({ score: Number.NEGATIVE_INFINITY, fight: 0 });

export function keepIfBetter(best: NotableFight, score: number, fight: number): void {
  if (score < best.score || (score === best.score && fight > best.fight)) return;
  best.score = score;
  best.fight = fight;
}
