import { type Check, CheckOutcome } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { skillCell } from '../../../engine/state/counters.js';
import { UNLIMITED_DISTANCE } from '../../../engine/turn/battlefield.js';
import { NO_ROLL, opposedDc, outcomeOf, plainDc, rollCheck, successChance } from '../check-math.js';
import type { ArseState } from './state.js';

/** Stands in for the total of an opponent who may not use the skill. The check then passes without a roll. */
export const UNOPPOSED = -1;

/** Returns the stat + skill that an opposed check is rolled against, or 0 for a plain check. */
function opposingTotal(fight: ArseState, { against }: Check, opponent: number): number {
  if (against === null) return 0;
  if ('total' in against) return against.total;
  const rating = fight.combatants[opponent].sheet.skills[against.skill];
  return rating.barred ? UNOPPOSED : Math.max(0, rating.total + fight.statChange(opponent, rating));
}

function checkDc(fight: ArseState, who: number, check: Check, opponent: number, bonus: number): number {
  const rating = fight.combatants[who].sheet.skills[check.skill];
  const statChange = fight.statChange(who, rating);
  const modifier = check.modifier + fight.checkBonus[who] + bonus + statChange;
  if (check.against === null) return plainDc(rating, modifier);
  // An opposed check doubles stat + skill, so the stat change is added a second time.
  return opposedDc(rating, opposingTotal(fight, check, opponent)) + modifier + statChange;
}

export function makeCheck(
  fight: ArseState,
  who: number,
  check: Check,
  opponent: number,
  bonus = 0,
  needsMargin = false,
): CheckOutcome {
  const { member, sheet } = fight.combatants[who];
  const dc = checkDc(fight, who, check, opponent, bonus);
  fight.counters[skillCell(member, check.skill)]++;
  if (check.against !== null && 'skill' in check.against) {
    fight.counters[skillCell(fight.combatants[opponent].member, check.against.skill)]++;
  }
  const { barred } = sheet.skills[check.skill];
  const opposition = opposingTotal(fight, check, opponent);
  const roll = barred || opposition === UNOPPOSED ? NO_ROLL : rollCheck(fight.rules, fight.dice, dc, needsMargin);
  fight.failedBy = roll === NO_ROLL ? UNLIMITED_DISTANCE : Math.max(1, roll - dc);
  fight.events?.checked(who, check, opposition, dc, roll);
  return opposition === UNOPPOSED && !barred ? CheckOutcome.Success : outcomeOf(roll, dc);
}

export function chanceToPass(fight: ArseState, who: number, check: Check, opponent: number, bonus = 0): number {
  if (fight.combatants[who].sheet.skills[check.skill].barred) return 0;
  return opposingTotal(fight, check, opponent) === UNOPPOSED
    ? 1
    : successChance(fight.rules, checkDc(fight, who, check, opponent, bonus));
}

/** Returns whichever of some alternative unopposed checks `who` is most likely to pass. */
export function bestCheck(fight: ArseState, who: number, checks: readonly Check[]): Check {
  let best = checks[0];
  for (const check of checks) {
    if (chanceToPass(fight, who, check, NOBODY) > chanceToPass(fight, who, best, NOBODY)) best = check;
  }
  return best;
}

export const attemptBestCheck = (fight: ArseState, who: number, checks: readonly Check[]): CheckOutcome =>
  makeCheck(fight, who, bestCheck(fight, who, checks), NOBODY);
