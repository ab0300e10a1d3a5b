/** Builds the `Book` from its chapters: an entry for each creature, and the indexes. */

import type { BookChapter } from '../../analysis/book/analyse.js';
import type { CreatureTips } from '../../analysis/book/creature-tips.js';
import type { RankedCreature } from '../../analysis/rank/analyse.js';
import { describeAdvice } from '../../analysis/run/describe-advice.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import type { Character } from '../../engine/system/system-reader.js';
import { GRADES } from '../../scenario/grade-scale.js';
import { type Credit, creditsOf, mergeCredits } from '../../scenario/resolve/credits.js';
import type { Scenario } from '../../scenario/scenario.js';
import { capitalise } from '../../schema/spelling.js';
import { sumOf } from '../../stats/lists.js';
import { displayTitle } from '../creatures/grammar.js';
import { statBlockOf } from '../creatures/stat-block.js';
import { formatThreat, gradeCount, isMeasured } from '../rank/format.js';
import { formatCredit } from '../text/credits.js';
import { formatCount, present, systemTitle } from '../text/format.js';
import type { Book, BookEntry, BookPart, BookSection, BookTable } from './book.js';
import { buildLegend, tierName } from './legend.js';

export const buildBook = ({ name, stem }: Pick<Scenario, 'name' | 'stem'>, chapters: readonly BookChapter[]): Book => ({
  title: name === stem ? displayTitle(stem) : name,
  parts: chapters.map(buildPart),
  credits: mergeCredits(chapters.flatMap(creditsIn)).map(formatCredit),
});

/** Returns the chapter's creatures sorted by name, including any that they summon, which a game master also needs. */
function charactersOf({ creatures, bestiary, system }: BookChapter): [string, Character][] {
  const names = new Set(creatures);
  const found: [string, Character][] = [];
  // A set's iterator also visits the names that the loop adds.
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
      label: capitalise(tierName(rankings[tier].matchup)),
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
 * extrapolated from the rate of defeat in the fight at that end.
 */
function logBreakEven({ breakEven: { value }, fights, maxCount }: RankedCreature): number {
  if (value === 0) return Math.log(0.5 / fights[0].defeats.value);
  return Math.log(Number.isFinite(value) ? value : maxCount * (2 - 2 * fights[fights.length - 1].defeats.value));
}

function indexByBreakEven({ rankings }: BookChapter, rated: readonly RatedEntry[]): BookSection {
  const sortKey = ({ tiers }: RatedEntry): number => sumOf(tiers, logBreakEven);
  const rows = rated
    .filter(({ entry }) => entry.grades)
    .sort((a, b) => sortKey(a) - sortKey(b))
    .map(({ entry, tiers }) => ({
      label: entry,
      cells: tiers.map((ranked) => ({ figure: formatRoundedBreakEven(ranked) })),
    }));
  const head = rankings.map(({ matchup }) => capitalise(tierName(matchup)));
  return dangerIndex('How many it takes to beat the party half of the time.', head, rows);
}

function indexByPrice(rated: readonly RatedEntry[]): BookSection | undefined {
  const { measuresThreat, unit } = rated[0].price;
  const rows = rated
    .toSorted((a, b) => b.price.value - a.price.value)
    .map(({ entry, price }) => ({ label: entry, cells: [{ figure: formatCount(price.value) }] }));
  return measuresThreat ? dangerIndex(`By printed ${unit}.`, [unit], rows) : undefined;
}

/** Formats a threat to two significant digits, without its interval. The book's legend states the margin. */
function formatRoundedThreat({ threat }: RankedCreature): string {
  if (threat && isMeasured(threat)) return threat.value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
  if (threat === undefined || !(threat.low > 0 || Number.isFinite(threat.high))) return '–';
  return threat.low >= 10 ? `over ${Math.floor(threat.low)}` : formatThreat(threat);
}

/** Formats a break-even count with one decimal, or with none if it rounds to 10 or more. */
function formatRoundedBreakEven({ breakEven: { value }, maxCount, stalemate }: RankedCreature): string {
  if (value === 0) return 'under 1';
  if (!Number.isFinite(value)) return stalemate === undefined ? `over ${maxCount}` : 'stalemate';
  return value.toFixed(value < 9.95 ? 1 : 0);
}

function describeTips({ matchup, count, advice }: CreatureTips): string {
  const lines = advice.map((tip) => {
    const ability = tip.directive.ability && displayTitle(tip.directive.ability);
    // The tip is printed in the creature's own entry, so it need not say who follows it.
    const directive = { ...tip.directive, member: undefined, ability };
    const text = displayName(describeAdvice(matchup.encounter, 1, { ...tip, directive }));
    return `${text} (+${Math.round(tip.gain * 100)}).`;
  });
  return `${lines.join(' ') || 'No rule of thumb clearly helped.'} Tried as ${count} v. ${tierName(matchup)}.`;
}
