import type { BookChapter } from '../../analysis/book/chapters.js';
import { GRADES } from '../../analysis/metrics/grades.js';
import type { RankedCreature } from '../../analysis/rank/rank.js';
import type { Character } from '../../engine/system/system-reader.js';
import type { Scenario } from '../../scenario/scenario.js';
import { type Credit, creditsOf, mergeCredits } from '../../scenario/tree/credits.js';
import { displayTitle } from '../creatures/grammar.js';
import { type NamedText, type StatBlock, statBlockOf } from '../creatures/stat-block.js';
import { formatGradeCount } from '../rank/format.js';
import { formatCredit } from '../text/credits.js';
import { capitalise, formatCount, systemTitle } from '../text/format.js';
import { describeHabits, formatRoundedThreat, tierName } from './format.js';
import { buildLegend } from './legend.js';

/**
 * A printable bestiary, in plain text. `book --json` prints it whole, so its keys, and nested ones, must not change.
 */
export interface Book {
  title: string;
  parts: BookPart[];
  /** The author and licence lines for everything in the book. */
  credits: string[];
}

/** A table whose first column labels the rows. */
export interface BookTable {
  head: string[];
  rows: string[][];
}

export interface BookCreature {
  /** The entry number, from 1 in name order. The indexes use it, because page numbers are unknown until printing. */
  number: number;
  block: StatBlock;
  /** The printed price, such as "9 XP". It is set only for systems whose price measures threat. */
  worth?: string;
  /** The number of this creature that makes each grade of fight, for each tier of the party. */
  fights?: BookTable;
  /** Advice on how to play the creature. */
  play?: NamedText;
}

/** The part of the book that covers one rule system. */
export interface BookPart {
  system: string;
  title: string;
  /** The legend: notes that explain how to read an entry. */
  key: NamedText[];
  creatures: BookCreature[];
  /**
   * An index with the most dangerous creatures first. `about` is its caption, and `head` labels the `cells` columns.
   */
  byDanger?: { about: string; head: string[]; rows: { creature: BookCreature; cells: string[] }[] };
}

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

const creditsIn = (chapter: BookChapter): Credit[] =>
  creditsOf(
    chapter.bestiary.parsed.document,
    charactersOf(chapter).map(([name]) => name),
  );

function buildPart(chapter: BookChapter): BookPart {
  const { system, bestiary, rankings, tips } = chapter;
  const byName = rankings.map(({ creatures }) => new Map(creatures.map((ranked) => [ranked.creature, ranked])));
  const entries = charactersOf(chapter).map(([name, { sheet, price }], index) => {
    const tiers = byName.flatMap((tier) => tier.get(name) ?? []);
    const playHabits = tips.get(name);
    const creature: BookCreature = {
      number: index + 1,
      block: statBlockOf(name, sheet, system, bestiary.parsed.document.creatures.get(name)?.description),
      worth: price.measuresThreat ? `${formatCount(price.value)} ${price.unit}` : undefined,
      fights: tiers.length > 0 && tiers.length === rankings.length ? buildGradeTable(chapter, tiers) : undefined,
      play: playHabits && { name: 'Playing it', text: describeHabits(playHabits) },
    };
    return { creature, price, tiers };
  });
  return {
    system,
    title: systemTitle(system),
    key: buildLegend(chapter),
    creatures: entries.map(({ creature }) => creature),
    byDanger: rankings.length > 0 ? indexByBreakEven(chapter, entries) : indexByPrice(entries),
  };
}

function buildGradeTable({ rankings }: BookChapter, tiers: readonly RankedCreature[]): BookTable {
  const hasThreat = rankings.some(({ creatures }) => creatures.some(({ threat }) => threat));
  return {
    head: ['How many', ...GRADES.map(capitalise), ...(hasThreat ? [`Threat in ${tiers[0].price.unit}`] : [])],
    rows: tiers.map((ranked, tier) => [
      capitalise(tierName(rankings[tier].sampleMatchup)),
      ...GRADES.map((grade) => formatGradeCount(ranked, grade)),
      ...(hasThreat ? [formatRoundedThreat(ranked)] : []),
    ]),
  };
}

type CreatureEntries = readonly {
  creature: BookCreature;
  price: Character['price'];
  tiers: readonly RankedCreature[];
}[];

/**
 * Returns the log of the break-even count, as a sort key. If the count lies outside the searched range, it is
 * extrapolated from the danger of the fight at that end.
 */
function logBreakEven({ breakEven: { value }, fights, maxCount }: RankedCreature): number {
  if (value === 0) return Math.log(0.5 / fights[0].danger.value);
  return Math.log(Number.isFinite(value) ? value : maxCount * (2 - 2 * fights[fights.length - 1].danger.value));
}

function formatBreakEvenCell({ breakEven: { value }, maxCount, stalemate }: RankedCreature): string {
  if (value === 0) return 'under 1';
  if (!Number.isFinite(value)) return stalemate === undefined ? `over ${maxCount}` : 'stalemate';
  return value.toFixed(value < 9.95 ? 1 : 0);
}

function indexByBreakEven({ rankings }: BookChapter, entries: CreatureEntries): BookPart['byDanger'] {
  const sortKey = ({ tiers }: CreatureEntries[number]): number =>
    tiers.reduce((sum, ranked) => sum + logBreakEven(ranked), 0);
  return {
    about: 'How many it takes to beat the party half of the time.',
    head: rankings.map(({ sampleMatchup }) => capitalise(tierName(sampleMatchup))),
    rows: entries
      .filter(({ creature }) => creature.fights)
      .sort((a, b) => sortKey(a) - sortKey(b))
      .map(({ creature, tiers }) => ({ creature, cells: tiers.map(formatBreakEvenCell) })),
  };
}

function indexByPrice(entries: CreatureEntries): BookPart['byDanger'] {
  const [{ price }] = entries;
  if (!price.measuresThreat) return undefined;
  return {
    about: `By printed ${price.unit}.`,
    head: [price.unit],
    rows: entries
      .toSorted((a, b) => b.price.value - a.price.value)
      .map((entry) => ({ creature: entry.creature, cells: [formatCount(entry.price.value)] })),
  };
}
