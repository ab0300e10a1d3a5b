import isEqual from 'fast-deep-equal';
import { mainWeapon } from '../../engine/likeness.js';
import type { Character } from '../../engine/system-reader.js';
import { InputError } from '../../scenario/input-error.js';
import type { Override } from '../../scenario/overrides.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import type { Typed } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import { READERS } from '../../systems/all-readers.js';
import { type Arena, singlesOf } from '../arena.js';
import { timeoutRateOf } from '../ratios.js';
import { type SummaryRow, summarise } from '../summary.js';
import { nearestNumber, tellingNumber } from '../telling-number.js';
import { ConvertedFile } from './converted-file.js';
import { affordable, bestBlock, type Showing, showingOf, weakest } from './matching.js';
import type { Convertible } from './rewording.js';
import { type Draft, Workshop } from './workshop.js';

/** Gives each rate to about 2 points. */
const FRESH_RUNS = 2000;
/** A match is close if neither the party's win rate nor its share of HP lost is further off than this. */
export const CLOSE = 0.1;
/** Beyond every fight that the search plays. */
const FIRST_FRESH_FIGHT = 1_000_001;

/** A creature under one system, on fresh fights. */
export interface Trial extends Showing {
  played: Case;
  runs: number;
  /** Its stats in one line. */
  stats: string;
  timeoutRate: number;
  summary: SummaryRow[];
}

export interface Converted {
  creature: string;
  /** How many of it the party met. */
  count: number;
  before: Trial;
  after: Trial;
  isClose: boolean;
  /** Whether the new system has no lower stats for a creature of its character. */
  isWeakest: boolean;
  /** Where the match is not close: another number of it that comes nearer to the fight that it was. */
  instead?: Trial & { count: number };
  lost: readonly string[];
  /** Whether it had stats under the new system already. */
  isReplaced: boolean;
}

export interface Conversion {
  from: string;
  to: string;
  creatures: Converted[];
  /** Those that have no stats to convert. */
  leftOut: readonly string[];
  /** The text of a bestiary. */
  file: string;
}

export interface Commission {
  name: string;
  /** The files that define the creatures. */
  sources: readonly Scenario[];
  source: Arena;
  to: string;
  /** The same party under the new system, with these changes. */
  target(overrides: readonly Override[]): Arena;
  /** Of fresh fights, where the usual number will not do. */
  runs?: number;
}

export function convertible(system: string): Convertible {
  const reader = READERS[system];
  const { converter, title } = reader;
  if (converter === undefined)
    throw new InputError(
      `${title} has no way to describe or to write a creature, so nothing converts to it or from it.`,
    );
  return { ...reader, converter };
}

function statsOf({ bestiary, system }: Arena, creature: string): string {
  const { description, sheet } = bestiary.character(creature, system, false) as Character;
  const { attacks } = mainWeapon(convertible(system).converter.describe(sheet).likeness);
  return attacks > 1 ? `${description}, ${attacks} attacks` : description;
}

/** 0 for one that summons nobody. A summoner is matched after its minions, since they are part of its danger. */
function waveOf(arena: Arena, creature: string): number {
  const { bestiary, system } = arena;
  const minions = bestiary.character(bestiary.find(creature) ?? creature, system, false)?.summons ?? [];
  return Math.max(0, ...minions.map((minion) => 1 + waveOf(arena, minion.creature)));
}

/** Whichever is further off, of the party's win rate and its share of HP lost. */
const missOf = (before: Showing, after: Showing): number =>
  Math.max(...(['winRate', 'hpLost'] as const).map((figure) => Math.abs(after[figure].value - before[figure].value)));

const easeOf = ({ winRate, hpLost }: Showing): number => winRate.value - hpLost.value;

export async function convert(
  pool: Simulator,
  { name, sources, source, to, target, runs }: Commission,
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
  singlesOf(source, creatures);
  const workshop = new Workshop(source, creatures, to, { from: convertible(source.system), to: convertible(to) });
  const file = new ConvertedFile(sources, bestiary.parsed.tree, workshop.states, to);
  const drafts = creatures.map((creature) => workshop.draft(creature));
  const blocks = new Map(drafts.map((draft) => [draft.creature, workshop.block(draft, draft.likeness)]));
  let arena = target(file.overrides(blocks));
  singlesOf(arena, creatures);

  const counts = await pool.map(creatures, (creature) => tellingNumber(pool, source, creature));
  const lineUpOf = (draft: Draft) => [[draft.creature, counts[drafts.indexOf(draft)]] as const];
  const waves = creatures.map((creature) => waveOf(source, creature));
  for (const wave of new Set(waves.toSorted((a, b) => a - b))) {
    await pool.map(
      drafts.filter((_, at) => waves[at] === wave),
      async (draft) => {
        const stage = (block: Typed) => arena.stage(lineUpOf(draft), workshop.read(draft.creature, block));
        const before = source.stage(lineUpOf(draft));
        blocks.set(
          draft.creature,
          await bestBlock(pool, before, draft.likeness, (likeness) => workshop.block(draft, likeness), stage),
        );
      },
    );
    arena = target(file.overrides(blocks));
  }

  async function trial(within: Arena, creature: string, count: number): Promise<Trial> {
    const played = within.stage([[creature, count]]);
    const tallies = await pool.simulate(played, runs ?? affordable(FRESH_RUNS, played), { first: FIRST_FRESH_FIGHT });
    return {
      played,
      runs: tallies.runs,
      stats: statsOf(within, creature),
      timeoutRate: timeoutRateOf(tallies),
      summary: summarise(tallies),
      ...showingOf(tallies),
    };
  }
  async function insteadOf(
    creature: string,
    before: Trial,
    after: Trial,
    tried: number,
  ): Promise<Converted['instead']> {
    const count = await nearestNumber(pool, arena, creature, (tallies) => easeOf(showingOf(tallies)) - easeOf(before));
    if (count === tried) return undefined;
    const other = await trial(arena, creature, count);
    return missOf(before, other) < missOf(before, after) ? { ...other, count } : undefined;
  }
  const converted = await pool.map(drafts, async (draft, at): Promise<Converted> => {
    const { creature, lost, likeness } = draft;
    const count = counts[at];
    const [before, after] = [await trial(source, creature, count), await trial(arena, creature, count)];
    const isClose = missOf(before, after) <= CLOSE;
    return {
      creature,
      count,
      before,
      after,
      isClose,
      isWeakest: isEqual(blocks.get(creature), workshop.block(draft, weakest(likeness))),
      instead: isClose ? undefined : await insteadOf(creature, before, after, count),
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
