import { SeededDice } from '../dice/seeded.js';
import { Outcome } from '../engine/fight.js';
import type { Encounter } from '../scenario/encounter.js';
import { BLOCKS } from '../stats/blocks.js';
import type { HistogramData } from '../stats/histograms.js';
import { CurveRecorder } from './curves.js';
import { createGame } from './game.js';
import { type Notable, noneNotable, offer } from './notable.js';
import { lengthCell, longestRun, Sum, sumsWidth } from './sums.js';

/** `count` fights, numbered from `first`. */
export interface BatchOrder {
  encounter: Encounter;
  seed: number;
  first: number;
  count: number;
  curves: boolean;
  /** How many of each block's sums are wanted. Default: all. */
  width?: number;
  /** Orders with the same number differ only in `first` and `count`, so a worker need set the game up only once. */
  series?: number;
}

export interface Batch {
  first: number;
  /** A row of sums for each block that the batch touches, beginning with that of its first fight. */
  sums: Float64Array;
  /** By `lengthCell`: how many fights ended so, and the number of the first. */
  lengths: Float64Array;
  firstOfLength: Float64Array;
  closest: Notable;
  worst: Notable;
  curves: HistogramData | null;
  milliseconds: number;
}

/**
 * Sets the game up, and gives what plays batches of it. While a worker has had only one game, V8 takes all that
 * `playFight` closes over for constants, down to where the state's columns lie.
 */
function prepare({ encounter, seed, curves: wantsCurves, width = sumsWidth(encounter) }: BatchOrder) {
  const dice = new SeededDice(seed);
  const sums = new Float64Array(sumsWidth(encounter));
  const wanted = sums.subarray(0, width);
  const curves = wantsCurves && encounter.kind === 'fight' ? new CurveRecorder(encounter) : null;
  const game = createGame(encounter, { dice, sums, curves });
  const [party, foes = null] = game.casualties;

  const playFight = (fight: number, batch: Batch): void => {
    dice.startFight(fight);
    const outcome = game.play();
    const cell = lengthCell(game.rounds, outcome);
    sums[Sum.Outcomes + outcome]++;
    sums[Sum.Fights]++;
    sums[Sum.Rounds] += game.rounds;
    batch.lengths[cell]++;
    if (fight < batch.firstOfLength[cell]) batch.firstOfLength[cell] = fight;
    const left = party.hpLeftShare;
    const foesLeft = foes === null ? 0 : foes.hpLeftShare;
    if (outcome <= Outcome.SecondWins && (foesLeft > 0 || outcome === Outcome.FirstWins)) {
      offer(batch.closest, -(outcome === Outcome.FirstWins ? left : foesLeft), fight);
    }
    offer(batch.worst, (party.deaths * 1024 + party.downed) * 4 - 2 * left + foesLeft, fight);
  };

  return (first: number, count: number): Batch => {
    const rows = Math.min(count, BLOCKS);
    const lengths = new Float64Array(lengthCell(longestRun(encounter) + 1, 0));
    const batch: Batch = {
      first,
      sums: new Float64Array(rows * width),
      lengths,
      firstOfLength: new Float64Array(lengths.length).fill(Number.POSITIVE_INFINITY),
      closest: noneNotable(),
      worst: noneNotable(),
      curves: null,
      milliseconds: 0,
    };
    // Block by block, so that the fights add straight into one small row.
    for (let row = 0; row < rows; row++) {
      for (let fight = first + row; fight < first + count; fight += BLOCKS) playFight(fight, batch);
      batch.sums.set(wanted, row * width);
      sums.fill(0);
    }
    batch.curves = curves?.histograms.take() ?? null;
    return batch;
  };
}

let latest: { series: number | undefined; play: ReturnType<typeof prepare> } | null = null;

export function playBatch(order: BatchOrder): Batch {
  const { series, first, count } = order;
  const started = performance.now();
  if (latest === null || series === undefined || series !== latest.series) latest = { series, play: prepare(order) };
  const batch = latest.play(first, count);
  batch.milliseconds = performance.now() - started;
  return batch;
}
