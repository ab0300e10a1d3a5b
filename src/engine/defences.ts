import type { Defence, Tags } from './matchup.js';

export const NO_TAGS: Tags = [];

const enum Takes {
  Half = 1,
  Double = 2,
  Heals = 4,
  None = 8,
}

const BITS = { all: 0, half: Takes.Half, double: Takes.Double, heals: Takes.Heals, none: Takes.None };

/** All of someone's defences against one set of tags, added up. */
export class Guard {
  /** Added to checks to resist. */
  resist = 0;
  evades = false;
  private takes = 0;
  private less = 0;
  private readonly kinds = [0];

  clear(): this {
    this.takes = this.less = this.resist = 0;
    this.evades = false;
    return this;
  }

  add(defences: readonly Defence[], tags: Tags): this {
    for (let at = 0; at < defences.length; at++) {
      const { tag, except, takes, less, resist, evades } = defences[at];
      if (!tags.includes(tag) || sharesAny(tags, except)) continue;
      this.takes |= BITS[takes];
      this.less += less;
      this.resist += resist;
      this.evades ||= evades;
    }
    return this;
  }

  get isImmune(): boolean {
    return this.takes >= Takes.None;
  }

  /** A small number, the same for any two that do the same to damage, and 0 for one that does nothing. */
  private get kind(): number {
    const key = this.less * 16 + this.takes;
    const known = this.kinds.indexOf(key);
    return known < 0 ? this.kinds.push(key) - 1 : known;
  }

  /** The key of a forecast that depends on this and on a whole number. */
  keyWith(whole: number): number {
    return this.takes === 0 && this.less === 0 ? whole : whole + 1 / (1 + 2 * this.kind);
  }

  /** What is left of `damage`. Below 0, it is healing. */
  applyTo(damage: number): number {
    const { takes } = this;
    if (damage <= 0 || takes >= Takes.None) return 0;
    if (takes >= Takes.Heals) return -damage;
    return Math.max(0, (takes === Takes.Double ? 2 * damage : takes === Takes.Half ? damage >> 1 : damage) - this.less);
  }
}

export function sharesAny(one: Tags, other: Tags): boolean {
  for (let at = 0; at < other.length; at++) if (one.includes(other[at])) return true;
  return false;
}
