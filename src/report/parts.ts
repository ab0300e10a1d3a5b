import type { Member, Side } from '../engine/matchup.js';
import { allSidesOf, type Encounter } from '../scenario/encounter.js';
import type { Case } from '../scenario/scenario.js';
import { isUnpractised } from '../simulate/expert/plan.js';
import { replay } from '../simulate/replay.js';
import { rulingsOf } from './assumptions.js';
import { statBlockOf } from './creatures/stat-block.js';
import type { Block, Fighter, KeyFigure, Report } from './report.js';
import { resultNamer } from './words.js';

/** What the pages of all commands are built from. */

export type PageParts = Pick<Report, 'lead' | 'details'>;

const MOST_REPLAY_LINES = 400;
/** Later results go without a fight to read, which is slow to make and long to store. */
export const MOST_WITH_STORIES = 12;
export const MOST_FIGURES = 4;

/** Everyone who takes part in a case, with what `didOf` says that each did. */
export function fightersOf(
  { encounter, system, descriptions }: Case,
  didOf?: (side: Side, member: Member) => KeyFigure[],
): Fighter[] {
  return allSidesOf(encounter).flatMap((side, at) =>
    side.members
      .filter(({ count }) => count > 0)
      .map((member) => ({
        statBlock: statBlockOf(member.name, member.sheet, system, descriptions.get(member.creature)),
        member: member.name,
        creature: member.creature,
        count: member.summonedAs === null ? member.count : 0,
        side: Math.min(1, at),
        sideName: side.name,
        did: didOf?.(side, member) ?? [],
      })),
  );
}

/** Each who takes part in any of these cases, once. A number that varies is left unsaid. */
export function castOf(cases: readonly Case[]): Fighter[] {
  const cast = new Map<string, Fighter>();
  for (const fighter of cases.flatMap((played) => fightersOf(played))) {
    const key = JSON.stringify([fighter.sideName, fighter.statBlock]);
    const isSteady = (cast.get(key) ?? fighter).count === fighter.count;
    cast.set(key, isSteady ? fighter : { ...fighter, count: 1 });
  }
  return [...cast.values()].sort((one, other) => one.side - other.side);
}

/** `encounter` must have been practised. */
export const storyOf = (title: string, encounter: Encounter, seed: number, fight: number): Block => ({
  story: title,
  lines: replay(encounter, seed, fight, MOST_REPLAY_LINES).lines,
});

/** What a page says of one of the results that a reader picks among. */
export interface Part {
  played: Case;
  /** Stands under its name, unless the first screen is about this result alone. */
  gist: Block[];
  /** Begins with a heading. */
  sections: Block[];
  /** Who fought, where that is not just those of `played`, whose first fight can then be read. */
  cast?: Block[];
}

/** The results of a page, and the rulings that they rest on. */
export function partsOf(parts: readonly Part[]): Block[] {
  const cases = parts.map(({ played }) => played);
  const resultOf = resultNamer(cases);
  const blocks = parts.flatMap(({ played, gist, sections, cast }, at) => {
    const of = resultOf(played);
    const hasStory = !cast && at < MOST_WITH_STORIES && !isUnpractised(played.encounter);
    return [
      { heading: of.system },
      ...(parts.length > 1 ? gist : []),
      ...sections,
      { heading: 'Who fought' },
      ...(cast ?? [{ fighters: fightersOf(played) }]),
      ...(hasStory ? [storyOf('Read the first fight', played.encounter, played.seed, 1)] : []),
    ].map((block) => ('heading' in block ? { ...block, of } : block));
  });
  return [...blocks, ...rulingsOf(cases)];
}

/** The blocks of a terminal's answer, for a page that has a verdict of its own. */
export const withoutVerdict = (blocks: readonly Block[]): Block[] =>
  blocks.filter((block, at) => !(at === 0 && 'headline' in block));

/** Opens the section that these blocks begin with. */
export const opened = (blocks: readonly Block[]): Block[] =>
  blocks.map((block, at) => (at === 0 && 'heading' in block ? { ...block, isOpen: true } : block));
