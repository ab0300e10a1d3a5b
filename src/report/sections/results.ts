/** The skeleton that all reports share: a part for each matchup, who fought in it, and the rulings in force. */

import type { Member, Side } from '../../engine/setup/fight-setup.js';
import { allSidesOf, type Encounter } from '../../scenario/encounter.js';
import type { Matchup } from '../../scenario/scenario.js';
import { replay } from '../../simulate/game/replay.js';
import { needsTraining } from '../../simulate/training/plan.js';
import { statBlockOf } from '../creatures/stat-block.js';
import { type Content, createReport, fighters, pageOnly, pageSection, terminalOnly, toParts } from '../model/build.js';
import type { Block, Fighter, KeyFigure, Report } from '../model/report.js';
import { matchupHeadings, matchupNamer, matchupsOf, reportTitle, resultNamer } from '../text/names.js';
import { rulingsSection } from './assumptions.js';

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
  const distinct = new Map<string, Fighter>();
  for (const fighter of matchups.flatMap((matchup) => fightersOf(matchup))) {
    const key = JSON.stringify([fighter.sideName, fighter.statBlock]);
    const hasSameCount = (distinct.get(key) ?? fighter).count === fighter.count;
    distinct.set(key, hasSameCount ? fighter : { ...fighter, count: 1 });
  }
  return [...distinct.values()].sort((a, b) => a.side - b.side);
}

/** Replays one fight. Any experts in `encounter` must already be trained. */
export const replayBlock = (title: string, encounter: Encounter, seed: number, fight: number): Block => ({
  kind: 'replay',
  title,
  lines: replay(encounter, seed, fight, MAX_REPLAY_LINES).lines,
});

/** Builds the section of a page that shows the stat blocks. */
export const whoFought = (build: () => Content): Content => pageOnly(() => pageSection('Who fought', build()));

/** Shows a matchup's members, and a replay of its first fight. `index` is the matchup's place in the report. */
export const rosterWithReplay = (matchup: Matchup, index: number): Content =>
  whoFought(() => [
    fighters(fightersOf(matchup)),
    index < MAX_RESULTS_WITH_REPLAYS &&
      !needsTraining(matchup.encounter) &&
      replayBlock('Read the first fight', matchup.encounter, matchup.seed, 1),
  ]);

/** What a report shows about one matchup. */
export interface ResultContent {
  matchup: Matchup;
  /** Builds the result's verdict and key figures for a page. A lone result has none, as the first screen covers it. */
  lead(): Content;
  content: Content;
}

/** Lays out the results, and then the rulings in force. With `hasHeadings`, the terminal heads each with its name. */
export function resultParts(results: readonly ResultContent[], { hasHeadings = false } = {}): Content {
  const matchups = matchupsOf(results);
  const nameOf = resultNamer(matchups);
  const headingOf = matchupHeadings(matchups);
  const parts = results.map(({ matchup, lead, content }) => ({
    kind: 'result' as const,
    name: nameOf(matchup),
    heading: hasHeadings ? headingOf(matchup) : undefined,
    parts: toParts([results.length > 1 && pageOnly(lead), content]),
  }));
  return [parts, pageOnly(() => rulingsSection(matchups))];
}

/** What a command supplies if it answers its question separately for each matchup. */
interface MatchupReportSpec<Result> {
  /** Sums up all the results. The terminal shows it only with an overview, since each result has its own verdict. */
  headline: string;
  /** Builds the key figures and the chart that follow the headline. */
  firstScreen(): Content;
  /** Builds a result's verdict and key figures, for a page with several results. */
  lead(result: Result): Content;
  content(result: Result, index: number): Content;
  /** If this is given, the terminal shows the headline and this in place of the results. */
  overview?: Content;
  /** `name` identifies the result among the others. */
  warnings(result: Result, name: string): string[];
  /** The files, and anything else that follows the results. */
  ending: Content;
}

/** Lays out a report that has a part for each matchup. */
export function matchupReport<Result extends { matchup: Matchup }>(
  results: readonly Result[],
  spec: MatchupReportSpec<Result>,
): Report {
  const matchups = matchupsOf(results);
  const nameOf = matchupNamer(matchups);
  const warnings = results.flatMap((result) => spec.warnings(result, nameOf(result.matchup)));
  const contents = results.map((result, index) => ({
    matchup: result.matchup,
    lead: () => spec.lead(result),
    content: spec.content(result, index),
  }));
  const parts = resultParts(contents, { hasHeadings: true });
  const terminalOpening = spec.overview ? (['title', 'headline'] as const) : [];
  return createReport({ title: reportTitle(matchups), headline: spec.headline, terminalOpening, warnings }, [
    pageOnly(spec.firstScreen),
    spec.overview ? [terminalOnly(spec.overview), pageOnly(() => parts)] : parts,
    spec.ending,
  ]);
}
