import { measuredChapters, unmeasuredChapters } from '../../analysis/book/chapters.js';
import { plural } from '../../engine/narrator.js';
import { renderBookDocument } from '../../page/documents/book-document.js';
import { buildBook } from '../../report/book/build-book.js';
import { bookJson } from '../../report/book/json.js';
import { bookMarkdown } from '../../report/book/markdown.js';
import type { OutputFiles } from '../../report/exporters/render-files.js';
import { rankWarnings } from '../../report/rank/rank.js';
import { leftOutNotes } from '../../report/sections/party.js';
import { sumOf } from '../../stats/lists.js';
import type { ParsedArgs } from '../args/flags.js';
import { readPageAsset } from '../assets.js';
import type { flags } from '../commands/book.js';
import { interruptibly } from '../exit.js';
import { disk } from '../input/disk.js';
import { findFiles } from '../input/find-files.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import type { Session } from '../session.js';

/** This many fights give each rate to about two percentage points. The book marks any count that stays uncertain. */
const DEFAULT_RUNS = 2_000;
/** For the progress bar: the rough cost of one creature's tier and of its advice, in multiples of `runs` fights. */
const TIER_COST = 1.5;
const ADVICE_COST = 5;

function chaptersWithoutParty(session: Session) {
  const files = findFiles(session.flags.files).map(({ file }) => file);
  const { first, chapters } = interruptibly(() => unmeasuredChapters(disk, files, session.selection));
  session.warn(first.warnings);
  return { first, chapters, folder: session.folderFor(first) };
}

async function chaptersWithParty(session: Session, party: string, maxRuns: number) {
  const { host, first, arenas } = loadPartyAndBestiary(session, party, { everyTier: true });
  const folder = session.folderFor(first);
  const runs = Math.min(maxRuns, host.bestiary().parsed.document.runs);
  const totalCost = sumOf(
    arenas,
    ({ creatures, variant }) => creatures.length * (TIER_COST + (variant === arenas[0].variant ? ADVICE_COST : 0)),
  );
  const fights = runs * totalCost;
  const chapters = await session.withProgress(fights, () => measuredChapters(session.pool, arenas, maxRuns));
  // `--set` applies to the party's file, so a new name has to be read from there.
  const isRenamed = session.selection.overrides?.some(({ path }) => path === 'name');
  return { first: isRenamed ? host : first, chapters, folder };
}

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const { first, chapters, folder } =
    args.party === undefined
      ? chaptersWithoutParty(session)
      : await chaptersWithParty(session, args.party, session.maxRuns(DEFAULT_RUNS));
  const book = buildBook(first, chapters);
  const files: OutputFiles = new Map();
  if (session.formats.includes('html')) files.set('book.html', renderBookDocument(book, readPageAsset));
  if (session.formats.includes('md')) files.set('book.md', bookMarkdown(book));
  const path = session.write(folder, files);
  session.print([
    ...book.parts.flatMap(({ title, entries }, index) => [
      { headline: `${book.title}: ${plural(entries.length, 'creature')} for ${title}` },
      ...leftOutNotes(chapters[index].leftOut).map((text) => ({ text })),
    ]),
    ...(args.party === undefined
      ? [{ text: 'Add --party for how many make each grade of fight, and how to play them.' }]
      : []),
    {
      text: `Files are in ${path}${files.has('book.html') ? '; open book.html, and print it from there' : ''}.`,
    },
  ]);
  session.warn(rankWarnings(chapters.flatMap(({ rankings }) => rankings)));
  session.printJson(bookJson(book));
}
