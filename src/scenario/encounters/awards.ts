/** Spends experience that is awarded before a fight on the stages of each character's advancement plan. */

import { plural } from '../../engine/narrator.js';
import type { Character, SourceLocation, SystemReader } from '../../engine/system/system-reader.js';
import { quote } from '../../schema/spelling.js';
import { awardKeys, type MemberEntry } from '../schema/document-schema.js';

/** A side or a member, either of which may have an `award`. */
interface AwardOwner {
  entry: Pick<MemberEntry, 'award'>;
  location: SourceLocation;
}

/** Returns the character after it buys every stage that `points` covers. A stage's price includes all before it. */
export const afterSpending = (character: Character, points: number): Character => ({
  ...character,
  sheet: character.stages.findLast((stage) => stage.points <= points)?.sheet ?? character.sheet,
  stages: character.stages.flatMap((stage) =>
    stage.points > points ? { ...stage, points: stage.points - points } : [],
  ),
});

const keysPresent = (reader: SystemReader, { entry }: AwardOwner): string[] =>
  awardKeys(reader).filter((key) => entry.award?.[key] !== undefined);

/** Applies a member's award or, failing that, its side's: `owners` are in that order. Warns if the plan runs out. */
export function applyAward(name: string, character: Character, reader: SystemReader, owners: AwardOwner[]): Character {
  const owner = owners.find((each) => keysPresent(reader, each).length > 0);
  if (owner === undefined) return character;
  const [key] = keysPresent(reader, owner);
  const amount = owner.entry.award?.[key];
  const { stages } = character;
  if (!amount || stages.length === 0) return character;
  // An award counts either the stages that it buys, or points.
  const countsStages = key === reader.stageCountKey;
  const max = countsStages ? stages.length : stages[stages.length - 1].points;
  if (amount > max) {
    const cause = `under ${reader.title} the plan of ${quote(name)} runs out after ${plural(stages.length, 'item')}`;
    const location = owner.location.at('award', key);
    location.warn(`${cause}, at ${key}: ${max}, and the rest is not spent. Add to its "plan:".`);
  }
  return afterSpending(character, countsStages ? stages[Math.min(amount, max) - 1].points : amount);
}

/** Reports an award that is contradictory or has no effect. Pass the characters as they were before the award. */
export function checkAward(owner: AwardOwner, reader: SystemReader, characters: readonly Character[]): void {
  const { award = {} } = owner.entry;
  const location = owner.location.at('award');
  const keys = keysPresent(reader, owner);
  if (keys.length > 1) location.error(`give ${keys.join(' or ')}, not both`);
  else if (keys.length === 0 && Object.values(award).some(Boolean))
    location.warn(`this gives nothing under ${reader.title}: add "${awardKeys(reader)[0]}:"`);
  else if (award[keys[0]] && characters.length > 0 && characters.every(({ stages }) => stages.length === 0))
    location.warn(`nobody here has a "plan:" under ${reader.title}, so this award changes nothing`);
}
