import type { Member, Tactics } from '../../engine/setup/fight-setup.js';
import { skillCell } from '../../engine/state/counters.js';
import type { BuildRules, Character } from '../../engine/system/system-reader.js';
import { type Encounter, headcount, sidesOf, withTactics } from '../../scenario/encounter.js';
import type { Bestiary } from '../../scenario/encounters/bestiary.js';
import { readEncounter } from '../../scenario/encounters/read-encounter.js';
import { InputError } from '../../scenario/input-error.js';
import type { Metric } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { quote } from '../../schema/spelling.js';
import { Sample, type SampleOptions } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';
import { countersStart, SideSum, Sum, sideOffset } from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { needsTraining } from '../../simulate/training/plan.js';
import { BLOCK_COUNT, type Ratio, rangeOf, totalOf, type ValueRange } from '../../stats/block-ratios.js';
import { sumOf } from '../../stats/lists.js';
import { chooseMetric, metricDirection } from '../metrics/choose-metric.js';
import { cellRatio, dividedBy, metricRatio, sideRatio } from '../metrics/ratios.js';

/** The character's place in one matchup. */
export interface SubjectRole {
  matchup: Matchup;
  bestiary: Bestiary;
  side: number;
  /** The members of that side that are this character. */
  members: readonly Member[];
  character: Character;
  builds: BuildRules;
  metric: Metric;
}

/** The results of one build of the character in one matchup. */
export interface BuildResult {
  metric: Ratio;
  /** Set only in an adventure that keeps score. */
  score?: Ratio;
  /** The mean rolls per run by one copy of the character. Indexed like the sheet's `skillNames`. */
  rolls: Ratio[];
  timeoutRate: number;
  /** Equal for two builds whose runs match in the metric, in length and in HP lost. */
  fingerprint: string;
}

type Rebuild = (builds: BuildRules) => Character;

export const ranksKey = ({ builds }: SubjectRole): string =>
  JSON.stringify(builds.traits.map(({ name, rank }) => [name, rank]));
export const describeRole = ({ matchup }: SubjectRole): string => `${matchup.scenario} (${matchup.variant})`;

/** The character that `skills` studies, under one system, across all its matchups. Each matchup has equal weight. */
export class SkillSubject {
  readonly name: string;
  readonly system: string;
  readonly builds: BuildRules;
  /** The character's ranks as written, and with nothing bought. Indexed like `builds.traits`. */
  readonly writtenRanks: readonly number[];
  readonly minRanks: readonly number[];
  readonly metric: Metric;
  /** 1 if a higher value of the metric is better for the character, else -1. */
  readonly direction: number;
  /** The number of runs for each matchup. */
  readonly runs: number;

  constructor(
    readonly roles: readonly SubjectRole[],
    /** True if experts are played at the sensible level, which avoids training them. */
    readonly replacesExperts = false,
  ) {
    const [first] = roles;
    this.name = first.members.length > 1 ? first.members[0].creature : first.members[0].name;
    this.system = first.matchup.system;
    this.builds = first.builds;
    this.writtenRanks = first.builds.traits.map(({ rank }) => rank);
    this.minRanks = first.builds.traits.map(({ min }) => min);
    this.metric = first.metric;
    const directionOf = ({ matchup, metric, side }: SubjectRole): number =>
      metricDirection(matchup.encounter, metric, side);
    this.direction = directionOf(first);
    this.runs = Math.max(...roles.map(({ matchup }) => matchup.runs));
    const mismatched = roles.find((role) => ranksKey(role) !== ranksKey(first));
    if (mismatched !== undefined) {
      throw new InputError(
        `${quote(this.name)} has other ranks or another skill list in ${describeRole(mismatched)} than in ${describeRole(first)}, ` +
          'so their results cannot be averaged. Name one file, or pick with --variant.',
      );
    }
    const opposed = roles.find((role) => directionOf(role) !== this.direction);
    if (opposed !== undefined) {
      const [good, bad] = (this.direction > 0 ? [first, opposed] : [opposed, first]).map(describeRole);
      throw new InputError(
        `--metric: more ${this.metric.name} is good for ${quote(this.name)} in ${good} and bad in ${bad}, ` +
          "so their results cannot be averaged. Leave out the side's name to measure the character's own side.",
      );
    }
  }

  isPlayable(ranks: readonly number[]): boolean {
    return this.roles.every(({ builds }) => builds.isPlayable(ranks));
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
    const rebuilt = encounterWithCharacter(role, rebuild(role.builds));
    const encounter = this.replacesExperts ? withoutExperts(rebuilt) : rebuilt;
    return new Sample(simulator, { encounter, seed: role.matchup.seed }, options);
  }

  /** Simulates each matchup with the character rebuilt. */
  simulate(simulator: Simulator, rebuild: Rebuild, runs: number, options?: SampleOptions): Promise<BuildResult[]> {
    return simulator.map(this.roles, async (role) =>
      buildResultOf(role, await this.newSample(simulator, role, rebuild, options).growTo(runs)),
    );
  }
}

export async function buildResultOf(role: SubjectRole, tallies: Tallies): Promise<BuildResult> {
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

export const fingerprintOf = (results: readonly BuildResult[]): string =>
  results.map((result) => result.fingerprint).join();

export const averageMetric = (results: readonly BuildResult[]): Ratio =>
  averageRatios(results.map(({ metric }) => metric));

/** Combines ratios that were measured on the same fight numbers into one ratio for their mean. */
export function averageRatios(ratios: readonly Ratio[]): Ratio {
  const [{ kind, fights }] = ratios;
  if (ratios.length === 1) return ratios[0];
  const [numerator, denominator] = [new Float64Array(BLOCK_COUNT), new Float64Array(BLOCK_COUNT)];
  for (const ratio of ratios) {
    const weight = totalOf(fights) / totalOf(ratio.denominator);
    for (let block = 0; block < BLOCK_COUNT; block++) {
      numerator[block] += weight * ratio.numerator[block];
      denominator[block] += weight * ratio.denominator[block];
    }
  }
  if (kind !== 'mean') return { kind: 'share', numerator, denominator, fights };
  const spans = ratios.map(rangeOf);
  const meanOf = (key: keyof ValueRange): number => sumOf(spans, (span) => span[key]) / spans.length;
  const range = { min: meanOf('min'), max: meanOf('max'), step: meanOf('step') };
  return { kind, numerator, denominator, fights, range };
}

async function digest(columns: readonly Float64Array[]): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', Float64Array.from(columns.flatMap((column) => [...column])));
  return String.fromCharCode(...new Uint8Array(hash));
}
