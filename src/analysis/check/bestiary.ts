import { InputError } from '../../scenario/input-error.js';
import { isWhole, type Selection } from '../../scenario/scenario.js';
import { BASE, isSameCase } from '../../scenario/variants.js';
import type { Simulator } from '../../simulate/simulator.js';
import { READERS } from '../../systems/all-readers.js';
import type { Arena } from '../arena.js';
import type { PartyAndFoes } from '../party-and-foes.js';
import { tellingNumber } from '../telling-number.js';
import { bestiaryBaselineFile, type Snapshot } from './baseline.js';
import { earlierBaseline, NOT_WHOLE, type Plan, type Planned, planOf, setsRuns, unknownIn } from './plan.js';
import { changesBetween, valuesOf } from './values.js';
import { COARSE, FINE } from './verdicts.js';

/** The cases that guard a bestiary: the party against so many of each creature. */

interface Entry {
  creature: string;
  variant: string;
  system: string;
}

const entryOf = ({ held, variant, system }: Snapshot): Entry[] =>
  held ? [{ creature: held.creature, variant, system }] : [];
const isSame = (one: Entry, other: Entry): boolean => one.creature === other.creature && isSameCase(one, other);

/** Those that `others` lack. A creature that they know at all is named with where it is lacking. */
function lacking(entries: readonly Entry[], others: readonly Entry[]): string[] {
  const nameOf = ({ creature, variant, system }: Entry): string =>
    others.some((other) => other.creature === creature)
      ? `${creature} (${variant === BASE ? '' : `${variant}, `}${READERS[system]?.title ?? system})`
      : creature;
  return [...new Set(entries.filter((entry) => !others.some((other) => isSame(entry, other))).map(nameOf))];
}

const hasSameValues = ({ bestiary, stage }: Arena, { held, values }: Snapshot): boolean =>
  held !== undefined && changesBetween(values, valuesOf(bestiary, stage([[held.creature, held.count]]))).length === 0;

/** `updating` finds a number for each creature that is new or changed. The rest keep the baseline's. */
export async function planBestiary(
  pool: Simulator,
  { first, arenas }: Pick<PartyAndFoes, 'first' | 'arenas'>,
  selection: Selection,
  updating: boolean,
): Promise<Plan> {
  if (updating && !isWhole(selection)) throw new InputError(NOT_WHOLE);
  const problems: string[] = [];
  const warnings: string[] = [];
  const baselineFile = bestiaryBaselineFile(first);
  const earlier = earlierBaseline(first, baselineFile, updating, warnings);
  const baseline = earlier?.snapshots ?? [];
  const entries = arenas.flatMap((arena) =>
    arena.creatures
      .filter((creature) => !arena.bestiary.isBuiltIn(creature))
      .map((creature) => ({ arena, creature, variant: arena.variant, system: arena.system })),
  );
  if (entries.length === 0) throw new InputError(`${first.file}: it has no creature of its own for the party to meet`);
  // A baseline that was once taken with more runs keeps them.
  const usualRuns = Math.max(COARSE.runs, ...baseline.map(({ runs }) => runs));
  const planned = await pool.map(entries, async (entry): Promise<Planned[]> => {
    const { arena, creature } = entry;
    const before = baseline.find((snapshot) => entryOf(snapshot).some((each) => isSame(each, entry)));
    const keepsCount = !updating || (before !== undefined && hasSameValues(arena, before));
    const count = keepsCount ? before?.held?.count : await tellingNumber(pool, arena, creature);
    if (count === undefined) return [];
    const played = arena.stage([[creature, count]]);
    const unknown = updating ? [] : unknownIn(first.file, played, before, problems);
    const runs = setsRuns(selection) ? played.runs : usualRuns;
    const fineness = (before?.runs ?? 0) >= FINE.runs && !updating ? FINE : COARSE;
    const held = { creature, count };
    return [
      {
        scenario: first,
        baselineFile,
        bestiary: arena.bestiary,
        played,
        held,
        runs,
        fineness,
        bounds: [],
        before,
        unknown,
      },
    ];
  });
  const cases = planned.flat();
  if (cases.length === 0) {
    problems.push(
      `${first.file}: there is nothing to check it against: ${baselineFile} ` +
        `${baseline.length > 0 ? 'has none of these creatures' : 'is not there'}. Take a baseline with --update.`,
    );
  }
  const known = baseline.flatMap(entryOf);
  const isAskedFor = (entry: Entry): boolean => isWhole(selection) || arenas.some((arena) => isSameCase(arena, entry));
  const unplayable = arenas[0].leftOut.filter((creature) => !entries.some((entry) => entry.creature === creature));
  // A creature cannot slip past the check by having no stats: the baseline must know it as unplayable.
  const isAccepted = (creature: string): boolean =>
    earlier?.unplayable.includes(creature) || known.some((entry) => entry.creature === creature && !isAskedFor(entry));
  const roll = {
    added: known.length > 0 ? [...lacking(entries, known), ...unplayable.filter((name) => !isAccepted(name))] : [],
    removed: lacking(known.filter(isAskedFor), entries),
    unplayable,
  };
  if (unplayable.length > 0)
    warnings.push(
      `Nothing guards these, which have no stats under a system that the party is played under: ${unplayable.join(', ')}.`,
    );
  return { ...planOf(cases, updating, problems, warnings), roll };
}
