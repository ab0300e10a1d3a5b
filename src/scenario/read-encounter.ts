import { fold, quote } from '../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../systems/all-readers.js';
import type { Bestiary } from './bestiary.js';
import type { Encounter } from './encounter.js';
import { FIGHT } from './metrics.js';
import { SideReader, type StandIn, sideEntriesOf } from './sides.js';
import { readAdventure } from './steps.js';
import { dropAbsentTargets } from './tactics.js';

/** The creatures that would take part under a system, and have no stats for it. */
const lacking = (bestiary: Bestiary, system: string): string[] =>
  sideEntriesOf(bestiary.parsed.document, system)
    .flatMap(({ members }) => [...members])
    .flatMap(([name, entry]) => (entry.count?.[system] === 0 ? [] : (bestiary.find(entry.creature ?? name) ?? [])))
    .filter((creature) => !bestiary.hasBlock(creature, system));

/** The systems that a scenario runs under, unless the command line says otherwise. There may be none. */
export function possibleSystems(bestiary: Bestiary): string[] {
  const { system: asked } = bestiary.parsed.document;
  return asked?.length ? [...new Set(asked)] : SYSTEM_NAMES.filter((system) => lacking(bestiary, system).length === 0);
}

/** The same for a variant that is to be played, where having none is a problem. */
export function systemsOf(bestiary: Bestiary): string[] {
  const systems = possibleSystems(bestiary);
  if (systems.length > 0) return systems;
  const gaps = SYSTEM_NAMES.map(
    (system) => `${quote(lacking(bestiary, system)[0])} has no "${system}:" for ${READERS[system].title}`,
  );
  bestiary.parsed.root.at('sides').problem(`there is no system that everyone has stats for: ${gaps.join(', and ')}`);
  return [];
}

/** Whether the file describes something to play, as a bestiary or a lone party does not. */
export const isPlayable = ({ parsed: { document } }: Bestiary): boolean =>
  document.sides.size > 1 || document.steps !== undefined;

export function readEncounter(bestiary: Bestiary, system: string, standIn?: StandIn): Encounter | undefined {
  const { document, root } = bestiary.parsed;
  const reader = new SideReader(bestiary, system, standIn);
  const sides = [...document.sides].map(([name, entry], index) => {
    if (fold(name) === FIGHT)
      root.at('sides', name).problem(`results use the word ${FIGHT} for the whole; give this side another name`);
    return reader.side(name, entry, index === 0, root.at('sides', name));
  });
  if (!isPlayable(bestiary)) return undefined;
  if (sides.length !== (document.steps ? 1 : 2)) {
    root
      .at('sides')
      .problem(
        document.steps ? 'an adventure has one side, its party; foes go in its fights' : 'a fight has two sides',
      );
    return undefined;
  }
  if (!document.steps) warnOfSwappedSides(bestiary);
  const { rules } = bestiary.reader(system);
  const content = document.steps
    ? readAdventure(document.steps, { bestiary, system, sides: reader, party: sides[0] })
    : {
        kind: 'fight' as const,
        matchup: { sides: [sides[0], sides[1]] as const, ...reader.field(document, sides, root), rules },
      };
  if (document.steps) reader.field({}, sides, root.at('sides'));
  dropAbsentTargets([...reader.characters.keys()]);
  return { system, maxRounds: document.max_rounds, ledgerSize: reader.ledgerSize, ...content };
}

const PLAYERS = ['party', 'pcs', 'players', 'heroes'];

/** Order alone says who the player characters are, and a tool that sorts keys puts `foes` before `party`. */
function warnOfSwappedSides({ parsed: { document, root } }: Bestiary): void {
  const [[first, { pc: firstPc }], [second, { pc: secondPc }]] = document.sides;
  if (firstPc !== undefined || secondPc !== undefined) return;
  if (PLAYERS.includes(fold(second)) && !PLAYERS.includes(fold(first))) {
    root
      .at('sides', second)
      .warn(`the first side, ${quote(first)}, is played as the player characters; put this side first, or set "pc:"`);
  }
}
