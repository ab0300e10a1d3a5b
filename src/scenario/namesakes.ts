import { combatantName, type Member, type Side } from '../engine/matchup.js';
import type { Dose, Place } from '../engine/system-reader.js';
import { quote } from '../schema/spelling.js';

/** Things in one fight that would share a name. */

/** A spreadsheet takes `Orc 1` and `orc 1` for one name. */
const caseless = (name: string): string => name.toLowerCase();

/** `name`, or `name (2)` and so on where a member has it already. */
export function unusedName(name: string, members: readonly Member[]): string {
  const taken = new Set(members.map((member) => caseless(member.name)));
  let unused = name;
  for (let number = 2; taken.has(caseless(unused)); number++) unused = `${name} (${number})`;
  return unused;
}

/** Beside a member called `orc 1`, two orcs are `orc #1` and `orc #2`. */
export function numberApart(members: readonly Member[]): void {
  const taken = new Set(members.filter(({ count }) => count === 1).map(({ name }) => caseless(name)));
  for (const member of members.filter(({ count }) => count > 1)) {
    const names = () => Array.from({ length: member.count }, (_, copy) => caseless(combatantName(member, copy)));
    while (names().some((name) => taken.has(name))) member.numberSign += '#';
    for (const name of names()) taken.add(name);
  }
}

interface Giver {
  member: Member;
  side: number;
  dose: Dose;
}

function reaches({ member, side, dose }: Giver, bearer: Member, bearersSide: number): boolean {
  if (dose.reaches === 'self') return bearer === member;
  return dose.reaches === 'everyone' || (dose.reaches === 'allies') === (bearersSide === side);
}

const differ = ({ strengths: one }: Dose, { strengths: other }: Dose): boolean =>
  one.size !== other.size || [...one].some(([kind, strength]) => other.get(kind) !== strength);

/** A second dose replaces the first, though it be the weaker. */
export function warnOfRivalDoses(
  sides: readonly Side[],
  dosesOf: (member: Member) => readonly Dose[],
  placeOf: (member: Member, ability: string) => Place,
): void {
  const present = sides.flatMap(({ members }, side) =>
    members.filter(({ count }) => count > 0).map((member) => ({ member, side })),
  );
  const earlier = new Map<string, Giver[]>();
  for (const giver of present.flatMap((each) => dosesOf(each.member).map((dose) => ({ ...each, dose })))) {
    const { name } = giver.dose;
    const namesakes = earlier.get(name) ?? [];
    const rival = namesakes.find(
      (other) =>
        other.member.creature !== giver.member.creature &&
        differ(other.dose, giver.dose) &&
        present.some(({ member, side }) => reaches(other, member, side) && reaches(giver, member, side)),
    );
    earlier.set(name, [...namesakes, giver]);
    if (rival === undefined) continue;
    placeOf(giver.member, name).warn(
      `${quote(rival.member.creature)} and ${quote(giver.member.creature)} each have ${quote(name)}, of different strengths. A second dose replaces the first, so the weaker can undo the stronger. To have them add up, rename one.`,
    );
  }
}
