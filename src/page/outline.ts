import type { Heading, ResultName } from '../report/heading.js';
import type { Block, Report } from '../report/report.js';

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

const MOST_HEADLINES = 4;

export const isSameResult = (one: ResultName, other: ResultName): boolean =>
  one.version === other.version && one.system === other.system;

const withoutTitle = (heading: string, title: string): string =>
  heading.startsWith(`${title}: `) ? heading.slice(title.length + 2) : heading;

/** The first headline of each section of the answer, the figures of the first, and the first chart. */
function leadOf({ title, answer, charts }: Report): { lead: Block[]; rest: Block[] } {
  const headlines = answer.flatMap((block, at) => {
    const above = answer[at - 1];
    return 'headline' in block && (above === undefined || 'heading' in above) ? [{ block, above }] : [];
  });
  const shown = headlines.slice(0, headlines.length > MOST_HEADLINES ? 1 : undefined);
  const isAlone = headlines.length === 1;
  const figures = answer.find((block) => 'figures' in block);
  const taken: (Block | undefined)[] = isAlone ? [shown[0].block, figures] : [];
  const [first, ...others] = charts.map((chart) => ({ chart }));
  return {
    lead: [
      ...shown.map(({ block, above }) =>
        above && !isAlone ? { headline: `${withoutTitle(above.heading, title)}. ${block.headline}` } : block,
      ),
      ...(isAlone && figures ? [figures] : []),
      ...(first ? [first] : []),
    ],
    rest: [
      ...answer
        .filter((block) => !taken.includes(block))
        .map((block) => ('heading' in block ? { ...block, isOpen: true } : block)),
      ...(others.length > 0 ? [{ heading: 'More charts' }, ...others] : []),
    ],
  };
}

/** `command` reproduces the report. */
export function outlineOf(report: Report, command: string): Outline {
  const { title, details, warnings } = report;
  const { lead, rest } = report.lead ? { lead: report.lead, rest: [] } : leadOf(report);
  const outline: Outline = { title, lead, warnings, opening: [], results: [], closing: [] };
  const results = new Map<string, Result>();
  const begin = ({ heading, of, isOpen = false }: Heading): Block[] => {
    const section: Section = {
      heading: heading === title ? 'The figures' : withoutTitle(heading, title),
      isOpen,
      blocks: [],
    };
    const key = JSON.stringify(of);
    if (of === undefined) (results.size === 0 ? outline.opening : outline.closing).push(section);
    else if (results.has(key)) results.get(key)?.sections.push(section);
    else results.set(key, { ...of, blocks: section.blocks, sections: [] });
    return section.blocks;
  };
  let blocks: Block[] | undefined;
  for (const block of [...rest, ...details, { heading: 'To reproduce this' }, { preformatted: [command] }]) {
    if ('heading' in block) blocks = begin(block);
    else if (!('text' in block && block.text === '')) {
      blocks ??= begin({ heading: title, isOpen: true });
      blocks.push(block);
    }
  }
  return { ...outline, results: [...results.values()] };
}
