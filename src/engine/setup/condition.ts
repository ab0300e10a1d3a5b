/** One language of conditions serves abilities, effects, weapons and orders. This is it as plain data. */

export const enum ConditionKind {
  /** Of `parts`. `Not` holds unless all do. `Target` holds if all do with the user and the target changing places. */
  All,
  Any,
  Not,
  Target,
  /** Of the user. `value` is a share of full HP. */
  HpBelow,
  HpAbove,
  /** It has the state `name`; it, or a state that it has, has the tag `name`. */
  State,
  Tag,
  /** It is the cause of the state `name` on anyone; it has that state because of the target. */
  Causes,
  CausedByTarget,
  /** It has lost HP to the tag `name` since its last turn. */
  HurtBy,
  /** It has moved `value` metres or more in this turn, toward its foes. */
  RunUp,
  /** Of the field, as the user sees it. */
  FoesAtLeast,
  FoesAtMost,
  AlliesDownAtLeast,
  AllyHpBelow,
  AllyBesideTarget,
  RoundAtLeast,
  RoundAtMost,
  /** The scene has the tag `name`. */
  Scene,
  /** Of the blow or the damage that set a trigger off. `By`: it has the tag `name`. */
  Critical,
  DamageAtLeast,
  DamageAtMost,
  TriggeredBy,
  /** Of the check to resist. An effect that asks `Resisted` is not stopped by a success. */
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

/** It and all that is within it. */
export const flattenCondition = (root: Condition | null): Condition[] =>
  root === null ? [] : [root, ...root.parts.flatMap(flattenCondition)];

export const includesKind = (root: Condition | null, ...kinds: ConditionKind[]): boolean =>
  flattenCondition(root).some(({ kind }) => kinds.includes(kind));

export const dependsOnTarget = (root: Condition | null): boolean =>
  includesKind(root, ConditionKind.Target, ConditionKind.CausedByTarget, ConditionKind.AllyBesideTarget);
