/** The fight with the highest merit so far. Of equals the lowest number is kept, so the order of play never shows. */
export interface Notable {
  merit: number;
  /** 0 while there is none. */
  fight: number;
}

export const noneNotable = (): Notable => ({ merit: Number.NEGATIVE_INFINITY, fight: 0 });

export function offer(best: Notable, merit: number, fight: number): void {
  if (merit < best.merit || (merit === best.merit && fight > best.fight)) return;
  best.merit = merit;
  best.fight = fight;
}
