import { plural } from '../engine/narrator.js';
import type { Character, Place, SystemReader } from '../engine/system-reader.js';
import { quote } from '../schema/spelling.js';

/** An award as it was written, on a side or on a member. */
export interface Award {
  entry: Readonly<Record<string, number | undefined>> | undefined;
  place: Place;
}

/** The character once it has spent what it can of these points. The rest is saved toward its next stage. */
export const afterSpending = (character: Character, points: number): Character => ({
  ...character,
  sheet: character.stages.findLast((stage) => stage.points <= points)?.sheet ?? character.sheet,
  stages: character.stages.flatMap((stage) =>
    stage.points > points ? { ...stage, points: stage.points - points } : [],
  ),
});

/** The keys of a side's or a member's `award` that a system reads. */
export const awardKeys = ({ purchases, experience }: SystemReader): string[] =>
  purchases === undefined ? [experience] : [purchases, experience];

const keysGiven = (reader: SystemReader, { entry }: Award): string[] =>
  awardKeys(reader).filter((key) => entry?.[key] !== undefined);

/** A member's character after its own award or, if it has none under this system, its side's. */
export function awarded(name: string, character: Character, reader: SystemReader, own: Award, side: Award): Character {
  const award = keysGiven(reader, own).length > 0 ? own : side;
  const [key] = keysGiven(reader, award);
  const amount = award.entry?.[key] ?? 0;
  const { stages } = character;
  if (amount === 0 || stages.length === 0) return character;
  const totals = stages.map(({ points }, at) => (key === reader.purchases ? at + 1 : points));
  const most = totals[totals.length - 1];
  if (amount > most) {
    award.place
      .at(key)
      .warn(
        `under ${reader.title} the plan of ${quote(name)} runs out after ${plural(stages.length, 'item')}, ` +
          `at ${key}: ${most}, and the rest is not spent. Add to its "plan:".`,
      );
  }
  return afterSpending(character, key === reader.purchases ? stages[Math.min(amount, most) - 1].points : amount);
}

/** Tells of an award that can do nothing for these characters, as they were before it. */
export function checkAward(award: Award, reader: SystemReader, characters: readonly Character[]): void {
  const { entry = {}, place } = award;
  const keys = keysGiven(reader, award);
  if (keys.length > 1) place.problem(`give ${keys.join(' or ')}, not both`);
  else if (keys.length === 0 && Object.values(entry).some(Boolean))
    place.warn(`this gives nothing under ${reader.title}: add "${awardKeys(reader)[0]}:"`);
  else if (entry[keys[0]] && characters.length > 0 && characters.every(({ stages }) => stages.length === 0))
    place.warn(`nobody here has a "plan:" under ${reader.title}, so this award changes nothing`);
}
