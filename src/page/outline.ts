import { type Content, code, fold, OPEN, toParts, verdict } from '../report/model/build.js';
import type { Block, Part, Report, ResultName } from '../report/model/report.js';
import { formatCredit } from '../report/text/credits.js';
import { mergeCredits } from '../scenario/resolve/credits.js';

/** A report arranged for the page: a first screen (`lead`), the selectable results, and their shared sections. */
export interface PageOutline {
  title: string;
  lead: Block[];
  warnings: string[];
  /** The shared sections that come before the results. `closing` has those that come after. */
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

export const indexOfResult = (results: readonly ResultName[], { version, system }: ResultName): number =>
  results.findIndex((result) => result.version === version && result.system === system);

export const findResult = <Result extends ResultName>(
  results: readonly Result[],
  name: ResultName,
): Result | undefined => results[indexOfResult(results, name)];

/** Arranges a report for the page. `command` reproduces it, and `commandNote` goes before that. */
export function outlineOf(report: Report, command: string, commandNote?: Content): PageOutline {
  const { title, headline, parts, warnings, credits = [] } = report;
  const outline: PageOutline = { title, lead: [verdict(headline)], warnings, opening: [], results: [], closing: [] };

  /** Adds a part to `blocks`, or its sections to `result`. Without a result, a section is shared by them all. */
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
    fold('Credits', mergeCredits(credits).map(formatCredit), OPEN),
    fold('To reproduce this', [commandNote, code([command])]),
  ];
  for (const part of toParts([parts, ending])) place(part, outline.lead);
  return outline;
}
