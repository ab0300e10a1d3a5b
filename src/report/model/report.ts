import type { TopLevelSpec } from 'vega-lite';
import type { LibraryEntry } from '../../scenario/standalone/omitted.js';
import type { Credit } from '../../scenario/tree/credits.js';
import type { Estimate } from '../../stats/intervals.js';
import type { StatBlock } from '../creatures/stat-block.js';
import type { HeadingBlock } from './heading.js';

/** The output of one command, ready for any exporter. All text is plain: each exporter does its own escaping. */
export interface Report {
  title: string;
  /** The blocks that are printed in the terminal. */
  answer: ReportBlock[];
  /** The first screen of the HTML page: a headline, its key figures and a chart. */
  lead: ReportBlock[];
  /** The rest of the HTML page. */
  details: ReportBlock[];
  warnings: string[];
  tables: CsvTable[];
  charts: Chart[];
  /** Extra text files, keyed by file name. They are written whichever formats are requested. */
  files?: Readonly<Record<string, string>>;
  /** Flag values that must not appear on the page. */
  privateValues?: readonly string[];
  /** The credits that the page prints. They default to those of the scenarios that were simulated. */
  credits?: readonly Credit[];
  /** When this is set, the page can rerun the scenario in the browser. */
  source?: PageSource;
  /** The value that `--json` prints. Its keys are public and must not change. */
  json: unknown;
}

/** The data that a page needs to rerun its scenario in the browser. */
export interface PageSource {
  file: string;
  /** The scenario as one self-contained file, with command-line overrides applied. */
  text: string;
  /** The arguments of the command that ran the author's original file, without any `--variant`. */
  command: string[];
  /** The built-in entries that the original file overrides. `text` leaves out the ones that no fight uses. */
  replaced: LibraryEntry[];
  /** The original figures, to compare edits against. There is one record per result, keyed by metric name. */
  figures: Record<string, Estimate>[];
}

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
  member: string;
  creature: string;
  /** The number of copies, or 0 for a creature that appears only when summoned. */
  count: number;
  /** 0 for the party, and 1 for any opposing side. */
  side: number;
  sideName: string;
  keyFigures: KeyFigure[];
}

/** Blocks that only the page shows. The terminal skips them. */
export type PageOnlyBlock =
  | { figures: KeyFigure[] }
  | { chart: Chart }
  | { fighters: Fighter[] }
  /** A replay of one fight. */
  | { replayTitle: string; lines: string[] };

export type ProseBlock =
  | HeadingBlock
  /** The sentence that answers the user's question. */
  | { headline: string }
  | { text: string }
  | { items: readonly string[] };

export type ReportBlock =
  | ProseBlock
  | PageOnlyBlock
  /** A table. The first `labels` columns (default 1) hold text, and the rest hold figures. */
  | { head: string[]; rows: string[][]; labels?: number }
  | { preformatted: string[] };

export type CsvCell = string | number | boolean | null | undefined;

export interface CsvTable {
  /** The file name, without its extension. */
  name: string;
  columns: readonly string[];
  rows: readonly (readonly CsvCell[])[];
}

export interface Chart {
  /** The file name, without its extension. */
  name: string;
  spec: TopLevelSpec;
}

export const isPageOnly = (block: ReportBlock): block is PageOnlyBlock =>
  'figures' in block || 'chart' in block || 'fighters' in block || 'replayTitle' in block;
