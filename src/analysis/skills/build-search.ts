/**
 * Searches for the best builds. A small space is raced exhaustively (see `race`). A large one gets a genetic algorithm
 * with elitism: each generation holds the last one's best, their neighbours (local search), and new builds made by
 * uniform crossover and mutation. Racing selects the next parents, and a last race at full length ranks the result.
 */

import { InputError } from '../../scenario/input-error.js';
import { RACE_Z, race } from '../../search/race.js';
import { SampleCache } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import type { BuildSpace } from './build-space.js';
import { averageMetric, fingerprintOf, measureBuild, type SkillSubject } from './subject.js';
import type { Ranks } from './traits.js';

const PARENTS_PER_FINALIST = 1.5;
const TOP_COUNT = 3;
/** The search stops after this many generations in a row bring no new build into the best `TOP_COUNT`. */
const PATIENCE = 2;
/** A space is searched exhaustively if it has no more builds than this many generations would. */
const MAX_EXHAUSTIVE_GENERATIONS = 5;
/** The runs in a race's first round, and in a generation's last round, as fractions of the most runs. */
const FIRST_ROUND_FRACTION = 1 / 64;
const GENERATION_RUNS_FRACTION = 1 / 4;

interface Evaluation {
  /** Lower is better. */
  score: Estimate;
  /** This is equal for builds whose runs had identical results. */
  fingerprint: string;
}

interface BuildSearchOptions {
  /** The number of new builds in each generation. */
  population: number;
  /** The most runs that any build gets. */
  runs: number;
  /** The fewest runs in a race's first round. */
  minRuns: number;
  finalists: number;
  generations: number;
  /** How many of the best builds have all their neighbours tried. */
  localSearch: { eachGeneration: number; atEnd: number };
}

interface BuildSearchResult {
  /** The best comes first. Each build is made as cheap as it can be without playing differently. */
  best: Ranks[];
  /** The number of builds tried. Builds that play identically count once. */
  tried: number;
  triedAll: boolean;
}

/** A set of builds that play alike, held as the cheapest one found. `evaluations` is keyed by the number of runs. */
interface BuildCandidate {
  ranks: Ranks;
  evaluations: Map<number, Evaluation>;
}

/** Races builds against each other, and remembers their results from one race to the next. */
class BuildSelector {
  readonly candidates = new Map<string, BuildCandidate>();
  private readonly samples = new SampleCache<string>();
  private readonly subject: SkillSubject;
  private readonly rolledSkills: ReadonlySet<number>;

  constructor(
    private readonly simulator: Simulator,
    private readonly space: BuildSpace,
    private readonly options: BuildSearchOptions,
  ) {
    // Experts would have to be trained again for every build, so the search uses sensible play.
    this.subject = space.subject.withSensiblePlay();
    this.rolledSkills = new Set(space.openTraits.flatMap((index) => this.subject.rules.traits[index].rolledAs ?? []));
  }

  /** Returns a key that is equal for builds that the rules cannot tell apart. */
  keyOf(ranks: Ranks): string {
    return this.subject.roles.map(({ rules }) => rules.equivalenceKey(ranks, this.rolledSkills)).join();
  }

  /** Returns the best of the legal builds, best first. Of those with identical results, only the cheapest is kept. */
  async select(builds: readonly Ranks[], maxRuns: number): Promise<Ranks[]> {
    const { simulator, space } = this;
    const { runs, minRuns, finalists } = this.options;
    const entered = new Set(builds.filter((ranks) => space.isValid(ranks)).map((ranks) => this.register(ranks)));
    if (entered.size === 0) return [];
    const firstRuns = Math.max(Math.ceil(runs * FIRST_ROUND_FRACTION), Math.min(runs, minRuns));
    const raceOptions = { firstRuns, maxRuns, finalists, indifference: 0, roundBudget: finalists * runs };
    const standings = await race(simulator, [...entered], raceOptions, async ({ ranks, evaluations }, fights) => {
      const result = evaluations.get(fights) ?? (await this.evaluate(ranks, fights));
      evaluations.set(fights, result);
      return result;
    });
    const cheapest = new Map<string, Ranks>();
    for (const { candidate, result } of standings) {
      const twin = cheapest.get(result.fingerprint);
      if (twin === undefined || space.costOf(candidate.ranks) < space.costOf(twin))
        cheapest.set(result.fingerprint, candidate.ranks);
    }
    return [...cheapest.values()]
      .slice(0, PARENTS_PER_FINALIST * finalists)
      .map((ranks) => this.cheapestEquivalent(ranks));
  }

  /** Returns the candidate that the build belongs to. */
  private register(ranks: Ranks): BuildCandidate {
    const key = this.keyOf(ranks);
    const candidate = this.candidates.get(key) ?? { ranks, evaluations: new Map() };
    if (this.space.costOf(ranks) < this.space.costOf(candidate.ranks)) candidate.ranks = ranks;
    this.candidates.set(key, candidate);
    return candidate;
  }

  private async evaluate(ranks: Ranks, runs: number): Promise<Evaluation> {
    const { simulator, subject } = this;
    const results = await simulator.map(subject.roles, async (role, index) => {
      const create = () => subject.newSample(simulator, role, (rules) => rules.create(ranks), { range: 'searching' });
      return measureBuild(role, await this.samples.getOrCreate(`${index}: ${ranks}`, create).growTo(runs));
    });
    const { value, low, high } = ratioInterval(averageMetric(results), RACE_Z);
    const score = subject.direction > 0 ? { value: -value, low: -high, high: -low } : { value, low, high };
    return { score, fingerprint: fingerprintOf(results) };
  }

  /** Sells every rank that makes no difference to play. */
  private cheapestEquivalent(ranks: Ranks): Ranks {
    const key = this.keyOf(ranks);
    const cheaper = this.space.lowered(ranks).find((lower) => this.space.isValid(lower) && this.keyOf(lower) === key);
    return cheaper ? this.cheapestEquivalent(cheaper) : ranks;
  }
}

const makeMany = (count: number, make: () => Ranks): Ranks[] => Array.from({ length: Math.ceil(count) }, make);

/** `seeds` are added to the first generation. */
export async function searchBuilds(
  simulator: Simulator,
  space: BuildSpace,
  options: BuildSearchOptions,
  seeds: readonly Ranks[] = [],
): Promise<BuildSearchResult> {
  const { population, runs, generations, localSearch } = options;
  const selector = new BuildSelector(simulator, space, options);
  const everyBuild = space.enumerate(MAX_EXHAUSTIVE_GENERATIONS * population);
  if (everyBuild)
    return { best: await selector.select(everyBuild, runs), tried: selector.candidates.size, triedAll: true };

  const withNeighbours = (builds: Ranks[], leaders: number): Ranks[] => [
    ...builds,
    ...builds.slice(0, leaders).flatMap((ranks) => space.neighbours(ranks)),
  ];
  const generationRuns = Math.ceil(runs * GENERATION_RUNS_FRACTION);
  const founders = [...seeds.map((ranks) => space.project(ranks)), ...makeMany(population, () => space.random())];
  let parents = await selector.select(founders, generationRuns);
  let staleGenerations = 0;
  for (let generation = 1; generation < generations; generation++) {
    if (staleGenerations >= PATIENCE || parents.length === 0) break;
    const known = new Set(parents.map((ranks) => selector.keyOf(ranks)));
    const parent = () => space.pickRandom(parents);
    const offspring = [
      ...makeMany(population / 2, () => space.crossover(parent(), parent())),
      ...makeMany(population / 2, () => space.mutate(parent())),
    ];
    parents = await selector.select(
      [...withNeighbours(parents, localSearch.eachGeneration), ...offspring],
      generationRuns,
    );
    const hasNewLeader = parents.slice(0, TOP_COUNT).some((ranks) => !known.has(selector.keyOf(ranks)));
    staleGenerations = hasNewLeader ? 0 : staleGenerations + 1;
  }
  const best = await selector.select(withNeighbours(parents, localSearch.atEnd), runs);
  return { best, tried: selector.candidates.size, triedAll: false };
}

export function budgetTooSmallError({ subject, allowance }: BuildSpace): InputError {
  const { key, words } = subject.rules.allowance;
  return new InputError(`--${key}: ${words(allowance)} cannot buy a character that is able to take the field`);
}
