import { PLAYS, type Play } from '../../engine/matchup.js';
import { withPlay } from '../../scenario/players.js';
import type { Case } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { plansOf, type ToldPlan } from '../plans.js';
import { timeoutRateOf } from '../ratios.js';
import { FAR_APART, type Stakes, stakesOf } from '../stakes.js';

export interface Pairing extends Stakes {
  party: Play;
  foes: Play;
  timeoutRate: number;
  /** Of an expert who meets sensible play. */
  plans: ToldPlan[];
}

export interface PlayRange {
  played: Case;
  pairings: Pairing[];
  /** Where the party wins least and most. */
  worst: Pairing;
  best: Pairing;
  decidedBy: 'stats' | 'play';
}

/** Plays a case with each way to play the party against each way to play its foes. The designer's orders stay. */
export async function measureRange(pool: Simulator, played: Case): Promise<PlayRange> {
  const pairs = PLAYS.flatMap((party) => PLAYS.map((foes) => ({ party, foes })));
  const pairings = await pool.map(pairs, async ({ party, foes }): Promise<Pairing> => {
    const encounter = withPlay(withPlay(played.encounter, 0, party), 1, foes);
    const tallies = await pool.simulate({ ...played, encounter }, played.runs, { ledger: false });
    const plans = party === 'sensible' || foes === 'sensible' ? await plansOf(pool, tallies) : [];
    return { party, foes, ...stakesOf(tallies), timeoutRate: timeoutRateOf(tallies), plans };
  });
  const [worst, best] = [1, -1].map(
    (sign) => pairings.toSorted((one, other) => sign * (one.wins.value - other.wins.value))[0],
  );
  return {
    played,
    pairings,
    worst,
    best,
    decidedBy: best.wins.value - worst.wins.value >= FAR_APART ? 'play' : 'stats',
  };
}
