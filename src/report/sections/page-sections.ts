import type { Member, Side } from '../../engine/setup/fight-setup.js';
import { allSidesOf, type Encounter } from '../../scenario/encounter.js';
import type { Matchup } from '../../scenario/scenario.js';
import { replay } from '../../simulate/game/replay.js';
import { needsTraining } from '../../simulate/training/plan.js';
import { statBlockOf } from '../creatures/stat-block.js';
import type { Fighter, KeyFigure, Report, ReportBlock } from '../model/report.js';
import { resultNamer } from '../text/format.js';
import { rulingBlocks } from './assumptions.js';

/** Building blocks that the HTML pages of all commands share. */

export type PageContent = Pick<Report, 'lead' | 'details'>;

const MAX_REPLAY_LINES = 400;
/** Results after this many get no replay, because replays are slow to generate and large to store. */
export const MAX_RESULTS_WITH_REPLAYS = 12;
export const MAX_KEY_FIGURES = 4;

/** Lists every member that takes part in a matchup. `keyFiguresOf` supplies the figures shown beside each. */
export function fightersOf(
  { encounter, system, descriptions }: Matchup,
  keyFiguresOf?: (side: Side, member: Member) => KeyFigure[],
): Fighter[] {
  return allSidesOf(encounter).flatMap((side, sideIndex) =>
    side.members
      .filter(({ count }) => count > 0)
      .map((member) => ({
        statBlock: statBlockOf(member.name, member.sheet, system, descriptions.get(member.creature)),
        member: member.name,
        creature: member.creature,
        count: member.summonedAs === null ? member.count : 0,
        side: Math.min(1, sideIndex),
        sideName: side.name,
        keyFigures: keyFiguresOf?.(side, member) ?? [],
      })),
  );
}

/** Lists the members of all matchups without duplicates. A count that differs between matchups becomes 1. */
export function distinctFighters(matchups: readonly Matchup[]): Fighter[] {
  const fighters = new Map<string, Fighter>();
  for (const fighter of matchups.flatMap((matchup) => fightersOf(matchup))) {
    const key = JSON.stringify([fighter.sideName, fighter.statBlock]);
    const hasSameCount = (fighters.get(key) ?? fighter).count === fighter.count;
    fighters.set(key, hasSameCount ? fighter : { ...fighter, count: 1 });
  }
  return [...fighters.values()].sort((a, b) => a.side - b.side);
}

/** Replays one fight. Any experts in `encounter` must already be trained. */
export const replayBlock = (title: string, encounter: Encounter, seed: number, fight: number): ReportBlock => ({
  replayTitle: title,
  lines: replay(encounter, seed, fight, MAX_REPLAY_LINES).lines,
});

/** The part of a page that is about one result. */
export interface ResultSection {
  matchup: Matchup;
  /** A headline and key figures. With only one result they are dropped, since the page's own lead covers it. */
  lead: ReportBlock[];
  /** The main content, which must begin with a heading. */
  sections: ReportBlock[];
  /** Replaces the default "Who fought" content, which is the matchup's members and a replay of its first fight. */
  roster?: ReportBlock[];
}

/** Lays out the sections of each result, followed by the rulings in force. */
export function resultSections(results: readonly ResultSection[]): ReportBlock[] {
  const matchups = results.map(({ matchup }) => matchup);
  const resultNameOf = resultNamer(matchups);
  const blocks = results.flatMap(({ matchup, lead, sections, roster }, index) => {
    const resultName = resultNameOf(matchup);
    const hasReplay = !roster && index < MAX_RESULTS_WITH_REPLAYS && !needsTraining(matchup.encounter);
    return [
      { heading: resultName.system },
      ...(results.length > 1 ? lead : []),
      ...sections,
      { heading: 'Who fought' },
      ...(roster ?? [{ fighters: fightersOf(matchup) }]),
      ...(hasReplay ? [replayBlock('Read the first fight', matchup.encounter, matchup.seed, 1)] : []),
    ].map((block) => ('heading' in block ? { ...block, resultName } : block));
  });
  return [...blocks, ...rulingBlocks(matchups)];
}

/** Drops a leading headline, so that terminal blocks can be reused on a page that has its own. */
export const withoutHeadline = (blocks: readonly ReportBlock[]): ReportBlock[] =>
  blocks.filter((block, index) => !(index === 0 && 'headline' in block));

/** Marks the leading heading as open, so that a page shows its section expanded. */
export const expandFirst = (blocks: readonly ReportBlock[]): ReportBlock[] =>
  blocks.map((block, index) => (index === 0 && 'heading' in block ? { ...block, isOpen: true } : block));
