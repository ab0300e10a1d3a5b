import { type Roll, TWO_D6 } from '../../dice/roll.js';
import type { DiceSource } from '../../dice/source.js';
import { CheckResult } from '../../engine/matchup.js';
import type { ArseRules, Competence } from './sheet.js';

/** Checks: the DC, the roll, and the odds of it. */

const DOUBLE_ONE = 2;
const DOUBLE_SIX = 12;
export const NO_ROLL = 0;

export const plainDc = ({ own, modifier }: Competence, difficulty: number): number => own + modifier + difficulty;

/** For an opposed check `theirs` is the opponent's stat + skill; for an attack, the target's DEF. */
export const dcAgainst = ({ own, modifier }: Competence, theirs: number): number => own + (own - theirs) + modifier;

const isHopeless = (rules: ArseRules, dc: number): boolean => dc <= 1 && rules.hopelessFails;

/** The 2d6 total, or `NO_ROLL`. It is `graded` if more hangs on it than its result. */
export function rollCheck(rules: ArseRules, dice: DiceSource, dc: number, graded: boolean): number {
  if (isHopeless(rules, dc)) return NO_ROLL;
  return graded ? dice.roll(TWO_D6) : dice.rollAgainst(TWO_D6, dc);
}

export function resultOf(roll: number, dc: number): CheckResult {
  if (roll > DOUBLE_ONE && roll < DOUBLE_SIX) return roll <= dc ? CheckResult.Success : CheckResult.Failure;
  if (roll === NO_ROLL) return CheckResult.Failure;
  return roll === DOUBLE_ONE ? CheckResult.CriticalSuccess : CheckResult.CriticalFailure;
}

const AT_MOST = Float64Array.from({ length: DOUBLE_SIX }, (_, total) => TWO_D6.probabilityAtMost(total));

export function chanceAt(rules: ArseRules, dc: number): number {
  return isHopeless(rules, dc) ? 0 : AT_MOST[Math.max(DOUBLE_ONE, Math.min(DOUBLE_SIX - 1, dc))];
}

/** Each amount that one attack can get `through`, with its chance. Critical hits are included. */
export function damageOdds(
  rules: ArseRules,
  dc: number,
  { damage, critical: multiplier }: { damage: Roll; critical: number },
  bonus: number,
  through: (damage: number) => number,
): [number, number][] {
  const hits = chanceAt(rules, dc);
  const critical = Math.min(hits, AT_MOST[DOUBLE_ONE]);
  return [...damage.probabilities].flatMap((chance, at): [number, number][] => {
    const rolled = Math.max(0, damage.min + at + bonus);
    return [
      [through(rolled), chance * (hits - critical)],
      [through(multiplier * rolled), chance * critical],
    ];
  });
}
