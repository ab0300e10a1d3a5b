/** Plays the hazard steps of an adventure. `camp` is the fight without foes that holds the party between fights. */

import type { Dice } from '../../../../dice/notation.js';
import { kill } from '../../../../engine/rules/damage.js';
import { type Check, CheckOutcome, passed } from '../../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../../engine/state/combatant.js';
import { damageRoll } from '../../damage.js';
import type { ArseHazard, FallLanding } from '../../hazards.js';
import { Burden, type NoAirHazard } from '../../sheet.js';
import { takeDamage } from '../attack.js';
import { attemptBestCheck, bestCheck } from '../checks.js';
import type { ArseFight } from '../state.js';
import { playFirefighting } from './fire.js';
import { applyNoAirRound } from './no-air.js';

const MAX_HARMLESS_FALL = 2;
const MAX_SURVIVABLE_FALL = 50;
const METRES_PER_FALL_DIE = 6;
const METRES_PER_SWIM_CHECK = 30;
/** A climber or swimmer gives up after this many failures in a row. */
const MAX_CONSECUTIVE_FAILURES = 100;
/** Indexed by number of dice. Reusing these objects lets `damageRoll` cache their rolls. */
const FALL_DICE_CACHE: Dice[] = [];

function checksOf(hazard: ArseHazard): readonly Check[] {
  if (hazard.kind === 'fall') return hazard.landing.grabChecks;
  if (hazard.kind === 'jump') return hazard.checksByDistance[hazard.checksByDistance.length - 1];
  if (hazard.kind === 'no_air') return hazard.air.checks;
  return hazard.kind === 'fire' ? hazard.checks[hazard.size] : hazard.checks;
}

/** Rolls to climb, jump or swim. An overburdened character must first pass its check to move, or it simply fails. */
function attemptMovement(camp: ArseFight, who: number, checks: readonly Check[]): CheckOutcome {
  const { moveCheck } = camp.state.combatants[who];
  return moveCheck === null || passed(camp.ruleset.check(who, moveCheck, NOBODY))
    ? attemptBestCheck(camp, who, checks)
    : CheckOutcome.Failure;
}

function passChance(camp: ArseFight, who: number, checks: readonly Check[], needsMovement: boolean): number {
  const { moveCheck } = camp.state.combatants[who];
  const moveChance = needsMovement && moveCheck !== null ? camp.ruleset.chanceToPass(who, moveCheck, NOBODY) : 1;
  return moveChance * camp.ruleset.chanceToPass(who, bestCheck(camp.state, who, checks), NOBODY);
}

/** Returns the standing character most likely to pass or, if the hazard has no check, the one with the most HP. */
export function bestAtHazard(camp: ArseFight, hazard: ArseHazard): number {
  const checks = checksOf(hazard);
  const needsMovement = hazard.kind === 'climb' || hazard.kind === 'jump' || hazard.kind === 'swim';
  let best = NOBODY;
  let bestScore = -1;
  for (let who = 0; who < camp.state.size; who++) {
    if (!camp.state.isStanding(who)) continue;
    const score = checks.length === 0 ? camp.state.hp[who] : passChance(camp, who, checks, needsMovement);
    if (score <= bestScore) continue;
    best = who;
    bestScore = score;
  }
  return best;
}

export function playHazard(
  camp: ArseFight,
  hazard: ArseHazard,
  participants: Uint8Array,
  outcomes: CheckOutcome[],
): void {
  const isExtinguished = hazard.kind === 'fire' && playFirefighting(camp, hazard, participants);
  if (hazard.kind === 'fire') camp.events?.hazard(NOBODY, isExtinguished ? 'The fire is out' : 'The fire burns on');
  for (let who = 0; who < camp.state.size; who++) {
    if (participants[who] === 1)
      outcomes[who] = hazard.kind === 'fire' ? toOutcome(isExtinguished) : playHazardFor(camp, who, hazard);
  }
}

const toOutcome = (success: boolean): CheckOutcome => (success ? CheckOutcome.Success : CheckOutcome.Failure);

function playHazardFor(camp: ArseFight, who: number, hazard: Exclude<ArseHazard, { kind: 'fire' }>): CheckOutcome {
  switch (hazard.kind) {
    case 'climb':
      return climb(camp, who, hazard.metres, hazard.checks, hazard.landing);
    case 'fall':
      fall(camp, who, hazard.metres, hazard.landing);
      return toOutcome(camp.state.isStanding(who));
    case 'jump':
      return jump(camp, who, hazard.checksByDistance, hazard.drop, hazard.landing);
    case 'swim':
      return swim(camp, who, hazard.metres, hazard.checks, hazard.water);
    case 'no_air':
      for (let round = 0; round < hazard.rounds && camp.state.isOnField(who); round++)
        applyNoAirRound(camp, who, hazard.air);
      return toOutcome(camp.state.isStanding(who));
    default: {
      const outcome = attemptBestCheck(camp, who, hazard.checks);
      if (!passed(outcome) && hazard.damage !== null)
        takeDamage(camp, who, damageRoll(camp.state.rules, hazard.damage));
      return outcome;
    }
  }
}

function climb(
  camp: ArseFight,
  who: number,
  metres: number,
  checks: readonly Check[],
  landing: FallLanding,
): CheckOutcome {
  const canClimb = camp.state.spd[who] > 0 && passChance(camp, who, checks, true) > 0;
  let height = 0;
  for (let failures = 0; height < metres; ) {
    if (failures === MAX_CONSECUTIVE_FAILURES || !canClimb) {
      camp.events?.hazard(who, 'cannot make the climb');
      return CheckOutcome.Failure;
    }
    const outcome = attemptMovement(camp, who, checks);
    if (outcome === CheckOutcome.CriticalFailure) {
      fall(camp, who, height, landing);
      return outcome;
    }
    failures = passed(outcome) ? 0 : failures + 1;
    if (passed(outcome)) height += camp.state.spd[who];
  }
  camp.events?.hazard(who, `has climbed ${metres} m`);
  return CheckOutcome.Success;
}

function fall(camp: ArseFight, who: number, metres: number, { extraDice, grabChecks }: FallLanding): void {
  camp.events?.hazard(who, `falls ${metres} m`);
  if (metres <= MAX_HARMLESS_FALL) return;
  if (metres > MAX_SURVIVABLE_FALL) {
    kill(camp, NOBODY, who);
    return;
  }
  const { burden, heavyArmour } = camp.state.combatants[who].sheet;
  const segments = Math.floor(metres / METRES_PER_FALL_DIE);
  const loadDice = burden === Burden.Overburdened ? 2 : burden === Burden.Encumbered ? 1 : 0;
  let count = Math.max(1, segments) + extraDice + loadDice + (heavyArmour ? 1 : 0);
  for (let segment = 0; grabChecks.length > 0 && segment < segments; segment++)
    if (passed(attemptBestCheck(camp, who, grabChecks))) count--;
  if (count <= 0) {
    camp.events?.hazard(who, 'lands unhurt');
    return;
  }
  FALL_DICE_CACHE[count] ??= { count, sides: 6, bonus: 0 };
  takeDamage(camp, who, damageRoll(camp.state.rules, FALL_DICE_CACHE[count]));
}

/** The first roll decides whether the gap is cleared. Later rolls decide only how far short the jumper lands. */
function jump(
  camp: ArseFight,
  who: number,
  checksByDistance: readonly (readonly Check[])[],
  drop: number,
  landing: FallLanding,
): CheckOutcome {
  let firstOutcome = CheckOutcome.Success;
  let metres = checksByDistance.length;
  for (; metres > 0 && checksByDistance[metres - 1].length > 0; metres--) {
    const outcome = attemptMovement(camp, who, checksByDistance[metres - 1]);
    if (metres === checksByDistance.length) firstOutcome = outcome;
    if (passed(outcome)) break;
  }
  camp.events?.hazard(who, `jumps ${metres} m of ${checksByDistance.length}`);
  if (!passed(firstOutcome) && drop > 0) fall(camp, who, drop, landing);
  return firstOutcome;
}

/** After each failure the swimmer goes under and makes a no-air check, then tries the same stretch again. */
function swim(
  camp: ArseFight,
  who: number,
  metres: number,
  checks: readonly Check[],
  water: NoAirHazard,
): CheckOutcome {
  let failures = 0;
  for (let swum = 0; swum < metres; ) {
    if (!camp.state.isStanding(who) || failures === MAX_CONSECUTIVE_FAILURES) return CheckOutcome.Failure;
    if (passed(attemptMovement(camp, who, checks))) {
      swum += METRES_PER_SWIM_CHECK;
      failures = 0;
    } else {
      failures++;
      applyNoAirRound(camp, who, water);
    }
  }
  camp.events?.hazard(who, `has swum ${metres} m`);
  return CheckOutcome.Success;
}
