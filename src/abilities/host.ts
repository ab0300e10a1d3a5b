import { type Actions, afterPaying, CANNOT } from '../engine/actions.js';
import { type Choice, type Choices, Deed } from '../engine/choices.js';
import type { Combatant } from '../engine/combatant.js';
import type { Table } from '../engine/fight.js';
import type { Matchup } from '../engine/matchup.js';
import type { Store } from '../engine/store.js';
import { Abilities } from './abilities.js';
import type { Ability } from './ability.js';
import type { AbilityEvents } from './events.js';
import { FightWithEffects } from './fight-with-effects.js';
import type { SheetWithAbilities } from './spec.js';
import { gatherTargets } from './targets.js';

/** A fight in which the homebrew vocabulary works. Every system's fight is one. */
export abstract class AbilityHost<
  C extends Combatant<SheetWithAbilities> = Combatant<SheetWithAbilities>,
  E extends AbilityEvents = AbilityEvents,
> extends FightWithEffects<C, E> {
  readonly abilities: Abilities;

  constructor(matchup: Matchup, combatants: readonly C[], store: Store, table: Table) {
    super(matchup, combatants, store, table);
    this.abilities = new Abilities(this, store);
  }

  /** The chance that using the ability now gives this form of it. */
  chanceOfForm(_ability: Ability, _form: number): number {
    return 1;
  }

  usesLeft(ability: Ability): number {
    return this.abilities.usesLeft(ability);
  }

  protected override list(choices: Choices, actions: Actions, deeds: Deed): void {
    super.list(choices, actions, deeds);
    if ((deeds & Deed.Use) === 0) return;
    const own = this.abilities.actions[choices.who];
    for (let index = 0; index < own.length; index++) {
      const ability = own[index];
      const isReady = this.abilities.isReady(ability) && this.usesLeft(ability) > 0;
      if (isReady && afterPaying(actions, ability.action) !== CANNOT) this.listUses(choices, actions, ability);
    }
  }

  protected listUses(choices: Choices, actions: Actions, ability: Ability): void {
    if (gatherTargets(this.abilities, ability, 0, this.candidates) === 0) return;
    choices.add(Deed.Use, actions - afterPaying(actions, ability.action)).ability = ability.id;
  }

  protected override carryOut(choice: Choice, metres: number): void {
    if (choice.deed !== Deed.Use) super.carryOut(choice, metres);
    else {
      const ability = this.abilities.all[choice.ability];
      if (this.spend(ability.action)) this.use(ability);
    }
  }

  /** An ability that has been paid for. */
  protected use(ability: Ability): void {
    this.abilities.use(ability, 0);
  }
}
