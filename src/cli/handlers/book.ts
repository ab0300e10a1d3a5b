import { measuredChapters, plainChapters } from '../../analysis/book/chapters.js';
import { plural } from '../../engine/narrator.js';
import { bookDocument } from '../../page/book.js';
import { bookOf } from '../../report/book/book.js';
import { bookMarkdown } from '../../report/book/markdown.js';
import type { Files } from '../../report/formats/files.js';
import { leftOutWords } from '../../report/party.js';
import { rankWarnings } from '../../report/rank/rank.js';
import { sumOf } from '../../stats/sum-of.js';
import { readPagePart } from '../assets.js';
import type { flags } from '../commands/book.js';
import { disk } from '../disk.js';
import { interruptibly } from '../exit.js';
import { findFiles } from '../find-files.js';
import type { Given } from '../flags.js';
import { muster } from '../muster.js';
import type { Session } from '../session.js';

/** Gives each rate to about two points. The book marks a number that this leaves in doubt. */
const USUAL_RUNS = 2_000;
/** About how many times its runs a creature is played: for each tier, and to see how to play it. */
const FOR_A_TIER = 1.5;
const FOR_PLAY = 5;

function unplayed(session: Session) {
  const files = findFiles(session.flags.files).map(({ file }) => file);
  const { first, chapters } = interruptibly(() => plainChapters(disk, files, session.selection));
  session.warn(first.warnings);
  return { first, chapters, folder: session.folderFor(first) };
}

async function played(session: Session, party: string, mostRuns: number) {
  const { host, first, arenas } = muster(session, party, { everyTier: true });
  const folder = session.folderFor(first);
  const runs = Math.min(mostRuns, host.bestiary().parsed.document.runs);
  const timesOver = sumOf(
    arenas,
    ({ creatures, variant }) => creatures.length * (FOR_A_TIER + (variant === arenas[0].variant ? FOR_PLAY : 0)),
  );
  const fights = runs * timesOver;
  const chapters = await session.during(fights, () => measuredChapters(session.pool, arenas, mostRuns));
  // What is set goes to the party's file.
  const isRenamed = session.selection.overrides?.some(({ path }) => path === 'name');
  return { first: isRenamed ? host : first, chapters, folder };
}

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const { first, chapters, folder } =
    given.party === undefined ? unplayed(session) : await played(session, given.party, session.mostRuns(USUAL_RUNS));
  const book = bookOf(first, chapters);
  const files: Files = new Map();
  if (session.formats.includes('html')) files.set('book.html', bookDocument(book, readPagePart));
  if (session.formats.includes('md')) files.set('book.md', bookMarkdown(book));
  const path = session.write(folder, files);
  session.print([
    ...book.parts.flatMap(({ title, creatures }, at) => [
      { headline: `${book.title}: ${plural(creatures.length, 'creature')} for ${title}` },
      ...leftOutWords(chapters[at].leftOut).map((text) => ({ text })),
    ]),
    ...(given.party === undefined
      ? [{ text: 'Add --party for how many make each grade of fight, and how to play them.' }]
      : []),
    {
      text: `Files are in ${path}${files.has('book.html') ? '; open book.html, and print it from there' : ''}.`,
    },
  ]);
  session.warn(rankWarnings(chapters.flatMap(({ rankings }) => rankings)));
  session.printJson(book);
}
