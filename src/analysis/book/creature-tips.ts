/**
 * Finds tips for playing a creature by ablation, which is far cheaper than training an expert. For each aspect of play,
 * such as targeting, the rules of thumb (directives) are raced in a close fight. The best one is then compared with
 * ignoring that aspect, by a sequential test on fresh fights. Like an expert's advice, it must also help against a
 * second kind of opponent.
 */

import { type Encounter, membersOfSide, withTactics } from '../../scenario/encounter.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import type { Matchup } from '../../scenario/scenario.js';
import { type CrowdBudget, runsWithin } from '../../search/crowd-budget.js';
import type { FightRange } from '../../search/fight-ranges.js';
import { race } from '../../search/race.js';
import { Sample, SampleCache } from '../../search/sample.js';
import { geometricSchedule, sampleUntil } from '../../search/sequential.js';
import { canonicalText } from '../../simulate/cache/result-cache.js';
import type { FightSource, Simulator } from '../../simulate/simulator.js';
import { winningOutcome } from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { type Advice, holdsUp, secondOpponent } from '../../simulate/training/ablation.js';
import {
  candidateDirectives,
  type Directive,
  EMPTY_PLAN,
  firstOfEachAspect,
  inIsolation,
  isSameAspect,
  isWritableOrder,
  naiveDirective,
  withPlans,
} from '../../simulate/training/plan.js';
import { pairedGain } from '../../simulate/training/score.js';
import { binomialInterval, Z95 } from '../../stats/intervals.js';
import type { Arena } from '../arena/arena.js';
import type { Ranking } from '../rank/analyse.js';

export interface CreatureTips {
  /** The matchup in which the tips were measured, against `count` of the creature. */
  matchup: Matchup;
  count: number;
  /** The largest gain comes first. `margin` is the half-width of the gain's 95% interval. */
  advice: (Advice & { directive: Directive; margin: number })[];
}

const FOES_SIDE = 1;
/** A fight is close if its rate of defeat is within this distance of 50%. Beyond `MAX_GAP` it is too one-sided to use. */
const CLOSE_FIGHT_GAP = 0.25;
const MAX_GAP = 0.47;
const MAX_RUNS = 2000;
/** A tip matters little to a crowd, which is also slow to play. */
const BUDGET: CrowdBudget = { fullSize: 8, minRuns: 32, minFraction: 1 / 16 };
/** The race gives each rule at most this fraction of the runs, and at least `MIN_RACE_RUNS`. */
const RACE_FRACTION = 1 / 8;
const MIN_RACE_RUNS = 32;
const FIRST_TEST_RUNS = 125;
/** A test gives up on a tip once it is unlikely to gain this much. */
const NOTABLE_GAIN = 0.06;
/** A test that has found a gain goes on until it knows it to this much. */
const PRINTED_MARGIN = 0.06;
/** A tip must add this much to the creature's win rate, and be this many standard errors above 0. */
const MIN_GAIN = 0.03;
const SIGNIFICANCE_Z = 3;
const MAX_TIPS = 3;
/** A rule is printed only if it loses at most this fraction of what sensible play gains. */
const MAX_SHORTFALL = 0.25;

/** Picks the smallest close fight, which is the fastest to simulate. If none is close, it picks the closest. */
function pickCloseFight(rankings: readonly Ranking[], name: string) {
  const fights = rankings.flatMap(({ creatures }, tier) =>
    creatures
      .filter(({ creature }) => creature === name)
      .flatMap((ranked) => ranked.fights)
      .filter(({ runs, runsToShow }) => runs >= Math.min(runsToShow, rankings[tier].runs))
      .map(({ count, defeats }) => ({ tier, count, gap: Math.abs(defeats.value - 0.5) })),
  );
  // All close fights count as equally balanced, so that their size decides.
  const imbalance = ({ gap }: { gap: number }): number => Math.max(CLOSE_FIGHT_GAP, gap);
  return fights
    .filter(({ gap }) => gap <= MAX_GAP)
    .sort((a, b) => imbalance(a) - imbalance(b) || a.count - b.count || a.gap - b.gap)
    .at(0);
}

/** Plays the close fight with the creature following these rules, and otherwise playing sensibly. */
type PlayWith = (
  rules: Directive[],
  range: FightRange,
  runs: number,
  facesSecondOpponent?: boolean,
) => Promise<Tallies>;

function playerOf(simulator: Simulator, { encounter, seed }: FightSource): PlayWith {
  const samples = new SampleCache<string>();
  return (directives, range, runs, facesSecondOpponent = false) => {
    function create(): Sample {
      const opposed = facesSecondOpponent
        ? withPlayLevel(encounter, 1 - FOES_SIDE, secondOpponent(encounter, FOES_SIDE))
        : encounter;
      const planned = withPlans(opposed, [EMPTY_PLAN, { ...EMPTY_PLAN, directives }]);
      return new Sample(simulator, { encounter: planned, seed }, { range, counters: false });
    }
    return samples.getOrCreate(canonicalText([directives, range, facesSecondOpponent]), create).growTo(runs);
  };
}

const foesWinRate = (tallies: Tallies): number => tallies.rateOf(winningOutcome(FOES_SIDE));

async function bestRule(simulator: Simulator, playWith: PlayWith, rules: readonly Directive[], limit: number) {
  if (rules.length === 1) return rules[0];
  const maxRuns = Math.max(MIN_RACE_RUNS, Math.ceil(limit * RACE_FRACTION));
  const options = { firstRuns: MIN_RACE_RUNS, maxRuns, finalists: 1, indifference: NOTABLE_GAIN };
  const [best] = await race(simulator, rules, options, async (rule, runs) => ({
    score: binomialInterval(1 - foesWinRate(await playWith(inIsolation(rule), 'searching', runs)), runs),
  }));
  return best.candidate;
}

const isClearGain = ({ gain, error }: ReturnType<typeof pairedGain>): boolean =>
  gain >= MIN_GAIN && gain > SIGNIFICANCE_Z * error;

/** Compares a rule with ignoring its aspect of play. Returns no tip unless that aspect clearly matters. */
async function tipFor(playWith: PlayWith, directive: Directive, limit: number): Promise<CreatureTips['advice']> {
  const naive = [naiveDirective(directive)];
  async function compare(runs: number) {
    const [without, withRule, sensible] = await Promise.all(
      [naive, inIsolation(directive), []].map((rules) => playWith(rules, 'confirming', runs)),
    );
    const deathPenalty = 0;
    const [byRule, bySensiblePlay] = [withRule, sensible].map((tallies) =>
      pairedGain(without, tallies, FOES_SIDE, deathPenalty),
    );
    const fits = byRule.gain >= bySensiblePlay.gain * (1 - MAX_SHORTFALL);
    return { runs, fits, winRateWithout: foesWinRate(without), ...(fits ? byRule : bySensiblePlay) };
  }
  const tested = await sampleUntil(geometricSchedule(FIRST_TEST_RUNS, limit, 2), compare, (latest) =>
    isClearGain(latest) ? Z95 * latest.error <= PRINTED_MARGIN : latest.gain + latest.error < NOTABLE_GAIN,
  );
  if (!isClearGain(tested)) return [];
  const { runs, fits, winRateWithout, gain, error } = tested;
  const [worse, better] = await Promise.all(
    [naive, fits ? inIsolation(directive) : []].map((rules) => playWith(rules, 'confirming', runs, true)),
  );
  if (!holdsUp(worse, better, FOES_SIDE)) return [];
  return [{ directive, fit: fits ? 'order' : 'none', winRateWithout, gain, margin: Z95 * error }];
}

/** Returns undefined if every fight is too one-sided, or if the creature is set to play carelessly. */
export async function measureTips(
  simulator: Simulator,
  tiers: readonly Arena[],
  rankings: readonly Ranking[],
  creature: string,
): Promise<CreatureTips | undefined> {
  const fight = pickCloseFight(rankings, creature);
  if (fight === undefined) return undefined;
  const { tier, count } = fight;
  const matchup = tiers[tier].matchupAgainst([[creature, count]]);
  const [foe] = membersOfSide(matchup.encounter, FOES_SIDE);
  if (foe.tactics.play === 'careless') return undefined;
  // Only an expert follows a plan. With an empty plan, it plays just as the sensible policy does.
  const encounter: Encounter = withTactics(await simulator.trained(matchup.encounter), FOES_SIDE, ({ tactics }) =>
    tactics.play === 'sensible' ? { ...tactics, play: 'expert' } : tactics,
  );
  const limit = runsWithin(BUDGET, encounter, Math.min(MAX_RUNS, matchup.runs));
  // A tip is about all the foes or, for an ability, about this creature's own.
  const rules = candidateDirectives(encounter, FOES_SIDE)
    .filter(isWritableOrder)
    .filter(({ aspect, member }) => aspect !== 'healing' && member === (aspect === 'ability' ? foe.name : undefined));
  const advice: CreatureTips['advice'] = [];
  for (const firstRule of firstOfEachAspect(rules)) {
    // A paired test needs samples of equal size, so no sample that an earlier test has extended is used again.
    const playWith = playerOf(simulator, { ...matchup, encounter });
    const rivals = rules.filter((rule) => isSameAspect(rule, firstRule));
    advice.push(...(await tipFor(playWith, await bestRule(simulator, playWith, rivals, limit), limit)));
  }
  return { matchup, count, advice: advice.sort((a, b) => b.gain - a.gain).slice(0, MAX_TIPS) };
}
