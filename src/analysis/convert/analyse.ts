/**
 * Converts a bestiary to another system. Each creature is first translated without simulation (`CreatureConverter`).
 * Its stats are then calibrated to give the party the same fight (`calibrateBlock`), and checked on fresh fights.
 */

import isEqual from 'fast-deep-equal';
import { mainWeapon, type NeutralProfile } from '../../engine/system/converter.js';
import type { Character } from '../../engine/system/system-reader.js';
import { InputError } from '../../scenario/input-error.js';
import type { Matchup, ScenarioOptions } from '../../scenario/scenario.js';
import type { RawValue } from '../../schema/fields.js';
import { type CrowdBudget, runsWithin } from '../../search/crowd-budget.js';
import { Sample } from '../../search/sample.js';
import { geometricSchedule, isSettled, marginAt, sampleUntil } from '../../search/sequential.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { differenceOfIntervals } from '../../stats/intervals.js';
import { groupBy } from '../../stats/lists.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { type Arena, type FoeCount, isHero, singleFoeMatchups } from '../arena/arena.js';
import { findEvenCount, findNearestCount } from '../arena/nearest-count.js';
import type { PartyAndFoes } from '../arena/party-and-foes.js';
import { gradeOfSummary } from '../metrics/grades.js';
import { sideRatio } from '../metrics/ratios.js';
import type { SummaryRow } from '../metrics/result.js';
import { summarise } from '../metrics/summary.js';
import { calibrateBlock, fightMetricsOf, weakestProfile } from './calibrate.js';
import { ConvertedFile } from './converted-file.js';
import { CreatureConverter, type CreatureDraft } from './creature-converter.js';
import { convertibleSystem } from './homebrew-translator.js';
import type { ConvertedCreatureResult, ConvertResult, TrialResult } from './result.js';

/** Progress reports assume that it takes this many fights to convert one creature. */
const FIGHTS_PER_CREATURE = 6000;
/** A comparison starts with runs that measure a rate to about ±4 points, and ends by those for about ±2. */
const FIRST_FRESH_RUNS = 500;
const FRESH_RUNS = 2000;
/** Four heroes against up to seven foes get all of those runs. */
const FRESH_BUDGET: CrowdBudget = { fullSize: 11, minRuns: 32, minFraction: 1 / 4, ignoresSummons: true };
/** A match is close if each of `MATCHED_KEYS` is within this of the original's. */
export const CLOSE_MATCH_GAP = 0.1;
/** These say how hard a fight is, so other stats or another count can bring them nearer. */
const DIFFICULTY_KEYS = ['winRate', 'riskRate', 'hpLostShare'] as const;
/** Whether a fallen hero dies depends mostly on the system, but a fight that kills far more often is not the same fight. */
const MATCHED_KEYS = [...DIFFICULTY_KEYS, 'deathRate'] as const;

export interface ConversionTrial extends TrialResult {
  matchup: Matchup;
  summary: SummaryRow[];
}

export interface ConvertedCreature extends Omit<ConvertedCreatureResult, 'countInstead'> {
  before: ConversionTrial;
  after: ConversionTrial;
  /** True if the match is close in everything but deaths, or in those too. */
  isAsHard: boolean;
  /** True if the new system has no weaker stats for a creature with this profile. */
  isWeakest: boolean;
  /** This is set if the match is not close and a different count comes nearer to the original fight. */
  otherCount?: ConversionTrial & { count: number };
  /** True if the creature already had stats under the new system. */
  isReplaced: boolean;
}

export interface Conversion extends Pick<ConvertResult, 'from' | 'to' | 'leftOut'> {
  creatures: ConvertedCreature[];
  /** The converted bestiary, as YAML. */
  file: string;
}

/** Returns the systems to convert from: those that are selected, or else all but `to`. */
export function sourceSystems(to: string, { systems = [] }: ScenarioOptions): readonly string[] {
  // This refuses a system that has no converter, before any file is loaded.
  convertibleSystem(to);
  if (systems.includes(to)) throw new InputError(`--system names the system to convert from, and so cannot be ${to}`);
  return systems.length > 0 ? systems : SYSTEM_NAMES.filter((system) => system !== to);
}

function statLine({ bestiary, system }: Arena, creature: string): string {
  const { description, sheet } = bestiary.character(creature, system, false) as Character;
  const { profile } = convertibleSystem(system).converter.describe(sheet);
  const attacks = profile.weapons.length > 0 ? mainWeapon(profile).attacks : 0;
  return attacks > 1 ? `${description}, ${attacks} attacks` : description;
}

/** Returns the length of the creature's longest chain of summons. Loading has already refused any circular one. */
function summonDepth(arena: Arena, creature: string): number {
  const { bestiary, system } = arena;
  const minions = bestiary.character(bestiary.find(creature) ?? creature, system, false)?.summons ?? [];
  return Math.max(0, ...minions.map((minion) => 1 + summonDepth(arena, minion.creature)));
}

const largestGap = (keys: readonly (typeof MATCHED_KEYS)[number][], before: TrialResult, after: TrialResult): number =>
  Math.max(...keys.map((key) => Math.abs(after[key].value - before[key].value)));

/** Returns a single measure of how easy the fight was for the party. */
const easeOf = (trial: Pick<TrialResult, (typeof DIFFICULTY_KEYS)[number]>): number =>
  trial.winRate.value - trial.riskRate.value - trial.hpLostShare.value;

/** Only creatures that are neither built in nor in the party are converted. */
const monstersAmong = (creatures: readonly string[], { bestiary }: Arena): string[] =>
  creatures.filter((name) => !bestiary.isBuiltIn(name) && !isHero(bestiary, name));

function trialOf(arena: Arena, creature: string, matchup: Matchup, tallies: Tallies): ConversionTrial {
  const summary = summarise(tallies);
  return {
    matchup,
    runs: tallies.runs,
    stats: statLine(arena, creature),
    summary,
    ...fightMetricsOf(tallies),
    deathRate: ratioInterval(sideRatio(tallies, 0, 'any_death_rate')),
    grade: gradeOfSummary({ matchup, summary }),
  };
}

/** Starts a sample of fresh fights, and returns a function that gives its results after some number of runs. */
function startTrial(simulator: Simulator, arena: Arena, { creature, count }: FoeCount) {
  const matchup = arena.matchupAgainst([[creature, count]]);
  const sample = new Sample(simulator, matchup, { range: 'confirming' });
  return async (runs: number) => trialOf(arena, creature, matchup, await sample.growTo(runs));
}

/** Returns true if the runs are enough to say whether a match is close. */
const isMatchSettled = (before: TrialResult, after: TrialResult): boolean =>
  MATCHED_KEYS.map((key) => differenceOfIntervals(before[key], after[key])).every((gap) =>
    [-CLOSE_MATCH_GAP, CLOSE_MATCH_GAP].every((edge) => isSettled(gap, edge, marginAt(CLOSE_MATCH_GAP))),
  );

/** Compares the fights under both systems. If one is harder, it looks for a count that comes closer. */
async function confirmConversion(simulator: Simulator, source: Arena, target: Arena, foes: FoeCount, limit?: number) {
  const trials = [source, target].map((arena) => startTrial(simulator, arena, foes));
  const { encounter } = source.matchupAgainst([[foes.creature, foes.count]]);
  const [before, after] = await sampleUntil(
    geometricSchedule(FIRST_FRESH_RUNS, limit ?? runsWithin(FRESH_BUDGET, encounter, FRESH_RUNS), 2),
    (runs) => Promise.all(trials.map((trialAfter) => trialAfter(runs))),
    ([first, second]) => isMatchSettled(first, second),
  );
  const isClose = largestGap(MATCHED_KEYS, before, after) <= CLOSE_MATCH_GAP;
  // With very few runs, the search may have missed stats that are close.
  const mayHaveMissed = !isClose && before.runs < FIRST_FRESH_RUNS;
  const tooFewRuns = limit !== undefined && limit < FRESH_RUNS && (mayHaveMissed || !isMatchSettled(before, after));
  const gapFromBefore = (trial: TrialResult): number => largestGap(DIFFICULTY_KEYS, before, trial);
  const match = { before, after, tooFewRuns, close: isClose, isAsHard: gapFromBefore(after) <= CLOSE_MATCH_GAP };
  if (match.isAsHard) return match;
  const extraEase = (tallies: Tallies): number => easeOf(fightMetricsOf(tallies)) - easeOf(before);
  const count = await findNearestCount(simulator, target, foes.creature, extraEase);
  const other = count === foes.count ? after : await startTrial(simulator, target, { ...foes, count })(after.runs);
  const isCloser = gapFromBefore(other) < gapFromBefore(after);
  return { ...match, otherCount: isCloser ? { ...other, count } : undefined };
}

const trialResult = ({ stats, runs, winRate, hpLostShare, riskRate, deathRate, grade }: TrialResult): TrialResult => ({
  stats,
  runs,
  winRate,
  hpLostShare,
  riskRate,
  deathRate,
  grade,
});

const convertResult = ({ creatures, from, to, leftOut }: Conversion): ConvertResult => ({
  from,
  to,
  variant: creatures[0].before.matchup.variant,
  seed: creatures[0].before.matchup.seed,
  creatures: creatures.map(({ creature, count, before, after, close, tooFewRuns, otherCount, notCarried }) => ({
    creature,
    count,
    before: trialResult(before),
    after: trialResult(after),
    close,
    tooFewRuns,
    countInstead: otherCount?.count ?? null,
    notCarried,
  })),
  leftOut,
});

/** Converts the creatures to the system `to`. Load `inputs` under its `sourceSystems`. */
export async function analyseConvert(simulator: Simulator, inputs: PartyAndFoes, { to }: { to: string }) {
  const { firstFile, sources, arenas, selection } = inputs;
  const [source] = arenas;
  if (arenas.some(({ variant }) => variant !== source.variant))
    throw new InputError('--variant: a creature is matched against one party, so name one variant');
  const creatures = monstersAmong(source.creatures, source);
  if (creatures.length === 0)
    throw new InputError(
      `${sources[0].file}: no creature but the party's has stats for ${READERS[source.system].title}, so there is nothing to convert.`,
    );
  const runs = selection.hasExplicitRuns ? source.bestiary.parsed.document.runs : undefined;
  simulator.expectFights(creatures.length * FIGHTS_PER_CREATURE);

  // Each arena's matchups are built once before any fight, so that bad input fails at once.
  singleFoeMatchups(source, creatures);
  const converter = new CreatureConverter(source, creatures, to);
  const file = new ConvertedFile(sources, source.bestiary.parsed.tree, converter.states, to);
  const drafts = creatures.map((creature) => converter.draft(creature));
  const statBlocks = new Map(drafts.map((draft) => [draft.creature, converter.toBlock(draft, draft.profile)]));
  /** Loads the same party under the new system, with the stat blocks as they now stand. */
  function loadTarget(): Arena {
    const overrides = [...(selection.overrides ?? []), ...file.overrides(statBlocks)];
    return inputs.reload({ variants: [source.variant], systems: [to], overrides }).arenas[0];
  }
  let target = loadTarget();
  singleFoeMatchups(target, creatures);

  const counted = await simulator.map(drafts, async (draft) => ({
    ...draft,
    count: await findEvenCount(simulator, source, draft.creature),
    depth: summonDepth(source, draft.creature),
  }));
  async function calibrate(draft: CreatureDraft & FoeCount): Promise<void> {
    const { creature, count, profile } = draft;
    const lineUp = [[creature, count]] as const;
    const toBlock = (scaled: NeutralProfile) => converter.toBlock(draft, scaled);
    const matchupWith = (block: RawValue) => target.matchupAgainst(lineUp, converter.load(creature, block));
    const original = source.matchupAgainst(lineUp);
    statBlocks.set(creature, await calibrateBlock(simulator, original, profile, toBlock, matchupWith));
  }
  // A minion adds to its summoner's danger, so it has to be calibrated first.
  const minionsFirst = counted.toSorted((a, b) => a.depth - b.depth);
  for (const sameDepth of groupBy(minionsFirst, ({ depth }) => String(depth))) {
    await simulator.map(sameDepth, calibrate);
    target = loadTarget();
  }

  const converted = await simulator.map(counted, async (draft): Promise<ConvertedCreature> => {
    const { creature, count, notCarried, profile } = draft;
    return {
      creature,
      count,
      ...(await confirmConversion(simulator, source, target, draft, runs)),
      isWeakest: isEqual(statBlocks.get(creature), converter.toBlock(draft, weakestProfile(profile))),
      notCarried,
      isReplaced: source.bestiary.hasBlock(creature, to),
    };
  });
  const leftOut = monstersAmong(source.leftOut, source);
  const conversion = {
    from: source.system,
    to,
    creatures: converted,
    leftOut,
    file: file.text(firstFile.name, statBlocks),
  };
  return { result: convertResult(conversion), conversion };
}
