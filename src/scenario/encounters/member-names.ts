import { combatantName, type Member } from '../../engine/setup/fight-setup.js';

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
