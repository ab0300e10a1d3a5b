import { Abilities } from '../../abilities/abilities.js';
import type { Ability } from '../../abilities/ability.js';
import { abilityThreat } from '../../abilities/appraisal.js';
import type { AbilityHost, Modifiable } from '../../abilities/host.js';
import { Action } from '../../abilities/spec.js';
import type { Roll } from '../../dice/roll.js';
import { NOBODY, roster, Status } from '../../engine/combatant.js';
import { Fight, type Table } from '../../engine/fight.js';
import type { Check, CheckResult, Matchup } from '../../engine/matchup.js';
import type { Store } from '../../engine/store.js';
import { attack, expectedDamage } from './attack.js';
import { chanceToPass, makeCheck } from './checks.js';
import { ArseCombatant } from './combatant.js';
import { DAMAGE_CLASSES, damageRoll } from './damage.js';
import { type ArseEvents, Occasion } from './events.js';
import { delay, rollInitiative } from './initiative.js';
import { arrivalPoint, gap, pace, roomToward } from './movement.js';
import type { Actions, ArseRules, ArseSheet } from './sheet.js';
import { attacksWith, EMPTY, isUsable, readyWeapon } from './weapons.js';

/** The choices that the rules leave to whoever plays a combatant. */
export interface ArsePlayer {
  /** Picks the weapon that `who` starts with. */
  arm(who: number): void;
  wantsToDelay(who: number): boolean;
  takeTurn(who: number): void;
}

const FULL_TURN = Action.Standard | Action.Move | Action.Minor;

function enlist(matchup: Matchup<ArseSheet, ArseRules>): ArseCombatant[] {
  let cell = 0;
  return roster(matchup, (side, member, copy) => {
    cell += member.sheet.weapons.length;
    return new ArseCombatant(matchup, side, member, copy, cell - member.sheet.weapons.length);
  });
}

export class ArseFight extends Fight<ArseCombatant, ArseEvents> implements AbilityHost {
  readonly rules: ArseRules;
  readonly frontage: number;
  /** Nobody is or will be out of anyone's reach, so positions need no looking at. */
  readonly toeToToe: boolean;
  readonly fumbleDamage: Roll;

  readonly def: Int32Array;
  readonly spd: Int32Array;
  readonly toHit: Int32Array;
  readonly damageBonus: Int32Array;
  readonly extraAttacks: Int32Array;
  readonly position: Int32Array;
  /** DEF lost by running. */
  readonly exposed: Int32Array;
  readonly lostStandard: Int32Array;
  readonly hasDelayed: Int32Array;
  /** By target: how many attacked it in melee this round, and the latest of them plus 1. */
  readonly crowd: Int32Array;
  readonly lastInCrowd: Int32Array;
  /** A weapon's index, or `EMPTY`. */
  readonly inHand: Int32Array;
  readonly dropped: Int32Array;
  /** By weapon. */
  readonly broken: Int32Array;
  readonly ammoSpent: Int32Array;
  readonly shotsSinceLoading: Int32Array;

  readonly abilities: Abilities;
  readonly modifiables: readonly Modifiable[];
  readonly player: ArsePlayer;
  /** These last one turn, and so are no part of the state. */
  active = NOBODY;
  actions: Actions = 0;
  movesMade = 0;
  readonly hasStruckLeaver: Uint8Array;
  private readonly anyDelays: boolean;

  constructor(
    matchup: Matchup<ArseSheet, ArseRules>,
    store: Store,
    table: Table,
    seat: (fight: ArseFight) => ArsePlayer,
  ) {
    super(matchup, enlist(matchup), store, table);
    const { size, combatants } = this;
    this.rules = matchup.rules;
    this.frontage = matchup.frontage;
    this.toeToToe =
      matchup.distance === 0 &&
      matchup.frontage === 0 &&
      combatants.every(({ member, keepsDistance, tactics }) => member.behind + keepsDistance + tactics.fleeBelow === 0);
    this.fumbleDamage = damageRoll(this.rules, DAMAGE_CLASSES.moderate);
    this.anyDelays = combatants.some(({ delays }) => delays);
    this.def = store.column(size);
    this.spd = store.column(size);
    this.toHit = store.column(size);
    this.damageBonus = store.column(size);
    this.extraAttacks = store.column(size);
    this.position = store.column(size);
    this.exposed = store.column(size);
    this.lostStandard = store.column(size);
    this.hasDelayed = store.column(this.anyDelays ? size : 0);
    this.crowd = store.column(this.frontage > 0 ? size : 0);
    this.lastInCrowd = store.column(this.frontage > 0 ? size : 0);
    this.inHand = store.column(size).fill(EMPTY);
    this.dropped = store.column(size).fill(EMPTY);
    const weapons = combatants.reduce((sum, { arsenal }) => sum + arsenal.length, 0);
    this.broken = store.lastingColumn(weapons);
    this.ammoSpent = store.lastingColumn(weapons);
    this.shotsSinceLoading = store.column(weapons);
    this.hasStruckLeaver = new Uint8Array(size);
    combatants.forEach(({ sheet, member, side }, who) => {
      this.def[who] = sheet.def;
      this.spd[who] = sheet.spd;
      this.position[who] = side === 0 ? -member.behind : matchup.distance + member.behind;
    });
    this.modifiables = [
      { column: this.def, worth: 0.15 },
      { column: this.spd, worth: this.toeToToe ? 0 : 0.02 },
      { column: this.toHit, worth: 0.15 },
      { column: this.damageBonus, worth: 0.2 },
      { column: this.damageReduction, worth: 0.2 },
      { column: this.extraAttacks, worth: 0.8 },
    ];
    this.abilities = new Abilities(this, store);
    this.player = seat(this);
  }

  protected setOut(): void {
    rollInitiative(this);
    for (let who = 0; who < this.size; who++) this.player.arm(who);
  }

  protected act(who: number): void {
    this.active = who;
    this.actions = FULL_TURN;
    this.movesMade = 0;
    if (this.lostStandard[who] === 1) {
      this.lostStandard[who] = 0;
      this.actions -= Action.Standard;
      this.events?.lostAction(who);
    }
    this.player.takeTurn(who);
    this.active = NOBODY;
  }

  override takeTurn(who: number): void {
    this.exposed[who] = 0;
    super.takeTurn(who);
  }

  protected override loseTurn(who: number): void {
    super.loseTurn(who);
    this.lostStandard[who] = 0;
  }

  protected override beginRound(): void {
    if (this.anyDelays) this.hasDelayed.fill(0);
    if (this.frontage > 0) {
      this.crowd.fill(0);
      this.lastInCrowd.fill(0);
    }
    super.beginRound();
  }

  protected override delays(place: number): boolean {
    return this.anyDelays && this.player.wantsToDelay(this.order[place]) && delay(this, place);
  }

  override enter(who: number, summoner: number): void {
    this.position[who] = summoner === NOBODY ? arrivalPoint(this, who) : this.position[summoner];
    super.enter(who, summoner);
  }

  defence(who: number): number {
    if (this.status[who] === Status.Standing) return Math.max(0, this.def[who] - this.exposed[who]);
    if (this.status[who] === Status.Awaited) return this.def[who];
    return this.rules.downedConscious ? Math.max(0, this.def[who]) >> 1 : 0;
  }

  check(who: number, check: Check, opponent: number): CheckResult {
    return makeCheck(this, who, check, opponent);
  }

  chanceToPass(who: number, check: Check, opponent: number): number {
    return chanceToPass(this, who, check, opponent);
  }

  threat(who: number, target: number): number {
    const { weapons, hasPlans } = this.combatants[who];
    let most = hasPlans ? abilityThreat(this.abilities, who, target) : 0;
    for (let index = 0; index < weapons.length; index++) {
      const weapon = weapons[index];
      if (!isUsable(this, weapon)) continue;
      most = Math.max(most, attacksWith(this, who, weapon) * expectedDamage(this, who, weapon, target));
    }
    return most;
  }

  inRange(who: number, target: number, range: number, afterMoving: boolean): boolean {
    const short = range === 0 ? 0 : gap(this, who, target) - range;
    if (short <= 0) return true;
    if (!afterMoving || (this.actions & Action.Move) === 0 || short > pace(this, who)) return false;
    return short <= roomToward(this, who, Math.sign(this.position[target] - this.position[who]));
  }

  afterArmour(_ability: Ability, _target: number, damage: number): number {
    return damage;
  }

  freeAttack(who: number, target: number): void {
    const weapon = readyWeapon(this, who, target, false);
    if (weapon !== null) attack(this, who, target, weapon, Occasion.Free);
  }

  expectedAttack(who: number, target: number): number {
    const weapon = readyWeapon(this, who, target, false);
    return weapon === null ? 0 : expectedDamage(this, who, weapon, target);
  }

  chanceOfForm(): number {
    return 1;
  }
}
