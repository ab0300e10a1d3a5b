import type { Book, Creature, Grid, Part } from '../report/book/book.js';
import { counted } from '../report/creatures/grammar.js';
import type { Entry } from '../report/creatures/stat-block.js';
import { printable } from '../report/formats/printable.js';
import { documentOf, type PartReader } from './document.js';
import { StatBlockView } from './stat-block.js';

const idOf = ({ system }: Part, { number }: Creature): string => `${system}-${number}`;

const Paragraph = ({ name, text }: Entry) => (
  <p class="note">
    <strong>{printable(name)}.</strong> {printable(text)}
  </p>
);

/** A mark hangs outside its figure, so that the figures of a column line up. */
function Figure({ text }: { text: string }) {
  const [, figure, marks] = /^(.*?)([*†]*)$/.exec(text) ?? [];
  return (
    <td>
      {figure}
      {marks && <span class="mark">{marks}</span>}
    </td>
  );
}

const Head = ({ labels }: { labels: readonly string[] }) => (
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

const Fights = ({ head, rows }: Grid) => (
  <table class="fights">
    <Head labels={head} />
    <tbody>
      {rows.map(([tier, ...cells]) => (
        <tr key={tier}>
          <th scope="row">{printable(tier)}</th>
          {cells.map((cell, at) => (
            <Figure key={at} text={cell} />
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

function CreatureView({ part, creature }: { part: Part; creature: Creature }) {
  const { number, block, worth, fights, play } = creature;
  const aside = (
    <>
      {worth && <span class="worth">{worth}</span>}
      <span class="number">{number}</span>
    </>
  );
  return (
    <div class="creature" id={idOf(part, creature)}>
      <StatBlockView block={{ ...block, description: block.description.replace(/\s+/g, ' ').trim() }} aside={aside}>
        {fights && (
          <div class="measured">
            <Fights {...fights} />
            {play && <Paragraph {...play} />}
          </div>
        )}
      </StatBlockView>
    </div>
  );
}

const Link = ({ part, creature }: { part: Part; creature: Creature }) => (
  <a href={`#${idOf(part, creature)}`}>
    <span>{printable(creature.block.name)}</span> <span class="at">{creature.number}</span>
  </a>
);

const ByName = ({ part }: { part: Part }) => (
  <section class="index" id={`${part.system}-names`}>
    <h2>Index by name</h2>
    <ul>
      {part.creatures.map((creature) => (
        <li key={creature.number}>
          <Link part={part} creature={creature} />
        </li>
      ))}
    </ul>
  </section>
);

const ByDanger = ({ part, about, head, rows }: { part: Part } & NonNullable<Part['byDanger']>) => (
  <section class="index danger" id={`${part.system}-danger`}>
    <h2>Index by danger</h2>
    <p class="about">{about}</p>
    <table>
      <Head labels={['Creature', ...head]} />
      <tbody>
        {rows.map(({ creature, cells }) => (
          <tr key={creature.number}>
            <th scope="row">
              <Link part={part} creature={creature} />
            </th>
            {cells.map((cell, at) => (
              <td key={at}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </section>
);

function PartView({ book, part }: { book: Book; part: Part }) {
  const { system, title, key, creatures, byDanger } = part;
  return (
    <section class="part" id={system}>
      <header class="title">
        <h1>{printable(book.title)}</h1>
        <p>
          {counted(creatures.length, 'creature')} for {title}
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
            <Paragraph key={entry.name} {...entry} />
          ))}
        </div>
      </section>
      <ByName part={part} />
      <section class="creatures" id={`${system}-creatures`}>
        <h2>Creatures</h2>
        <div class="columns">
          {creatures.map((creature) => (
            <CreatureView key={creature.number} part={part} creature={creature} />
          ))}
        </div>
      </section>
      {byDanger && <ByDanger part={part} {...byDanger} />}
    </section>
  );
}

export const bookDocument = (book: Book, readPart: PartReader): string =>
  documentOf(
    book.title,
    ['base.css', 'book.css'].map(readPart).join(''),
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
