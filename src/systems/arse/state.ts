import { AbilityHost } from '../../abilities/host.js';
import { movesAnyone } from '../../abilities/spec.js';
import type { Roll } from '../../dice/roll.js';
import { roster, Status } from '../../engine/combatant.js';
import type { Table } from '../../engine/fight.js';
import type { Forecasts } from '../../engine/forecast.js';
import type { Matchup } from '../../engine/matchup.js';
import type { Store } from '../../engine/store.js';
import { ArseCombatant, EMPTY, type Weapon } from './combatant.js';
import { DAMAGE_CLASSES, damageRoll } from './damage.js';
import type { ArseEvents } from './events.js';
import { Flame, kindle } from './flames.js';
import { Line } from './line.js';
import { type ArseRules, type ArseSheet, type Competence, MODIFIABLE, sceneOf } from './sheet.js';

function enlist(matchup: Matchup<ArseSheet, ArseRules>): ArseCombatant[] {
  let cell = 0;
  let forecasts: Forecasts[] = [];
  return roster(matchup, (side, member, copy) => {
    if (copy === 0) forecasts = member.sheet.weapons.map(() => new Map());
    cell += member.sheet.weapons.length;
    return new ArseCombatant(matchup, side, member, copy, cell - member.sheet.weapons.length, forecasts);
  });
}

/** Where all start in reach of all and nobody is told or made to leave, nobody moves. */
const isToeToToe = ({ distance, frontage }: Matchup, combatants: readonly ArseCombatant[]): boolean =>
  distance + frontage === 0 &&
  combatants.every(
    ({ member, sheet, tactics: { keepDistance, fleeBelow } }) =>
      member.behind + fleeBelow === 0 && !movesAnyone(sheet) && (keepDistance === 'best' || keepDistance === 0),
  );

/** All that the rules of ARSE read and change. */
export abstract class ArseState extends AbilityHost<ArseCombatant, ArseEvents> {
  readonly rules: ArseRules;
  readonly frontage: number;
  readonly fumbleDamage: Roll;
  readonly line: Line;

  readonly def: Int32Array;
  readonly spd: Int32Array;
  readonly toHit: Int32Array;
  readonly damageBonus: Int32Array;
  readonly extraAttacks: Int32Array;
  readonly checkBonus: Int32Array;
  /** By stat, then by combatant: how far it is above what the sheet says. */
  readonly statChanges: readonly Int32Array[];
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
  /** The foes who have had their free attack in this turn. */
  readonly freeAttackers: number[] = [];

  /** The state of the scene's fire, if it has one. */
  readonly flames: Int32Array;

  readonly modifiables: readonly Int32Array[];
  /** Working space. */
  readonly offeredWeapons: Weapon[] = [];
  readonly leftOnceReady: number[] = [];

  constructor(matchup: Matchup<ArseSheet, ArseRules>, store: Store, table: Table) {
    super(matchup, enlist(matchup), store, table);
    const { size, combatants } = this;
    this.rules = matchup.rules;
    this.frontage = matchup.frontage;
    const column = (stat: (typeof MODIFIABLE)[number]): Int32Array => this.statColumn(store, MODIFIABLE.indexOf(stat));
    this.spd = column('spd');
    this.inHand = store.column(size).fill(EMPTY);
    this.line = new Line(this, this.spd, this.inHand, store.column(size));
    this.ground = isToeToToe(matchup, combatants) ? null : this.line;
    this.fumbleDamage = damageRoll(this.rules, DAMAGE_CLASSES.moderate);
    this.anyDelays = combatants.some(
      ({ tactics }) => tactics.delay === true || (tactics.delay && this.ground !== null),
    );
    this.def = column('def');
    this.toHit = column('to_hit');
    this.damageBonus = column('damage');
    this.extraAttacks = column('attacks');
    [this.checkBonus, ...this.statChanges] = MODIFIABLE.slice(MODIFIABLE.indexOf('checks')).map(column);
    this.exposed = store.column(size);
    this.lostStandard = store.column(size);
    this.hasDelayed = store.column(this.anyDelays ? size : 0);
    this.crowd = store.column(this.frontage > 0 ? size : 0);
    this.lastInCrowd = store.column(this.frontage > 0 ? size : 0);
    this.dropped = store.column(size).fill(EMPTY);
    const weapons = combatants.reduce((sum, { arsenal }) => sum + arsenal.length, 0);
    this.broken = store.lastingColumn(weapons);
    this.ammoSpent = store.lastingColumn(weapons);
    this.shotsSinceLoading = store.column(weapons);
    const scene = sceneOf(matchup);
    this.hasHazards = Boolean(scene?.fire || scene?.noAir);
    this.flames = store.column(scene?.fire ? Flame.Cells : 0);
    if (scene?.fire) kindle(this.flames, scene.fire);
    combatants.forEach(({ sheet, member, side }, who) => {
      this.def[who] = sheet.def;
      this.spd[who] = sheet.spd;
      this.line.position[who] = side === 0 ? -member.behind : matchup.distance + member.behind;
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

  defence(who: number): number {
    if (this.status[who] === Status.Standing) return Math.max(0, this.def[who] - this.exposed[who]);
    if (this.status[who] >= Status.Awaited) return this.def[who];
    return this.rules.downedConscious ? Math.max(0, this.def[who]) >> 1 : 0;
  }

  /** What has been added to the stat that a skill of `who` goes by. */
  statChange(who: number, { stat }: Competence): number {
    return stat < 0 ? 0 : this.statChanges[stat][who];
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
}
