import type { Matchup } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';

/**
 * The number of fights in a baseline's digest. A fight depends only on its scenario, seed and number. A change that
 * moves a rate by 2 points alters at least 1 fight in 50, so the chance that it alters none of these is under 1e-8.
 */
export const DIGEST_FIGHTS = 1000;

const FNV = { start: 0x811c9dc5, prime: 0x01000193 };

/** Returns a 32-bit FNV-1a style hash of every block sum in the tallies. */
function digestOf(tallies: Tallies): string {
  let hash = FNV.start;
  for (let cell = 0; cell < tallies.width; cell++)
    for (const sum of tallies.blocks(cell)) hash = Math.imul(hash ^ sum, FNV.prime);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** A growing sample of one matchup's fights on one seed. No fight is simulated twice. */
export class FightSequence {
  /** The digest of the first `DIGEST_FIGHTS` fights, once that many have been played. */
  digest: string | undefined;
  private tallies: Tallies | undefined;

  constructor(
    private readonly pool: Simulator,
    private readonly matchup: Matchup,
  ) {}

  get runs(): number {
    return this.tallies?.runs ?? 0;
  }

  async playUpTo(runs: number): Promise<Tallies> {
    if (this.runs < DIGEST_FIGHTS && runs > DIGEST_FIGHTS) await this.playUpTo(DIGEST_FIGHTS);
    this.tallies = await (this.tallies ? this.pool.extend(this.tallies, runs) : this.pool.simulate(this.matchup, runs));
    if (this.runs === DIGEST_FIGHTS) this.digest = digestOf(this.tallies);
    return this.tallies;
  }
}
