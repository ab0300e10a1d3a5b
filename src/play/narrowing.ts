import type { Ability } from '../abilities/ability.js';
import type { AbilityHost } from '../abilities/host.js';
import { Does, When, Whom } from '../abilities/spec.js';
import { gatherTargets, hasAnyEffect, wouldChange } from '../abilities/targets.js';
import { type Choice, type Choices, Deed } from '../engine/choices.js';
import { NOBODY } from '../engine/combatant.js';
import { FAR } from '../engine/ground.js';
import { hpShare } from '../engine/harm.js';
import { wantedGap } from './marching.js';
import type { ListedAction, Orders } from './orders.js';
import { pickByRule, rankOf, TIE } from './targeting.js';

export const isAttack = ({ deed }: Choice): boolean => (deed & (Deed.Attack | Deed.Finish)) !== 0;

const onlyHeals = ({ when, purpose }: Ability): boolean =>
  when === When.Action && purpose.length === 1 && purpose[0].does === Does.Heal;

/** Takes out of a list of choices those that orders forbid. Its tests are made once, since play must not allocate. */
export class Narrowing {
  private orders!: Orders;
  private line!: ListedAction;
  private longestStep = 0;
  private target = NOBODY;
  private rank = 0;
  private readonly targets: Int32Array;

  constructor(private readonly fight: AbilityHost) {
    this.targets = new Int32Array(fight.size);
  }

  /** Leaves what it may decide on for itself. */
  toFreeChoices(choices: Choices, orders: Orders): void {
    this.toAllowed(choices, orders);
    if (orders.deeds & Deed.Use) {
      choices.keep(this.isFreeToUse);
      if (orders.tactics.cast === 'always') choices.prefer(this.isCasting);
    }
    this.toOrderedAttacks(choices);
  }

  /** Leaves the ways to obey one line of `actions`. */
  toLine(choices: Choices, orders: Orders, line: ListedAction): void {
    this.toAllowed(choices, orders);
    this.line = line;
    choices.keep(this.obeysLine);
    this.toOrderedAttacks(choices);
  }

  /** For a list of attacks and nothing else that counts. */
  toAttacks(choices: Choices, orders: Orders): void {
    this.toAllowed(choices, orders);
    choices.keep(this.isWanted);
    this.toOrderedAttacks(choices);
  }

  /** Leaves, if there are any, the targets for whom an ability would change something, and whom it may heal. */
  toUsefulAims(choices: Choices, orders: Orders): void {
    this.orders = orders;
    choices.prefer(this.isChanged);
    choices.prefer(this.mayBeHealed);
  }

  /** Leaves the foes whom `tactics.target` picks, and every choice that has no target. */
  toOrderedTargets(choices: Choices, orders: Orders): void {
    const { fight, targets } = this;
    if (choices.count < 2 || (orders.target === 'best' && orders.favouriteRanks.length === 0)) return;
    let count = 0;
    this.rank = FAR;
    for (let at = 0; at < choices.count; at++) {
      const { target } = choices.at(at);
      if (target === NOBODY || (count > 0 && targets[count - 1] === target)) continue;
      targets[count++] = target;
      this.rank = Math.min(this.rank, rankOf(fight, orders, target));
    }
    if (count < 2) return;
    this.orders = orders;
    this.target = orders.target === 'best' ? NOBODY : pickByRule(fight, orders, targets, count);
    choices.keep(this.isOnTarget);
  }

  /** Leaves for each target the weapon that expects most damage. */
  toHardest(choices: Choices): void {
    const { fight } = this;
    const held = fight.heldWeapon(choices.who);
    let best: Choice | null = null;
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      const { who, weapon, target, metres } = choice;
      choice.worth = 0;
      if (weapon === null) continue;
      // Of equals it takes one that needs no move, then the one in hand, then the first listed.
      const ease = (metres === 0 ? 4 * TIE : 0) + (weapon === held ? 2 * TIE : 0);
      choice.worth = fight.attacksWith(who, weapon) * fight.forecast(who, weapon, target, 0).mean + ease;
      if (best !== null && best.target === target && choice.worth <= best.worth + TIE) choice.worth = -1;
      else {
        if (best?.target === target) best.worth = -1;
        best = choice;
      }
    }
    choices.keep(isUnbeaten);
  }

  private toAllowed(choices: Choices, orders: Orders): void {
    const { ground, combatants } = this.fight;
    const { who } = choices;
    this.orders = orders;
    this.longestStep = FAR;
    if (ground !== null && orders.keepsDistance > 0) {
      const room = ground.roomToward(who, combatants[who].forward, false);
      this.longestStep = Math.max(0, room - wantedGap(this.fight, orders));
    }
    if (orders.forbidsAny) choices.keep(this.isAllowed);
  }

  private toOrderedAttacks(choices: Choices): void {
    const { orders } = this;
    if (orders.tactics.finishDowned && choices.find(Deed.Finish) !== null) choices.keep(sparesTheStanding);
    this.toOrderedTargets(choices, orders);
    if (orders.tactics.weapon === 'hardest' && choices.count > 1) this.toHardest(choices);
  }

  private abilityOf(choice: Choice): Ability {
    return this.fight.abilities.all[choice.ability];
  }

  private readonly isAllowed = (choice: Choice): boolean => {
    const { charge, cast } = this.orders.tactics;
    if (choice.deed === Deed.Use)
      return (choice.guardLost === 0 || charge === 'best') && !(cast === 'never' && this.abilityOf(choice).isSpell);
    return choice.metres <= this.longestStep && (choice.guardLost === 0 || charge !== false);
  };

  private readonly isWanted = ({ deed }: Choice): boolean => (deed & this.orders.deeds) !== 0;

  private readonly isFreeToUse = (choice: Choice): boolean => {
    if (choice.deed !== Deed.Use) return true;
    const { fight, targets, orders } = this;
    const ability = this.abilityOf(choice);
    if (orders.lists(ability)) return false;
    if (orders.tactics.healBelow > 1 || !onlyHeals(ability)) return true;
    const count = gatherTargets(fight.abilities, ability, choice.metres, targets);
    for (let at = 0; at < count; at++) if (hpShare(fight, targets[at]) < orders.tactics.healBelow) return true;
    return false;
  };

  private readonly isCasting = (choice: Choice): boolean => {
    const spell = choice.deed === Deed.Use ? this.abilityOf(choice) : null;
    return spell?.isSpell === true && (spell.whom === Whom.Foes || hasAnyEffect(this.fight.abilities, spell, 0));
  };

  private readonly obeysLine = (choice: Choice): boolean => {
    const { ability, weapon } = this.line;
    if (ability === null) return isAttack(choice) && (weapon === null || choice.weapon === weapon);
    return choice.ability === ability.id && hasAnyEffect(this.fight.abilities, ability, choice.metres);
  };

  private readonly isOnTarget = ({ target }: Choice): boolean =>
    target === NOBODY ||
    (this.target === NOBODY ? rankOf(this.fight, this.orders, target) === this.rank : target === this.target);

  private readonly isChanged = (choice: Choice): boolean =>
    wouldChange(this.fight.abilities, this.abilityOf(choice), choice.target);

  private readonly mayBeHealed = (choice: Choice): boolean =>
    !onlyHeals(this.abilityOf(choice)) || hpShare(this.fight, choice.target) < this.orders.tactics.healBelow;
}

const isUnbeaten = ({ worth }: Choice): boolean => worth >= 0;
const sparesTheStanding = ({ deed }: Choice): boolean => deed !== Deed.Attack;
