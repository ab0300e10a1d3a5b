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

/** This must be a power of 2. */
const RECENT_SLOTS = 16;

/** Caches forecasts by a number that encodes everything that they depend on. */
export class ForecastCache {
  private readonly all = new Map<number, Forecast>();
  /** A `Map` is slow to hash a number, so the latest forecasts are also kept in arrays, by the low bits of their keys. */
  private readonly recentKeys: number[] = Array(RECENT_SLOTS).fill(Number.NaN);
  private readonly recent: (Forecast | undefined)[] = Array(RECENT_SLOTS).fill(undefined);

  get(key: number): Forecast | undefined {
    const slot = (key * 7) & (RECENT_SLOTS - 1);
    if (this.recentKeys[slot] === key) return this.recent[slot];
    const forecast = this.all.get(key);
    if (forecast === undefined) return undefined;
    this.recentKeys[slot] = key;
    this.recent[slot] = forecast;
    return forecast;
  }

  set(key: number, forecast: Forecast): void {
    this.all.set(key, forecast);
  }
}

/** Applies damage reduction. It takes nothing from healing, which is negative. */
export const afterReduction = (damage: number, reduction: number): number =>
  damage > 0 ? Math.max(0, damage - reduction) : damage;
