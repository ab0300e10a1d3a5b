/**
 * Converts a bestiary to another system. Each creature is first translated without simulation (`CreatureConverter`).
 * Its stats are then calibrated to give the party the same fight (`calibrateBlock`), and checked on fresh fights.
 */

import isEqual from 'fast-deep-equal';
import { mainWeapon, type NeutralProfile } from '../../engine/system/converter.js';
import type { Character } from '../../engine/system/system-reader.js';
import { InputError } from '../../scenario/input-error.js';
import type { Override } from '../../scenario/resolve/overrides.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import type { RawValue } from '../../schema/fields.js';
import { type CrowdBudget, runsWithin } from '../../search/crowd-budget.js';
import { Sample } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { groupBy } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import { type Arena, type FoeCount, heroesOf, singleFoeMatchups } from '../arena/arena.js';
import { findEvenCount, findNearestCount } from '../arena/even-count.js';
import type { SummaryRow } from '../metrics/result.js';
import { summarise } from '../metrics/summary.js';
import { calibrateBlock, type FightMetrics, fightMetricsOf, weakestProfile } from './calibrate.js';
import { ConvertedFile } from './converted-file.js';
import { CreatureConverter, type CreatureDraft } from './creature-converter.js';
import type { ConvertibleSystem } from './homebrew-translator.js';

/** This many runs measure a rate to about ±2 points. */
const FRESH_RUNS = 2000;
const FRESH_BUDGET: CrowdBudget = { fullSize: 11, minRuns: 32, minFraction: 1 / 4, ignoresSummons: true };
/** A match is close if both the party's win rate and its fraction of HP lost are within this of the original's. */
export const CLOSE_MATCH_GAP = 0.1;

/** A creature's results under one system, measured on fresh fights. */
export interface ConversionTrial extends FightMetrics {
  matchup: Matchup;
  runs: number;
  /** The creature's stats as one line of text. */
  stats: string;
  timeoutRate: number;
  summary: SummaryRow[];
}

export interface ConvertedCreature {
  creature: string;
  /** How many of the creature the party fought. */
  count: number;
  before: ConversionTrial;
  after: ConversionTrial;
  isClose: boolean;
  /** True if the new system has no weaker stats for a creature with this profile. */
  isWeakest: boolean;
  /** Set if the match is not close and a different count comes nearer to the original fight. */
  otherCount?: ConversionTrial & { count: number };
  lost: readonly string[];
  /** True if the creature already had stats under the new system. */
  isReplaced: boolean;
}

export interface Conversion {
  from: string;
  to: string;
  creatures: ConvertedCreature[];
  /** The creatures that have no stats to convert. */
  leftOut: readonly string[];
  /** The converted bestiary, as YAML. */
  file: string;
}

export interface ConversionRequest {
  name: string;
  /** The files that define the creatures. */
  sources: readonly Scenario[];
  source: Arena;
  to: string;
  /** Loads the same party under the new system, with these overrides. */
  target(overrides: readonly Override[]): Arena;
  /** Overrides the number of fresh fights. */
  runs?: number;
}

export function convertibleSystem(system: string): ConvertibleSystem {
  const reader = READERS[system];
  const { converter, title } = reader;
  if (converter === undefined)
    throw new InputError(
      `${title} has no way to describe or to write a creature, so nothing converts to it or from it.`,
    );
  return { ...reader, converter };
}

function statLine({ bestiary, system }: Arena, creature: string): string {
  const { description, sheet } = bestiary.character(creature, system, false) as Character;
  const { attacks } = mainWeapon(convertibleSystem(system).converter.describe(sheet).profile);
  return attacks > 1 ? `${description}, ${attacks} attacks` : description;
}

/** Returns 0 if the creature summons nothing. Minions are converted first, as they add to their summoner's danger. */
function summonDepth(arena: Arena, creature: string): number {
  const { bestiary, system } = arena;
  const minions = bestiary.character(bestiary.find(creature) ?? creature, system, false)?.summons ?? [];
  return Math.max(0, ...minions.map((minion) => 1 + summonDepth(arena, minion.creature)));
}

/** Returns the larger of the gaps in the party's win rate and in its fraction of HP lost. */
const largestGap = (before: FightMetrics, after: FightMetrics): number =>
  Math.max(...(['winRate', 'hpLostShare'] as const).map((key) => Math.abs(after[key].value - before[key].value)));

/** Returns a single measure of how easy the fight was for the party. */
const easeOf = ({ winRate, hpLostShare }: FightMetrics): number => winRate.value - hpLostShare.value;

/** Only creatures that are neither built in nor in the party are converted. */
const monstersAmong = (creatures: readonly string[], { bestiary }: Arena): string[] =>
  creatures.filter(
    (name) => !bestiary.isBuiltIn(name) && !heroesOf(bestiary).some(({ creature }) => creature === name),
  );

async function runTrial(simulator: Simulator, arena: Arena, { creature, count }: FoeCount, runs?: number) {
  const matchup = arena.matchupAgainst([[creature, count]]);
  const sample = new Sample(simulator, matchup, { range: 'confirming' });
  const tallies = await sample.growTo(runs ?? runsWithin(FRESH_BUDGET, matchup.encounter, FRESH_RUNS));
  return {
    matchup,
    runs: tallies.runs,
    stats: statLine(arena, creature),
    timeoutRate: tallies.timeoutRate,
    summary: summarise(tallies),
    ...fightMetricsOf(tallies),
  };
}

/** Compares the fights under both systems. If they are not close, it looks for a count that comes closer. */
async function confirmConversion(simulator: Simulator, request: ConversionRequest, converted: Arena, foes: FoeCount) {
  const { source, runs } = request;
  const before = await runTrial(simulator, source, foes, runs);
  const after = await runTrial(simulator, converted, foes, runs);
  if (largestGap(before, after) <= CLOSE_MATCH_GAP) return { before, after, isClose: true };
  const extraEase = (tallies: Tallies): number => easeOf(fightMetricsOf(tallies)) - easeOf(before);
  const count = await findNearestCount(simulator, converted, foes.creature, extraEase);
  const other = count === foes.count ? after : await runTrial(simulator, converted, { ...foes, count }, runs);
  const isCloser = largestGap(before, other) < largestGap(before, after);
  return { before, after, isClose: false, otherCount: isCloser ? { ...other, count } : undefined };
}

export async function convert(simulator: Simulator, request: ConversionRequest): Promise<Conversion> {
  const { name, sources, source, to, target } = request;
  const creatures = monstersAmong(source.creatures, source);
  if (creatures.length === 0)
    throw new InputError(
      `${sources[0].file}: no creature but the party's has stats for ${READERS[source.system].title}, so there is nothing to convert.`,
    );
  // Each arena's matchups are built once before any fight, so that bad input fails at once.
  singleFoeMatchups(source, creatures);
  const systems = { from: convertibleSystem(source.system), to: convertibleSystem(to) };
  const converter = new CreatureConverter(source, creatures, to, systems);
  const file = new ConvertedFile(sources, source.bestiary.parsed.tree, converter.states, to);
  const drafts = creatures.map((creature) => converter.draft(creature));
  const blocks = new Map(drafts.map((draft) => [draft.creature, converter.toBlock(draft, draft.profile)]));
  let arena = target(file.overrides(blocks));
  singleFoeMatchups(arena, creatures);

  const counted = await simulator.map(drafts, async (draft) => ({
    ...draft,
    count: await findEvenCount(simulator, source, draft.creature),
    depth: summonDepth(source, draft.creature),
  }));
  async function calibrate(draft: CreatureDraft & FoeCount): Promise<void> {
    const { creature, count, profile } = draft;
    const lineUp = [[creature, count]] as const;
    const toBlock = (scaled: NeutralProfile) => converter.toBlock(draft, scaled);
    const matchupWith = (block: RawValue) => arena.matchupAgainst(lineUp, converter.load(creature, block));
    blocks.set(creature, await calibrateBlock(simulator, source.matchupAgainst(lineUp), profile, toBlock, matchupWith));
  }
  const minionsFirst = counted.toSorted((a, b) => a.depth - b.depth);
  for (const sameDepth of groupBy(minionsFirst, ({ depth }) => String(depth))) {
    await simulator.map(sameDepth, calibrate);
    arena = target(file.overrides(blocks));
  }

  const converted = await simulator.map(counted, async (draft): Promise<ConvertedCreature> => {
    const { creature, count, lost, profile } = draft;
    return {
      creature,
      count,
      ...(await confirmConversion(simulator, request, arena, draft)),
      isWeakest: isEqual(blocks.get(creature), converter.toBlock(draft, weakestProfile(profile))),
      lost,
      isReplaced: source.bestiary.hasBlock(creature, to),
    };
  });
  const leftOut = monstersAmong(source.leftOut, source);
  return { from: source.system, to, creatures: converted, leftOut, file: file.text(name, blocks) };
}
