import type { HeadingBlock, ResultName } from '../report/model/heading.js';
import type { Report, ReportBlock } from '../report/model/report.js';
import { formatCredit } from '../report/text/credits.js';
import { mergeCredits } from '../scenario/tree/credits.js';

/** A report arranged for the page: a first screen (`lead`), the selectable results, and their shared sections. */
export interface PageOutline {
  title: string;
  lead: ReportBlock[];
  warnings: string[];
  /** The shared sections that come before the results. `closing` has those that come after. */
  opening: OutlineSection[];
  results: OutlineResult[];
  closing: OutlineSection[];
}

export interface OutlineSection {
  heading: string;
  isOpen: boolean;
  blocks: ReportBlock[];
}

export interface OutlineResult extends ResultName {
  /** The blocks directly under the result's name, outside any collapsible section. */
  blocks: ReportBlock[];
  sections: OutlineSection[];
}

export const isSameResult = (a: ResultName, b: ResultName): boolean => a.version === b.version && a.system === b.system;

/** Groups a report's flat list of blocks by heading. `command` is the command line that reproduces the report. */
export function outlineOf(report: Report, command: string): PageOutline {
  const { title, lead, details, warnings } = report;
  const outline: PageOutline = { title, lead, warnings, opening: [], results: [], closing: [] };
  const results = new Map<string, OutlineResult>();
  const startSection = ({ heading, resultName, isOpen = false }: HeadingBlock): ReportBlock[] => {
    const section: OutlineSection = { heading, isOpen, blocks: [] };
    const key = JSON.stringify(resultName);
    if (resultName === undefined) (results.size === 0 ? outline.opening : outline.closing).push(section);
    else if (results.has(key)) results.get(key)?.sections.push(section);
    else results.set(key, { ...resultName, blocks: section.blocks, sections: [] });
    return section.blocks;
  };
  let blocks: ReportBlock[] = [];
  const credits = mergeCredits(report.credits ?? []).map((credit) => ({ text: formatCredit(credit) }));
  const creditBlocks = credits.length > 0 ? [{ heading: 'Credits', isOpen: true }, ...credits] : [];
  for (const block of [...details, ...creditBlocks, { heading: 'To reproduce this' }, { preformatted: [command] }]) {
    if ('heading' in block) blocks = startSection(block);
    else if (!('text' in block && block.text === '')) blocks.push(block);
  }
  return { ...outline, results: [...results.values()] };
}
