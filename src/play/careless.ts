import type { AbilityHost } from '../abilities/host.js';
import { Whom } from '../abilities/spec.js';
import { hasAnyEffect } from '../abilities/targets.js';
import { Action } from '../engine/actions.js';
import { type Choice, type Choices, Deed } from '../engine/choices.js';
import { hpShare } from '../engine/harm.js';
import { type Mind, worthiest } from './mind.js';
import type { Narrowing } from './narrowing.js';
import type { Orders } from './orders.js';

/** Spends an ability as soon as it would do anything. Its random targets and its charging are orders. */
export class Careless implements Mind {
  private mayAttack = false;
  private lastKept = -1;

  constructor(
    private readonly fight: AbilityHost,
    private readonly narrowing: Narrowing,
  ) {}

  decide(choices: Choices, _orders: Orders, must: boolean): Choice | null {
    const attack = choices.find(Deed.Attack | Deed.Finish);
    const struggle = choices.find(Deed.Escape);
    const first = choices.at(0);
    this.mayAttack = attack !== null;
    this.lastKept = -1;
    choices.prefer(this.isTempting);
    if (this.lastKept >= 0) return choices.at(choices.count > 1 ? this.fight.dice.pick(choices.count) : 0);
    if (struggle !== null && (attack === null || struggle.cost < Action.Standard)) return struggle;
    return attack ?? (must ? first : null);
  }

  prefer(choices: Choices): Choice {
    return choices.at(choices.at(0).deed === Deed.Use ? this.fight.dice.pick(choices.count) : 0);
  }

  aim(choices: Choices, orders: Orders): Choice {
    const { fight, narrowing } = this;
    const { whom } = fight.abilities.all[choices.at(0).ability];
    narrowing.toUsefulAims(choices, orders);
    if (whom !== Whom.Allies && whom !== Whom.Fallen) narrowing.toOrderedTargets(choices, orders);
    for (let at = 0; at < choices.count; at++) choices.at(at).worth = -hpShare(fight, choices.at(at).target);
    return worthiest(choices, fight.dice);
  }

  /** One way to use each ability. It does not give up its attack for one that needs only a lesser action. */
  private readonly isTempting = (choice: Choice): boolean => {
    if (choice.deed !== Deed.Use || choice.ability === this.lastKept) return false;
    const { abilities } = this.fight;
    const ability = abilities.all[choice.ability];
    if (this.mayAttack && ability.action < Action.Standard && choice.cost >= Action.Standard) return false;
    if (!hasAnyEffect(abilities, ability, choice.metres)) return false;
    this.lastKept = choice.ability;
    return true;
  };
}
