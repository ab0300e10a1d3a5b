/** One language of conditions serves abilities, effects, weapons and orders. This is it as plain data. */

export const enum Test {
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
  Suffers,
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
  By,
  /** Of the check to resist. An effect that asks `Resisted` is not stopped by a success. */
  Resisted,
  FailedBy,
}

export interface Condition {
  test: Test;
  value: number;
  name: string;
  parts: readonly Condition[];
}

export const condition = (test: Test, details: Partial<Condition> = {}): Condition => ({
  test,
  value: details.value ?? 0,
  name: details.name ?? '',
  parts: details.parts ?? [],
});

/** It and all that is within it. */
export const partsOf = (whole: Condition | null): Condition[] =>
  whole === null ? [] : [whole, ...whole.parts.flatMap(partsOf)];

export const asks = (whole: Condition | null, ...tests: Test[]): boolean =>
  partsOf(whole).some(({ test }) => tests.includes(test));

export const asksOfTarget = (whole: Condition | null): boolean =>
  asks(whole, Test.Target, Test.Suffers, Test.AllyBesideTarget);
