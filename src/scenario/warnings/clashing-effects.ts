import type { Member, Side } from '../../engine/setup/fight-setup.js';
import type { LastingEffectSummary } from '../../engine/system/system-reader.js';
import { quote } from '../../schema/spelling.js';
import type { SideReader } from '../encounters/side-reader.js';

const ADVICE =
  'A second dose replaces the first, so the weaker can undo the stronger. To have them add up, rename one.';

/** A lasting effect, and the member that can cause it. */
interface EffectSource {
  member: Member;
  side: number;
  effect: LastingEffectSummary;
}

function reaches({ member, side, effect }: EffectSource, target: Member, targetSide: number): boolean {
  if (effect.reaches === 'self') return target === member;
  if (effect.reaches === 'everyone') return true;
  return effect.reaches === 'allies' ? targetSide === side : targetSide !== side;
}

const differInStrength = ({ strengths: a }: LastingEffectSummary, { strengths: b }: LastingEffectSummary): boolean =>
  a.size !== b.size || [...a].some(([kind, strength]) => b.get(kind) !== strength);

/**
 * Warns if two creatures can give one target lasting effects with the same name but different strengths. The later
 * effect replaces the earlier one, even if it is weaker.
 */
export function warnOfClashingEffects(sides: readonly Side[], { bestiary, system, characters }: SideReader): void {
  const effectsOf = (member: Member) => characters.get(member)?.lastingEffects ?? [];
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
        !(other.effect.isAura && source.effect.isAura) &&
        differInStrength(other.effect, source.effect) &&
        present.some(({ member, side }) => reaches(other, member, side) && reaches(source, member, side)),
    );
    sourcesByName.set(name, [...sameName, source]);
    if (clash === undefined) continue;
    const { creature } = source.member;
    const cause = `${quote(clash.member.creature)} and ${quote(creature)} each have ${quote(name)}`;
    bestiary.parsed.root
      .at('creatures', creature, system, 'abilities', name)
      .warn(`${cause}, of different strengths. ${ADVICE}`);
  }
}
