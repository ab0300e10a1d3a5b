import { skillCell } from '../../engine/ledger.js';
import type { Member } from '../../engine/matchup.js';
import type { Builds, Character } from '../../engine/system-reader.js';
import type { Bestiary } from '../../scenario/bestiary.js';
import { type Encounter, headcount, sidesOf, withTactics } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import type { Metric } from '../../scenario/metrics.js';
import { readEncounter } from '../../scenario/read-encounter.js';
import type { Case } from '../../scenario/scenario.js';
import { quote } from '../../schema/spelling.js';
import { isUnpractised } from '../../simulate/expert/plan.js';
import type { Simulator } from '../../simulate/simulator.js';
import { ledgerStart, SideSum, Sum, sideSums } from '../../simulate/sums.js';
import { BLOCKS, type Ratio, type Span, spanOf, total } from '../../stats/blocks.js';
import { sumOf } from '../../stats/sum-of.js';
import { chooseMetric, directionFor } from '../chosen-metric.js';
import { ratio, ratioOf, timeoutRateOf } from '../ratios.js';

/** The character's part in one case. */
export interface Role {
  played: Case;
  bestiary: Bestiary;
  side: number;
  /** The members of that side that are this character. */
  members: readonly Member[];
  character: Character;
  builds: Builds;
  metric: Metric;
}

/** What came of playing one version of the character. */
export interface Showing {
  metric: Ratio;
  /** Only in an adventure that keeps score. */
  score?: Ratio;
  /** By the sheet's skills: rolls in a run, for any one of the character. */
  rolls: Ratio[];
  timeoutRate: number;
  /** The same for two versions whose runs went alike: in the metric, in length and in HP lost. */
  fingerprint: string;
}

type Rebuild = (builds: Builds) => Character;

export const ranksIn = ({ builds }: Role): string =>
  JSON.stringify(builds.traits.map(({ name, rank }) => [name, rank]));
export const where = ({ played }: Role): string => `${played.scenario} (${played.variant})`;

/** A character under one system, over all the cases that it takes part in. Each case counts alike. */
export class Subject {
  readonly name: string;
  readonly system: string;
  readonly builds: Builds;
  readonly metric: Metric;
  /** 1 where more of the metric is better for the character, else -1. */
  readonly direction: number;
  /** For each case. */
  readonly runs: number;

  constructor(
    readonly roles: readonly Role[],
    /** Whether experts are to be played as sensible. */
    readonly standsInForExperts = false,
  ) {
    const [first] = roles;
    this.name = first.members.length > 1 ? first.members[0].creature : first.members[0].name;
    this.system = first.played.system;
    this.builds = first.builds;
    this.metric = first.metric;
    const directionOf = ({ played, metric, side }: Role): number => directionFor(played.encounter, metric, side);
    this.direction = directionOf(first);
    this.runs = Math.max(...roles.map(({ played }) => played.runs));
    const odd = roles.find((role) => ranksIn(role) !== ranksIn(first));
    if (odd !== undefined) {
      throw new InputError(
        `${quote(this.name)} has other ranks or another skill list in ${where(odd)} than in ${where(first)}, ` +
          'so their results cannot be averaged. Name one file, or pick with --variant.',
      );
    }
    const opposed = roles.find((role) => directionOf(role) !== this.direction);
    if (opposed !== undefined) {
      const [good, bad] = (this.direction > 0 ? [first, opposed] : [opposed, first]).map(where);
      throw new InputError(
        `--metric: more ${this.metric.name} is good for ${quote(this.name)} in ${good} and bad in ${bad}, ` +
          "so their results cannot be averaged. Leave out the side's name to measure the character's own side.",
      );
    }
  }

  isPlayable(ranks: readonly number[]): boolean {
    return this.roles.every(({ builds }) => builds.isPlayable(ranks));
  }

  playedSensibly(): Subject {
    if (!this.roles.some(({ played }) => isUnpractised(played.encounter))) return this;
    const roles = this.roles.map((role) => ({
      ...role,
      played: { ...role.played, encounter: withoutExperts(role.played.encounter) },
    }));
    return new Subject(roles, true);
  }

  /** Plays each case with the character rebuilt. `first` is the number of the first fight. */
  play(pool: Simulator, rebuild: Rebuild, runs: number, first = 1): Promise<Showing[]> {
    return pool.map(this.roles, async (role) => {
      const written = recast(role, rebuild(role.builds));
      const encounter = this.standsInForExperts ? withoutExperts(written) : written;
      const tallies = await pool.simulate({ encounter, seed: role.played.seed }, runs, { first });
      const members = sidesOf(encounter)[role.side].members.filter(({ name }) =>
        role.members.some((member) => member.name === name),
      );
      const metric = ratioOf(tallies, chooseMetric(encounter, role.metric.name));
      const course = [metric.top, tallies.blocks(Sum.Rounds), tallies.blocks(sideSums(role.side) + SideSum.HpLost)];
      return {
        metric,
        score: keepsScore(encounter) ? ratioOf(tallies, chooseMetric(encounter, 'score_mean')) : undefined,
        fingerprint: await digest(course),
        rolls: members[0].sheet.skillNames.map((_, skill) => {
          const cells = members.map((member) => ledgerStart(encounter) + skillCell(member, skill));
          const all = ratio(tallies, 'mean', cells);
          return { ...all, bottom: all.bottom.map((fights) => fights * headcount(members)) };
        }),
        timeoutRate: timeoutRateOf(tallies),
      };
    });
  }
}

const keepsScore = (encounter: Encounter): boolean =>
  encounter.kind === 'adventure' &&
  encounter.steps.some(({ consequences }) => consequences.flat().some(({ score }) => score !== 0));

const withoutExperts = (encounter: Encounter): Encounter =>
  [0, 1].reduce(
    (each, side) =>
      withTactics(each, side, ({ tactics }) =>
        tactics.play === 'expert' ? { ...tactics, play: 'sensible' } : tactics,
      ),
    encounter,
  );

function recast({ bestiary, played, side, members }: Role, character: Character): Encounter {
  const lineUp = [...bestiary.parsed.document.sides.values()][side].members;
  const entries = members.flatMap(({ name }) => lineUp.get(name) ?? []);
  return readEncounter(bestiary, played.system, { entries, character }) as Encounter;
}

export const fingerprintOf = (showings: readonly Showing[]): string => showings.map((each) => each.fingerprint).join();

export const metricOf = (showings: readonly Showing[]): Ratio => averaged(showings.map(({ metric }) => metric));

/** The mean of ratios that were measured on the same fight numbers, as one ratio. */
export function averaged(ratios: readonly Ratio[]): Ratio {
  const [{ kind, fights }] = ratios;
  if (ratios.length === 1) return ratios[0];
  const [top, bottom] = [new Float64Array(BLOCKS), new Float64Array(BLOCKS)];
  for (const each of ratios) {
    const weight = total(fights) / total(each.bottom);
    for (let block = 0; block < BLOCKS; block++) {
      top[block] += weight * each.top[block];
      bottom[block] += weight * each.bottom[block];
    }
  }
  if (kind !== 'mean') return { kind: 'share', top, bottom, fights };
  const spans = ratios.map(spanOf);
  const meanOf = (key: keyof Span): number => sumOf(spans, (span) => span[key]) / spans.length;
  return { kind, top, bottom, fights, span: { least: meanOf('least'), most: meanOf('most'), step: meanOf('step') } };
}

async function digest(columns: readonly Float64Array[]): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', Float64Array.from(columns.flatMap((column) => [...column])));
  return String.fromCharCode(...new Uint8Array(hash));
}
