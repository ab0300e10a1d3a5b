import type { Chapter } from '../../analysis/book/chapters.js';
import { GRADES } from '../../analysis/grades.js';
import type { Ranked } from '../../analysis/rank/rank.js';
import type { Character } from '../../engine/system-reader.js';
import { type Credit, creditsOf, mergeCredits } from '../../scenario/credits.js';
import type { Scenario } from '../../scenario/scenario.js';
import { nameOf } from '../creatures/grammar.js';
import { type Entry, type StatBlock, statBlockOf } from '../creatures/stat-block.js';
import { creditWords } from '../credits.js';
import { countWords } from '../rank/words.js';
import { capitalised, count, systemTitle } from '../words.js';
import { keyOf } from './key.js';
import { playWords, roundThreat, tierName } from './words.js';

/** A bestiary as it is printed. All text in it is plain: each format does its own escaping. */
export interface Book {
  title: string;
  parts: Part[];
  /** The author and licence lines of everything in the book. */
  credits: string[];
}

/** The first column names the rows. */
export interface Grid {
  head: string[];
  rows: string[][];
}

export interface Creature {
  /** From 1, in the order of names. Indexes go by it, since only the printer knows the pages. */
  number: number;
  block: StatBlock;
  /** Such as "9 XP", where the rulebook prints what a creature is worth. */
  worth?: string;
  fights?: Grid;
  play?: Entry;
}

export interface Part {
  system: string;
  title: string;
  /** How to read its entries. */
  key: Entry[];
  creatures: Creature[];
  /** The most dangerous first. `head` is of the cells. */
  byDanger?: { about: string; head: string[]; rows: { creature: Creature; cells: string[] }[] };
}

export const bookOf = ({ name, stem }: Pick<Scenario, 'name' | 'stem'>, chapters: readonly Chapter[]): Book => ({
  title: name === stem ? nameOf(stem) : name,
  parts: chapters.map(partOf),
  credits: mergeCredits(chapters.flatMap(creditsIn)).map(creditWords),
});

/** By name, with whatever they summon, which a game master needs as much. */
function charactersOf({ creatures, bestiary, system }: Chapter): [string, Character][] {
  const names = new Set(creatures);
  const found: [string, Character][] = [];
  for (const name of names) {
    const character = bestiary.character(name, system, false);
    if (character === undefined) continue;
    found.push([name, character]);
    for (const { creature } of character.summons) names.add(bestiary.find(creature) ?? creature);
  }
  const filed = (name: string): string => nameOf(name).replace(/^The /, '');
  const { compare } = new Intl.Collator('en', { numeric: true });
  return found.sort(([one], [other]) => compare(filed(one), filed(other)));
}

const creditsIn = (chapter: Chapter): Credit[] =>
  creditsOf(
    chapter.bestiary.parsed.document,
    charactersOf(chapter).map(([name]) => name),
  );

function partOf(chapter: Chapter): Part {
  const { system, bestiary, rankings, habits } = chapter;
  const byName = rankings.map(({ creatures }) => new Map(creatures.map((each) => [each.creature, each])));
  const entries = charactersOf(chapter).map(([name, { sheet, price }], at) => {
    const tiers = byName.flatMap((each) => each.get(name) ?? []);
    const own = habits.get(name);
    const creature: Creature = {
      number: at + 1,
      block: statBlockOf(name, sheet, system, bestiary.parsed.document.creatures.get(name)?.description),
      worth: price.measuresThreat ? `${count(price.value)} ${price.unit}` : undefined,
      fights: tiers.length > 0 && tiers.length === rankings.length ? fightsOf(chapter, tiers) : undefined,
      play: own && { name: 'Playing it', text: playWords(own) },
    };
    return { creature, price, tiers };
  });
  return {
    system,
    title: systemTitle(system),
    key: keyOf(chapter),
    creatures: entries.map(({ creature }) => creature),
    byDanger: rankings.length > 0 ? byMeasure(chapter, entries) : byPrice(entries),
  };
}

function fightsOf({ rankings }: Chapter, tiers: readonly Ranked[]): Grid {
  const hasThreat = rankings.some(({ creatures }) => creatures.some(({ threat }) => threat));
  return {
    head: ['How many', ...GRADES.map(capitalised), ...(hasThreat ? [`Threat in ${tiers[0].price.unit}`] : [])],
    rows: tiers.map((ranked, tier) => [
      capitalised(tierName(rankings[tier].sample)),
      ...GRADES.map((grade) => countWords(ranked, grade)),
      ...(hasThreat ? [roundThreat(ranked)] : []),
    ]),
  };
}

type Entries = readonly { creature: Creature; price: Character['price']; tiers: readonly Ranked[] }[];

/** How many of it match the party, as a logarithm. Past either end of the search, the fight at that end tells. */
function harmlessness({ breakEven: { value }, fights, most }: Ranked): number {
  if (value === 0) return Math.log(0.5 / fights[0].danger.value);
  return Math.log(Number.isFinite(value) ? value : most * (2 - 2 * fights[fights.length - 1].danger.value));
}

function matchWords({ breakEven: { value }, most, stalemate }: Ranked): string {
  if (value === 0) return 'under 1';
  if (!Number.isFinite(value)) return stalemate === undefined ? `over ${most}` : 'stalemate';
  return value.toFixed(value < 9.95 ? 1 : 0);
}

function byMeasure({ rankings }: Chapter, entries: Entries): Part['byDanger'] {
  const overall = ({ tiers }: Entries[number]): number => tiers.reduce((sum, each) => sum + harmlessness(each), 0);
  return {
    about: 'How many it takes to beat the party half of the time.',
    head: rankings.map(({ sample }) => capitalised(tierName(sample))),
    rows: entries
      .filter(({ creature }) => creature.fights)
      .sort((one, other) => overall(one) - overall(other))
      .map(({ creature, tiers }) => ({ creature, cells: tiers.map(matchWords) })),
  };
}

function byPrice(entries: Entries): Part['byDanger'] {
  const [{ price }] = entries;
  if (!price.measuresThreat) return undefined;
  return {
    about: `By printed ${price.unit}.`,
    head: [price.unit],
    rows: entries
      .toSorted((one, other) => other.price.value - one.price.value)
      .map((each) => ({ creature: each.creature, cells: [count(each.price.value)] })),
  };
}
