import type { Ability } from '../../abilities/ability.js';
import type { AbilityHost } from '../../abilities/host.js';
import { Action } from '../../engine/actions.js';
import type { Appraisal } from './appraisal.js';

/** What a use is worth later in this fight, and in a later one, against what it is typically worth. */
const LATER_IN_THE_FIGHT = 0.5;
const IN_A_LATER_FIGHT = 0.8;
/** The same for one that comes back by itself, and is only put off. */
const PUT_OFF = 0.25;

/** What it costs to spend a limited ability now and not later. */
export class Thrift {
  /** By ability: the most that a use is worth in the fights before the next rest, as a share of the side's strength. */
  private readonly ahead: Float64Array;
  /** By ability, the same in this fight. */
  private readonly here: Float64Array;
  /** By ability: what a typical use does beyond the attack that it takes the place of. */
  private readonly surplus: Float64Array;
  private readonly turnsHere: number;
  private turnsAhead = 0;
  private readonly wholeStrength: number;

  /** The fight must be as it opens. */
  constructor(
    private readonly fight: AbilityHost,
    private readonly appraisal: Appraisal,
  ) {
    const { balance, power } = appraisal;
    const { all } = fight.abilities;
    balance.survey(0);
    this.wholeStrength = balance.strengthOf(0);
    this.turnsHere = balance.strengthOf(1) / (balance.totalThreat[0] * balance.totalThreat[1]);
    this.surplus = Float64Array.from(all, ({ id, owner, action }) =>
      Math.max(0, power.ofAbility[id] - (action === Action.Standard ? power.attacking(owner) : 0)),
    );
    this.here = this.surplus.map((surplus) => (surplus * balance.totalThreat[1]) / this.wholeStrength);
    this.ahead = new Float64Array(all.length);
  }

  /** The first side will have to fight `later` before its uses come back. Its abilities have the same numbers there. */
  saveFor(later: Thrift): void {
    this.turnsAhead += later.turnsHere;
    for (const { id, owner } of this.fight.abilities.all) {
      if (this.fight.combatants[owner].side === 0) this.ahead[id] = Math.max(this.ahead[id], later.here[id] ?? 0);
    }
  }

  priceOf(ability: Ability): number {
    const { balance } = this.appraisal;
    const { id, owner, cooldown, recharge } = ability;
    const usesLeft = this.fight.usesLeft(ability);
    const isScarce = usesLeft < Number.POSITIVE_INFINITY;
    if (!isScarce && cooldown + recharge === 0) return 0;
    const life = balance.lifeOf(owner);
    const goesOn = Math.max(0, 1 - 1 / life);
    const typical = Math.min(this.surplus[id] * balance.opposing(owner), balance.strengthOf(1 - balance.side));
    const putOff = cooldown + recharge > 0 ? PUT_OFF * goesOn : 0;
    if (!isScarce) return typical * putOff;
    const inThisFight = typical * Math.max(putOff, LATER_IN_THE_FIGHT * goesOn ** usesLeft);
    if (this.turnsAhead === 0) return inThisFight;
    // What is saved is of use only to a side that wins this fight.
    const ours = balance.strengthOf(balance.side);
    const wins = Math.max(0, 1 - balance.strengthOf(1 - balance.side) / ours);
    const wanted = Math.min(1, this.turnsAhead / usesLeft);
    return Math.max(inThisFight, IN_A_LATER_FIGHT * wins * wanted * this.ahead[id] * this.wholeStrength);
  }
}
