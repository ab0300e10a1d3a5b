/** A group of identical dice, of which some may be dropped and each may explode. */
export interface DicePool {
  readonly count: number;
  readonly sides: number;
  /** The number of dice that count towards the total. The highest are kept, unless `lowest` is set. */
  readonly keep: number;
  readonly lowest: boolean;
  /** A die that shows its highest face is rolled again and the result added, at most this many times. */
  readonly explosions: number;
}

/** Returns true if no die is dropped and none explodes. */
export const isPlainPool = ({ count, keep, explosions }: DicePool): boolean => keep === count && explosions === 0;

export const maxPoolTotal = ({ keep, sides, explosions }: DicePool): number => keep * sides * (explosions + 1);

/** Returns the exact distribution of the pools' sum, as probabilities indexed by total. */
export function poolsDistribution(pools: readonly DicePool[]): Float64Array {
  return pools.map((pool) => keptDistribution(pool, dieDistribution(pool))).reduce(convolve);
}

/** Returns the distribution of one die, including its explosions, indexed by total. */
function dieDistribution({ sides, explosions }: DicePool): Float64Array {
  const max = sides * (explosions + 1);
  // A multiple of `sides` would have exploded again, so it is impossible unless the cap has been reached.
  return Float64Array.from({ length: max + 1 }, (_, total) =>
    total % sides === 0 && total < max ? 0 : sides ** -Math.ceil(total / sides),
  );
}

function convolve(a: Float64Array, b: Float64Array): Float64Array {
  const sum = new Float64Array(a.length + b.length - 1);
  for (let i = 0; i < a.length; i++) for (let j = 0; j < b.length; j++) sum[i + j] += a[i] * b[j];
  return sum;
}

/**
 * Returns the distribution of the sum of the kept dice, by dynamic programming over order statistics. It visits one
 * die's possible totals from the most preferred to the least. The number of unplaced dice that show the current total
 * is binomial, with p = P(this total | this total or a later one).
 */
function keptDistribution(pool: DicePool, die: Float64Array): Float64Array {
  const { count, keep, lowest } = pool;
  const faces = [...die.keys()].filter((face) => die[face] > 0);
  if (!lowest) faces.reverse();
  const emptyDistribution = () => new Float64Array(maxPoolTotal(pool) + 1);
  // `kept[n][sum]` is the probability that n dice have been kept so far and add up to `sum`.
  let kept = Array.from({ length: keep + 1 }, emptyDistribution);
  kept[0][0] = 1;
  for (const [index, face] of faces.entries()) {
    const laterMass = faces.slice(index + 1).reduce((sum, later) => sum + die[later], 0);
    const pShows = die[face] / (die[face] + laterMass);
    const pOther = laterMass / (die[face] + laterMass);
    // Once `keep` dice are kept, the rest cannot change the sum, so that row carries over.
    const next = [...Array.from({ length: keep }, emptyDistribution), kept[keep]];
    for (let placed = 0; placed < keep; placed++) {
      const unplaced = count - placed;
      // `ways` is the binomial coefficient C(unplaced, showing).
      let ways = 1;
      for (let showing = 0; showing <= unplaced; showing++) {
        const probability = ways * pShows ** showing * pOther ** (unplaced - showing);
        const taken = Math.min(showing, keep - placed);
        for (let sum = 0; sum + taken * face < next[0].length; sum++)
          next[placed + taken][sum + taken * face] += kept[placed][sum] * probability;
        ways *= (unplaced - showing) / (showing + 1);
      }
    }
    kept = next;
  }
  return kept[keep];
}
