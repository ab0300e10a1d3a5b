import { maxTotal } from '../../dice/notation.js';
import { combatantName, type Member, type Side, type Tactics } from '../../engine/setup/fight-setup.js';
import { countersEnd } from '../../engine/state/counters.js';
import { startHpOf } from '../../engine/state/rolled-hp.js';
import type { BlockReader, Character, SourceLocation, SystemReader } from '../../engine/system/system-reader.js';
import { LIMITS } from '../../schema/limits.js';
import { isAmong, quote, suggestFix } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { headcount } from '../encounter.js';
import type { MemberEntry, ScenarioDocument, SideEntry, StepEntry } from '../schema/document-schema.js';
import { applyAward, checkAward } from './awards.js';
import type { Bestiary } from './bestiary.js';
import { readTactics } from './tactics.js';

export const isPlayedUnder = (step: StepEntry, system: string): boolean => step.system?.includes(system) ?? true;

/** Lists the entries under `sides`, then the foes of each fight step (only those played under `system`, if given). */
export const sideEntriesOf = (document: ScenarioDocument, system?: string): SideEntry[] => [
  ...document.sides.values(),
  ...(document.steps ?? []).flatMap((step) =>
    step.fight && (system === undefined || isPlayedUnder(step, system)) ? [step.fight] : [],
  ),
];

/** A character to use instead of the creature that these member entries name. */
export interface Substitute {
  entries: readonly MemberEntry[];
  character: Character;
}

/** A side, a creature or a member, any of which may have `tactics`. */
type TacticsOwner = { entry: Pick<MemberEntry, 'tactics'> | undefined; location: SourceLocation };

/** The side that a member is being read for. */
interface SideContext {
  entry: SideEntry;
  location: SourceLocation;
  pc: boolean;
  /** Collects the characters of the side's members as they are before any award. */
  baseCharacters: Character[];
}

/** Converts the sides of one encounter to plain data, and allocates each member its range of counters. */
export class SideReader {
  counterCount = 0;
  /** The character of every member read so far, after any award. */
  readonly characters = new Map<Member, Character>();
  readonly systemReader: SystemReader;
  /** The names that `tactics.target` may list. */
  private readonly targetNames: readonly string[];

  constructor(
    readonly bestiary: Bestiary,
    readonly system: string,
    private readonly substitute?: Substitute,
  ) {
    this.systemReader = READERS[system];
    const members = sideEntriesOf(bestiary.parsed.document).flatMap((side) => [...side.members.keys()]);
    this.targetNames = [...new Set([...bestiary.names, ...members])];
  }

  get blockReader(): BlockReader {
    return this.bestiary.blockReader(this.system);
  }

  readSide(name: string, entry: SideEntry, location: SourceLocation): Side {
    const { pc = false } = entry;
    const bosses = readBosses(entry, location);
    const side: SideContext = { entry, location, pc, baseCharacters: [] };
    const members = [...entry.members].flatMap(
      ([member, details]) => this.readMember(member, details, side, location.at('members', member)) ?? [],
    );
    for (const member of members) member.boss = bosses.includes(member.name) && member.count > 0;
    const hasReadAll = members.length === entry.members.size;
    if (hasReadAll && headcount(members) === 0)
      location.at('members').warn('this side has nobody, so it loses at once');
    checkAward(side, this.systemReader, side.baseCharacters);
    // Summoned creatures follow the side's tactics, but do not get its award.
    const reserveContext = { entry: { ...entry, award: undefined }, location, pc, baseCharacters: [] };
    for (const summoner of [...members]) this.addReserves(members, summoner, [summoner.creature], reserveContext);
    disambiguateNames(members);
    return { name, pc, members };
  }

  private readMember(name: string, entry: MemberEntry, side: SideContext, location: SourceLocation) {
    const { bestiary, system, systemReader } = this;
    const { title } = systemReader;
    const creature = bestiary.findMember(name, entry, location);
    if (creature === undefined) return undefined;
    const count = entry.count === undefined ? 1 : entry.count[system];
    if (count === undefined) location.at('count').error(`give a count for ${system} too`);
    const baseCharacter = this.substitute?.entries.includes(entry)
      ? this.substitute.character
      : bestiary.character(creature, system, side.pc);
    if (!bestiary.hasBlock(creature, system) && count !== 0) {
      location.error(`${quote(creature)} has no stats for ${title}: add "${system}:" to it, or leave that system out`);
    }
    const definition = bestiary.parsed.document.creatures.get(creature);
    if (baseCharacter === undefined || definition === undefined) return undefined;
    const own = { entry, location };
    checkAward(own, systemReader, [baseCharacter]);
    side.baseCharacters.push(baseCharacter);
    const character = applyAward(name, baseCharacter, systemReader, [own, side]);
    const { sheet } = character;
    this.checkStart(entry, character, location);
    const member: Member = {
      name,
      creature,
      count: count ?? 0,
      numberPrefix: '',
      arrives: entry.arrives,
      behind: entry.behind ?? definition.behind,
      startHp: startHpOf(sheet.hp, entry.start_hp),
      // Rolled HP are known only when a run starts, so the wounds are kept to be applied then.
      ...(sheet.hpDice && { wounds: entry.start_hp }),
      boss: false,
      summonedAs: null,
      sheet,
      tactics: this.tacticsOf(creature, character, side, own),
      counterOffset: this.counterCount,
    };
    this.counterCount = countersEnd(member);
    this.characters.set(member, character);
    return member;
  }

  /** Checks the round in which a member arrives, and the HP that it starts with. */
  private checkStart({ arrives, start_hp: wounds }: MemberEntry, { sheet }: Character, location: SourceLocation): void {
    const tooLate = 'this is after max_rounds, so it never comes, and its side waits for it until the timeout';
    if (arrives > this.bestiary.parsed.document.max_rounds) location.at('arrives').warn(tooLate);
    const maxHp = sheet.hpDice ? maxTotal(sheet.hpDice) : sheet.hp;
    const { title } = this.systemReader;
    if (wounds && 'hp' in wounds && wounds.hp > maxHp)
      location.at('start_hp').error(`it has only ${maxHp} under ${title}; for a share, write a % sign`);
  }

  /** Merges three sets of tactics. A member's override its creature's, which override its side's. */
  private tacticsOf(creature: string, character: Character, side: TacticsOwner, member: TacticsOwner): Tactics {
    const { bestiary } = this;
    const { document, root } = bestiary.parsed;
    const layerOf = ({ entry, location }: TacticsOwner, creatures: readonly string[]) => ({
      entry: entry?.tactics,
      location: location.at('tactics'),
      existsElsewhere: (action: string) =>
        bestiary.parsed.hasErrorAlong(['creatures', creature]) ||
        creatures.some((other) => isAmong(action, bestiary.actionsOf(other))),
    });
    const definition = { entry: document.creatures.get(creature), location: root.at('creatures', creature) };
    const layers = [layerOf(side, bestiary.names), layerOf(definition, [creature]), layerOf(member, [creature])];
    const { actions, selfActions } = character;
    return readTactics(layers, {
      targets: this.targetNames,
      actions,
      selfActions,
      states: bestiary.statesFor(this.system),
    });
  }

  /** Adds a reserve member for each creature that `summoner` can summon, recursively. `chain` detects cycles. */
  private addReserves(members: Member[], summoner: Member, chain: readonly string[], side: SideContext): void {
    const location = this.bestiary.parsed.root.at('creatures', summoner.creature, this.system);
    if (summoner.count === 0) return;
    for (const { creature, reserve } of this.characters.get(summoner)?.summons ?? []) {
      const count = reserve * summoner.count;
      // `checkSides` reports that the limit was passed.
      if (headcount(members) > LIMITS.combatants) return;
      const name = unusedName(`${creature} of ${summoner.name}`, members);
      const minion = this.readMember(name, { creature, count: { [this.system]: count }, arrives: 1 }, side, location);
      if (minion === undefined) continue;
      if (chain.includes(minion.creature)) {
        const cycle = [...chain, creature].join(' → ');
        location.error(`summoning goes round in a circle (${cycle}); have it summon a lesser creature`);
        continue;
      }
      minion.summonedAs = creature;
      minion.summoner = summoner.name;
      members.push(minion);
      this.addReserves(members, minion, [...chain, minion.creature], side);
    }
  }
}

/** Returns the names of the members that `ends_when_down` lists, by their own names or their creatures'. */
const readBosses = ({ members, ends_when_down }: SideEntry, location: SourceLocation): string[] =>
  ends_when_down.flatMap((text, index) => {
    const names = [...members.keys()];
    const named = names.filter((name) => isAmong(text, [name, members.get(name)?.creature ?? name]));
    if (named.length === 0)
      location.at('ends_when_down', index).error(`${quote(text)} is not on this side. ${suggestFix(text, names)}`);
    return named;
  });

/** Names are compared without case, because spreadsheet programs treat `Orc 1` and `orc 1` as equal. */
const caseless = (name: string): string => name.toLowerCase();

/** Returns `name` or, if a member already has it, the first free one of `name (2)`, `name (3)` and so on. */
function unusedName(name: string, members: readonly Member[]): string {
  const taken = new Set(members.map((member) => caseless(member.name)));
  let candidate = name;
  for (let number = 2; taken.has(caseless(candidate)); number++) candidate = `${name} (${number})`;
  return candidate;
}

/** Makes numbered names unique: if a member is called `orc 1`, two orcs become `orc #1` and `orc #2`. */
function disambiguateNames(members: readonly Member[]): void {
  const taken = new Set(members.filter(({ count }) => count === 1).map(({ name }) => caseless(name)));
  for (const member of members.filter(({ count }) => count > 1)) {
    const names = () => Array.from({ length: member.count }, (_, copy) => caseless(combatantName(member, copy)));
    while (names().some((name) => taken.has(name))) member.numberPrefix += '#';
    for (const name of names()) taken.add(name);
  }
}
