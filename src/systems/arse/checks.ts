import { NOBODY } from '../../engine/combatant.js';
import { FAR } from '../../engine/ground.js';
import { skillCell } from '../../engine/ledger.js';
import { type Check, CheckResult } from '../../engine/matchup.js';
import { chanceAt, dcAgainst, NO_ROLL, plainDc, resultOf, rollCheck } from './odds.js';
import type { ArseState } from './state.js';

/** In place of the total of an opponent who may not use the skill: the check is passed unrolled. */
export const UNOPPOSED = -1;

/** The stat + skill that an opposed check is rolled against. */
function opposition(fight: ArseState, { against }: Check, opponent: number): number {
  if (against === null) return 0;
  if ('total' in against) return against.total;
  const competence = fight.combatants[opponent].sheet.skills[against.skill];
  return competence.barred ? UNOPPOSED : Math.max(0, competence.total + fight.statChange(opponent, competence));
}

function dcOf(fight: ArseState, who: number, check: Check, opponent: number, bonus: number): number {
  const competence = fight.combatants[who].sheet.skills[check.skill];
  const change = fight.statChange(who, competence);
  const modifier = check.modifier + fight.checkBonus[who] + bonus + change;
  if (check.against === null) return plainDc(competence, modifier);
  return dcAgainst(competence, opposition(fight, check, opponent)) + modifier + change;
}

export function makeCheck(
  fight: ArseState,
  who: number,
  check: Check,
  opponent: number,
  bonus = 0,
  graded = false,
): CheckResult {
  const { member, sheet } = fight.combatants[who];
  const dc = dcOf(fight, who, check, opponent, bonus);
  fight.ledger[skillCell(member, check.skill)]++;
  if (check.against !== null && 'skill' in check.against) {
    fight.ledger[skillCell(fight.combatants[opponent].member, check.against.skill)]++;
  }
  const { barred } = sheet.skills[check.skill];
  const theirs = opposition(fight, check, opponent);
  const roll = barred || theirs === UNOPPOSED ? NO_ROLL : rollCheck(fight.rules, fight.dice, dc, graded);
  fight.failedBy = roll === NO_ROLL ? FAR : Math.max(1, roll - dc);
  fight.events?.checked(who, check, theirs, dc, roll);
  return theirs === UNOPPOSED && !barred ? CheckResult.Success : resultOf(roll, dc);
}

export function chanceToPass(fight: ArseState, who: number, check: Check, opponent: number, bonus = 0): number {
  if (fight.combatants[who].sheet.skills[check.skill].barred) return 0;
  return opposition(fight, check, opponent) === UNOPPOSED
    ? 1
    : chanceAt(fight.rules, dcOf(fight, who, check, opponent, bonus));
}

/** Of plain checks that would each do, the one that `who` is likeliest to pass. */
export function bestCheck(fight: ArseState, who: number, checks: readonly Check[]): Check {
  let best = checks[0];
  for (const check of checks) {
    if (chanceToPass(fight, who, check, NOBODY) > chanceToPass(fight, who, best, NOBODY)) best = check;
  }
  return best;
}

export const attempt = (fight: ArseState, who: number, checks: readonly Check[]): CheckResult =>
  makeCheck(fight, who, bestCheck(fight, who, checks), NOBODY);
