/** Plays a batch of consecutive fights on the current thread. This is a worker's main job. */

import { SeededDice } from '../dice/seeded.js';
import { Outcome } from '../engine/fight.js';
import type { Encounter } from '../scenario/encounter.js';
import { BLOCK_COUNT } from '../stats/block-ratios.js';
import { LruCache } from '../stats/lru-cache.js';
import { createGame } from './game/create-game.js';
import { CurveRecorder } from './tally/curves.js';
import { emptyLengths, lengthIndex, maxRunRounds, Sum, sumsWidth } from './tally/sum-layout.js';
import { type BatchResult, keepIfBetter, noNotableFight } from './tally/tallies.js';

/** Asks for `count` fights, numbered from `first`. */
export interface BatchRequest {
  encounter: Encounter;
  seed: number;
  first: number;
  count: number;
  /** If true, histograms of damage and HP are kept for each round. */
  curves: boolean;
  /** The number of leading sums to return for each block. By default, all are returned. */
  width?: number;
  /** Requests with the same id differ only in `first` and `count`, so a worker sets up their game only once. */
  seriesId?: number;
}

/**
 * Sets up the game, and returns a function that plays batches of it. While a worker has seen only one game, V8 treats
 * everything that `playFight` closes over as a constant, including the offsets of the state's columns.
 */
function createBatchPlayer({ encounter, seed, curves: wantsCurves, width = sumsWidth(encounter) }: BatchRequest) {
  const dice = new SeededDice(seed);
  const sums = new Float64Array(sumsWidth(encounter));
  const requestedSums = sums.subarray(0, width);
  const curves = wantsCurves && encounter.kind === 'fight' ? new CurveRecorder(encounter) : null;
  const game = createGame(encounter, { dice, sums, curves });
  // An adventure has casualties only for the party.
  const [party, foes = null] = game.casualties;

  const playFight = (fight: number, batch: BatchResult): void => {
    dice.startFight(fight);
    const outcome = game.play();
    const index = lengthIndex(game.rounds, outcome);
    sums[Sum.Outcomes + outcome]++;
    sums[Sum.Fights]++;
    sums[Sum.Rounds] += game.rounds;
    batch.lengths[index]++;
    if (fight < batch.firstFightOfLength[index]) batch.firstFightOfLength[index] = fight;
    const partyHpLeft = party.hpLeftFraction;
    const foesHpLeft = foes === null ? 0 : foes.hpLeftFraction;
    // The less HP the winner has left, the closer the fight was. A lost adventure has no winner's HP to go by.
    if (outcome === Outcome.FirstWins) keepIfBetter(batch.closest, -partyHpLeft, fight);
    else if (outcome === Outcome.SecondWins && foesHpLeft > 0) keepIfBetter(batch.closest, -foesHpLeft, fight);
    // The weights make one death outweigh any number of members downed, and one of those outweigh any HP.
    const severity = (party.deaths * 1024 + party.downed) * 4 - 2 * partyHpLeft + foesHpLeft;
    keepIfBetter(batch.worst, severity, fight);
  };

  return (first: number, count: number): BatchResult => {
    const rows = Math.min(count, BLOCK_COUNT);
    const lengths = emptyLengths(maxRunRounds(encounter));
    const batch: BatchResult = {
      first,
      count,
      sums: new Float64Array(rows * width),
      lengths,
      firstFightOfLength: new Float64Array(lengths.length).fill(Number.POSITIVE_INFINITY),
      closest: noNotableFight(),
      worst: noNotableFight(),
      curves: null,
    };
    // Fights are played block by block, so that they add directly into one small row of sums.
    for (let row = 0; row < rows; row++) {
      for (let fight = first + row; fight < first + count; fight += BLOCK_COUNT) playFight(fight, batch);
      batch.sums.set(requestedSums, row * width);
      sums.fill(0);
    }
    batch.curves = curves?.histograms.flush() ?? null;
    return batch;
  };
}

/** A search takes turns among a few samples, and a game that is kept also keeps what its AI has cached. */
const MAX_KEPT_GAMES = 6;
const playersBySeries = new LruCache<number, ReturnType<typeof createBatchPlayer>>(MAX_KEPT_GAMES);

export interface TimedBatch extends BatchResult {
  milliseconds: number;
}

export function playBatch(request: BatchRequest): TimedBatch {
  const { seriesId, first, count } = request;
  const started = performance.now();
  const create = () => createBatchPlayer(request);
  const play = seriesId === undefined ? create() : playersBySeries.getOrCreate(seriesId, create);
  return { ...play(first, count), milliseconds: performance.now() - started };
}
