import type { Conversion, ConversionTrial } from './convert.js';

/** The value that `convert --json` prints. */
export interface ConvertResult {
  from: string;
  to: string;
  variant: string;
  seed: number;
  creatures: ConvertedCreatureResult[];
  leftOut: string[];
}

export interface ConvertedCreatureResult {
  creature: string;
  /** How many of the creature the party fought. */
  count: number;
  before: TrialResult;
  after: TrialResult;
  close: boolean;
  /** Another number of the converted creature that matches better, if there is one. */
  countInstead: number | null;
  notCarried: string[];
}

type TrialResult = Pick<ConversionTrial, 'stats' | 'runs' | 'winRate' | 'hpLostShare'>;

const trialResult = ({ stats, runs, winRate, hpLostShare }: TrialResult) => ({ stats, runs, winRate, hpLostShare });

export const convertResult = ({ creatures, from, to, leftOut }: Conversion): ConvertResult => ({
  from,
  to,
  variant: creatures[0].before.matchup.variant,
  seed: creatures[0].before.matchup.seed,
  creatures: creatures.map(({ creature, count, before, after, isClose, otherCount, lost }) => ({
    creature,
    count,
    before: trialResult(before),
    after: trialResult(after),
    close: isClose,
    countInstead: otherCount?.count ?? null,
    notCarried: [...lost],
  })),
  leftOut: [...leftOut],
});
