/**
 * Measures a skill by paired ablation: samples legal builds that have the skill, and simulates each with and without it
 * on the same fights.
 */

import type { Trait } from '../../engine/system/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import { type Ratio, ratioValue, totalOf } from '../../stats/block-ratios.js';
import type { Difference } from '../metrics/result.js';
import type { BuildSpace } from './build-space.js';
import { averageRatios, canRuleOutEffect, gainBetween, minGainFor, verdictOnGain } from './gains.js';
import type { TraitVerdict } from './result.js';
import type { BuildMeasurement, SkillSubject } from './subject.js';
import { type Ranks, treeIndexOf, withoutRivalSkills } from './traits.js';

/** A rate this near to 0 or 1 leaves no room for a skill to show an effect. */
const LOPSIDED_MARGIN = 0.1;
const BUILDS_PER_ROUND = 6;
/** A trait with no cap is tried at this many ranks above its minimum. */
const UNCAPPED_RANKS = 3;

/** A skill is judged by the subject's metric and, in an adventure that keeps one, by the score. */
export const MEASURES = ['metric', 'score'] as const;
type Measure = (typeof MEASURES)[number];

/** What a skill does for one character, by one measure. */
export interface SkillFinding {
  subject: SkillSubject;
  measure: Measure;
  /** 1 if a positive gain is good for the character, else -1. */
  direction: number;
  verdict: TraitVerdict | 'lopsided';
  /** The result with the skill minus the result without it. */
  gain: Difference;
  /** The smallest gain that matters. */
  minGain: number;
  scenarios: string[];
}

/** One measure in one matchup, without and with the skill, summed over all builds so far. */
interface PairedTally {
  measure: Measure;
  scenario: string;
  without: Ratio;
  having: Ratio;
}

function addRatios(a: Ratio, b: Ratio): Ratio {
  const sum = (key: 'numerator' | 'denominator' | 'fights') => a[key].map((value, block) => value + b[key][block]);
  return { ...a, numerator: sum('numerator'), denominator: sum('denominator'), fights: sum('fights') };
}

/** Returns true if a rate is near the same extreme with and without the skill, or if a mean is 0 both ways. */
function isLopsided({ without, having }: PairedTally): boolean {
  const values = [without, having].map(ratioValue);
  if (without.kind === 'mean') return values.every((value) => value === 0);
  return Math.min(...values) > 1 - LOPSIDED_MARGIN || Math.max(...values) < LOPSIDED_MARGIN;
}

/** The accumulated evidence of what one skill does for one character. */
export class SkillTrial {
  readonly trait: Trait;
  buildsTried = 0;
  /** The fights played so far in each matchup, each of them with and without the skill. */
  private runs = 0;
  private readonly tallies = new Map<string, PairedTally>();

  /** `subject` is `space.subject`, restricted to the matchups in which the skill is rolled. */
  constructor(
    readonly space: BuildSpace,
    private readonly subject: SkillSubject,
    private readonly traitIndex: number,
    private readonly countsScore: boolean,
    private readonly isRetrial = false,
  ) {
    this.trait = subject.rules.traits[traitIndex];
  }

  /** Paying for a skill may crowd out what makes it useful, so a retrial gives it to the written character for free. */
  retrial(): SkillTrial {
    return new SkillTrial(this.space, this.subject, this.traitIndex, this.countsScore, true);
  }

  /** Simulates new builds on new fights, using about `runs` fights in total. */
  async extend(simulator: Simulator, runs: number): Promise<void> {
    const { subject, trait, traitIndex } = this;
    const builds = this.isRetrial ? this.retrialBuilds() : this.sampleBuilds();
    if (builds.length === 0) return;
    const fights = Math.ceil(runs / (2 * builds.length * subject.roles.length));
    const pairs = await simulator.map(builds, (ranks, index) =>
      simulator.map([ranks.with(traitIndex, trait.min), ranks], (build) =>
        subject.simulate(simulator, (rules) => rules.create(build), fights, { offset: this.runs + index * fights }),
      ),
    );
    for (const [without, having] of pairs) {
      this.buildsTried++;
      this.runs += fights;
      for (const role of subject.roles.keys()) this.record(role, without[role], having[role]);
    }
  }

  /** Returns a finding for the metric, then one for the score. `comparisons` is for Bonferroni's correction. */
  findings(comparisons: number): SkillFinding[] {
    return MEASURES.flatMap((measure) => {
      const all = [...this.tallies.values()].filter((tally) => tally.measure === measure);
      if (all.length === 0) return [];
      // A lopsided matchup is left out of the average, unless all of its scenario's matchups are lopsided.
      const informative = all.filter((tally) => !isLopsided(tally));
      const allLopsided = all.filter(({ scenario }) => !informative.some((tally) => tally.scenario === scenario));
      const pooled = this.findingOf([...informative, ...allLopsided], comparisons);
      if (pooled.verdict === 'matters') return pooled;
      // Each matchup is also tested alone, so that the average cannot hide the only one that needs the skill.
      const separate = all.map((tally) => this.findingOf([tally], comparisons * all.length));
      const fallback: SkillFinding = allLopsided.length > 0 ? { ...pooled, verdict: 'lopsided' } : pooled;
      return separate.find(({ verdict }) => verdict === 'matters') ?? fallback;
    });
  }

  private findingOf(tallies: readonly PairedTally[], comparisons: number): SkillFinding {
    const [{ measure }] = tallies;
    const without = averageRatios(tallies.map((tally) => tally.without));
    const having = averageRatios(tallies.map((tally) => tally.having));
    const gain = gainBetween(without, having, comparisons);
    const direction = measure === 'score' ? 1 : this.subject.direction;
    const minGain = Math.max(minGainFor(without), minGainFor(having));
    const isIdentical = having.numerator.every((sum, block) => sum === without.numerator[block]);
    const isNegligible = isIdentical && canRuleOutEffect(totalOf(having.fights));
    return {
      subject: this.space.subject,
      measure,
      direction,
      verdict: isNegligible ? 'weak' : verdictOnGain(gain, direction, minGain),
      gain,
      minGain,
      scenarios: [...new Set(tallies.map(({ scenario }) => scenario))],
    };
  }

  private record(role: number, before: BuildMeasurement, after: BuildMeasurement): void {
    const { scenario } = this.subject.roles[role].matchup;
    for (const measure of MEASURES) {
      if (measure === 'score' && !this.countsScore) continue;
      const [without, having] = [before[measure], after[measure]];
      if (without === undefined || having === undefined) continue;
      const sums = this.tallies.get(measure + role);
      this.tallies.set(measure + role, {
        measure,
        scenario,
        without: sums ? addRatios(sums.without, without) : without,
        having: sums ? addRatios(sums.having, having) : having,
      });
    }
  }

  private highestLegalRank(index: number): number {
    const { rules, minRanks } = this.subject;
    const { min, max } = rules.traits[index];
    let rank = Number.isFinite(max) ? max : min + UNCAPPED_RANKS;
    while (rank > min && !rules.isLegal(minRanks.with(index, rank), this.space.allowance)) rank--;
    return rank;
  }

  /** Returns the written character with one free rank of the skill, and with as many as it could have. */
  private retrialBuilds(): Ranks[] {
    const { subject, trait, traitIndex } = this;
    return [trait.min + 1, Math.max(trait.min + 1, this.highestLegalRank(traitIndex))]
      .map((rank) => withoutRivalSkills(subject.rules.traits, subject.writtenRanks, trait).with(traitIndex, rank))
      .filter((ranks) => subject.isPlayable(ranks.with(traitIndex, trait.min)));
  }

  /** Returns builds with the skill at its highest legal rank: in turn random, like the written one, and specialist. */
  private sampleBuilds(): Ranks[] {
    const { space, trait, traitIndex } = this;
    const { traits } = this.subject.rules;
    const { writtenRanks } = this.subject;
    const tree = treeIndexOf(traits, trait);
    const specialist = (ranks: Ranks): Ranks =>
      tree < 0 ? ranks : space.sellUntilLegal(ranks.with(tree, this.highestLegalRank(tree)), [tree]);
    const generators = [
      () => space.random(),
      () => space.project(writtenRanks),
      () => specialist(space.project(writtenRanks)),
    ];
    for (let rank = this.highestLegalRank(traitIndex); rank > trait.min; rank--) {
      const builds = Array.from({ length: BUILDS_PER_ROUND }, (_, index) => {
        const start = withoutRivalSkills(traits, generators[index % generators.length](), trait);
        return space.sellUntilLegal(start.with(traitIndex, rank), [traitIndex]);
      }).filter((ranks) => space.isValid(ranks) && space.isValid(ranks.with(traitIndex, trait.min)));
      if (builds.length > 0) return builds;
    }
    return [];
  }
}
