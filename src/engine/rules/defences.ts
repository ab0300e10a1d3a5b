import type { Defence, Tags } from '../setup/fight-setup.js';

export const NO_TAGS: Tags = [];

const enum DamageTaken {
  Half = 1,
  Double = 2,
  Heals = 4,
  None = 8,
}

const BITS = {
  all: 0,
  half: DamageTaken.Half,
  double: DamageTaken.Double,
  heals: DamageTaken.Heals,
  none: DamageTaken.None,
};

/** All of someone's defences against one set of tags, added up. */
export class CombinedDefence {
  /** Added to checks to resist. */
  resist = 0;
  evades = false;
  private takes = 0;
  private reduction = 0;
  private readonly knownKeys = [0];

  clear(): this {
    this.takes = this.reduction = this.resist = 0;
    this.evades = false;
    return this;
  }

  add(defences: readonly Defence[], tags: Tags): this {
    for (let index = 0; index < defences.length; index++) {
      const { tag, except, takes, less: reduction, resist, evades } = defences[index];
      if (!tags.includes(tag) || sharesAnyTag(tags, except)) continue;
      this.takes |= BITS[takes];
      this.reduction += reduction;
      this.resist += resist;
      this.evades ||= evades;
    }
    return this;
  }

  get isImmune(): boolean {
    return this.takes >= DamageTaken.None;
  }

  /** A small number, the same for any two that do the same to damage, and 0 for one that does nothing. */
  private get variant(): number {
    const key = this.reduction * 16 + this.takes;
    const known = this.knownKeys.indexOf(key);
    return known < 0 ? this.knownKeys.push(key) - 1 : known;
  }

  /** The key of a forecast that depends on this and on a whole number. */
  forecastKey(base: number): number {
    return this.takes === 0 && this.reduction === 0 ? base : base + 1 / (1 + 2 * this.variant);
  }

  /** What is left of `damage`. Below 0, it is healing. */
  applyTo(damage: number): number {
    const { takes } = this;
    if (damage <= 0 || takes >= DamageTaken.None) return 0;
    if (takes >= DamageTaken.Heals) return -damage;
    return Math.max(
      0,
      (takes === DamageTaken.Double ? 2 * damage : takes === DamageTaken.Half ? damage >> 1 : damage) - this.reduction,
    );
  }
}

export function sharesAnyTag(one: Tags, other: Tags): boolean {
  for (let index = 0; index < other.length; index++) if (one.includes(other[index])) return true;
  return false;
}
