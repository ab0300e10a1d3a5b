import type { RankingEffort } from '../rank/rank.js';

/**
 * A book prints counts and no rates, so a fight is sampled only while its grade is uncertain, starting from very few
 * runs. Even a small crowd gets fewer, because being one foe out matters little.
 */
export const BOOK_EFFORT: RankingEffort = {
  // Nobody runs more foes than this at a gaming table.
  maxFoes: 30,
  firstLook: { fullSize: 0, minRuns: 32 },
  lastLook: { fullSize: 8, minRuns: 32, minFraction: 1 / 16 },
};
