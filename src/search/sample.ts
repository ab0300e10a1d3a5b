import type { FightSource, Simulator } from '../simulate/simulator.js';
import { Tallies, type TallyOptions } from '../simulate/tally/tallies.js';
import { BLOCK_COUNT } from '../stats/block-ratios.js';
import { LruCache } from '../stats/lru-cache.js';
import { FIGHT_RANGES, type FightRange, rangeSize } from './fight-ranges.js';

export interface SampleOptions extends Omit<TallyOptions, 'first'> {
  /** The default is `reported`. */
  range?: FightRange;
  /** The number of fights to skip at the start of the range. */
  offset?: number;
}

/** A growing sample of one encounter's fights. It is extended, so no fight is played twice. */
export class Sample {
  readonly tallies: Tallies;
  private readonly maxRuns: number;

  constructor(
    private readonly simulator: Simulator,
    { encounter, seed }: FightSource,
    { range = 'reported', offset = 0, ...options }: SampleOptions = {},
  ) {
    this.tallies = new Tallies(encounter, seed, { ...options, first: FIGHT_RANGES[range].first + offset });
    this.maxRuns = rangeSize(range) - offset;
  }

  /** Plays until the sample holds at least `runs` fights, or its range ends. */
  growTo(runs: number): Promise<Tallies> {
    return this.simulator.extend(this.tallies, Math.min(runs, this.maxRuns));
  }
}

/** A sample's size is the count of numbers in its tallies. This many take 32 MB. */
const MAX_CACHED_NUMBERS = 4_000_000;

/**
 * Keeps a search's samples, so that a candidate's later rounds extend its earlier ones. A search may have thousands of
 * candidates, so memory is bounded: an evicted sample starts again, and plays the same fights.
 */
export class SampleCache<Key> extends LruCache<Key, Sample> {
  constructor(capacity = MAX_CACHED_NUMBERS) {
    super(capacity, ({ tallies }) => BLOCK_COUNT * tallies.width + 2 * tallies.lengths.length);
  }
}
