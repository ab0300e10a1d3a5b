/**
 * The arithmetic of ARSE checks. A check rolls 2d6 and succeeds on at most the DC. Double 1 is a critical success and
 * double 6 a critical failure at any DC, except that under `hopeless: fail` a DC of 1 or less fails without a roll.
 */

import { type Roll, TWO_D6 } from '../../dice/roll.js';
import type { DiceSource } from '../../dice/source.js';
import { CheckOutcome } from '../../engine/setup/fight-setup.js';
import type { ArseRules, SkillRating } from './sheet.js';

const DOUBLE_ONE = 2;
const DOUBLE_SIX = 12;
/** Stands in for the 2d6 total when no roll was made. */
export const NO_ROLL = 0;

export const plainDc = ({ base, modifier }: SkillRating, difficulty: number): number => base + modifier + difficulty;

/** `opposition` is the opponent's stat + skill in an opposed check, or the target's DEF in an attack. */
export const opposedDc = ({ base, modifier }: SkillRating, opposition: number): number =>
  base + (base - opposition) + modifier;

const isHopeless = (rules: Pick<ArseRules, 'hopelessFails'>, dc: number): boolean => dc <= 1 && rules.hopelessFails;

/** Returns the 2d6 total, or `NO_ROLL`. Unless `needsMargin`, the dice may return any total with the same outcome. */
export function rollCheck(rules: ArseRules, dice: DiceSource, dc: number, needsMargin: boolean): number {
  if (isHopeless(rules, dc)) return NO_ROLL;
  return needsMargin ? dice.roll(TWO_D6) : dice.rollAgainst(TWO_D6, dc);
}

export function outcomeOf(roll: number, dc: number): CheckOutcome {
  if (roll > DOUBLE_ONE && roll < DOUBLE_SIX) return roll <= dc ? CheckOutcome.Success : CheckOutcome.Failure;
  if (roll === NO_ROLL) return CheckOutcome.Failure;
  return roll === DOUBLE_ONE ? CheckOutcome.CriticalSuccess : CheckOutcome.CriticalFailure;
}

const TWO_D6_CDF = Float64Array.from({ length: DOUBLE_SIX }, (_, total) => TWO_D6.probabilityAtMost(total));

export function successChance(rules: Pick<ArseRules, 'hopelessFails'>, dc: number): number {
  return isHopeless(rules, dc) ? 0 : TWO_D6_CDF[Math.max(DOUBLE_ONE, Math.min(DOUBLE_SIX - 1, dc))];
}

/** Returns [damage after `mitigate`, probability] pairs for an attack's hits, including critical hits. */
export function damageDistribution(
  rules: ArseRules,
  dc: number,
  { damage, criticalMultiplier: multiplier }: { damage: Roll; criticalMultiplier: number },
  bonus: number,
  mitigate: (damage: number) => number,
  isEveryHitCritical = false,
): [number, number][] {
  const hitChance = successChance(rules, dc);
  const criticalChance = isEveryHitCritical ? hitChance : Math.min(hitChance, TWO_D6_CDF[DOUBLE_ONE]);
  return [...damage.probabilities].flatMap((chance, index): [number, number][] => {
    const rolled = Math.max(0, damage.min + index + bonus);
    return [
      [mitigate(rolled), chance * (hitChance - criticalChance)],
      [mitigate(multiplier * rolled), chance * criticalChance],
    ];
  });
}
