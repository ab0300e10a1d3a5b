/**
 * Finds tips for playing a creature by ablation, which is far cheaper than training an expert. For each aspect of play,
 * such as targeting, the rules of thumb (directives) are screened in a close fight. The best one is then compared, on
 * fresh fights, with ignoring that aspect. Like an expert's advice, it must also help against a second kind of opponent.
 */

import { type Encounter, membersOfSide, withTactics } from '../../scenario/encounter.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import type { Matchup } from '../../scenario/scenario.js';
import { runsWithin } from '../../search/crowd-budget.js';
import type { FightRange } from '../../search/fight-ranges.js';
import { Sample } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';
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
import { pairedGain, winningOutcome } from '../../simulate/training/score.js';
import { Z95 } from '../../stats/intervals.js';
import type { Arena } from '../arena/arena.js';
import { BOOK_EFFORT, type Ranking } from '../rank/analyse.js';

export interface CreatureTips {
  /** The matchup in which the tips were measured, against `count` of the creature. */
  matchup: Matchup;
  count: number;
  /** The largest gain comes first. `margin` is the half-width of the gain's 95% interval. */
  advice: (Advice & { directive: Directive; margin: number })[];
}

const FOES_SIDE = 1;
/** A fight is close if its danger is within this distance of 50%. Beyond `MAX_GAP` it is too one-sided to use. */
const CLOSE_FIGHT_GAP = 0.25;
const MAX_GAP = 0.47;
/** The fraction of the runs on which each rule is screened. */
const SCREENING_FRACTION = 1 / 8;
const MIN_SCREENING_RUNS = 32;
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
      .map(({ count, danger }) => ({ tier, count, gap: Math.abs(danger.value - 0.5) })),
  );
  // All close fights count as equally balanced, so that their size decides.
  const imbalance = ({ gap }: { gap: number }): number => Math.max(CLOSE_FIGHT_GAP, gap);
  return fights
    .filter(({ gap }) => gap <= MAX_GAP)
    .sort((a, b) => imbalance(a) - imbalance(b) || a.count - b.count || a.gap - b.gap)
    .at(0);
}

/** Plays the close fight with the creature following these rules, and otherwise playing sensibly. */
type PlayWith = (rules: Directive[], range: FightRange, facesSecondOpponent?: boolean) => Promise<Tallies>;

const foesWinRate = (tallies: Tallies): number => tallies.rateOf(winningOutcome(FOES_SIDE));

async function bestRule(playWith: PlayWith, rules: readonly Directive[]): Promise<Directive> {
  if (rules.length === 1) return rules[0];
  const wins = await Promise.all(
    rules.map(async (rule) => foesWinRate(await playWith(inIsolation(rule), 'searching'))),
  );
  return rules[wins.indexOf(Math.max(...wins))];
}

/** Compares a rule with ignoring its aspect of play. Returns no tip unless that aspect clearly matters. */
async function tipFor(playWith: PlayWith, directive: Directive, sensible: Tallies): Promise<CreatureTips['advice']> {
  const naive = [naiveDirective(directive)];
  const [without, withRule] = await Promise.all(
    [naive, inIsolation(directive)].map((rules) => playWith(rules, 'confirming')),
  );
  const deathPenalty = 0;
  const gainOf = (tallies: Tallies) => pairedGain(without, tallies, FOES_SIDE, deathPenalty);
  const [byRule, bySensiblePlay] = [withRule, sensible].map(gainOf);
  const fits = byRule.gain >= bySensiblePlay.gain * (1 - MAX_SHORTFALL);
  const { gain, error } = fits ? byRule : bySensiblePlay;
  if (gain < MIN_GAIN || gain <= SIGNIFICANCE_Z * error) return [];
  const [worse, better] = await Promise.all(
    [naive, fits ? inIsolation(directive) : []].map((rules) => playWith(rules, 'confirming', true)),
  );
  if (!holdsUp(worse, better, FOES_SIDE)) return [];
  return [{ directive, fit: fits ? 'order' : 'none', winRateWithout: foesWinRate(without), gain, margin: Z95 * error }];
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
  const runs = runsWithin(BOOK_EFFORT.lastLook, encounter, rankings[tier].runs);
  const screeningRuns = Math.max(MIN_SCREENING_RUNS, Math.ceil(runs * SCREENING_FRACTION));
  const playWith: PlayWith = (directives, range, facesSecondOpponent) => {
    const opposed = facesSecondOpponent
      ? withPlayLevel(encounter, 1 - FOES_SIDE, secondOpponent(encounter, FOES_SIDE))
      : encounter;
    const planned = withPlans(opposed, [EMPTY_PLAN, { ...EMPTY_PLAN, directives }]);
    const sample = new Sample(simulator, { ...matchup, encounter: planned }, { range, counters: false });
    return sample.growTo(range === 'searching' ? screeningRuns : runs);
  };
  // A tip is about all the foes or, for an ability, about this creature's own.
  const rules = candidateDirectives(encounter, FOES_SIDE)
    .filter(isWritableOrder)
    .filter(({ aspect, member }) => aspect !== 'healing' && member === (aspect === 'ability' ? foe.name : undefined));
  const sensible = await playWith([], 'confirming');
  const advice: CreatureTips['advice'] = [];
  for (const firstRule of firstOfEachAspect(rules)) {
    const rivals = rules.filter((rule) => isSameAspect(rule, firstRule));
    advice.push(...(await tipFor(playWith, await bestRule(playWith, rivals), sensible)));
  }
  return { matchup, count, advice: advice.sort((a, b) => b.gain - a.gain).slice(0, MAX_TIPS) };
}
