/**
 * The probability distribution of the damage from one attack or effect. Systems cache these, and the AI scores them.
 */
export class Forecast {
  /** Lists each positive amount of damage in rising order. `probabilities` is parallel to it. */
  readonly damages: readonly number[];
  readonly probabilities: readonly number[];
  readonly mean: number;
  /** The mean healing, for a target whose defences turn this damage into healing. */
  readonly meanHealing: number;

  /** `id` comes from `Fight.nextForecastId`. `hitChance` includes hits that deal no damage. */
  constructor(
    readonly id: number,
    readonly hitChance: number,
    outcomes: Iterable<readonly [damage: number, chance: number]>,
  ) {
    const merged = new Map<number, number>();
    let meanHealing = 0;
    for (const [damage, chance] of outcomes) {
      if (damage < 0) meanHealing -= damage * chance;
      if (damage > 0 && chance > 0) merged.set(damage, (merged.get(damage) ?? 0) + chance);
    }
    this.meanHealing = meanHealing;
    this.damages = [...merged.keys()].sort((a, b) => a - b);
    this.probabilities = this.damages.map((damage) => merged.get(damage) ?? 0);
    this.mean = this.damages.reduce((sum, damage, index) => sum + damage * this.probabilities[index], 0);
  }
}

/** Caches forecasts by a number that encodes everything that they depend on. */
export type ForecastCache = Map<number, Forecast>;

/** Applies damage reduction. It takes nothing from healing, which is negative. */
export const afterReduction = (damage: number, reduction: number): number =>
  damage > 0 ? Math.max(0, damage - reduction) : damage;
