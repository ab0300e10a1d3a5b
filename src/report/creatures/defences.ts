import type { Defence } from '../../engine/matchup.js';
import { signed, spoken } from '../../engine/portrait.js';
import { joined, type Person } from './grammar.js';

const THINGS = new Map([
  ['weapon', 'weapons'],
  ['melee', 'melee attacks'],
  ['ranged', 'ranged attacks'],
  ['spell', 'spells'],
  ['area', 'area effects'],
  ['mind', 'mind effects'],
]);

/** What has this tag. */
export const thingsTagged = (tag: string): string =>
  THINGS.get(tag) ?? `${/\w{3}[^e]ed$/.test(tag) ? 'being ' : /\w{3}able$/.test(tag) ? 'anything ' : ''}${spoken(tag)}`;

const TAKES: Readonly<Record<Defence['takes'], (person: Person) => string | false>> = {
  none: ({ verb }) => `${verb('be')} immune to`,
  heals: ({ verb }) => `${verb('be')} healed by damage from`,
  half: ({ verb }) => `${verb('take')} half damage from`,
  double: ({ verb }) => `${verb('take')} double damage from`,
  all: () => false,
};

/** As in "is immune to poison and fear", with like defences told together. */
export function defenceWords(defences: readonly Defence[], person: Person): string[] {
  const { verb } = person;
  const things = new Map<string, string[]>();
  for (const { tag, takes, less, resist, evades, except } of defences) {
    const thing = `${thingsTagged(tag)}${except.length > 0 ? ` (unless ${joined(except.map(spoken), 'or')})` : ''}`;
    const ways = [
      TAKES[takes](person),
      less !== 0 && `${verb('take')} ${Math.abs(less)} ${less > 0 ? 'less' : 'more'} damage from`,
      resist !== 0 && `${verb('have')} ${signed(resist)} to resist or shake off`,
      evades && `${verb('take')} no damage, in place of half, on resisting`,
    ];
    for (const way of ways) if (way) things.set(way, [...(things.get(way) ?? []), thing]);
  }
  return [...things].map(([way, all]) => `${way} ${joined(all)}`);
}
