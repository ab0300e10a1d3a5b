import type { Conversion, ConversionTrial } from '../../analysis/convert/convert.js';
import { type FigureJson, figureJson } from '../model/json.js';

/** The value that `convert --json` prints. */
export interface ConvertJson {
  from: string;
  to: string;
  variant: string;
  seed: number;
  creatures: ConvertedCreatureJson[];
  leftOut: string[];
}

export interface ConvertedCreatureJson {
  creature: string;
  /** How many of the creature the party fought. */
  count: number;
  before: TrialJson;
  after: TrialJson;
  close: boolean;
  /** Another number of the converted creature that matches better, if there is one. */
  countInstead: number | null;
  notCarried: string[];
}

export interface TrialJson {
  stats: string;
  runs: number;
  winRate: FigureJson;
  hpLostShare: FigureJson;
}

const trialJson = ({ stats, runs, winRate, hpLost }: ConversionTrial): TrialJson => ({
  stats,
  runs,
  winRate: figureJson(winRate),
  hpLostShare: figureJson(hpLost),
});

export const convertJson = ({ creatures, from, to, leftOut }: Conversion): ConvertJson => ({
  from,
  to,
  variant: creatures[0].before.matchup.variant,
  seed: creatures[0].before.matchup.seed,
  creatures: creatures.map(({ creature, count, before, after, isClose, otherCount, lost }) => ({
    creature,
    count,
    before: trialJson(before),
    after: trialJson(after),
    close: isClose,
    countInstead: otherCount?.count ?? null,
    notCarried: [...lost],
  })),
  leftOut: [...leftOut],
});
