import type { RawValue } from '../../schema/fields.js';
import type { Sheet } from '../setup/fight-setup.js';

/** What a creature is like in a fight, in no system's numbers. A wound is what one hit of a common weapon deals. */
export interface NeutralProfile {
  /** In common soldiers' worth. */
  health: number;
  /** 0 is bare skin, 1 leather, 2 mail and 3 plate. */
  protection: number;
  /** At least one. */
  weapons: readonly NeutralWeapon[];
}

export interface NeutralWeapon {
  name: string;
  ranged: boolean;
  /** Beside those that every weapon of its kind has. */
  tags: readonly string[];
  attacks: number;
  /** Its chance to hit a common soldier. */
  hitChance: number;
  /** The wounds that one attack deals on average, misses included. */
  meanWounds: number;
}

/** Magic that is not written as an ability. */
export interface Spellbook {
  /** The section of a file that defines its spells. */
  section: string;
  spells: readonly string[];
  usualPotency: number;
  /** Of all its spells together. */
  uses: number;
}

/** How a system's creatures are told to another system, and another's written in it. */
export interface Converter {
  /** The HP of one wound. */
  hpPerWound: number;
  /** What the stats that effects modify stand for, where another system may have their like. The first is preferred. */
  roles: Readonly<Record<string, 'aim' | 'guard'>>;
  /** An ordinary check to resist or to escape. */
  check: Readonly<Record<string, string>>;
  /** Effects and conditions that it reads, but that never do anything in it. */
  ineffectiveWords: readonly string[];
  /** `particulars` are what the likeness cannot show, in a few words each. */
  describe(sheet: Sheet): { profile: NeutralProfile; spellbook?: Spellbook; details: string[] };
  /** The stat block that comes nearest, with `weapons` under their own names. A stronger likeness gets no weaker one. */
  nearestBlock(profile: NeutralProfile): Record<string, RawValue>;
}

const KIND_TAGS = ['weapon', 'melee', 'ranged'];

export const ownTags = (tags: readonly string[]): string[] => tags.filter((tag) => !KIND_TAGS.includes(tag));

export const mainWeapon = ({ weapons }: NeutralProfile): NeutralWeapon =>
  weapons.reduce((best, weapon) =>
    weapon.meanWounds * weapon.attacks > best.meanWounds * best.attacks ? weapon : best,
  );

/** Less is as good as nothing. */
const MIN_MEAN_WOUNDS = 0.005;

/** How far apart two blows are, as a ratio. */
export const damageGap = (one: number, other: number): number =>
  Math.abs(Math.log(Math.max(MIN_MEAN_WOUNDS, one) / Math.max(MIN_MEAN_WOUNDS, other)));

export const minBy = <T>(items: readonly T[], measure: (item: T) => number): T =>
  items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
