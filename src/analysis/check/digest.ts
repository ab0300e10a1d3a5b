/** A baseline stores a hash of its first fights, so that a check can show cheaply that they still go the same way. */

import { Sample } from '../../search/sample.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { fnvHash } from '../../stats/hash.js';

/**
 * The number of fights in a baseline's digest. A fight depends only on its scenario, seed and number. A change that
 * moves a rate by 2 points alters at least 1 fight in 50, so the chance that it alters none of these is under 1e-8.
 */
export const DIGEST_FIGHTS = 1000;

/** Returns a hash of every block sum in the tallies. */
function digestOf(tallies: Tallies): string {
  const sums = Array.from({ length: tallies.width }, (_, cell) => [...tallies.blocks(cell)]).flat();
  return fnvHash(sums).toString(16).padStart(8, '0');
}

/** A sample that records a digest of its first fights as it passes them. */
export class SampleWithDigest extends Sample {
  /** Undefined until `DIGEST_FIGHTS` fights have been played. */
  digest: string | undefined;

  override async growTo(runs: number): Promise<Tallies> {
    if (this.digest === undefined && runs > DIGEST_FIGHTS) await this.growTo(DIGEST_FIGHTS);
    const tallies = await super.growTo(runs);
    if (tallies.runs === DIGEST_FIGHTS) this.digest = digestOf(tallies);
    return tallies;
  }
}
