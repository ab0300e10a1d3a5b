/** Spends experience that is awarded before a fight on the stages of each character's advancement plan. */

import { plural } from '../../engine/narrator.js';
import type { Character, SourceLocation, SystemReader } from '../../engine/system/system-reader.js';
import { quote } from '../../schema/spelling.js';
import { awardKeys } from '../schema/document-schema.js';

/** An `award` as written on a side or a member. */
interface AwardEntry {
  entry: Readonly<Record<string, number | undefined>> | undefined;
  location: SourceLocation;
}

/** Returns the character after it buys every stage that `points` covers. Leftover points go toward the next one. */
export const afterSpending = (character: Character, points: number): Character => ({
  ...character,
  sheet: character.stages.findLast((stage) => stage.points <= points)?.sheet ?? character.sheet,
  stages: character.stages.flatMap((stage) =>
    stage.points > points ? { ...stage, points: stage.points - points } : [],
  ),
});

const keysPresent = (reader: SystemReader, { entry }: AwardEntry): string[] =>
  awardKeys(reader).filter((key) => entry?.[key] !== undefined);

/** Applies the member's own award or, if it has none for this system, its side's. Warns if the plan runs out. */
export function applyAward(
  name: string,
  character: Character,
  reader: SystemReader,
  memberAward: AwardEntry,
  sideAward: AwardEntry,
): Character {
  const award = keysPresent(reader, memberAward).length > 0 ? memberAward : sideAward;
  const [key] = keysPresent(reader, award);
  const amount = award.entry?.[key] ?? 0;
  const { stages } = character;
  if (amount === 0 || stages.length === 0) return character;
  const totals = stages.map(({ points }, index) => (key === reader.purchases ? index + 1 : points));
  const max = totals[totals.length - 1];
  if (amount > max) {
    const cause = `under ${reader.title} the plan of ${quote(name)} runs out after ${plural(stages.length, 'item')}`;
    award.location.at(key).warn(`${cause}, at ${key}: ${max}, and the rest is not spent. Add to its "plan:".`);
  }
  return afterSpending(character, key === reader.purchases ? stages[Math.min(amount, max) - 1].points : amount);
}

/** Reports an award that is contradictory or has no effect. Pass the characters as they were before the award. */
export function checkAward(award: AwardEntry, reader: SystemReader, characters: readonly Character[]): void {
  const { entry = {}, location } = award;
  const keys = keysPresent(reader, award);
  if (keys.length > 1) location.error(`give ${keys.join(' or ')}, not both`);
  else if (keys.length === 0 && Object.values(entry).some(Boolean))
    location.warn(`this gives nothing under ${reader.title}: add "${awardKeys(reader)[0]}:"`);
  else if (entry[keys[0]] && characters.length > 0 && characters.every(({ stages }) => stages.length === 0))
    location.warn(`nobody here has a "plan:" under ${reader.title}, so this award changes nothing`);
}
