import { creditWords } from '../report/credits.js';
import type { Heading, ResultName } from '../report/heading.js';
import type { Block, Report } from '../report/report.js';
import { mergeCredits } from '../scenario/credits.js';

/** A report, laid out as a page is: a first screen, results to pick among, and what they share. */
export interface Outline {
  title: string;
  lead: Block[];
  warnings: string[];
  /** Before the results and after them. */
  opening: Section[];
  results: Result[];
  closing: Section[];
}

export interface Section {
  heading: string;
  isOpen: boolean;
  blocks: Block[];
}

export interface Result extends ResultName {
  /** What stands directly under its name. */
  blocks: Block[];
  sections: Section[];
}

export const isSameResult = (one: ResultName, other: ResultName): boolean =>
  one.version === other.version && one.system === other.system;

/** `command` reproduces the report. */
export function outlineOf(report: Report, command: string): Outline {
  const { title, lead, details, warnings } = report;
  const outline: Outline = { title, lead, warnings, opening: [], results: [], closing: [] };
  const results = new Map<string, Result>();
  const begin = ({ heading, of, isOpen = false }: Heading): Block[] => {
    const section: Section = { heading, isOpen, blocks: [] };
    const key = JSON.stringify(of);
    if (of === undefined) (results.size === 0 ? outline.opening : outline.closing).push(section);
    else if (results.has(key)) results.get(key)?.sections.push(section);
    else results.set(key, { ...of, blocks: section.blocks, sections: [] });
    return section.blocks;
  };
  let blocks: Block[] = [];
  const credits = mergeCredits(report.credits ?? []).map((credit) => ({ text: creditWords(credit) }));
  const creditBlocks = credits.length > 0 ? [{ heading: 'Credits', isOpen: true }, ...credits] : [];
  for (const block of [...details, ...creditBlocks, { heading: 'To reproduce this' }, { preformatted: [command] }]) {
    if ('heading' in block) blocks = begin(block);
    else if (!('text' in block && block.text === '')) blocks.push(block);
  }
  return { ...outline, results: [...results.values()] };
}
