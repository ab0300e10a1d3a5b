import type { Ability } from '../../abilities/ability.js';
import { Planner } from '../../abilities/planner.js';
import { Action } from '../../abilities/spec.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { leave } from '../../engine/harm.js';
import { morale } from '../../engine/judgement.js';
import { chooseAmong, chooseTarget, gather } from '../../engine/targeting.js';
import { blow, blowsOf, expectedBlow, meanHit } from './attack.js';
import type { SmartFight, SmartPlayer } from './fight.js';
import { cast } from './magic.js';

/** The default AI. */
export class SmartTactics implements SmartPlayer {
  private readonly planner: Planner;

  constructor(private readonly fight: SmartFight) {
    this.planner = new Planner(fight.abilities);
  }

  nextTarget(who: number): number {
    return chooseTarget(this.fight, who);
  }

  takeTurn(who: number): void {
    const { fight } = this;
    const target = fight.combatants[who].onlyStrikes ? chooseTarget(fight, who) : this.deliberate(who);
    if (target === NOBODY) return;
    blow(fight, who, target);
    if (fight.attacks[who] > 1) this.strikeAgain(who);
  }

  /** Gives up or uses an ability if that is best. Otherwise returns whom to strike. */
  private deliberate(who: number): number {
    const { mayGiveUp, hasPlans } = this.fight.combatants[who];
    if (mayGiveUp && this.givesUp(who)) return NOBODY;
    const target = this.pickTarget(who);
    const ability = hasPlans ? this.pickAbility(who, target) : null;
    if (ability === null) return target;
    this.use(ability);
    return NOBODY;
  }

  private givesUp(who: number): boolean {
    const wish = this.fight.isStanding(who) ? morale(this.fight, who) : Status.Standing;
    if (wish !== Status.Fled && wish !== Status.Surrendered) return false;
    leave(this.fight, who, wish);
    return true;
  }

  private pickTarget(who: number): number {
    const { fight } = this;
    const { tactics, side } = fight.combatants[who];
    const fallen = tactics.finishDowned ? chooseAmong(fight, who, gather(fight, 1 - side, Status.Down)) : NOBODY;
    return fallen === NOBODY ? chooseTarget(fight, who) : fallen;
  }

  private strikeAgain(who: number): void {
    for (let made = 1; made < blowsOf(this.fight, who); made++) {
      const target = this.pickTarget(who);
      if (target === NOBODY) return;
      blow(this.fight, who, target);
    }
  }

  /** Null means a blow. */
  private pickAbility(who: number, target: number): Ability | null {
    const { fight, planner } = this;
    const orders = planner.orders[who];
    for (let index = 0; index < orders.length; index++)
      if (planner.canObey(who, orders[index])) return orders[index].ability;
    const spell = fight.combatants[who].alwaysCasts ? planner.anySpell(who) : null;
    if (spell !== null) return spell;
    if (target === NOBODY) return planner.best(who, Action.Standard, 0, 0);
    const expected = blowsOf(fight, who) * expectedBlow(fight, who, target);
    return planner.best(who, Action.Standard, expected, meanHit(fight, who, target));
  }

  private use(ability: Ability): void {
    if (ability.isSpell) cast(this.fight, ability);
    else this.fight.abilities.use(ability, 0);
  }
}
