import type { Defence, Tags } from '../setup/fight-setup.js';

export const NO_TAGS: Tags = [];

/** Damage with this tag passes through damage reduction, and through a system's own armour. */
export const IGNORES_ARMOUR = 'ignores_armour';
/** This tag marks a claw or a bite, which cannot corrode. Under ARSE, a weapon's `natural` key does that too. */
export const NATURAL = 'natural';

/** A defence against this tag holds against all damage, and against every other effect but the bearer's own. */
export const ANYTHING = 'anything';

/** These are bits, because several defences can apply at once. */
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

/** The sum of a combatant's defences against one set of tags. */
export class CombinedDefence {
  /** The bonus to checks to resist. */
  resist = 0;
  evades = false;
  toBeHit = 0;
  isCritical = false;
  /** True if an immunity names one of the tags, and does not only hold against `ANYTHING`. */
  isImmuneByTag = false;
  private takes = 0;
  private reduction = 0;
  /** Lists each combination of `takes` and `reduction` met so far. Its position in the list is its `variant`. */
  private readonly knownKeys = [0];

  clear(): this {
    this.takes = this.reduction = this.resist = this.toBeHit = 0;
    this.evades = this.isCritical = this.isImmuneByTag = false;
    return this;
  }

  add(defences: readonly Defence[], tags: Tags): this {
    for (let index = 0; index < defences.length; index++) {
      const { tag, except, takes, less, resist, evades, toBeHit, isCritical } = defences[index];
      if (!(tags.includes(tag) || tag === ANYTHING) || sharesAnyTag(tags, except)) continue;
      this.takes |= BITS[takes];
      this.reduction += less;
      this.resist += resist;
      this.toBeHit += toBeHit;
      this.isCritical ||= isCritical;
      this.evades ||= evades;
      this.isImmuneByTag ||= takes === 'none' && tag !== ANYTHING;
    }
    return this;
  }

  get isImmune(): boolean {
    return (this.takes & DamageTaken.None) !== 0;
  }

  /** Returns a small number that is the same for any two defences with the same effect on damage. */
  private get variant(): number {
    const key = this.reduction * 16 + this.takes;
    const known = this.knownKeys.indexOf(key);
    return known < 0 ? this.knownKeys.push(key) - 1 : known;
  }

  /** Extends the integer cache key of a forecast with this defence, as a fraction that differs for each variant. */
  forecastKey(base: number): number {
    return this.takes === 0 && this.reduction === 0 ? base : base + 1 / (1 + 2 * this.variant);
  }

  /** Returns what is left of `damage`. A negative result is healing. */
  applyTo(damage: number): number {
    const { takes } = this;
    if (damage <= 0 || takes & DamageTaken.None) return 0;
    if (takes & DamageTaken.Heals) return -damage;
    // Taking half and taking double cancel out.
    const scaled = takes === DamageTaken.Double ? 2 * damage : takes === DamageTaken.Half ? damage >> 1 : damage;
    return Math.max(0, scaled - this.reduction);
  }
}

export function sharesAnyTag(a: Tags, b: Tags): boolean {
  for (let index = 0; index < b.length; index++) if (a.includes(b[index])) return true;
  return false;
}

/** A weapon with this tag makes no attack but those of an ability that names it. */
export const ONLY_BY_ABILITY = 'only_by_ability';

export const isOnlyByAbility = ({ tags }: { tags: Tags }): boolean => tags.includes(ONLY_BY_ABILITY);
