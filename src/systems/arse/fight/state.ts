import type { AbilityFight } from '../../../abilities/runtime/ability-fight.js';
import { hasMovementEffects } from '../../../abilities/spec/sheet-queries.js';
import type { Roll } from '../../../dice/roll.js';
import { ForecastCache } from '../../../engine/rules/forecast.js';
import type { FightSetup } from '../../../engine/setup/fight-setup.js';
import { createCombatants, Status } from '../../../engine/state/combatant.js';
import { FightState, type StateContext } from '../../../engine/state/fight-state.js';
import { DAMAGE_CLASSES, damageRoll } from '../damage.js';
import { type ArseRules, type ArseSheet, MODIFIABLE, type SkillRating, sceneOf } from '../sheet.js';
import type { ArseWeapon } from './arse-weapon.js';
import { ArseBattlefield } from './battlefield.js';
import { ArseCombatant, NO_WEAPON } from './combatant.js';
import type { ArseEvents } from './events.js';
import { FireCell, startFire } from './hazards/fire-state.js';

function createArseCombatants(setup: FightSetup<ArseSheet, ArseRules>): ArseCombatant[] {
  let slot = 0;
  let forecasts: ForecastCache[] = [];
  return createCombatants(setup, (side, member, copy) => {
    if (copy === 0) forecasts = member.sheet.weapons.map(() => new ForecastCache());
    slot += member.sheet.weapons.length;
    return new ArseCombatant(setup, side, member, copy, slot - member.sheet.weapons.length, forecasts);
  });
}

/** Returns true if positions can be ignored: everyone starts in reach, and nothing moves anyone. */
const needsNoMovement = ({ distance }: FightSetup, combatants: readonly ArseCombatant[]): boolean =>
  distance === 0 &&
  combatants.every(
    ({ member, sheet, tactics: { keepDistance, fleeBelow } }) =>
      member.behind + fleeBelow === 0 && !hasMovementEffects(sheet) && (keepDistance === 'best' || keepDistance === 0),
  );

/** Returns the frontage, or 0 if neither side is numerous enough for it to matter. Such a fight keeps no count. */
function frontageInForce({ setup, sideStart, sideEnd }: FightState): number {
  const largestSide = Math.max(sideEnd[0] - sideStart[0], sideEnd[1] - sideStart[1]);
  return largestSide > setup.frontage ? setup.frontage : 0;
}

export type ArseFight = AbilityFight<ArseState, ArseEvents>;

/** The state of an ARSE fight. Columns are indexed by combatant unless noted. */
export class ArseState extends FightState<ArseCombatant> {
  readonly rules: ArseRules;
  /** It is 0 if the scenario's frontage can never hold anyone back. */
  readonly frontage: number;
  readonly fumbleDamage: Roll;
  /** Tracks positions in every fight. `battlefield` is the same object, but is null in a fight without movement. */
  readonly line: ArseBattlefield;
  override readonly battlefield: ArseBattlefield | null;
  readonly allowsDelay: boolean;

  readonly def: Int32Array;
  readonly spd: Int32Array;
  readonly toHit: Int32Array;
  private readonly damageBonus: Int32Array;
  readonly extraAttacks: Int32Array;
  readonly checkBonus: Int32Array;
  /** Indexed by stat, then by combatant: the amount that effects have added to the stat. */
  readonly statChanges: readonly Int32Array[];
  /** The DEF lost by running, until the runner's next turn. */
  readonly runPenalty: Int32Array;
  /** Holds 1 if a critical miss has cost the combatant its next standard action. */
  readonly lostStandardAction: Int32Array;
  /** Holds 1 if the combatant has delayed this round. It is empty unless `allowsDelay`. */
  readonly hasDelayed: Int32Array;
  /**
   * Indexed by target: the number of its melee attackers this round, and the latest one's index plus 1. Both are empty
   * if `frontage` is 0.
   */
  readonly meleeAttackers: Int32Array;
  readonly lastMeleeAttacker: Int32Array;
  /** `inHand` and `dropped` hold a weapon's index on the sheet, or `NO_WEAPON`. */
  readonly inHand: Int32Array;
  readonly dropped: Int32Array;
  /** The next four columns are indexed by `ArseWeapon.slot`. */
  readonly broken: Int32Array;
  readonly corrosion: Int32Array;
  readonly ammoSpent: Int32Array;
  readonly shotsSinceLoading: Int32Array;
  /** The foes that have already made a free attack during this turn. */
  readonly freeAttackers: number[] = [];
  /** True once frontage has kept the active combatant from a target in this turn. */
  wasCrowdedOut = false;

  /** Indexed by `FireCell`. It is empty if the scene has no fire. */
  readonly fireState: Int32Array;

  /** These four scratch arrays are reused to avoid allocation. */
  readonly initiativeScores: Int32Array;
  readonly nearbyFoes: Int32Array;
  readonly offeredWeapons: ArseWeapon[] = [];
  readonly actionsAfterReadying: number[] = [];

  constructor(setup: FightSetup<ArseSheet, ArseRules>, context: StateContext) {
    super(setup, createArseCombatants(setup), MODIFIABLE, context);
    const { layout } = context;
    const { size, combatants } = this;
    this.rules = setup.rules;
    this.frontage = frontageInForce(this);
    this.spd = this.statColumn('spd');
    this.inHand = layout.column(size).fill(NO_WEAPON);
    this.line = new ArseBattlefield(this, this.spd, this.inHand, layout.column(size));
    this.battlefield = needsNoMovement(setup, combatants) ? null : this.line;
    this.fumbleDamage = damageRoll(this.rules, DAMAGE_CLASSES.moderate);
    // Under `delay: best`, the AI delays only as part of planning its movement.
    this.allowsDelay = combatants.some(
      ({ tactics }) => tactics.delay === true || (tactics.delay && this.battlefield !== null),
    );
    this.def = this.statColumn('def');
    this.toHit = this.statColumn('to_hit');
    this.damageBonus = this.statColumn('damage');
    this.extraAttacks = this.statColumn('attacks');
    this.checkBonus = this.statColumn('checks');
    this.statChanges = ['alpha', 'beta', 'gamma'].map((name) => this.statColumn(name));
    this.runPenalty = layout.column(size);
    this.lostStandardAction = layout.column(size);
    this.hasDelayed = layout.column(this.allowsDelay ? size : 0);
    this.meleeAttackers = layout.column(this.frontage > 0 ? size : 0);
    this.lastMeleeAttacker = layout.column(this.frontage > 0 ? size : 0);
    this.dropped = layout.column(size).fill(NO_WEAPON);
    const weaponCount = combatants.reduce((sum, { allWeapons }) => sum + allWeapons.length, 0);
    this.broken = layout.persistentColumn(weaponCount);
    // Corrosion lowers weapon damage, so it is possible only in a fight where that stat can change.
    const mayCorrode = context.mayChangeStat(MODIFIABLE.findIndex(({ name }) => name === 'damage'));
    this.corrosion = mayCorrode ? layout.persistentColumn(weaponCount) : new Int32Array(weaponCount);
    this.ammoSpent = layout.persistentColumn(weaponCount);
    this.shotsSinceLoading = layout.column(weaponCount);
    const scene = sceneOf(setup);
    this.fireState = layout.column(scene?.fire ? FireCell.Count : 0);
    if (scene?.fire) startFire(this.fireState, scene.fire);
    combatants.forEach(({ member, side }, who) => {
      this.line.position[who] = side === 0 ? -member.behind : setup.distance + member.behind;
    });
    this.initiativeScores = new Int32Array(size);
    this.nearbyFoes = new Int32Array(size);
  }

  /** A critical miss can end a turn too. */
  override mayContinueTurn(who: number): boolean {
    const hasFumbled = this.lostStandardAction[who] === 1 && who === this.active && this.actions === 0;
    return !hasFumbled && super.mayContinueTurn(who);
  }

  /** Returns the current DEF. */
  defence(who: number): number {
    if (this.status[who] === Status.Standing) return Math.max(0, this.def[who] - this.runPenalty[who]);
    return this.defenceUnlessStanding(who);
  }

  /** A downed combatant has no DEF, or half under `downed: conscious`. One that is yet to join has all of it. */
  private defenceUnlessStanding(who: number): number {
    if (this.status[who] === Status.Arriving || this.status[who] === Status.Reserve) return this.def[who];
    return this.rules.downedConscious ? Math.max(0, this.def[who]) >> 1 : 0;
  }

  /** Returns how much effects have added to the stat behind a skill or weapon. */
  statChange(who: number, { stat }: SkillRating): number {
    return this.statChanges[stat][who];
  }

  damageBonusOf(who: number, { slot, isHarmless }: ArseWeapon): number {
    return isHarmless ? 0 : this.damageBonus[who] - this.corrosion[slot];
  }

  override isUsable(weapon: ArseWeapon): boolean {
    return weapon.steps === null ? this.isInWorkingOrder(weapon) : this.firstThatReaches(weapon) !== null;
  }

  /** Returns what is drawn and loaded to use a weapon. A routine that has lost its usual one goes on with the next. */
  weaponToReady(weapon: ArseWeapon): ArseWeapon {
    return weapon.steps === null || this.isInWorkingOrder(weapon) ? weapon : (this.firstThatReaches(weapon) ?? weapon);
  }

  private firstThatReaches({ steps, reach }: ArseWeapon): ArseWeapon | null {
    for (let step = 0; steps !== null && step < steps.length; step++)
      for (const option of steps[step].weapons)
        if (option.reach >= reach && this.isInWorkingOrder(option)) return option;
    return null;
  }

  private isInWorkingOrder({ slot, ammo }: ArseWeapon): boolean {
    return this.broken[slot] === 0 && (ammo === 0 || this.ammoSpent[slot] < ammo);
  }

  override isInHand(who: number, weapon: ArseWeapon): boolean {
    const { natural, index } = this.weaponToReady(weapon);
    return natural || this.inHand[who] === index;
  }

  override hasDropped(who: number, { index }: ArseWeapon): boolean {
    return this.dropped[who] === index;
  }

  override isHolding(who: number, tag: string): boolean {
    return this.heldWeapon(who)?.tags.includes(tag) === true;
  }

  override heldWeapon(who: number): ArseWeapon | null {
    const index = this.inHand[who];
    return index === NO_WEAPON ? null : this.combatants[who].allWeapons[index];
  }
}
