import type { TopLevelSpec } from 'vega-lite';

/** An answer, ready for the terminal and for files. All text in it is plain: each exporter does its own escaping. */
export interface Report {
  title: string;
  /** Printed, and at the top of the page. */
  answer: Block[];
  /** On the page only, below the charts. */
  details: Block[];
  warnings: string[];
  tables: CsvTable[];
  charts: Chart[];
  /** What `--json` prints. */
  json: unknown;
}

export type Prose =
  | { heading: string }
  /** The sentence that answers the question. */
  | { headline: string }
  | { text: string }
  | { items: readonly string[] };

export type Block =
  | Prose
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
