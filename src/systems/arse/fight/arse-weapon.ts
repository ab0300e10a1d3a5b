import { type Roll, rollOf } from '../../../dice/roll.js';
import type { ForecastCache } from '../../../engine/rules/forecast.js';
import type { Condition } from '../../../engine/setup/condition.js';
import type { Member, Tags } from '../../../engine/setup/fight-setup.js';
import type { RoutineAction } from '../../../engine/state/combatant.js';
import { skillCell } from '../../../engine/state/counters.js';
import { type ArseWeaponSheet, isHarmless, type SkillRating } from '../sheet.js';

/**
 * One combatant's weapon, or a routine that is offered as a weapon (when `steps` is not null). `ArseWeaponSheet` and
 * `SkillRating` document the fields that are copied from them.
 */
export class ArseWeapon implements SkillRating {
  readonly name: string;
  readonly damage: Roll;
  readonly isHarmless: boolean;
  readonly criticalMultiplier: number;
  readonly stat: number;
  readonly statPlusSkill: number;
  readonly base: number;
  readonly modifier: number;
  readonly modifiers: SkillRating['modifiers'];
  readonly barred: boolean;
  readonly natural: boolean;
  readonly ranged: boolean;
  readonly reach: number;
  readonly attacks: number;
  readonly ammo: number;
  readonly shotsPerLoad: number;
  readonly tags: Tags;
  readonly condition: Condition | null;
  /** True if the weapon has limited ammunition or needs reloading. */
  readonly countsShots: boolean;
  /** The index of the counter for rolls of this weapon's skill, or -1 if it has no skill. */
  readonly skillCounter: number;

  /**
   * `index` is the weapon's position on the sheet, and `slot` its position in the fight's per-weapon columns. All
   * copies of a member share `forecasts`.
   */
  constructor(
    sheet: ArseWeaponSheet,
    readonly index: number,
    readonly slot: number,
    member: Member,
    readonly forecasts: ForecastCache,
    targetCover: number,
    readonly steps: readonly RoutineAction<ArseWeapon>[] | null = null,
  ) {
    const cover = sheet.ranged ? targetCover : 0;
    this.name = sheet.name;
    this.damage = rollOf(sheet.damage);
    this.isHarmless = isHarmless(sheet);
    this.criticalMultiplier = sheet.criticalMultiplier;
    this.stat = sheet.stat;
    this.statPlusSkill = sheet.statPlusSkill;
    this.base = sheet.base;
    this.modifier = sheet.modifier - cover;
    this.modifiers = { ...sheet.modifiers, cover: -cover };
    this.barred = sheet.barred;
    this.natural = sheet.natural;
    this.ranged = sheet.ranged;
    this.reach = sheet.reach;
    this.attacks = sheet.attacks;
    this.ammo = sheet.ammo;
    this.shotsPerLoad = sheet.shotsPerLoad;
    this.tags = sheet.tags;
    this.condition = sheet.condition;
    this.countsShots = sheet.ammo > 0 || sheet.shotsPerLoad > 0;
    this.skillCounter = sheet.skill < 0 ? -1 : skillCell(member, sheet.skill);
  }
}
