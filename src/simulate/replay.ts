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

/** Plays fight number `fight` again, in words. The closing lines are kept even when there are more than `mostLines`. */
export function replay(encounter: Encounter, seed: number, fight: number, mostLines = 1_000_000): Replay {
  const lines: string[] = [];
  let cut = false;
  const say = (line: string): void => {
    if (lines.length < mostLines) lines.push(line);
    else {
      cut = true;
      game.ending.events = null;
    }
  };
  const dice = new SeededDice(seed);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)), say });
  dice.startFight(fight);
  const outcome = game.play();
  const { ending, rounds } = game;
  if (cut) lines.push('…');
  lines.push('', verdict(encounter, outcome, rounds));
  sidesOf(encounter).forEach(({ name }, side) => {
    const fates = ending.combatants.flatMap((combatant, who) => {
      const status = ending.status[who];
      if (combatant.side !== side || status === Status.Reserve) return [];
      return `${combatant.name} ${FATES[status]}${status === Status.Dead ? '' : ` (${ending.hp[who]} of ${combatant.maxHp})`}`;
    });
    lines.push(`  ${name}: ${fates.join(', ')}`);
  });
  return { outcome, rounds, lines: lines[0] === '' ? lines.slice(1) : lines, cut };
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
