import { SeededDice } from '../../dice/seeded.js';
import { type Fight, Outcome } from '../../engine/fight.js';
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

const STATUS_LABELS: Record<number, string> = {
  [Status.Standing]: 'standing',
  [Status.Down]: 'down',
  [Status.Dead]: 'dead',
  [Status.Fled]: 'fled',
  [Status.Surrendered]: 'surrendered',
  [Status.Arriving]: 'yet to arrive',
};

/**
 * Replays the fight with this seed and number, and passes each line of narration to `onLine` as it happens. Narration
 * stops after `maxLines` lines, but the closing summary is always included. `why` adds each choice's reason.
 */
export function streamReplay(
  encounter: Encounter,
  seed: number,
  fight: number,
  onLine: (line: string) => void,
  { maxLines = Number.POSITIVE_INFINITY, why = false } = {},
): Omit<Replay, 'lines'> {
  let lineCount = 0;
  let isTruncated = false;
  const emit = (line: string): void => {
    // Each round and step opens with a blank line, which is not wanted at the very start.
    if (lineCount > 0 || line !== '') onLine(line);
    lineCount++;
  };
  const log = (line: string): void => {
    if (lineCount < maxLines) emit(line);
    else {
      isTruncated = true;
      // The fight must still be played to its end, but needs no more narration.
      game.finalFight.events = null;
    }
  };
  const dice = new SeededDice(seed);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)), log, why });
  dice.startFight(fight);
  const outcome = game.play();
  const { finalFight, rounds } = game;
  if (isTruncated) emit('…');
  emit('');
  emit(describeOutcome(encounter, outcome, rounds));
  for (const [side, { name }] of sidesOf(encounter).entries()) emit(`  ${name}: ${describeSide(finalFight, side)}`);
  return { outcome, rounds, isTruncated };
}

/** Replays a fight as `streamReplay` does, and returns all its lines together. */
export function replay(encounter: Encounter, seed: number, fight: number, maxLines?: number): Replay {
  const lines: string[] = [];
  return { ...streamReplay(encounter, seed, fight, (line) => lines.push(line), { maxLines }), lines };
}

/** Lists how each combatant of a side ended the fight, except those that were never summoned. */
function describeSide({ state }: Fight, side: number): string {
  const descriptions = state.combatants.flatMap((combatant, who) => {
    const status = state.status[who];
    if (combatant.side !== side || status === Status.Reserve) return [];
    const hp = status === Status.Dead ? '' : ` (${state.hp[who]} of ${state.maxHp(who)})`;
    return `${combatant.name} ${STATUS_LABELS[status]}${hp}`;
  });
  return descriptions.join(', ');
}

function describeOutcome(encounter: Encounter, outcome: Outcome, rounds: number): string {
  if (outcome === Outcome.Timeout)
    return `Timeout: both sides still stand after ${plural(encounter.maxRounds, 'round')}.`;
  if (encounter.kind === 'adventure')
    return outcome === Outcome.FirstWins ? 'The adventure is finished.' : 'The adventure ends here, unfinished.';
  if (outcome === Outcome.Draw) return `A draw in round ${rounds}.`;
  const winner = sidesOf(encounter)[outcome === Outcome.FirstWins ? 0 : 1];
  return `Winner: ${winner.name}, in round ${rounds}.`;
}
