/**
 * Converts a bestiary to another system. Each creature is first translated without simulation (`CreatureConverter`).
 * Its stats are then calibrated to give the party the same fight (`calibrateBlock`), and checked on fresh fights.
 */

import isEqual from 'fast-deep-equal';
import { mainWeapon } from '../../engine/system/converter.js';
import type { Character } from '../../engine/system/system-reader.js';
import { InputError } from '../../scenario/input-error.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import type { Override } from '../../scenario/tree/overrides.js';
import type { RawValue } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import { READERS } from '../../systems/all-readers.js';
import { type Arena, singleFoeMatchups } from '../arena/arena.js';
import { timeoutRateOf } from '../metrics/ratios.js';
import { type SummaryRow, summarise } from '../metrics/summary.js';
import { findEvenCount, findNearestCount } from '../search/even-count.js';
import { calibrateBlock, type FightMetrics, fightMetricsOf, runsWithinBudget, weakestProfile } from './calibrate.js';
import { ConvertedFile } from './converted-file.js';
import { CreatureConverter, type CreatureDraft } from './creature-converter.js';
import type { ConvertibleSystem } from './homebrew-translator.js';

/** This many runs measure a rate to about ±2 points. */
const FRESH_RUNS = 2000;
/** A match is close if both the party's win rate and its fraction of HP lost are within this of the original's. */
export const CLOSE_MATCH_GAP = 0.1;
/** The search never reaches this fight number, so the fights from here on are independent of it. */
const FIRST_FRESH_FIGHT = 1_000_001;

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
  Math.max(...(['winRate', 'hpLost'] as const).map((key) => Math.abs(after[key].value - before[key].value)));

/** Returns a single measure of how easy the fight was for the party. */
const easeOf = ({ winRate, hpLost }: FightMetrics): number => winRate.value - hpLost.value;

export async function convert(
  pool: Simulator,
  { name, sources, source, to, target, runs }: ConversionRequest,
): Promise<Conversion> {
  const { bestiary } = source;
  const [party] = bestiary.parsed.document.sides.values();
  const heroes = [...party.members].map(([member, { creature }]) => bestiary.find(creature ?? member));
  const isMonster = (creature: string): boolean => !bestiary.isBuiltIn(creature) && !heroes.includes(creature);
  const creatures = source.creatures.filter(isMonster);
  if (creatures.length === 0)
    throw new InputError(
      `${sources[0].file}: no creature but the party's has stats for ${READERS[source.system].title}, so there is nothing to convert.`,
    );
  singleFoeMatchups(source, creatures);
  const converter = new CreatureConverter(source, creatures, to, {
    from: convertibleSystem(source.system),
    to: convertibleSystem(to),
  });
  const file = new ConvertedFile(sources, bestiary.parsed.tree, converter.states, to);
  const drafts = creatures.map((creature) => converter.draft(creature));
  const blocks = new Map(drafts.map((draft) => [draft.creature, converter.toBlock(draft, draft.profile)]));
  let arena = target(file.overrides(blocks));
  singleFoeMatchups(arena, creatures);

  const counts = await pool.map(creatures, (creature) => findEvenCount(pool, source, creature));
  const lineUpOf = (draft: CreatureDraft) => [[draft.creature, counts[drafts.indexOf(draft)]] as const];
  const depths = creatures.map((creature) => summonDepth(source, creature));
  for (const depth of new Set(depths.toSorted((a, b) => a - b))) {
    await pool.map(
      drafts.filter((_, index) => depths[index] === depth),
      async (draft) => {
        const matchupWith = (block: RawValue) =>
          arena.matchupAgainst(lineUpOf(draft), converter.load(draft.creature, block));
        const before = source.matchupAgainst(lineUpOf(draft));
        blocks.set(
          draft.creature,
          await calibrateBlock(
            pool,
            before,
            draft.profile,
            (profile) => converter.toBlock(draft, profile),
            matchupWith,
          ),
        );
      },
    );
    arena = target(file.overrides(blocks));
  }

  async function runTrial(inArena: Arena, creature: string, count: number): Promise<ConversionTrial> {
    const matchup = inArena.matchupAgainst([[creature, count]]);
    const tallies = await pool.simulate(matchup, runs ?? runsWithinBudget(FRESH_RUNS, matchup), {
      first: FIRST_FRESH_FIGHT,
    });
    return {
      matchup,
      runs: tallies.runs,
      stats: statLine(inArena, creature),
      timeoutRate: timeoutRateOf(tallies),
      summary: summarise(tallies),
      ...fightMetricsOf(tallies),
    };
  }
  async function tryOtherCount(
    creature: string,
    before: ConversionTrial,
    after: ConversionTrial,
    triedCount: number,
  ): Promise<ConvertedCreature['otherCount']> {
    const count = await findNearestCount(
      pool,
      arena,
      creature,
      (tallies) => easeOf(fightMetricsOf(tallies)) - easeOf(before),
    );
    if (count === triedCount) return undefined;
    const other = await runTrial(arena, creature, count);
    return largestGap(before, other) < largestGap(before, after) ? { ...other, count } : undefined;
  }
  const converted = await pool.map(drafts, async (draft, index): Promise<ConvertedCreature> => {
    const { creature, lost, profile } = draft;
    const count = counts[index];
    const [before, after] = [await runTrial(source, creature, count), await runTrial(arena, creature, count)];
    const isClose = largestGap(before, after) <= CLOSE_MATCH_GAP;
    return {
      creature,
      count,
      before,
      after,
      isClose,
      isWeakest: isEqual(blocks.get(creature), converter.toBlock(draft, weakestProfile(profile))),
      otherCount: isClose ? undefined : await tryOtherCount(creature, before, after, count),
      lost,
      isReplaced: bestiary.hasBlock(creature, to),
    };
  });
  return {
    from: source.system,
    to,
    creatures: converted,
    leftOut: source.leftOut.filter(isMonster),
    file: file.text(name, blocks),
  };
}
