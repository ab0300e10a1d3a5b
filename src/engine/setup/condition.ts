/** Conditions as plain data. Abilities, effects, weapons and orders all use this one language. */

/** Most kinds test the *user*, the combatant whose ability, weapon or order has the condition. */
export const enum ConditionKind {
  All,
  Any,
  /** It is met unless all of `parts` are. */
  Not,
  /** All of `parts` are met, with the user and the target changing places. */
  Target,
  /** For these two, `value` is a fraction of the user's maximum HP. */
  HpBelow,
  HpAbove,
  /** The user has at most `value` HP. */
  HpAtMost,
  Dead,
  /** The user has the state `name`, with at least `value` stacks. */
  State,
  /** The user, or a state that it has, has the tag `name`. */
  Tag,
  /** The user will lose its next turn. */
  LosesTurn,
  OwnTurn,
  /** The weapon that the user has drawn has the tag `name`. */
  Holding,
  /** At least `value`, and at least one, have the state `name` because of the user. */
  Causes,
  /** The user has the state `name` because of the target. */
  CausedByTarget,
  /** The user has lost HP to the tag `name` since its last turn. */
  HurtBy,
  /** The user has lost at least `value` HP in the current turn, whoever's it is. */
  HurtThisTurn,
  /** The user has moved at least `value` metres toward its foes in this turn. */
  RunUp,
  /** The user is at most `value` metres from the target. */
  Within,
  FoesAtLeast,
  FoesAtMost,
  AlliesDownAtLeast,
  AllyHpBelow,
  AllyBesideTarget,
  RoundAtLeast,
  RoundAtMost,
  /** The scene has the tag `name`. */
  Scene,
  /** These four test the hit or damage that fired the trigger. For `TriggeredBy`, it has the tag `name`. */
  Critical,
  DamageAtLeast,
  DamageAtMost,
  TriggeredBy,
  /** These two test the target's check to resist. A success does not stop an effect that tests `Resisted`. */
  Resisted,
  FailedBy,
}

export interface Condition {
  kind: ConditionKind;
  value: number;
  name: string;
  parts: readonly Condition[];
}

export const condition = (kind: ConditionKind, details: Partial<Condition> = {}): Condition => ({
  kind,
  value: details.value ?? 0,
  name: details.name ?? '',
  parts: details.parts ?? [],
});

/** Returns the condition and all those nested in it. */
export const flattenCondition = (root: Condition | null): Condition[] =>
  root === null ? [] : [root, ...root.parts.flatMap(flattenCondition)];

export const includesKind = (root: Condition | null, ...kinds: ConditionKind[]): boolean =>
  flattenCondition(root).some(({ kind }) => kinds.includes(kind));

export const dependsOnTarget = (root: Condition | null): boolean =>
  includesKind(
    root,
    ConditionKind.Target,
    ConditionKind.CausedByTarget,
    ConditionKind.AllyBesideTarget,
    ConditionKind.Within,
  );

/** One test in a condition, and whether it stands under a `Not`, or is asked of the target instead of the user. */
export interface ConditionLeaf extends Condition {
  isNegated: boolean;
  isOfTarget: boolean;
}

export function leavesOf(root: Condition | null, isNegated = false, isOfTarget = false): ConditionLeaf[] {
  if (root === null) return [];
  if (root.parts.length === 0) return [{ ...root, isNegated, isOfTarget }];
  const [negates, swaps] = [root.kind === ConditionKind.Not, root.kind === ConditionKind.Target];
  return root.parts.flatMap((part) => leavesOf(part, isNegated !== negates, isOfTarget !== swaps));
}
