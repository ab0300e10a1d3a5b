/** Like dice, of which some may be dropped and each may explode. */
export interface Pool {
  readonly count: number;
  readonly sides: number;
  /** How many count towards the total: the highest, unless `lowest`. */
  readonly keep: number;
  readonly lowest: boolean;
  /** A die that shows its highest face is rolled again and added to, at most this many times. */
  readonly explosions: number;
}

export const isPlain = ({ count, keep, explosions }: Pool): boolean => keep === count && explosions === 0;

export const mostOfPool = ({ keep, sides, explosions }: Pool): number => keep * sides * (explosions + 1);

/** By total, counted from 0, its chance. */
export function oddsOfPools(pools: readonly Pool[]): Float64Array {
  return pools.map((pool) => oddsOfKept(pool, oddsOfDie(pool))).reduce(added);
}

function oddsOfDie({ sides, explosions }: Pool): Float64Array {
  const most = sides * (explosions + 1);
  // Only the last roll can end on the highest face.
  return Float64Array.from({ length: most + 1 }, (_, total) =>
    total % sides === 0 && total < most ? 0 : sides ** -Math.ceil(total / sides),
  );
}

function added(one: Float64Array, other: Float64Array): Float64Array {
  const sum = new Float64Array(one.length + other.length - 1);
  for (let a = 0; a < one.length; a++) for (let b = 0; b < other.length; b++) sum[a + b] += one[a] * other[b];
  return sum;
}

/** Goes through a die's totals from the most wanted, and asks how many of the dice still unplaced show each. */
function oddsOfKept(pool: Pool, die: Float64Array): Float64Array {
  const { count, keep, lowest } = pool;
  const faces = [...die.keys()].filter((face) => die[face] > 0);
  if (!lowest) faces.reverse();
  const sums = () => new Float64Array(mostOfPool(pool) + 1);
  // By how many dice have been kept, the odds of their sum.
  let kept = Array.from({ length: keep + 1 }, sums);
  kept[0][0] = 1;
  for (const [at, face] of faces.entries()) {
    const rest = faces.slice(at + 1).reduce((sum, later) => sum + die[later], 0);
    const [shows, showsNot] = [die[face] / (die[face] + rest), rest / (die[face] + rest)];
    const next = [...Array.from({ length: keep }, sums), kept[keep]];
    for (let placed = 0; placed < keep; placed++) {
      const left = count - placed;
      for (let showing = 0, ways = 1; showing <= left; ways *= (left - showing) / (showing + 1), showing++) {
        const chance = ways * shows ** showing * showsNot ** (left - showing);
        const taken = Math.min(showing, keep - placed);
        for (let sum = 0; sum + taken * face < next[0].length; sum++)
          next[placed + taken][sum + taken * face] += kept[placed][sum] * chance;
      }
    }
    kept = next;
  }
  return kept[keep];
}
