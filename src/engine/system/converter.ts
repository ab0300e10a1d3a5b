import type { RawValue } from '../../schema/fields.js';
import type { Sheet } from '../setup/fight-setup.js';

/** Describes a creature in units that belong to no system. A *wound* is the damage of one hit from a common weapon. */
export interface NeutralProfile {
  /** Its HP, as a multiple of a common soldier's. */
  health: number;
  /** It is 0 for bare skin, 1 for leather, 2 for mail and 3 for plate. */
  protection: number;
  /** `nearestBlock` needs at least one. `describe` gives none for a creature that has no ordinary attack. */
  weapons: readonly NeutralWeapon[];
}

export interface NeutralWeapon {
  name: string;
  ranged: boolean;
  /** These exclude the tags that every weapon of its kind has. */
  tags: readonly string[];
  attacks: number;
  /** Its chance to hit a common soldier. */
  hitChance: number;
  /** The wounds that one attack deals on average, misses included. */
  meanWounds: number;
  /** True if it is there only for what its hits set off, as a net is. */
  isHarmless: boolean;
}

/** Describes a creature's spells, which are not written as abilities. */
export interface Spellbook {
  /** The section of a file that defines its spells. */
  section: string;
  spells: readonly string[];
  usualPotency: number;
  /** The uses of all its spells together. */
  uses: number;
}

/** Translates a system's creatures to and from `NeutralProfile`, for `convert`. */
export interface Converter {
  hpPerWound: number;
  /**
   * Gives the role of each modifiable stat that another system may have a match for. The first with a role is
   * preferred.
   */
  roles: Readonly<Record<string, 'aim' | 'guard'>>;
  /** The YAML keys of an ordinary check to resist or to escape. */
  check: Readonly<Record<string, string>>;
  /** Lists the effects and conditions that this system accepts, but that never do anything in it. */
  ineffectiveWords: readonly string[];
  /** `details` are what the profile cannot show, in a few words each. */
  describe(sheet: Sheet): { profile: NeutralProfile; spellbook?: Spellbook; details: string[] };
  /** Returns the nearest stat block, keeping the names of the weapons. A stronger profile never gets a weaker block. */
  nearestBlock(profile: NeutralProfile): Record<string, RawValue>;
}

const KIND_TAGS = ['weapon', 'melee', 'ranged'];

export const ownTags = (tags: readonly string[]): string[] => tags.filter((tag) => !KIND_TAGS.includes(tag));

export const mainWeapon = ({ weapons }: NeutralProfile): NeutralWeapon =>
  weapons.reduce((best, weapon) =>
    weapon.meanWounds * weapon.attacks > best.meanWounds * best.attacks ? weapon : best,
  );

/** Any less damage than this counts as the same. */
const MIN_MEAN_WOUNDS = 0.005;

/** Returns the distance between two amounts of damage, on a log scale. */
export const damageGap = (a: number, b: number): number =>
  Math.abs(Math.log(Math.max(MIN_MEAN_WOUNDS, a) / Math.max(MIN_MEAN_WOUNDS, b)));
