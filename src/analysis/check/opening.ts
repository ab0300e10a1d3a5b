import type { Case } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tallies.js';

/**
 * A fight depends only on its scenario, the seed and its number. A change that moves a rate by 2 points alters at least
 * 1 fight in 50, so it leaves this many in a row as they were less than 1 time in 100 million.
 */
export const OPENING_FIGHTS = 1000;

const FNV = { start: 0x811c9dc5, prime: 0x01000193 };

/** Stands for every count of these tallies, block by block. */
function digestOf(tallies: Tallies): string {
  let hash = FNV.start;
  for (let cell = 0; cell < tallies.width; cell++)
    for (const sum of tallies.blocks(cell)) hash = Math.imul(hash ^ sum, FNV.prime);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** The fights of one case on one seed. They are only ever added to, and none is played twice. */
export class Fights {
  /** The digest of the first fights, once that many have been played. */
  opening: string | undefined;
  private tallies: Tallies | undefined;

  constructor(
    private readonly pool: Simulator,
    private readonly played: Case,
  ) {}

  get runs(): number {
    return this.tallies?.runs ?? 0;
  }

  async playUpTo(runs: number): Promise<Tallies> {
    if (this.runs < OPENING_FIGHTS && runs > OPENING_FIGHTS) await this.playUpTo(OPENING_FIGHTS);
    this.tallies = await (this.tallies ? this.pool.extend(this.tallies, runs) : this.pool.simulate(this.played, runs));
    if (this.runs === OPENING_FIGHTS) this.opening = digestOf(this.tallies);
    return this.tallies;
  }
}
