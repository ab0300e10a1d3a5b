/** Arranges a `Report` as the plain data that a page embeds and renders. */

import { type Content, code, EXPANDED, pageSection, toParts, verdict } from '../report/model/build.js';
import type { Block, Part, Report, ResultName } from '../report/model/report.js';
import { formatCredit } from '../report/text/credits.js';
import { mergeCredits } from '../scenario/resolve/credits.js';

export interface PageOutline {
  title: string;
  /** The first screen: the headline, and the blocks that are outside every section and result. */
  lead: Block[];
  warnings: string[];
  /** `opening` and `closing` hold the sections that belong to no one result, and go before and after the results. */
  opening: OutlineSection[];
  results: OutlineResult[];
  closing: OutlineSection[];
}

export interface OutlineSection {
  heading: string;
  isOpen: boolean;
  blocks: Block[];
}

export interface OutlineResult extends ResultName {
  /** The blocks directly under the result's name, outside any collapsible section. */
  blocks: Block[];
  sections: OutlineSection[];
}

export const indexOfResult = (results: readonly ResultName[], { variant, system }: ResultName): number =>
  results.findIndex((result) => result.variant === variant && result.system === system);

export const findResult = <Result extends ResultName>(
  results: readonly Result[],
  name: ResultName,
): Result | undefined => results[indexOfResult(results, name)];

/** `command` reproduces the report, and `commandNote` is printed above it. */
export function outlineOf(report: Report, command: string, commandNote?: Content): PageOutline {
  const { title, headline, parts, warnings, credits = [] } = report;
  const outline: PageOutline = { title, lead: [verdict(headline)], warnings, opening: [], results: [], closing: [] };

  /** Adds a block to `blocks`. A section goes to `result`, the result that contains it, or else to the whole page. */
  function place(part: Part, blocks: Block[], result?: OutlineResult): void {
    switch (part.kind) {
      case 'section': {
        const section: OutlineSection = { heading: part.heading, isOpen: part.isOpen, blocks: [] };
        for (const child of part.parts) place(child, section.blocks, result);
        const shared = outline.results.length === 0 ? outline.opening : outline.closing;
        if (section.blocks.length > 0) (result?.sections ?? shared).push(section);
        break;
      }
      case 'result': {
        const added: OutlineResult = { ...part.name, blocks: [], sections: [] };
        outline.results.push(added);
        for (const child of part.parts) place(child, added.blocks, added);
        break;
      }
      case 'only':
        if (part.medium === 'page') for (const child of part.build()) place(child, blocks, result);
        break;
      case 'files':
        break;
      default:
        blocks.push(part);
    }
  }

  const ending = [
    pageSection('Credits', mergeCredits(credits).map(formatCredit), EXPANDED),
    pageSection('To reproduce this', [commandNote, code([command])]),
  ];
  for (const part of toParts([parts, ending])) place(part, outline.lead);
  return outline;
}
