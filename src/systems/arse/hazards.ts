import type { Dice } from '../../dice/notation.js';
import { NOBODY } from '../../engine/combatant.js';
import { kill } from '../../engine/harm.js';
import { type Check, CheckResult, passed } from '../../engine/matchup.js';
import { suffer } from './attack.js';
import { attempt, bestCheck } from './checks.js';
import { damageRoll } from './damage.js';
import { type Fire, fightFire } from './fire.js';
import { gasp } from './no-air.js';
import { type Airless, Burden } from './sheet.js';
import type { ArseState } from './state.js';

/** What lies at the bottom of a fall. */
export interface Landing {
  extraDice: number;
  /** The acrobatics checks; none where there is nothing to grab. */
  grab: readonly Check[];
}

/** Where a hazard has several `checks`, each member rolls the one that it is best at. */
export type Hazard =
  | { kind: 'climb'; metres: number; checks: readonly Check[]; landing: Landing }
  | { kind: 'fall'; metres: number; landing: Landing }
  /** `tries[n]` are the checks for covering n + 1 metres; none where that is free. */
  | { kind: 'jump'; tries: readonly (readonly Check[])[]; drop: number; landing: Landing }
  | { kind: 'swim'; metres: number; checks: readonly Check[]; water: Airless }
  | { kind: 'no_air'; rounds: number; air: Airless }
  | ({ kind: 'fire' } & Fire)
  | { kind: 'dodge' | 'detect'; checks: readonly Check[]; damage: Dice | null };

const HARMLESS_FALL = 2;
const DEADLY_FALL = 50;
const METRES_PER_FALL_DIE = 6;
const METRES_PER_SWIM_CHECK = 30;
/** A climber or swimmer who gets nowhere gives up after this many failures in a row. */
const PATIENCE = 100;
/** By their number, the dice of a fall; they are added as they are needed. */
const FALL_DICE: Dice[] = [];

function checksOf(hazard: Hazard): readonly Check[] {
  if (hazard.kind === 'fall') return hazard.landing.grab;
  if (hazard.kind === 'jump') return hazard.tries[hazard.tries.length - 1];
  if (hazard.kind === 'no_air') return hazard.air.checks;
  return hazard.kind === 'fire' ? hazard.checks[hazard.size] : hazard.checks;
}

/** A check to climb, jump or swim. The overburdened must first manage to move, or it is a plain failure. */
function exert(camp: ArseState, who: number, checks: readonly Check[]): CheckResult {
  const { haul } = camp.combatants[who];
  return haul === null || passed(camp.check(who, haul, NOBODY)) ? attempt(camp, who, checks) : CheckResult.Failure;
}

function chanceOf(camp: ArseState, who: number, checks: readonly Check[], moves: boolean): number {
  const { haul } = camp.combatants[who];
  const toMove = moves && haul !== null ? camp.chanceToPass(who, haul, NOBODY) : 1;
  return toMove * camp.chanceToPass(who, bestCheck(camp, who, checks), NOBODY);
}

export function bestFor(camp: ArseState, hazard: Hazard): number {
  const checks = checksOf(hazard);
  const moves = hazard.kind === 'climb' || hazard.kind === 'jump' || hazard.kind === 'swim';
  let best = NOBODY;
  let most = -1;
  for (let who = 0; who < camp.size; who++) {
    if (!camp.isStanding(who)) continue;
    const merit = checks.length === 0 ? camp.hp[who] : chanceOf(camp, who, checks, moves);
    if (merit <= most) continue;
    best = who;
    most = merit;
  }
  return best;
}

export function face(camp: ArseState, hazard: Hazard, faces: Uint8Array, results: CheckResult[]): void {
  const out = hazard.kind === 'fire' && fightFire(camp, hazard, faces);
  if (hazard.kind === 'fire') camp.events?.hazard(NOBODY, out ? 'The fire is out' : 'The fire burns on');
  for (let who = 0; who < camp.size; who++) {
    if (faces[who] === 1) results[who] = hazard.kind === 'fire' ? verdict(out) : faceAlone(camp, who, hazard);
  }
}

const verdict = (success: boolean): CheckResult => (success ? CheckResult.Success : CheckResult.Failure);

function faceAlone(camp: ArseState, who: number, hazard: Exclude<Hazard, { kind: 'fire' }>): CheckResult {
  switch (hazard.kind) {
    case 'climb':
      return climb(camp, who, hazard.metres, hazard.checks, hazard.landing);
    case 'fall':
      fall(camp, who, hazard.metres, hazard.landing);
      return verdict(camp.isStanding(who));
    case 'jump':
      return jump(camp, who, hazard.tries, hazard.drop, hazard.landing);
    case 'swim':
      return swim(camp, who, hazard.metres, hazard.checks, hazard.water);
    case 'no_air':
      for (let round = 0; round < hazard.rounds && camp.isOnField(who); round++) gasp(camp, who, hazard.air);
      return verdict(camp.isStanding(who));
    default: {
      const result = attempt(camp, who, hazard.checks);
      if (!passed(result) && hazard.damage !== null) suffer(camp, who, damageRoll(camp.rules, hazard.damage));
      return result;
    }
  }
}

function climb(camp: ArseState, who: number, metres: number, checks: readonly Check[], landing: Landing): CheckResult {
  const isAble = camp.spd[who] > 0 && chanceOf(camp, who, checks, true) > 0;
  let height = 0;
  for (let failures = 0; height < metres; ) {
    if (failures === PATIENCE || !isAble) {
      camp.events?.hazard(who, 'cannot make the climb');
      return CheckResult.Failure;
    }
    const result = exert(camp, who, checks);
    if (result === CheckResult.CriticalFailure) {
      fall(camp, who, height, landing);
      return result;
    }
    failures = passed(result) ? 0 : failures + 1;
    if (passed(result)) height += camp.spd[who];
  }
  camp.events?.hazard(who, `has climbed ${metres} m`);
  return CheckResult.Success;
}

function fall(camp: ArseState, who: number, metres: number, { extraDice, grab }: Landing): void {
  camp.events?.hazard(who, `falls ${metres} m`);
  if (metres <= HARMLESS_FALL) return;
  if (metres > DEADLY_FALL) {
    kill(camp, who);
    return;
  }
  const { burden, heavyArmour } = camp.combatants[who].sheet;
  const spans = Math.floor(metres / METRES_PER_FALL_DIE);
  const load = burden === Burden.Overburdened ? 2 : burden === Burden.Encumbered ? 1 : 0;
  let count = Math.max(1, spans) + extraDice + load + (heavyArmour ? 1 : 0);
  for (let span = 0; grab.length > 0 && span < spans; span++) if (passed(attempt(camp, who, grab))) count--;
  if (count <= 0) {
    camp.events?.hazard(who, 'lands unhurt');
    return;
  }
  FALL_DICE[count] ??= { count, sides: 6, bonus: 0 };
  suffer(camp, who, damageRoll(camp.rules, FALL_DICE[count]));
}

/** The first roll decides whether the gap is cleared; those after it, only how far short the jumper lands. */
function jump(
  camp: ArseState,
  who: number,
  tries: readonly (readonly Check[])[],
  drop: number,
  landing: Landing,
): CheckResult {
  let first = CheckResult.Success;
  let metres = tries.length;
  for (; metres > 0 && tries[metres - 1].length > 0; metres--) {
    const result = exert(camp, who, tries[metres - 1]);
    if (metres === tries.length) first = result;
    if (passed(result)) break;
  }
  camp.events?.hazard(who, `jumps ${metres} m of ${tries.length}`);
  if (!passed(first) && drop > 0) fall(camp, who, drop, landing);
  return first;
}

/** After a failure the swimmer is under water: a check for air each round, then the stretch is tried again. */
function swim(camp: ArseState, who: number, metres: number, checks: readonly Check[], water: Airless): CheckResult {
  let failures = 0;
  for (let swum = 0; swum < metres; ) {
    if (!camp.isStanding(who) || failures === PATIENCE) return CheckResult.Failure;
    if (passed(exert(camp, who, checks))) {
      swum += METRES_PER_SWIM_CHECK;
      failures = 0;
    } else {
      failures++;
      gasp(camp, who, water);
    }
  }
  camp.events?.hazard(who, `has swum ${metres} m`);
  return CheckResult.Success;
}
