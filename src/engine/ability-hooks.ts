/** What the engine needs from the homebrew abilities. `src/abilities` implements these interfaces. */

import type { CombinedDefence } from './rules/defences.js';
import type { Tags } from './setup/fight-setup.js';
import type { Status, Weapon } from './state/combatant.js';
import type { ActionBudget } from './turn/action-cost.js';
import type { ActionKind, Choice, ChoiceList } from './turn/choices.js';

export interface FightAbilities {
  /** Each set of hooks is null in a camp, or if no ability needs it. */
  readonly turnHooks: TurnHooks | null;
  readonly hitHooks: HitHooks | null;
  /** True if some state gives its bearer defences, which `addDefences` adds. */
  readonly givesDefences: boolean;
  addDefences(defence: CombinedDefence, who: number, tags: Tags): void;
  /** True if some state or condition can forbid a target. `allowsAttack` is called only then. */
  readonly restrictsTargets: boolean;
  /** Returns true if states and the weapon's condition allow the attack, after a move of `metres` forward. */
  allowsAttack(who: number, weapon: Weapon, target: number, metres: number): boolean;
  /** Adds the legal `UseAbility` and `Escape` choices to a list. `execute` carries one out. */
  listChoices(choices: ChoiceList, actions: ActionBudget, kinds: ActionKind): void;
  execute(choice: Choice, metres: number): void;
  /** Uses the ability at `index` on the sheet as a step of a routine, if it can have any effect. */
  useInRoutine(who: number, index: number): void;
  /** Runs `copyState`, which takes over the state of a previous fight, and keeps the drained stats in step with it. */
  carryOver(copyState: () => void): void;
}

/** The calls by which abilities follow rounds, turns and movement. */
export interface TurnHooks {
  entered(who: number): void;
  roundBegins(): void;
  turnStarts(who: number): void;
  turnEnds(who: number): void;
  /** Reports that `who` is about to go on foot, so that its position changes by `step`. `moved` follows any move. */
  walks(who: number, step: number): void;
  moved(who: number): void;
  /** Fires the triggers that were queued during an action, once that action is over. */
  resolveTriggers(): void;
}

/** The calls by which abilities follow attacks and damage. */
export interface HitHooks {
  /**
   * Applies the modifiers that hold only between these two, until the returned mark is passed to `endAttack`. They are
   * counted and narrated only if `isReal`, which is false for a forecast.
   */
  beginAttack(attacker: number, target: number, isReal: boolean): number;
  endAttack(mark: number): void;
  /** Returns true if `who` could react to being hit, in which case the exact attack roll matters. */
  mayParry(who: number): boolean;
  /** Lets the target of a hit react. Returns whom the attack then hits: the target, the attacker or `NOBODY`. */
  victimOfHit(attacker: number, target: number, weapon: Weapon, roll: number, critical: boolean): number;
  /** Reports a hit, before its damage is dealt. */
  hit(attacker: number, target: number, weapon: Weapon, critical: boolean): void;
  /** Reports an attack that has not hit its target. */
  missed(attacker: number, target: number, weapon: Weapon): void;
  hasAttacked(who: number): void;
  /** Lets a combatant that is about to fall react. Returns true if it keeps 1 HP. */
  staysStanding(who: number, source: number, damage: number, tags: Tags): boolean;
  /** Lets that reaction finish, once the damage has been dealt. */
  hasStayedStanding(who: number): void;
  wasHurt(who: number, statusBefore: Status, source: number, damage: number, tags: Tags): void;
}
