/**
 * The document model. Every command turns its result into one `Report`, and each exporter renders that in one format.
 * All text is plain: each exporter does its own escaping.
 */

import type { TopLevelSpec } from 'vega-lite';
import type { Credit } from '../../scenario/resolve/credits.js';
import type { LibraryEntry } from '../../scenario/standalone/omitted.js';
import type { Estimate } from '../../stats/intervals.js';
import type { StatBlock } from '../creatures/stat-block.js';
import type { TermsBlock } from '../text/glossary.js';

export interface Report {
  title: string;
  /** The sentence that answers the user's question. A page always starts with it. */
  headline: string;
  /** What the terminal prints before the parts. It is empty if each result opens with its own heading and verdict. */
  terminalOpening: readonly ('title' | 'headline')[];
  /** The content, in order. On a page, the blocks that are outside every section and result make the first screen. */
  parts: Part[];
  warnings: string[];
  /** The credits that the page prints. They default to those of the scenarios that were simulated. */
  credits?: readonly Credit[];
  /** When this is set, the page can rerun the scenario in the browser. */
  source?: PageSource;
}

export type Part = Block | Section | ResultPart | OnlyIn | Files;

/** Blocks are plain data, so that a page can embed them as JSON. Text formats skip those that only a page can show. */
export type Block =
  | { kind: 'paragraph'; text: string }
  /** A paragraph that stands out, because it answers the question for one result or section. */
  | { kind: 'verdict'; text: string }
  | { kind: 'list'; items: readonly string[] }
  | { kind: 'code'; lines: readonly string[] }
  | Table
  /** An empty line in the terminal. */
  | { kind: 'gap' }
  | { kind: 'figures'; figures: readonly KeyFigure[] }
  | Chart
  | { kind: 'fighters'; fighters: readonly Fighter[] }
  | { kind: 'replay'; title: string; lines: readonly string[] }
  | TermsBlock;

/** A page collapses a section unless `isOpen`. Text formats print its heading only if `printsHeading`. */
export interface Section {
  kind: 'section';
  heading: string;
  isOpen: boolean;
  printsHeading: boolean;
  parts: Part[];
}

/** Identifies a result in the page's picker. */
export interface ResultName {
  /** If the report covers several scenarios, this starts with the scenario's name. */
  variant: string;
  /** The system's key, such as `arse`. */
  system: string;
}

/** Everything about one matchup. A page shows one or two results at a time, and text formats show them all. */
export interface ResultPart {
  kind: 'result';
  name: ResultName;
  /** The heading in text formats, if the result has one there. */
  heading?: string;
  parts: Part[];
}

/** `terminal` stands for every text format, so Markdown and JUnit files get what the terminal gets. */
export type Medium = 'terminal' | 'page';

/** Parts that show in only one medium. They are built on demand, so no replay is played unless a page is wanted. */
export interface OnlyIn {
  kind: 'only';
  medium: Medium;
  build(): Part[];
}

/** Things to save as files of their own. Only those at the top level of a report are saved. */
export interface Files {
  kind: 'files';
  items: readonly FileItem[];
}

/** A text file is written whichever formats are requested, and its name includes its extension. */
export type FileItem = Chart | DataTable | { kind: 'text'; name: string; text: string };

/** A table for people to read. The first `labels` columns hold text, and the rest hold figures. */
export interface Table {
  kind: 'table';
  head: readonly string[];
  rows: readonly (readonly string[])[];
  labels: number;
}

export type DataCell = string | number | boolean | null | undefined;

/** A table for programs to read, which is saved as CSV or XLSX. */
export interface DataTable {
  kind: 'data';
  /** The file name, without its extension. */
  name: string;
  columns: readonly string[];
  rows: readonly (readonly DataCell[])[];
}

export interface Chart {
  kind: 'chart';
  /** The file name, without its extension. */
  name: string;
  spec: TopLevelSpec;
}

/** The data that a page needs to rerun its scenario in the browser. */
export interface PageSource {
  file: string;
  /** The scenario as one self-contained file, with command-line overrides applied. */
  text: string;
  /** The arguments of the command that ran the author's original file, without any `--variant`. */
  command: string[];
  /**
   * The built-in creatures and spells that the original file redefines. `text` may leave those definitions out, and the
   * page offers no `--set` flags for an edit that uses one, since the original would then give other results.
   */
  replaced: LibraryEntry[];
  /** The original figures, to compare edits against. Each result, in order, has a record keyed by metric name. */
  figures: Record<string, Estimate>[];
}

/** A figure that a page shows prominently, such as the party's win rate. */
export interface KeyFigure {
  label: string;
  /** The formatted value, including its confidence interval. */
  text: string;
  note?: string;
  /** The full metric name, such as `party.win_rate`. */
  metric?: string;
}

/** One member of a side as a page shows it: its stat block, and figures on how it did. */
export interface Fighter {
  statBlock: StatBlock;
  /** The member's name on its side, and the name of the creature that it is a copy of. */
  member: string;
  creature: string;
  /** The number of copies, or 0 for a creature that appears only when summoned. */
  count: number;
  /** 0 for the party, and 1 for any opposing side. */
  side: number;
  sideName: string;
  keyFigures: KeyFigure[];
}
