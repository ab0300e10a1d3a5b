import type { BookChapter } from '../../analysis/book/chapters.js';
import { GRADES } from '../../analysis/metrics/grades.js';
import type { RankedCreature } from '../../analysis/rank/rank.js';
import type { Character } from '../../engine/system/system-reader.js';
import { type Credit, creditsOf, mergeCredits } from '../../scenario/resolve/credits.js';
import type { Scenario } from '../../scenario/scenario.js';
import { capitalise } from '../../schema/spelling.js';
import { displayTitle } from '../creatures/grammar.js';
import { statBlockOf } from '../creatures/stat-block.js';
import { gradeCount } from '../rank/format.js';
import { formatCredit } from '../text/credits.js';
import { formatCount, present, systemTitle } from '../text/format.js';
import type { Book, BookEntry, BookPart, BookSection, BookTable } from './book.js';
import { describeTips, formatRoundedBreakEven, formatRoundedThreat, tierName } from './format.js';
import { buildLegend } from './legend.js';

export const buildBook = ({ name, stem }: Pick<Scenario, 'name' | 'stem'>, chapters: readonly BookChapter[]): Book => ({
  title: name === stem ? displayTitle(stem) : name,
  parts: chapters.map(buildPart),
  credits: mergeCredits(chapters.flatMap(creditsIn)).map(formatCredit),
});

/** Returns the chapter's creatures sorted by name, including any that they summon, which a game master also needs. */
function charactersOf({ creatures, bestiary, system }: BookChapter): [string, Character][] {
  const names = new Set(creatures);
  const found: [string, Character][] = [];
  for (const name of names) {
    const character = bestiary.character(name, system, false);
    if (character === undefined) continue;
    found.push([name, character]);
    for (const { creature } of character.summons) names.add(bestiary.find(creature) ?? creature);
  }
  const sortKey = (name: string): string => displayTitle(name).replace(/^The /, '');
  const { compare } = new Intl.Collator('en', { numeric: true });
  return found.sort(([a], [b]) => compare(sortKey(a), sortKey(b)));
}

function creditsIn(chapter: BookChapter): Credit[] {
  const names = charactersOf(chapter).map(([name]) => name);
  return creditsOf(chapter.bestiary.parsed.document, names);
}

/** An entry, with the figures that the index by danger sorts on. `tiers` has its ranking against each tier. */
interface RatedEntry {
  entry: BookEntry;
  price: Character['price'];
  tiers: readonly RankedCreature[];
}

function buildPart(chapter: BookChapter): BookPart {
  const { system, bestiary, rankings } = chapter;
  const rated = charactersOf(chapter).map(([name, { sheet, price }], index): RatedEntry => {
    const tiers = rankings.flatMap(({ creatures }) => creatures.find(({ creature }) => creature === name) ?? []);
    const tips = chapter.tips.get(name);
    const entry = {
      number: index + 1,
      block: statBlockOf(name, sheet, system, bestiary.parsed.document.creatures.get(name)?.description),
      price: price.measuresThreat ? `${formatCount(price.value)} ${price.unit}` : undefined,
      grades: tiers.length > 0 && tiers.length === rankings.length ? buildGradeTable(chapter, tiers) : undefined,
      advice: tips && { name: 'Playing it', text: describeTips(tips) },
    };
    return { entry, price, tiers };
  });
  const entries = rated.map(({ entry }) => entry);
  const sections = present<BookSection>(
    { kind: 'legend', heading: 'How to read an entry', notes: buildLegend(chapter) },
    { kind: 'names', heading: 'Index by name', entries },
    { kind: 'creatures', heading: 'Creatures', entries },
    rankings.length > 0 ? indexByBreakEven(chapter, rated) : indexByPrice(rated),
  );
  return { system, title: systemTitle(system), entries, sections };
}

function buildGradeTable({ rankings }: BookChapter, tiers: readonly RankedCreature[]): BookTable<string> {
  const hasThreat = rankings.some(({ creatures }) => creatures.some(({ threat }) => threat));
  return {
    corner: 'How many',
    head: present(...GRADES.map(capitalise), hasThreat && `Threat in ${tiers[0].price.unit}`),
    rows: tiers.map((ranked, tier) => ({
      label: capitalise(tierName(rankings[tier].sampleMatchup)),
      cells: present(
        ...GRADES.map((grade) => gradeCount(ranked, grade)),
        hasThreat && { figure: formatRoundedThreat(ranked) },
      ),
    })),
  };
}

const dangerIndex = (caption: string, head: string[], rows: BookTable<BookEntry>['rows']): BookSection => ({
  kind: 'danger',
  heading: 'Index by danger',
  caption,
  table: { corner: 'Creature', head, rows },
});

/**
 * Returns the log of the break-even count, as a sort key. If the count lies outside the searched range, it is
 * extrapolated from the danger of the fight at that end.
 */
function logBreakEven({ breakEven: { value }, fights, maxCount }: RankedCreature): number {
  if (value === 0) return Math.log(0.5 / fights[0].danger.value);
  return Math.log(Number.isFinite(value) ? value : maxCount * (2 - 2 * fights[fights.length - 1].danger.value));
}

function indexByBreakEven({ rankings }: BookChapter, rated: readonly RatedEntry[]): BookSection {
  const sortKey = ({ tiers }: RatedEntry): number => tiers.reduce((sum, ranked) => sum + logBreakEven(ranked), 0);
  const rows = rated
    .filter(({ entry }) => entry.grades)
    .sort((a, b) => sortKey(a) - sortKey(b))
    .map(({ entry, tiers }) => ({
      label: entry,
      cells: tiers.map((ranked) => ({ figure: formatRoundedBreakEven(ranked) })),
    }));
  const head = rankings.map(({ sampleMatchup }) => capitalise(tierName(sampleMatchup)));
  return dangerIndex('How many it takes to beat the party half of the time.', head, rows);
}

function indexByPrice(rated: readonly RatedEntry[]): BookSection | undefined {
  const { measuresThreat, unit } = rated[0].price;
  const rows = rated
    .toSorted((a, b) => b.price.value - a.price.value)
    .map(({ entry, price }) => ({ label: entry, cells: [{ figure: formatCount(price.value) }] }));
  return measuresThreat ? dangerIndex(`By printed ${unit}.`, [unit], rows) : undefined;
}
