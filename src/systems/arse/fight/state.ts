import { AbilityHost } from '../../../abilities/runtime/host.js';
import { hasMovementEffects } from '../../../abilities/spec/ability-spec.js';
import type { Roll } from '../../../dice/roll.js';
import type { FightContext } from '../../../engine/fight.js';
import type { ForecastCache } from '../../../engine/rules/forecast.js';
import type { FightSetup } from '../../../engine/setup/fight-setup.js';
import { createCombatants, Status } from '../../../engine/state/combatant.js';
import type { StateLayout } from '../../../engine/state/state-layout.js';
import { DAMAGE_CLASSES, damageRoll } from '../damage.js';
import { type ArseRules, type ArseSheet, MODIFIABLE, type SkillRating, sceneOf } from '../sheet.js';
import { ArseBattlefield } from './battlefield.js';
import { ArseCombatant, type ArseWeapon, NO_WEAPON } from './combatant.js';
import type { ArseEvents } from './events.js';
import { FireCell, startFire } from './hazards/fire-state.js';

function createArseCombatants(setup: FightSetup<ArseSheet, ArseRules>): ArseCombatant[] {
  let slot = 0;
  let forecasts: ForecastCache[] = [];
  return createCombatants(setup, (side, member, copy) => {
    if (copy === 0) forecasts = member.sheet.weapons.map(() => new Map());
    slot += member.sheet.weapons.length;
    return new ArseCombatant(setup, side, member, copy, slot - member.sheet.weapons.length, forecasts);
  });
}

/**
 * Returns true if positions can be ignored: everyone starts in reach, there is no frontage, and nothing moves anyone.
 */
const needsNoMovement = ({ distance, frontage }: FightSetup, combatants: readonly ArseCombatant[]): boolean =>
  distance + frontage === 0 &&
  combatants.every(
    ({ member, sheet, tactics: { keepDistance, fleeBelow } }) =>
      member.behind + fleeBelow === 0 && !hasMovementEffects(sheet) && (keepDistance === 'best' || keepDistance === 0),
  );

/** The state of an ARSE fight. Columns are indexed by combatant unless noted. */
export abstract class ArseState extends AbilityHost<ArseCombatant, ArseEvents> {
  readonly rules: ArseRules;
  readonly frontage: number;
  readonly fumbleDamage: Roll;
  /** Tracks positions in every fight. `battlefield` is the same object, but is null in a fight without movement. */
  readonly line: ArseBattlefield;

  readonly def: Int32Array;
  readonly spd: Int32Array;
  readonly toHit: Int32Array;
  readonly damageBonus: Int32Array;
  readonly extraAttacks: Int32Array;
  readonly checkBonus: Int32Array;
  /** Indexed by stat, then by combatant: the amount that effects have added to the stat. */
  readonly statChanges: readonly Int32Array[];
  /** The DEF lost by running, until the runner's next turn. */
  readonly runPenalty: Int32Array;
  /** Holds 1 if a critical miss has cost the combatant its next standard action. */
  readonly lostStandardAction: Int32Array;
  readonly hasDelayed: Int32Array;
  /** Indexed by target: the number of its melee attackers this round, and the latest one's index plus 1. */
  readonly meleeAttackers: Int32Array;
  readonly lastMeleeAttacker: Int32Array;
  /** `inHand` and `dropped` hold a weapon's index on the sheet, or `NO_WEAPON`. */
  readonly inHand: Int32Array;
  readonly dropped: Int32Array;
  /** The next three columns are indexed by `ArseWeapon.slot`. */
  readonly broken: Int32Array;
  readonly ammoSpent: Int32Array;
  readonly shotsSinceLoading: Int32Array;
  /** The foes that have already made a free attack during this turn. */
  readonly freeAttackers: number[] = [];

  /** Indexed by `FireCell`. It is empty if the scene has no fire. */
  readonly fireState: Int32Array;

  readonly modifiables: readonly Int32Array[];
  /** Scratch arrays for `listAttacks`, reused to avoid allocation. */
  readonly offeredWeapons: ArseWeapon[] = [];
  readonly actionsAfterReadying: number[] = [];

  constructor(setup: FightSetup<ArseSheet, ArseRules>, layout: StateLayout, context: FightContext) {
    super(setup, createArseCombatants(setup), layout, context);
    const { size, combatants } = this;
    this.rules = setup.rules;
    this.frontage = setup.frontage;
    const column = (stat: (typeof MODIFIABLE)[number]): Int32Array => this.statColumn(layout, MODIFIABLE.indexOf(stat));
    this.spd = column('spd');
    this.inHand = layout.column(size).fill(NO_WEAPON);
    this.line = new ArseBattlefield(this, this.spd, this.inHand, layout.column(size));
    this.battlefield = needsNoMovement(setup, combatants) ? null : this.line;
    this.fumbleDamage = damageRoll(this.rules, DAMAGE_CLASSES.moderate);
    this.anyoneMayDelay = combatants.some(
      ({ tactics }) => tactics.delay === true || (tactics.delay && this.battlefield !== null),
    );
    this.def = column('def');
    this.toHit = column('to_hit');
    this.damageBonus = column('damage');
    this.extraAttacks = column('attacks');
    [this.checkBonus, ...this.statChanges] = MODIFIABLE.slice(MODIFIABLE.indexOf('checks')).map(column);
    this.runPenalty = layout.column(size);
    this.lostStandardAction = layout.column(size);
    this.hasDelayed = layout.column(this.anyoneMayDelay ? size : 0);
    this.meleeAttackers = layout.column(this.frontage > 0 ? size : 0);
    this.lastMeleeAttacker = layout.column(this.frontage > 0 ? size : 0);
    this.dropped = layout.column(size).fill(NO_WEAPON);
    const weaponCount = combatants.reduce((sum, { allWeapons }) => sum + allWeapons.length, 0);
    this.broken = layout.persistentColumn(weaponCount);
    this.ammoSpent = layout.persistentColumn(weaponCount);
    this.shotsSinceLoading = layout.column(weaponCount);
    const scene = sceneOf(setup);
    this.hasHazards = Boolean(scene?.fire || scene?.noAir);
    this.fireState = layout.column(scene?.fire ? FireCell.Count : 0);
    if (scene?.fire) startFire(this.fireState, scene.fire);
    combatants.forEach(({ sheet, member, side }, who) => {
      this.def[who] = sheet.def;
      this.spd[who] = sheet.spd;
      this.line.position[who] = side === 0 ? -member.behind : setup.distance + member.behind;
    });
    this.modifiables = [
      this.def,
      this.spd,
      this.toHit,
      this.damageBonus,
      this.damageReduction,
      this.extraAttacks,
      this.checkBonus,
      ...this.statChanges,
    ];
  }

  /** Returns the current DEF. A downed combatant has 0, or half under `downed: conscious`. */
  defence(who: number): number {
    if (this.status[who] === Status.Standing) return Math.max(0, this.def[who] - this.runPenalty[who]);
    if (this.status[who] >= Status.Arriving) return this.def[who];
    return this.rules.downedConscious ? Math.max(0, this.def[who]) >> 1 : 0;
  }

  /** Returns how much effects have added to the stat behind a skill or weapon. */
  statChange(who: number, { stat }: SkillRating): number {
    return stat < 0 ? 0 : this.statChanges[stat][who];
  }

  attackCount(who: number, weapon: ArseWeapon): number {
    return Math.max(1, weapon.attacks + this.extraAttacks[who]);
  }

  override isUsable({ slot, ammo }: ArseWeapon): boolean {
    return this.broken[slot] === 0 && (ammo === 0 || this.ammoSpent[slot] < ammo);
  }

  override heldWeapon(who: number): ArseWeapon | null {
    return this.inHand[who] === NO_WEAPON ? null : this.combatants[who].allWeapons[this.inHand[who]];
  }
}
