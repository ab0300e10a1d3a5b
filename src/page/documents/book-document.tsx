/** Renders the printable bestiary that `fairfight book` writes. The page has no scripts. */

import type { ComponentChildren, JSX } from 'preact';
import type { NamedText } from '../../engine/system/stat-block-view.js';
import type { Book, BookEntry, BookPart, BookSection, BookTable } from '../../report/book/book.js';
import { countInWords } from '../../report/creatures/grammar.js';
import { printable } from '../../report/text/printable.js';
import { StatBlockCard } from '../components/stat-block-card.js';
import { type AssetReader, renderDocument } from './report-document.js';

const NamedParagraph = ({ name, text }: NamedText) => (
  <p class="note">
    <strong>{printable(name)}.</strong> {printable(text)}
  </p>
);

interface TableProps<Label> {
  table: BookTable<Label>;
  className?: string;
  renderLabel(label: Label): ComponentChildren;
}

/** Footnote marks go in a span that hangs outside the number, so that the numbers in a column line up. */
function Table<Label>({ table: { corner, head, rows }, className, renderLabel }: TableProps<Label>) {
  return (
    <table class={className}>
      <thead>
        <tr>
          {[corner, ...head].map((label) => (
            <th key={label} scope="col">
              {printable(label)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, cells }, row) => (
          <tr key={row}>
            <th scope="row">
              {renderLabel(label)}
              {cells.some(({ deathChance }) => deathChance) && <span class="deaths">a hero dies</span>}
            </th>
            {cells.map(({ figure, marks, deathChance }, column) => (
              <td key={column}>
                {figure}
                {marks && <span class="mark">{marks}</span>}
                {deathChance && <span class="deaths">{deathChance}</span>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function EntryView({ system, entry }: { system: string; entry: BookEntry }) {
  const { number, block, price, grades, advice } = entry;
  const aside = (
    <>
      {price && <span class="price">{price}</span>}
      <span class="number">{number}</span>
    </>
  );
  return (
    <div class="creature" id={`${system}-${number}`}>
      <StatBlockCard block={{ ...block, description: block.description.replace(/\s+/g, ' ').trim() }} aside={aside}>
        {(grades || advice) && (
          <div class="measured">
            {grades && <Table className="fights" table={grades} renderLabel={printable} />}
            {advice && <NamedParagraph {...advice} />}
          </div>
        )}
      </StatBlockCard>
    </div>
  );
}

function sectionBody(section: BookSection, system: string): JSX.Element {
  const link = ({ number, block }: BookEntry) => (
    <a href={`#${system}-${number}`}>
      <span>{printable(block.name)}</span> <span class="index-number">{number}</span>
    </a>
  );
  switch (section.kind) {
    case 'legend':
      return (
        <div class="columns">
          {section.notes.map((note) => (
            <NamedParagraph key={note.name} {...note} />
          ))}
        </div>
      );
    case 'names':
      return (
        <ul>
          {section.entries.map((entry) => (
            <li key={entry.number}>{link(entry)}</li>
          ))}
        </ul>
      );
    case 'creatures':
      return (
        <div class="columns">
          {section.entries.map((entry) => (
            <EntryView key={entry.number} system={system} entry={entry} />
          ))}
        </div>
      );
    case 'danger':
      return (
        <>
          <p class="index-caption">{section.caption}</p>
          <Table table={section.table} renderLabel={link} />
        </>
      );
  }
}

const SECTION_CLASSES: Readonly<Record<BookSection['kind'], string>> = {
  legend: 'legend',
  names: 'index',
  creatures: 'creatures',
  danger: 'index danger',
};

function PartView({ book, part }: { book: Book; part: BookPart }) {
  const { system, title, entries, sections } = part;
  const otherParts = book.parts.filter((other) => other !== part);
  return (
    <section class="part" id={system}>
      <header class="title">
        <h1>{printable(book.title)}</h1>
        <p>
          {countInWords(entries.length, 'creature')} for {title}
        </p>
        <nav aria-label={`Contents for ${title}`}>
          <a href={`#${system}-creatures`}>Creatures</a>
          <a href={`#${system}-names`}>By name</a>
          {sections.some(({ kind }) => kind === 'danger') && <a href={`#${system}-danger`}>By danger</a>}
          {otherParts.map((other) => (
            <a key={other.system} href={`#${other.system}`}>
              For {other.title}
            </a>
          ))}
        </nav>
      </header>
      {sections.map((section) => (
        <section
          key={section.kind}
          class={SECTION_CLASSES[section.kind]}
          id={section.kind === 'legend' ? undefined : `${system}-${section.kind}`}
        >
          <h2>{section.heading}</h2>
          {sectionBody(section, system)}
        </section>
      ))}
    </section>
  );
}

export const renderBookDocument = (book: Book, readAsset: AssetReader): string =>
  renderDocument(
    book.title,
    ['base.css', 'book.css'].map(readAsset).join(''),
    <main>
      {book.parts.map((part) => (
        <PartView key={part.system} book={book} part={part} />
      ))}
      {book.credits.length > 0 && (
        <section class="legend credits">
          <h2>Credits</h2>
          {book.credits.map((credit) => (
            <p key={credit}>{printable(credit)}</p>
          ))}
        </section>
      )}
    </main>,
  );
