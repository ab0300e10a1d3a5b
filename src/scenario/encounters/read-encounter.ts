/** Works out which systems a scenario can be played under, and builds its fight or adventure for one of them. */

import type { Side } from '../../engine/setup/fight-setup.js';
import { foldSpelling, quote } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Encounter } from '../encounter.js';
import { FIGHT_SUBJECT } from '../metric-names.js';
import type { Bestiary } from './bestiary.js';
import { readAdventure } from './read-adventure.js';
import { checkSides, readBattlefield } from './read-battlefield.js';
import { SideReader, type Substitute, sideEntriesOf } from './side-reader.js';
import { dropAbsentTargets } from './tactics.js';

/** Lists the creatures that would take part under a system but have no stats for it. */
const creaturesWithoutStats = (bestiary: Bestiary, system: string): string[] =>
  sideEntriesOf(bestiary.parsed.document, system)
    .flatMap(({ members }) => [...members])
    .flatMap(([name, entry]) => (entry.count?.[system] === 0 ? [] : (bestiary.findMember(name, entry) ?? [])))
    .filter((creature) => !bestiary.hasBlock(creature, system));

/** Returns the systems that the file declares, or else those that everyone has stats for. The list may be empty. */
export function possibleSystems(bestiary: Bestiary): string[] {
  const { system: declared } = bestiary.parsed.document;
  return declared?.length
    ? [...new Set(declared)]
    : SYSTEM_NAMES.filter((system) => creaturesWithoutStats(bestiary, system).length === 0);
}

/** Returns `possibleSystems`, and reports a problem if there are none. */
export function requireSystems(bestiary: Bestiary): string[] {
  const systems = possibleSystems(bestiary);
  if (systems.length > 0) return systems;
  const gaps = SYSTEM_NAMES.map(
    (system) => `${quote(creaturesWithoutStats(bestiary, system)[0])} has no "${system}:" for ${READERS[system].title}`,
  );
  bestiary.parsed.root.at('sides').error(`there is no system that everyone has stats for: ${gaps.join(', and ')}`);
  return [];
}

/** Returns true if the file has a fight or an adventure. A bestiary or a party on its own has neither. */
export const isPlayable = ({ parsed: { document } }: Bestiary): boolean =>
  document.sides.size > 1 || document.steps !== undefined;

/** Builds one system's encounter, or returns undefined if there is nothing to play or a wrong number of sides. */
export function readEncounter(bestiary: Bestiary, system: string, substitute?: Substitute): Encounter | undefined {
  const { document, root } = bestiary.parsed;
  const reader = new SideReader(bestiary, system, substitute);
  const sides = [...document.sides].map(([name, entry], index) => {
    if (foldSpelling(name) === FIGHT_SUBJECT)
      root.at('sides', name).error(`results use the word ${FIGHT_SUBJECT} for the whole; give this side another name`);
    return reader.readSide(name, { ...entry, pc: entry.pc ?? index === 0 }, root.at('sides', name));
  });
  // The sides are read first, so that a file with only a party still has its errors reported.
  if (!isPlayable(bestiary)) return undefined;
  const { steps } = document;
  if (sides.length !== (steps ? 1 : 2)) {
    const cause = steps ? 'an adventure has one side, its party; foes go in its fights' : 'a fight has two sides';
    root.at('sides').error(cause);
    return undefined;
  }
  const content = steps ? readAdventure(steps, sides[0], reader) : readFight([sides[0], sides[1]], reader);
  checkSides(sides, reader, root.at('sides'));
  dropAbsentTargets([...reader.characters.keys()]);
  return { system, maxRounds: document.max_rounds, counterCount: reader.counterCount, ...content };
}

function readFight(sides: readonly [Side, Side], reader: SideReader) {
  const { bestiary, blockReader } = reader;
  warnOfSwappedSides(bestiary);
  const battlefield = readBattlefield(bestiary.parsed.document, sides, reader, bestiary.parsed.root);
  return { kind: 'fight' as const, setup: { sides, ...battlefield, rules: blockReader.rules } };
}

const PARTY_NAMES = ['party', 'pcs', 'players', 'heroes'];

/** The first side is taken as the player characters, but a tool that sorts keys would put `foes` before `party`. */
function warnOfSwappedSides({ parsed: { document, root } }: Bestiary): void {
  const [[first, { pc: firstPc }], [second, { pc: secondPc }]] = document.sides;
  if (firstPc !== undefined || secondPc !== undefined) return;
  if (PARTY_NAMES.includes(foldSpelling(second)) && !PARTY_NAMES.includes(foldSpelling(first))) {
    root
      .at('sides', second)
      .warn(`the first side, ${quote(first)}, is played as the player characters; put this side first, or set "pc:"`);
  }
}
