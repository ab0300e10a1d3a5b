import type { TopLevelSpec } from 'vega-lite';
import type { Credit } from '../scenario/credits.js';
import type { LibraryEntry } from '../scenario/standalone/left-out.js';
import type { Estimate } from '../stats/intervals.js';
import type { StatBlock } from './creatures/stat-block.js';
import type { Heading } from './heading.js';

/** An answer, ready for the terminal and for files. All text in it is plain: each exporter does its own escaping. */
export interface Report {
  title: string;
  /** Printed. */
  answer: Block[];
  /** The first screen of the page: a sentence, the figures behind it and a chart. */
  lead: Block[];
  /** The rest of the page. */
  details: Block[];
  warnings: string[];
  tables: CsvTable[];
  charts: Chart[];
  /** Further texts by file name, written whatever formats are asked for. */
  files?: Readonly<Record<string, string>>;
  /** The values of flags that its page must not show. */
  privateValues?: readonly string[];
  /** Its page prints these. By default they are those of the scenarios that were played. */
  credits?: readonly Credit[];
  /** With this, its page can play the scenario again. */
  source?: Source;
  /** What `--json` prints. */
  json: unknown;
}

/** What a page needs to play the fights again. */
export interface Source {
  file: string;
  /** The scenario as one self-contained file, with what the command line changed written in. */
  text: string;
  /** The words of the command that played the author's own file, less any `--variant`. */
  command: string[];
  /** The built-in entries that the author's own file replaces. The page lacks those that took no part. */
  replaced: LibraryEntry[];
  /** The figures to measure changes against, by metric, in the order of the results. */
  figures: Record<string, Estimate>[];
}

export interface KeyFigure {
  label: string;
  /** With its interval. */
  text: string;
  note?: string;
  /** Such as `party.win_rate`. */
  metric?: string;
}

/** A member of a line-up, with what it did. */
export interface Fighter {
  statBlock: StatBlock;
  member: string;
  creature: string;
  count: number;
  side: number;
  sideName: string;
  did: KeyFigure[];
}

/** What the terminal passes over. */
export type Exhibit =
  | { figures: KeyFigure[] }
  | { chart: Chart }
  | { fighters: Fighter[] }
  /** The lines of a replay. */
  | { story: string; lines: string[] };

export type Prose =
  | Heading
  /** The sentence that answers the question. */
  | { headline: string }
  | { text: string }
  | { items: readonly string[] };

export type Block =
  | Prose
  | Exhibit
  /** The first `labels` columns (default 1) are text; the rest are figures. */
  | { head: string[]; rows: string[][]; labels?: number }
  | { preformatted: string[] };

export type Cell = string | number | boolean | null | undefined;

export interface CsvTable {
  /** Without its extension. */
  name: string;
  columns: readonly string[];
  rows: readonly (readonly Cell[])[];
}

export interface Chart {
  /** Without its extension. */
  name: string;
  spec: TopLevelSpec;
}

export const isExhibit = (block: Block): block is Exhibit =>
  'figures' in block || 'chart' in block || 'fighters' in block || 'story' in block;
