/** Flattens a report into the plain list of blocks that the terminal and Markdown show. */

import { type Content, toParts } from '../model/build.js';
import type { Block, Part } from '../model/report.js';

export type TextBlock =
  | Extract<Block, { kind: 'paragraph' | 'verdict' | 'list' | 'code' | 'table' | 'gap' }>
  | { kind: 'heading'; text: string };

const withHeading = (text: string | false | undefined, parts: readonly Part[]): TextBlock[] =>
  text ? [{ kind: 'heading', text }, ...textBlocksOf(parts)] : textBlocksOf(parts);

function flatten(part: Part): TextBlock[] {
  switch (part.kind) {
    case 'section':
      return withHeading(part.printsHeading && part.heading, part.parts);
    case 'result':
      return withHeading(part.heading, part.parts);
    case 'only':
      // Markdown shows what the terminal shows.
      return part.medium === 'terminal' ? textBlocksOf(part.build()) : [];
    case 'figures':
    case 'chart':
    case 'fighters':
    case 'replay':
    case 'terms':
    case 'files':
      return [];
    default:
      return [part];
  }
}

export const textBlocksOf = (content: Content): TextBlock[] => toParts(content).flatMap(flatten);
