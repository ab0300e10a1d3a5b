/** The character that `skills` studies, and the simulation of its matchups with other ranks. */

import type { Member, Tactics } from '../../engine/setup/fight-setup.js';
import { skillCell } from '../../engine/state/counters.js';
import type { BuildRules, Character, Trait } from '../../engine/system/system-reader.js';
import { type Encounter, headcount, sidesOf, withTactics } from '../../scenario/encounter.js';
import type { Bestiary } from '../../scenario/encounters/bestiary.js';
import { readEncounter } from '../../scenario/encounters/read-encounter.js';
import type { Metric } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { child } from '../../scenario/tree/tree.js';
import { Sample, type SampleOptions } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';
import { countersStart, SideSum, Sum, sideOffset } from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { needsTraining } from '../../simulate/training/plan.js';
import { type Ratio, totalOf } from '../../stats/block-ratios.js';
import { chooseMetric, metricDirection } from '../metrics/choose-metric.js';
import { cellRatio, dividedBy, metricRatio, sideRatio } from '../metrics/ratios.js';
import { averageRatios } from './gains.js';
import type { Ranks } from './traits.js';

/** It can take this many runs to tell whether a skill gains the one point that makes it matter. */
const DEFAULT_MAX_RUNS = 100_000;

/** The character's place in one matchup. */
export interface SubjectRole {
  matchup: Matchup;
  bestiary: Bestiary;
  side: number;
  /** The members of that side that are this character. */
  members: readonly Member[];
  character: Character;
  rules: BuildRules;
  metric: Metric;
}

/** The results of one build of the character in one matchup. */
export interface BuildMeasurement {
  metric: Ratio;
  /** This is set only in an adventure that keeps score. */
  score?: Ratio;
  /** The mean rolls per run by one copy of the character, indexed like the sheet's `skillNames`. */
  rolls: Ratio[];
  timeoutRate: number;
  /** This is equal for two builds whose runs match in the metric, in length and in HP lost. */
  fingerprint: string;
}

/** Makes the character with other ranks. Each role has its own rules, since a variant may change its weapons. */
type Rebuild = (rules: BuildRules) => Character;

export const directionOf = ({ matchup, metric, side }: SubjectRole): number =>
  metricDirection(matchup.encounter, metric, side);

/** One character under one system, across all its matchups. Each matchup has equal weight. */
export class SkillSubject {
  readonly name: string;
  readonly system: string;
  readonly rules: BuildRules;
  /** The character's ranks as written, and with nothing bought. */
  readonly writtenRanks: Ranks;
  readonly minRanks: Ranks;
  readonly metric: Metric;
  /** 1 if a higher value of the metric is better for the character, else -1. */
  readonly direction: number;
  /** The number of runs for each matchup. */
  readonly runs: number;
  /** The limit on the runs that go into a verdict. It is `runs`, if the user has set that. */
  readonly maxRuns: number;

  constructor(
    readonly roles: readonly SubjectRole[],
    /** True if experts are played at the sensible level, which avoids training them. */
    readonly replacesExperts = false,
  ) {
    const [first] = roles;
    this.name = first.members.length > 1 ? first.members[0].creature : first.members[0].name;
    this.system = first.matchup.system;
    this.rules = first.rules;
    this.writtenRanks = first.rules.traits.map(({ rank }) => rank);
    this.minRanks = first.rules.traits.map(({ min }) => min);
    this.metric = first.metric;
    this.direction = directionOf(first);
    this.runs = Math.max(...roles.map(({ matchup }) => matchup.runs));
    const hasOwnRuns = roles.some(({ bestiary }) => child(bestiary.parsed.tree, 'runs')?.kind === 'text');
    this.maxRuns = hasOwnRuns ? this.runs : DEFAULT_MAX_RUNS;
  }

  isPlayable(ranks: Ranks): boolean {
    return this.roles.every(({ rules }) => rules.isPlayable(ranks));
  }

  withSensiblePlay(): SkillSubject {
    if (!this.roles.some(({ matchup }) => needsTraining(matchup.encounter))) return this;
    const roles = this.roles.map((role) => ({
      ...role,
      matchup: { ...role.matchup, encounter: withoutExperts(role.matchup.encounter) },
    }));
    return new SkillSubject(roles, true);
  }

  /** Starts a sample of one matchup with the character rebuilt. */
  newSample(simulator: Simulator, role: SubjectRole, rebuild: Rebuild, options?: SampleOptions): Sample {
    const rebuilt = encounterWithCharacter(role, rebuild(role.rules));
    const encounter = this.replacesExperts ? withoutExperts(rebuilt) : rebuilt;
    return new Sample(simulator, { encounter, seed: role.matchup.seed }, options);
  }

  /** Returns the metric of a newly created build on the scenario's own fights, which no search uses. */
  async confirm(simulator: Simulator, ranks: Ranks, runs: number): Promise<Ratio> {
    return averageMetric(await this.simulate(simulator, (rules) => rules.create(ranks), runs));
  }

  /** Simulates each matchup with the character rebuilt. */
  simulate(simulator: Simulator, rebuild: Rebuild, runs: number, options?: SampleOptions): Promise<BuildMeasurement[]> {
    return simulator.map(this.roles, async (role) =>
      measureBuild(role, await this.newSample(simulator, role, rebuild, options).growTo(runs)),
    );
  }
}

export async function measureBuild(role: SubjectRole, tallies: Tallies): Promise<BuildMeasurement> {
  const { encounter, timeoutRate } = tallies;
  const members = sidesOf(encounter)[role.side].members.filter(({ name }) =>
    role.members.some((member) => member.name === name),
  );
  const metric = metricRatio(tallies, chooseMetric(encounter, role.metric.name));
  const hpLost = tallies.blocks(sideOffset(role.side) + SideSum.HpLost);
  return {
    metric,
    score: keepsScore(encounter) ? sideRatio(tallies, 0, 'score_mean') : undefined,
    rolls: members[0].sheet.skillNames.map((_, skill) => {
      const cells = members.map((member) => countersStart(encounter) + skillCell(member, skill));
      return dividedBy(cellRatio(tallies, 'mean', cells), headcount(members));
    }),
    timeoutRate,
    fingerprint: await digest([metric.numerator, tallies.blocks(Sum.Rounds), hpLost]),
  };
}

const keepsScore = (encounter: Encounter): boolean =>
  encounter.kind === 'adventure' &&
  encounter.steps.some(({ consequences }) => consequences.flat().some(({ score }) => score !== 0));

const asSensible = ({ tactics }: Member): Tactics =>
  tactics.play === 'expert' ? { ...tactics, play: 'sensible' } : tactics;

const withoutExperts = (encounter: Encounter): Encounter =>
  withTactics(withTactics(encounter, 0, asSensible), 1, asSensible);

function encounterWithCharacter({ bestiary, matchup, side, members }: SubjectRole, character: Character): Encounter {
  const lineUp = [...bestiary.parsed.document.sides.values()][side].members;
  const entries = members.flatMap(({ name }) => lineUp.get(name) ?? []);
  return readEncounter(bestiary, matchup.system, { entries, character }) as Encounter;
}

export const fingerprintOf = (results: readonly BuildMeasurement[]): string =>
  results.map((result) => result.fingerprint).join();

export const isRolledIn = (results: readonly BuildMeasurement[], { rolledAs }: Trait): boolean =>
  rolledAs !== null && results.some(({ rolls }) => totalOf(rolls[rolledAs].numerator) > 0);

export const averageMetric = (results: readonly BuildMeasurement[]): Ratio =>
  averageRatios(results.map(({ metric }) => metric));

async function digest(columns: readonly Float64Array[]): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', Float64Array.from(columns.flatMap((column) => [...column])));
  return String.fromCharCode(...new Uint8Array(hash));
}
