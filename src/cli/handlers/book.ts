import { analyseBook, unmeasuredChapters } from '../../analysis/book/analyse.js';
import { plural } from '../../engine/narrator.js';
import { renderBookDocument } from '../../page/documents/book-document.js';
import { buildBook } from '../../report/book/build-book.js';
import { bookJson } from '../../report/book/json.js';
import { bookMarkdown } from '../../report/book/markdown.js';
import type { OutputFiles } from '../../report/exporters/render-files.js';
import { verdict } from '../../report/model/build.js';
import { rankWarnings } from '../../report/rank/rank.js';
import { leftOutNotes } from '../../report/sections/party.js';
import type { ArgsOf } from '../args/flags.js';
import { readPageAsset } from '../assets.js';
import type { book as bookCommand } from '../commands.js';
import { interruptibly } from '../exit.js';
import { disk } from '../input/disk.js';
import { findFiles } from '../input/find-files.js';
import { loadPartyAndBestiary } from '../input/party-and-bestiary.js';
import type { Session } from '../session.js';

function chaptersWithoutParty(session: Session) {
  const files = findFiles(session.flags.files).map(({ file }) => file);
  const { firstFile, chapters } = interruptibly(() => unmeasuredChapters(disk, files, session.selection));
  session.warn(firstFile.warnings);
  return { firstFile, chapters, folder: session.folderFor(firstFile) };
}

async function chaptersWithParty(session: Session, party: string, maxFoes?: string) {
  const inputs = loadPartyAndBestiary(session, party, { everyTier: true });
  const folder = session.folderFor(inputs.firstFile);
  const chapters = await session.simulate((simulator) => analyseBook(simulator, inputs, { maxFoes }));
  // `--set` applies to the party's file, so a new name has to be read from there.
  const isRenamed = session.selection.overrides?.some(({ path }) => path === 'name');
  return { firstFile: isRenamed ? inputs.partyScenario : inputs.firstFile, chapters, folder };
}

export async function handle(session: Session, args: ArgsOf<typeof bookCommand>): Promise<void> {
  const { firstFile, chapters, folder } =
    args.party === undefined
      ? chaptersWithoutParty(session)
      : await chaptersWithParty(session, args.party, args['max-foes']);
  const book = buildBook(firstFile, chapters);
  const files: OutputFiles = new Map();
  if (session.formats.includes('html')) files.set('book.html', renderBookDocument(book, readPageAsset));
  if (session.formats.includes('md')) files.set('book.md', bookMarkdown(book));
  const path = session.write(folder, files);
  session.print([
    book.parts.map(({ title, entries }, index) => [
      verdict(`${book.title}: ${plural(entries.length, 'creature')} for ${title}`),
      leftOutNotes(chapters[index].leftOut),
    ]),
    args.party === undefined && 'Add --party for how many make each grade of fight, and how to play them.',
    `Files are in ${path}${files.has('book.html') ? '; open book.html, and print it from there' : ''}.`,
  ]);
  session.warn(rankWarnings(chapters.flatMap(({ rankings }) => rankings)));
  session.printJson(bookJson(book));
}
