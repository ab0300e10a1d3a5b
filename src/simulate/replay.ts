import { SeededDice } from '../dice/seeded.js';
import { Status } from '../engine/combatant.js';
import { Outcome } from '../engine/fight.js';
import { plural } from '../engine/narrator.js';
import { type Encounter, sidesOf } from '../scenario/encounter.js';
import { createGame } from './game.js';
import { sumsWidth } from './sums.js';

export interface Replay {
  outcome: Outcome;
  rounds: number;
  lines: string[];
  /** Whether lines were left out. */
  cut: boolean;
}

const FATES = ['standing', 'down', 'dead', 'fled', 'surrendered', 'yet to arrive'];

/**
 * Plays fight number `fight` again, and hands each line to `hear` as it happens. The closing lines come even when
 * there are more than `mostLines`.
 */
export function narrate(
  encounter: Encounter,
  seed: number,
  fight: number,
  hear: (line: string) => void,
  { mostLines = Number.POSITIVE_INFINITY, why = false } = {},
): Omit<Replay, 'lines'> {
  let said = 0;
  let cut = false;
  const tell = (line: string): void => {
    if (said++ > 0 || line !== '') hear(line);
  };
  const say = (line: string): void => {
    if (said < mostLines) tell(line);
    else {
      cut = true;
      game.ending.events = null;
    }
  };
  const dice = new SeededDice(seed);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)), say, why });
  dice.startFight(fight);
  const outcome = game.play();
  const { ending, rounds } = game;
  if (cut) tell('…');
  tell('');
  tell(verdict(encounter, outcome, rounds));
  sidesOf(encounter).forEach(({ name }, side) => {
    const fates = ending.combatants.flatMap((combatant, who) => {
      const status = ending.status[who];
      if (combatant.side !== side || status === Status.Reserve) return [];
      return `${combatant.name} ${FATES[status]}${status === Status.Dead ? '' : ` (${ending.hp[who]} of ${ending.maxHp(who)})`}`;
    });
    tell(`  ${name}: ${fates.join(', ')}`);
  });
  return { outcome, rounds, cut };
}

/** The lines of `narrate`, gathered. */
export function replay(encounter: Encounter, seed: number, fight: number, mostLines?: number): Replay {
  const lines: string[] = [];
  return { ...narrate(encounter, seed, fight, (line) => lines.push(line), { mostLines }), lines };
}

function verdict(encounter: Encounter, outcome: Outcome, rounds: number): string {
  if (outcome === Outcome.Timeout)
    return `Timeout: both sides still stand after ${plural(encounter.maxRounds, 'round')}.`;
  if (encounter.kind === 'adventure')
    return outcome === Outcome.FirstWins ? 'The adventure is finished.' : 'The adventure ends here, unfinished.';
  return outcome === Outcome.Draw
    ? `A draw in round ${rounds}.`
    : `Winner: ${sidesOf(encounter)[outcome].name}, in round ${rounds}.`;
}
