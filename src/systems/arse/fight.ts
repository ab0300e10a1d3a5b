import type { Ability } from '../../abilities/ability.js';
import { AbilityHost } from '../../abilities/host.js';
import { Whom } from '../../abilities/spec.js';
import type { Roll } from '../../dice/roll.js';
import { Action, type Actions } from '../../engine/actions.js';
import { type Choice, type Choices, Deed } from '../../engine/choices.js';
import { NOBODY, roster, Status } from '../../engine/combatant.js';
import type { Table } from '../../engine/fight.js';
import type { Forecast, Forecasts } from '../../engine/forecast.js';
import type { Check, CheckResult, Matchup } from '../../engine/matchup.js';
import type { Store } from '../../engine/store.js';
import { attack, forecastAttack } from './attack.js';
import { chanceToPass, makeCheck } from './checks.js';
import { canFlee, listAttacks, listHandling, listMoves, listStepsInto } from './choices.js';
import { ArseCombatant, type Weapon } from './combatant.js';
import { DAMAGE_CLASSES, damageRoll } from './damage.js';
import { type ArseEvents, Occasion } from './events.js';
import { delay, rollInitiative } from './initiative.js';
import { Line } from './line.js';
import { flee, joinCrowd, move } from './movement.js';
import type { ArseRules, ArseSheet } from './sheet.js';
import { arm, EMPTY, isAtHand, isLoaded, readyWeapon, reload, takeInHand } from './weapons.js';

const WHOLE_TURN = Action.Standard | Action.Move | Action.Minor;

function enlist(matchup: Matchup<ArseSheet, ArseRules>): ArseCombatant[] {
  let cell = 0;
  let forecasts: Forecasts[] = [];
  return roster(matchup, (side, member, copy) => {
    if (copy === 0) forecasts = member.sheet.weapons.map(() => new Map());
    cell += member.sheet.weapons.length;
    return new ArseCombatant(matchup, side, member, copy, cell - member.sheet.weapons.length, forecasts);
  });
}

/** Where all start in reach of all and nobody is told to leave, nobody moves. */
const isToeToToe = ({ distance, frontage }: Matchup, combatants: readonly ArseCombatant[]): boolean =>
  distance + frontage === 0 &&
  combatants.every(
    ({ member, tactics: { keepDistance, fleeBelow } }) =>
      member.behind + fleeBelow === 0 && (keepDistance === 'best' || keepDistance === 0),
  );

export class ArseFight extends AbilityHost<ArseCombatant, ArseEvents> {
  readonly rules: ArseRules;
  readonly frontage: number;
  readonly fumbleDamage: Roll;
  readonly line: Line;

  readonly def: Int32Array;
  readonly spd: Int32Array;
  readonly toHit: Int32Array;
  readonly damageBonus: Int32Array;
  readonly extraAttacks: Int32Array;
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
  /** By foe, whether it has had its free attack in this turn. */
  readonly hasStruckLeaver: Int32Array;

  readonly modifiables: readonly Int32Array[];
  /** Working space. */
  readonly offeredWeapons: Weapon[] = [];
  private readonly anyDelays: boolean;

  constructor(matchup: Matchup<ArseSheet, ArseRules>, store: Store, table: Table) {
    super(matchup, enlist(matchup), store, table);
    const { size, combatants } = this;
    this.rules = matchup.rules;
    this.frontage = matchup.frontage;
    this.line = new Line(this, store.column(size));
    this.ground = isToeToToe(matchup, combatants) ? null : this.line;
    this.fumbleDamage = damageRoll(this.rules, DAMAGE_CLASSES.moderate);
    this.anyDelays = combatants.some(
      ({ tactics }) => tactics.delay === true || (tactics.delay && this.ground !== null),
    );
    this.def = store.column(size);
    this.spd = store.column(size);
    this.toHit = store.column(size);
    this.damageBonus = store.column(size);
    this.extraAttacks = store.column(size);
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
    this.hasStruckLeaver = store.column(this.ground === null ? 0 : size);
    combatants.forEach(({ sheet, member, side }, who) => {
      this.def[who] = sheet.def;
      this.spd[who] = sheet.spd;
      this.line.position[who] = side === 0 ? -member.behind : matchup.distance + member.behind;
    });
    this.modifiables = [this.def, this.spd, this.toHit, this.damageBonus, this.damageReduction, this.extraAttacks];
  }

  protected setOut(): void {
    rollInitiative(this);
    for (let who = 0; who < this.size; who++) arm(this, who);
  }

  protected override wholeTurn(): Actions {
    return WHOLE_TURN;
  }

  protected override act(who: number): void {
    const hasLostAction = this.lostStandard[who] === 1;
    if (hasLostAction) {
      this.lostStandard[who] = 0;
      this.events?.lostAction(who);
    }
    super.act(who, hasLostAction ? WHOLE_TURN - Action.Standard : WHOLE_TURN);
    if (this.ground !== null) this.hasStruckLeaver.fill(0);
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
    return this.anyDelays && delay(this, place);
  }

  override enter(who: number, summoner: number): void {
    const { line } = this;
    line.position[who] = summoner === NOBODY ? line.arrivalPoint(who) : line.position[summoner];
    super.enter(who, summoner);
  }

  defence(who: number): number {
    if (this.status[who] === Status.Standing) return Math.max(0, this.def[who] - this.exposed[who]);
    if (this.status[who] >= Status.Awaited) return this.def[who];
    return this.rules.downedConscious ? Math.max(0, this.def[who]) >> 1 : 0;
  }

  check(who: number, check: Check, opponent: number): CheckResult {
    return makeCheck(this, who, check, opponent);
  }

  chanceToPass(who: number, check: Check, opponent: number): number {
    return chanceToPass(this, who, check, opponent);
  }

  forecast(who: number, weapon: Weapon, target: number, guardLost: number): Forecast {
    return forecastAttack(this, who, weapon, target, guardLost);
  }

  attacksWith(who: number, weapon: Weapon): number {
    return Math.max(1, weapon.attacks + this.extraAttacks[who]);
  }

  override isUsable({ cell, ammo }: Weapon): boolean {
    return this.broken[cell] === 0 && (ammo === 0 || this.ammoSpent[cell] < ammo);
  }

  override heldWeapon(who: number): Weapon | null {
    return this.inHand[who] === EMPTY ? null : this.combatants[who].arsenal[this.inHand[who]];
  }

  override readyWeapon(who: number, target: number): Weapon | null {
    return readyWeapon(this, who, target, false);
  }

  override plainWeapon(who: number): Weapon | null {
    const { plainWeapon } = this.combatants[who];
    const isReady = plainWeapon !== null && this.actions >= Action.Standard && isAtHand(this, who, plainWeapon);
    return isReady && this.ground === null ? plainWeapon : null;
  }

  protected override list(choices: Choices, actions: Actions, deeds: Deed): void {
    super.list(choices, actions, deeds);
    if (deeds & Deed.Move && this.ground !== null) listMoves(this, choices, actions);
    if (deeds & (Deed.Draw | Deed.PickUp | Deed.Reload)) listHandling(this, choices, actions, deeds);
  }

  protected override listAttacks(choices: Choices, actions: Actions, deeds: Deed, only: Weapon | null): void {
    listAttacks(this, choices, actions, deeds, only);
  }

  protected override listUses(choices: Choices, actions: Actions, ability: Ability): void {
    super.listUses(choices, actions, ability);
    if (this.ground !== null && ability.range > 0 && ability.whom !== Whom.Self)
      listStepsInto(this, choices, actions, ability);
  }

  protected override mayFlee(who: number): boolean {
    return canFlee(this, who);
  }

  protected override carryOut(choice: Choice, metres: number): void {
    const { deed, who } = choice;
    const weapon = choice.weapon === null ? null : this.combatants[who].arsenal[choice.weapon.index];
    if (weapon !== null) takeInHand(this, who, weapon);
    if (weapon !== null && deed !== Deed.Draw && deed !== Deed.PickUp) reload(this, who, weapon);
    if (deed === Deed.Flee) flee(this, who);
    else if (metres !== 0 && !move(this, who, metres)) return;
    else if (deed & (Deed.Attack | Deed.Finish | Deed.Use | Deed.Stop | Deed.Surrender)) super.carryOut(choice, metres);
  }

  protected strike(who: number, weapon: Weapon, target: number): void {
    if (!weapon.ranged) joinCrowd(this, who, target);
    attack(this, who, target, weapon, Occasion.Action);
  }

  /** Further attacks go on while the weapon and the turn last. */
  protected override readyAgain(who: number, weapon: Weapon): boolean {
    if (!this.isStanding(who) || this.lostStandard[who] === 1 || !isAtHand(this, who, weapon)) return false;
    reload(this, who, weapon);
    return this.isUsable(weapon) && isLoaded(this, weapon);
  }

  override freeAttack(who: number, target: number): void {
    const weapon = this.readyWeapon(who, target);
    if (weapon !== null) attack(this, who, target, weapon, Occasion.Free);
  }
}
