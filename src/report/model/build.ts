/** Builders for the parts of a report. */

import type { Term } from '../text/glossary.js';
import type { Block, Fighter, FileItem, KeyFigure, Part, Report, Section, Table } from './report.js';

/** What the builders accept. A string is a paragraph, lists are flattened, and anything empty or false is dropped. */
export type Content = Part | string | false | null | undefined | readonly Content[];

export function toParts(content: Content): Part[] {
  if (!content) return [];
  if (typeof content === 'string') return [{ kind: 'paragraph', text: content }];
  return 'kind' in content ? [content] : content.flatMap(toParts);
}

type ReportFields = Pick<Report, 'title' | 'headline' | 'warnings'> & Partial<Omit<Report, 'parts'>>;

export const createReport = (fields: ReportFields, content: Content): Report => ({
  terminalOpening: ['headline'],
  ...fields,
  parts: toParts(content),
});

export const GAP: Block = { kind: 'gap' };
export const verdict = (text: string): Block => ({ kind: 'verdict', text });
export const list = (items: readonly string[]): Block => ({ kind: 'list', items });
export const code = (lines: readonly string[]): Block => ({ kind: 'code', lines });
export const fighters = (members: readonly Fighter[]): Block => ({ kind: 'fighters', fighters: members });

/** Declares the glossary terms that the surrounding blocks use, so that a page can define them. */
export const terms = (...used: (Term | false)[]): Block => ({
  kind: 'terms',
  terms: used.filter((term) => term !== false),
});

/** Shows a command that the user can copy. */
export const command = (line: string): Block => code([`  ${line}`]);

/** Introduces a list with a paragraph. Both are dropped if there are no items. */
export const titledList = (title: string, items: readonly string[]): Content =>
  items.length > 0 && [title, list(items)];

export const keyFigures = (...figures: (KeyFigure | false | undefined)[]): Block => ({
  kind: 'figures',
  figures: figures.flatMap((figure) => figure || []),
});

/** The first `labels` columns hold text, and the rest hold figures. */
export const table = (head: Table['head'], rows: Table['rows'], labels = 1): Table => ({
  kind: 'table',
  head,
  rows,
  labels,
});

/** Builds a section, which is collapsible on a page. The terminal prints its heading too. */
export const section = (heading: string, content: Content, { isOpen = false } = {}): Section => ({
  kind: 'section',
  heading,
  isOpen,
  printsHeading: true,
  parts: toParts(content),
});

/** Builds a section that has a heading only on a page. The terminal prints its content with no heading. */
export const pageSection = (heading: string, content: Content, options?: { isOpen: boolean }): Section => ({
  ...section(heading, content, options),
  printsHeading: false,
});

/** Pass this to a section's builder to have the page show the section expanded at first. */
export const EXPANDED = { isOpen: true };

/** `build` is called only if a page is written, so it may do slow work. */
export const pageOnly = (build: () => Content): Part => ({
  kind: 'only',
  medium: 'page',
  build: () => toParts(build()),
});

export const terminalOnly = (content: Content): Part => ({
  kind: 'only',
  medium: 'terminal',
  build: () => toParts(content),
});

export const files = (...items: FileItem[]): Part => ({ kind: 'files', items });
