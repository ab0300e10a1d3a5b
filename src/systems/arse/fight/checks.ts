/**
 * Skill checks during a fight or an adventure step. A check passes on 2d6 of at most the DC, so a bonus raises the DC.
 * `check-math.ts` has their arithmetic.
 */

import { type Check, CheckOutcome } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { skillCell } from '../../../engine/state/counters.js';
import { NO_ROLL, opposedDc, outcomeOf, plainDc, rollCheck, successChance } from '../check-math.js';
import type { ArseFight, ArseState } from './state.js';

/** Stands in for the total of an opponent who may not use the skill. The check then passes without a roll. */
export const OPPONENT_BARRED = -1;

/** A check that may not be rolled fails by more than any `failed_by` condition asks. */
const HOPELESS_MARGIN = 1000;

/** Returns the stat + skill that an opposed check is rolled against, or `OPPONENT_BARRED`, or 0 for a plain check. */
function opposingTotal(state: ArseState, { against }: Check, opponent: number): number {
  if (against === null) return 0;
  if ('total' in against) return against.total;
  const rating = state.combatants[opponent].sheet.skills[against.skill];
  return rating.barred ? OPPONENT_BARRED : Math.max(0, rating.statPlusSkill + state.statChange(opponent, rating));
}

function checkDc(state: ArseState, who: number, check: Check, opponent: number, bonus: number): number {
  const rating = state.combatants[who].sheet.skills[check.skill];
  const statChange = state.statChange(who, rating);
  const modifier = check.modifier + state.checkBonus[who] + bonus + statChange;
  if (check.against === null) return plainDc(rating, modifier);
  // An opposed check doubles stat + skill, so the stat change is added a second time.
  return opposedDc(rating, opposingTotal(state, check, opponent)) + modifier + statChange;
}

/** Rolls a check, and counts it as a use of each skill involved. See `Ruleset.check` for the parameters. */
export function makeCheck(
  fight: ArseFight,
  who: number,
  check: Check,
  opponent: number,
  bonus = 0,
  needsMargin = false,
): CheckOutcome {
  const { state } = fight;
  const { member, sheet } = state.combatants[who];
  const dc = checkDc(state, who, check, opponent, bonus);
  fight.counters[skillCell(member, check.skill)]++;
  if (check.against !== null && 'skill' in check.against) {
    fight.counters[skillCell(state.combatants[opponent].member, check.against.skill)]++;
  }
  const { barred } = sheet.skills[check.skill];
  const opposition = opposingTotal(state, check, opponent);
  const roll = barred || opposition === OPPONENT_BARRED ? NO_ROLL : rollCheck(state.rules, fight.dice, dc, needsMargin);
  // A double 6 fails even at a higher DC, so the margin is at least 1.
  state.failedBy = roll === NO_ROLL ? HOPELESS_MARGIN : Math.max(1, roll - dc);
  fight.events?.checked(who, check, opposition, dc, roll);
  return opposition === OPPONENT_BARRED && !barred ? CheckOutcome.Success : outcomeOf(roll, dc);
}

export function chanceToPass(state: ArseState, who: number, check: Check, opponent: number, bonus = 0): number {
  if (state.combatants[who].sheet.skills[check.skill].barred) return 0;
  if (opposingTotal(state, check, opponent) === OPPONENT_BARRED) return 1;
  return successChance(state.rules, checkDc(state, who, check, opponent, bonus));
}

/** Returns whichever of some alternative unopposed checks `who` is most likely to pass. */
export function bestCheck(state: ArseState, who: number, checks: readonly Check[]): Check {
  let best = checks[0];
  for (const check of checks) {
    if (chanceToPass(state, who, check, NOBODY) > chanceToPass(state, who, best, NOBODY)) best = check;
  }
  return best;
}

export const attemptBestCheck = (fight: ArseFight, who: number, checks: readonly Check[]): CheckOutcome =>
  makeCheck(fight, who, bestCheck(fight.state, who, checks), NOBODY);
