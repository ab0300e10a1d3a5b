import { SeededDice } from '../../dice/seeded.js';
import { Outcome } from '../../engine/fight.js';
import { plural } from '../../engine/narrator.js';
import { Status } from '../../engine/state/combatant.js';
import { type Encounter, sidesOf } from '../../scenario/encounter.js';
import { sumsWidth } from '../tally/sum-layout.js';
import { createGame } from './create-game.js';

export interface Replay {
  outcome: Outcome;
  rounds: number;
  lines: string[];
  /** True if lines were dropped because of `maxLines`. */
  isTruncated: boolean;
}

/** Indexed by `Status`. */
const STATUS_LABELS = ['standing', 'down', 'dead', 'fled', 'surrendered', 'yet to arrive'];

/**
 * Replays the fight with this seed and number, and passes each line of narration to `onLine` as it happens. Narration
 * stops after `maxLines` lines, but the closing summary is always included.
 */
export function streamReplay(
  encounter: Encounter,
  seed: number,
  fight: number,
  onLine: (line: string) => void,
  { mostLines: maxLines = Number.POSITIVE_INFINITY, why = false } = {},
): Omit<Replay, 'lines'> {
  let lineCount = 0;
  let isTruncated = false;
  const emit = (line: string): void => {
    if (lineCount++ > 0 || line !== '') onLine(line);
  };
  const log = (line: string): void => {
    if (lineCount < maxLines) emit(line);
    else {
      isTruncated = true;
      game.finalState.events = null;
    }
  };
  const dice = new SeededDice(seed);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)), log, why });
  dice.startFight(fight);
  const outcome = game.play();
  const { finalState, rounds } = game;
  if (isTruncated) emit('…');
  emit('');
  emit(describeOutcome(encounter, outcome, rounds));
  sidesOf(encounter).forEach(({ name }, side) => {
    const summaries = finalState.state.combatants.flatMap((combatant, who) => {
      const status = finalState.state.status[who];
      if (combatant.side !== side || status === Status.Reserve) return [];
      return `${combatant.name} ${STATUS_LABELS[status]}${status === Status.Dead ? '' : ` (${finalState.state.hp[who]} of ${finalState.state.maxHp(who)})`}`;
    });
    emit(`  ${name}: ${summaries.join(', ')}`);
  });
  return { outcome, rounds, isTruncated };
}

/** Replays a fight as `streamReplay` does, and returns all its lines together. */
export function replay(encounter: Encounter, seed: number, fight: number, maxLines?: number): Replay {
  const lines: string[] = [];
  return { ...streamReplay(encounter, seed, fight, (line) => lines.push(line), { mostLines: maxLines }), lines };
}

function describeOutcome(encounter: Encounter, outcome: Outcome, rounds: number): string {
  if (outcome === Outcome.Timeout)
    return `Timeout: both sides still stand after ${plural(encounter.maxRounds, 'round')}.`;
  if (encounter.kind === 'adventure')
    return outcome === Outcome.FirstWins ? 'The adventure is finished.' : 'The adventure ends here, unfinished.';
  return outcome === Outcome.Draw
    ? `A draw in round ${rounds}.`
    : `Winner: ${sidesOf(encounter)[outcome].name}, in round ${rounds}.`;
}
