/** Renders the printable bestiary that `fairfight book` writes. The page has no scripts. */

import type { Book, BookCreature, BookPart, BookTable } from '../../report/book/book.js';
import { countInWords } from '../../report/creatures/grammar.js';
import type { NamedText } from '../../report/creatures/stat-block.js';
import { printable } from '../../report/exporters/printable.js';
import { StatBlockCard } from '../components/stat-block-card.js';
import { type AssetReader, renderDocument } from './report-document.js';

const anchorId = ({ system }: BookPart, { number }: BookCreature): string => `${system}-${number}`;

const NamedParagraph = ({ name, text }: NamedText) => (
  <p class="note">
    <strong>{printable(name)}.</strong> {printable(text)}
  </p>
);

/** Footnote marks go in a span that hangs outside the number, so that the numbers in a column line up. */
function FigureCell({ text }: { text: string }) {
  const [, figure, footnoteMarks] = /^(.*?)([*†]*)$/.exec(text) ?? [];
  return (
    <td>
      {figure}
      {footnoteMarks && <span class="mark">{footnoteMarks}</span>}
    </td>
  );
}

const TableHead = ({ labels }: { labels: readonly string[] }) => (
  <thead>
    <tr>
      {labels.map((label) => (
        <th key={label} scope="col">
          {printable(label)}
        </th>
      ))}
    </tr>
  </thead>
);

const FightsTable = ({ head, rows }: BookTable) => (
  <table class="fights">
    <TableHead labels={head} />
    <tbody>
      {rows.map(([tier, ...cells]) => (
        <tr key={tier}>
          <th scope="row">{printable(tier)}</th>
          {cells.map((cell, index) => (
            <FigureCell key={index} text={cell} />
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

function CreatureView({ part, creature }: { part: BookPart; creature: BookCreature }) {
  const { number, block, worth, fights, play } = creature;
  const aside = (
    <>
      {worth && <span class="worth">{worth}</span>}
      <span class="number">{number}</span>
    </>
  );
  return (
    <div class="creature" id={anchorId(part, creature)}>
      <StatBlockCard block={{ ...block, description: block.description.replace(/\s+/g, ' ').trim() }} aside={aside}>
        {fights && (
          <div class="measured">
            <FightsTable {...fights} />
            {play && <NamedParagraph {...play} />}
          </div>
        )}
      </StatBlockCard>
    </div>
  );
}

const CreatureLink = ({ part, creature }: { part: BookPart; creature: BookCreature }) => (
  <a href={`#${anchorId(part, creature)}`}>
    <span>{printable(creature.block.name)}</span> <span class="at">{creature.number}</span>
  </a>
);

const NameIndex = ({ part }: { part: BookPart }) => (
  <section class="index" id={`${part.system}-names`}>
    <h2>Index by name</h2>
    <ul>
      {part.creatures.map((creature) => (
        <li key={creature.number}>
          <CreatureLink part={part} creature={creature} />
        </li>
      ))}
    </ul>
  </section>
);

const DangerIndex = ({ part, about, head, rows }: { part: BookPart } & NonNullable<BookPart['byDanger']>) => (
  <section class="index danger" id={`${part.system}-danger`}>
    <h2>Index by danger</h2>
    <p class="about">{about}</p>
    <table>
      <TableHead labels={['Creature', ...head]} />
      <tbody>
        {rows.map(({ creature, cells }) => (
          <tr key={creature.number}>
            <th scope="row">
              <CreatureLink part={part} creature={creature} />
            </th>
            {cells.map((cell, index) => (
              <td key={index}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </section>
);

function PartView({ book, part }: { book: Book; part: BookPart }) {
  const { system, title, key, creatures, byDanger } = part;
  return (
    <section class="part" id={system}>
      <header class="title">
        <h1>{printable(book.title)}</h1>
        <p>
          {countInWords(creatures.length, 'creature')} for {title}
        </p>
        <nav aria-label={`Contents for ${title}`}>
          <a href={`#${system}-creatures`}>Creatures</a>
          <a href={`#${system}-names`}>By name</a>
          {byDanger && <a href={`#${system}-danger`}>By danger</a>}
          {book.parts
            .filter((other) => other !== part)
            .map((other) => (
              <a key={other.system} href={`#${other.system}`}>
                For {other.title}
              </a>
            ))}
        </nav>
      </header>
      <section class="key">
        <h2>How to read an entry</h2>
        <div class="columns">
          {key.map((entry) => (
            <NamedParagraph key={entry.name} {...entry} />
          ))}
        </div>
      </section>
      <NameIndex part={part} />
      <section class="creatures" id={`${system}-creatures`}>
        <h2>Creatures</h2>
        <div class="columns">
          {creatures.map((creature) => (
            <CreatureView key={creature.number} part={part} creature={creature} />
          ))}
        </div>
      </section>
      {byDanger && <DangerIndex part={part} {...byDanger} />}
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
        <section class="key credits">
          <h2>Credits</h2>
          {book.credits.map((credit) => (
            <p key={credit}>{printable(credit)}</p>
          ))}
        </section>
      )}
    </main>,
  );
