/** Plays a character at each rank of a trait, with the rest of it as written. */

import type { Trait } from '../../engine/system/system-reader.js';
import { SampleCache } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';
import { type BuildMeasurement, fingerprintOf, isRolledIn, measureBuild, type SkillSubject } from './subject.js';
import { type Ranks, topRank, withoutRivalSkills } from './traits.js';

export type RankResults = { rank: number; results: readonly BuildMeasurement[] };

/** One trait's results, which are all from the same fights. */
export interface TraitResults {
  trait: Trait;
  runs: number;
  asWritten: readonly BuildMeasurement[];
  byRank: RankResults[];
  /** If the trait has rival skills, this has its lowest and highest ranks without them. */
  alone: RankResults[];
}

export class TraitSampler {
  private readonly samples = new SampleCache<string>();

  constructor(
    private readonly simulator: Simulator,
    private readonly subject: SkillSubject,
  ) {}

  /** Returns the results of the traits at these indexes. `runs` must not be less than in any earlier call. */
  async sample(indexes: readonly number[], runs: number): Promise<TraitResults[]> {
    const asWritten = await this.play(this.subject.writtenRanks, runs);
    return this.simulator.map(indexes, (index) => this.sampleTrait(index, runs, asWritten));
  }

  private play(ranks: Ranks, runs: number): Promise<BuildMeasurement[]> {
    const { simulator, subject } = this;
    return simulator.map(subject.roles, async (role, index) => {
      const create = () => subject.newSample(simulator, role, (rules) => rules.adjust(ranks));
      return measureBuild(role, await this.samples.getOrCreate(`${index}: ${ranks}`, create).growTo(runs));
    });
  }

  private async sampleTrait(index: number, runs: number, asWritten: BuildMeasurement[]): Promise<TraitResults> {
    const { rules, writtenRanks } = this.subject;
    const trait = rules.traits[index];
    const playRank = async (rank: number): Promise<RankResults> => ({
      rank,
      results: rank === trait.rank ? asWritten : await this.play(writtenRanks.with(index, rank), runs),
    });
    const top = await playRank(topRank(trait));
    const unrivalled = withoutRivalSkills(rules.traits, writtenRanks, trait);
    const ends = unrivalled.some((rank, other) => rank !== writtenRanks[other]) ? [trait.min, top.rank] : [];
    const alone = await this.simulator.map(ends, async (rank) => ({
      rank,
      results: await this.play(unrivalled.with(index, rank), runs),
    }));
    const isUnrolled =
      trait.rolledAs !== null &&
      !isRolledIn([...asWritten, ...[top, ...alone].flatMap(({ results }) => results)], trait);
    // A trait that is never rolled, and whose top rank changes nothing, is not worth playing at every rank.
    if (isUnrolled && fingerprintOf(top.results) === fingerprintOf(asWritten))
      return { trait, runs, asWritten, byRank: [await playRank(trait.rank)], alone: [] };
    const byRank = [];
    for (let rank = trait.min; rank < top.rank; rank++)
      if (this.subject.isPlayable(writtenRanks.with(index, rank))) byRank.push(await playRank(rank));
    return { trait, runs, asWritten, byRank: [...byRank, top], alone };
  }
}
