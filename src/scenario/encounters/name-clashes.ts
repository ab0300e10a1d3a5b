import { combatantName, type Member, type Side } from '../../engine/setup/fight-setup.js';
import type { LastingEffectSummary, SourceLocation } from '../../engine/system/system-reader.js';
import { quote } from '../../schema/spelling.js';

/** Handles members and lasting effects that would share a name in one fight. */

/** Names are compared without case, because spreadsheet programs treat `Orc 1` and `orc 1` as equal. */
const caseless = (name: string): string => name.toLowerCase();

/** Returns `name` or, if a member already has it, the first free one of `name (2)`, `name (3)` and so on. */
export function unusedName(name: string, members: readonly Member[]): string {
  const taken = new Set(members.map((member) => caseless(member.name)));
  let candidate = name;
  for (let number = 2; taken.has(caseless(candidate)); number++) candidate = `${name} (${number})`;
  return candidate;
}

/** Makes numbered names unique: if a member is called `orc 1`, two orcs become `orc #1` and `orc #2`. */
export function disambiguateNames(members: readonly Member[]): void {
  const taken = new Set(members.filter(({ count }) => count === 1).map(({ name }) => caseless(name)));
  for (const member of members.filter(({ count }) => count > 1)) {
    const names = () => Array.from({ length: member.count }, (_, copy) => caseless(combatantName(member, copy)));
    while (names().some((name) => taken.has(name))) member.numberPrefix += '#';
    for (const name of names()) taken.add(name);
  }
}

interface EffectSource {
  member: Member;
  side: number;
  effect: LastingEffectSummary;
}

function reaches({ member, side, effect }: EffectSource, target: Member, targetSide: number): boolean {
  if (effect.reaches === 'self') return target === member;
  return effect.reaches === 'everyone' || (effect.reaches === 'allies') === (targetSide === side);
}

const differInStrength = ({ strengths: a }: LastingEffectSummary, { strengths: b }: LastingEffectSummary): boolean =>
  a.size !== b.size || [...a].some(([kind, strength]) => b.get(kind) !== strength);

/**
 * Warns if two creatures can give one target lasting effects with the same name but different strengths. The later
 * effect replaces the earlier one, even if it is weaker.
 */
export function warnOfClashingEffects(
  sides: readonly Side[],
  effectsOf: (member: Member) => readonly LastingEffectSummary[],
  locationOf: (member: Member, ability: string) => SourceLocation,
): void {
  const present = sides.flatMap(({ members }, side) =>
    members.filter(({ count }) => count > 0).map((member) => ({ member, side })),
  );
  const sourcesByName = new Map<string, EffectSource[]>();
  for (const source of present.flatMap((entry) => effectsOf(entry.member).map((effect) => ({ ...entry, effect })))) {
    const { name } = source.effect;
    const sameName = sourcesByName.get(name) ?? [];
    const clash = sameName.find(
      (other) =>
        other.member.creature !== source.member.creature &&
        differInStrength(other.effect, source.effect) &&
        present.some(({ member, side }) => reaches(other, member, side) && reaches(source, member, side)),
    );
    sourcesByName.set(name, [...sameName, source]);
    if (clash === undefined) continue;
    locationOf(source.member, name).warn(
      `${quote(clash.member.creature)} and ${quote(source.member.creature)} each have ${quote(name)}, of different strengths. A second dose replaces the first, so the weaker can undo the stronger. To have them add up, rename one.`,
    );
  }
}
