/** Maps the words that a designer writes in YAML to the members of the enums that they stand for. */

import { Forbid } from '../../engine/state/forbid.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { TargetKind, Trigger } from '../spec/ability-spec.js';

/** If any `Kind` is missing from a table, the compiler's error names it under this key. */
type Complete<Missing> = [Missing] extends [never] ? unknown : { noWordFor: Missing };

/** Declares a table of YAML words, and fails to compile unless every member of the enum `Kind` has a word in it. */
export const wordsFor =
  <Kind>() =>
  <const Table extends Record<string, { kind: Kind }>>(
    table: Table & Complete<Exclude<Kind, Table[keyof Table]['kind']>>,
  ): Table =>
    table;

/** Returns `Object.keys`, typed as the table's own keys. */
export const keysOf = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table & string)[];

/** These are the words that `when` accepts. `HpBelow` has a key of its own, since it takes a number. */
export const TRIGGER_WORDS = wordsFor<Exclude<Trigger, Trigger.HpBelow>>()({
  action: { kind: Trigger.Action },
  always: { kind: Trigger.Always },
  fight_start: { kind: Trigger.FightStart },
  turn_start: { kind: Trigger.TurnStart },
  turn_end: { kind: Trigger.TurnEnd },
  before_foes_turn: { kind: Trigger.BeforeFoesTurn },
  after_foes_turn: { kind: Trigger.AfterFoesTurn },
  before_foes_ability: { kind: Trigger.BeforeFoesAbility },
  hit: { kind: Trigger.Hit },
  is_hit: { kind: Trigger.IsHit },
  misses: { kind: Trigger.Misses },
  is_missed: { kind: Trigger.IsMissed },
  is_hurt: { kind: Trigger.IsHurt },
  fells: { kind: Trigger.Fells },
  about_to_be_hit: { kind: Trigger.AboutToBeHit },
  about_to_fall: { kind: Trigger.AboutToFall },
  about_to_fail: { kind: Trigger.AboutToFail },
  down: { kind: Trigger.Down },
  death: { kind: Trigger.Death },
});

/** `targets` can name these groups. `Self` is written `self`, and `Other` is written as the trigger's other party. */
export const TARGET_WORDS = wordsFor<Exclude<TargetKind, TargetKind.Self | TargetKind.Other>>()({
  foes: { kind: TargetKind.Foes },
  allies: { kind: TargetKind.Allies },
  other_allies: { kind: TargetKind.OtherAllies },
  fallen: { kind: TargetKind.Fallen },
  fallen_foes: { kind: TargetKind.FallenFoes },
  everyone: { kind: TargetKind.Everyone },
});

/** These are the words that a state's `must` accepts. */
export const MUST_WORDS = {
  flee: Forbid.MustFlee,
  approach: Forbid.MustApproach,
  attack_allies: Forbid.MustAttackAllies,
  attack_nearest: Forbid.MustAttackNearest,
} as const;
type MustBit = (typeof MUST_WORDS)[keyof typeof MUST_WORDS];

/** Only the `flee` effect gives `FleesForGood`. */
export const FORBID_WORDS = wordsFor<Exclude<Forbid, MustBit | Forbid.FleesForGood>>()({
  move: { kind: Forbid.Move },
  full_speed: { kind: Forbid.FullSpeed },
  minor_action: { kind: Forbid.MinorAction },
  approach: { kind: Forbid.Approach },
  leave_source: { kind: Forbid.LeaveSource },
  attack: { kind: Forbid.Attack },
  attack_source: { kind: Forbid.AttackSource },
  abilities: { kind: Forbid.Abilities },
  turns: { kind: Forbid.Turns },
  reactions: { kind: Forbid.Reactions },
  healing: { kind: Forbid.Healing },
  targeted: { kind: Forbid.Targeted },
  others: { kind: Forbid.Others },
  melee: { kind: Forbid.Melee },
  free_attacks: { kind: Forbid.FreeAttacks },
  blocked: { kind: Forbid.Blocked },
});

export const ACTION_COSTS = { standard: ActionCost.Standard, move: ActionCost.Move, minor: ActionCost.Minor };
