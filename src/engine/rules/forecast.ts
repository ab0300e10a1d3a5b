/** What one attack or harmful effect can be expected to do. Systems keep those that they have worked out. */
export class Forecast {
  /** Each amount of HP that it can cost, rising from above 0, with its chance. */
  readonly damages: readonly number[];
  readonly probabilities: readonly number[];
  readonly mean: number;
  /** What it can expect to heal, of one whose defences turn it to that. */
  readonly meanHealing: number;

  /** `id` counts a fight's forecasts from 0. `hits` is the chance that it lands, whatever it then costs. */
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

/** Forecasts by a number that stands for all that they depend on. */
export type ForecastCache = Map<number, Forecast>;

/** What damage reduction leaves of an outcome. It takes nothing from healing, which is below 0. */
export const afterReduction = (damage: number, reduction: number): number =>
  damage > 0 ? Math.max(0, damage - reduction) : damage;
