import { maxTotal } from '../../dice/notation.js';
import type { FightSetup, Member, Side, Surprise } from '../../engine/setup/fight-setup.js';
import { countersEnd } from '../../engine/state/counters.js';
import { startHpOf } from '../../engine/state/rolled-hp.js';
import type { Character, SideFinder, SourceLocation } from '../../engine/system/system-reader.js';
import { LIMITS } from '../../schema/fields.js';
import { lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { headcount } from '../encounter.js';
import type {
  BattlefieldEntry,
  MemberEntry,
  ScenarioDocument,
  SideEntry,
  StepEntry,
} from '../schema/document-schema.js';
import { applyAward, checkAward } from './awards.js';
import type { Bestiary } from './bestiary.js';
import { disambiguateNames, unusedName, warnOfClashingEffects } from './name-clashes.js';
import { readScene } from './read-scene.js';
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

/** Converts the sides of one encounter to plain data, and allocates each member its range of counters. */
export class SideReader {
  counterCount = 0;
  readonly characters = new Map<Member, Character>();
  private readonly targetNames: readonly string[];

  constructor(
    private readonly bestiary: Bestiary,
    private readonly system: string,
    private readonly substitute?: Substitute,
  ) {
    this.targetNames = [
      ...new Set([
        ...bestiary.names,
        ...sideEntriesOf(bestiary.parsed.document).flatMap(({ members }) => [...members.keys()]),
      ]),
    ];
  }

  readSide(name: string, entry: SideEntry, isFirst: boolean, location: SourceLocation): Side {
    const pc = entry.pc ?? isFirst;
    const names = [...entry.members.keys()];
    const bosses = entry.ends_when_down.flatMap((text, index) => {
      const matching = names.filter(
        (candidate) => lookUpName(text, [candidate, entry.members.get(candidate)?.creature ?? candidate]) !== undefined,
      );
      if (matching.length === 0)
        location.at('ends_when_down', index).error(`${quote(text)} is not on this side. ${suggestFix(text, names)}`);
      return matching;
    });
    const baseCharacters: Character[] = [];
    const members = [...entry.members].flatMap(([memberName, details]) => {
      const member = this.readMember(
        memberName,
        details,
        { entry, location, pc, baseCharacters },
        location.at('members', memberName),
      );
      if (member !== undefined) member.boss = bosses.includes(memberName) && member.count > 0;
      return member ?? [];
    });
    if (members.length === names.length && headcount(members) === 0)
      location.at('members').warn('this side has nobody, so it loses at once');
    checkAward({ entry: entry.award, location: location.at('award') }, READERS[this.system], baseCharacters);
    const reserveContext = { entry: { ...entry, award: undefined }, location, pc, baseCharacters: [] };
    for (const summoner of [...members]) this.addReserves(members, summoner, [summoner.creature], reserveContext);
    disambiguateNames(members);
    return { name, pc, members };
  }

  /** Reads the distance, frontage, surprise and scene of a fight. Also runs the checks that need all of its sides. */
  readBattlefield(
    entry: BattlefieldEntry,
    sides: readonly Side[],
    location: SourceLocation,
  ): Pick<FightSetup, 'distance' | 'frontage' | 'surprise' | 'scene'> {
    if (headcount(sides.flatMap(({ members }) => members)) > LIMITS.combatants) {
      (this.bestiary.parsed.document.steps ? location : location.at('sides')).error(
        'the limit is 1,000 combatants in a fight, reserves included',
      );
    }
    warnOfClashingEffects(
      sides,
      (member) => this.characters.get(member)?.lastingEffects ?? [],
      ({ creature }, ability) => this.bestiary.parsed.root.at('creatures', creature, this.system, 'abilities', ability),
    );
    const names = sides.map(({ name }) => name);
    const sideOf: SideFinder = (text, sideLocation) => {
      const side = names.indexOf(lookUpName(text, names) ?? '');
      if (side < 0) sideLocation.error(`there is no side ${quote(text)}. ${suggestFix(text, names)}`);
      return side;
    };
    return {
      distance: entry.distance ?? 0,
      frontage: entry.frontage ?? 0,
      surprise: this.readSurprise(entry, sideOf, location.at('surprise')),
      scene: entry.scene && readScene(entry.scene, this.bestiary, this.system, sideOf, location.at('scene')),
    };
  }

  private readSurprise({ surprise }: BattlefieldEntry, sideOf: SideFinder, location: SourceLocation): Surprise | null {
    if (surprise === undefined) return null;
    return {
      by: sideOf(surprise.by, location.at('by')),
      check: surprise.check
        ? this.bestiary.reader(this.system).check(surprise.check, true, location.at('check'))
        : null,
    };
  }

  private readMember(
    name: string,
    entry: MemberEntry,
    side: SideContext,
    location: SourceLocation,
  ): Member | undefined {
    const { bestiary, system } = this;
    const { title } = READERS[system];
    const creature = bestiary.find(
      entry.creature ?? name,
      entry.creature === undefined ? location : location.at('creature'),
    );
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
    const [ownAward, sideAward] = [{ entry, location }, side].map((owner) => ({
      entry: owner.entry.award,
      location: owner.location.at('award'),
    }));
    checkAward(ownAward, READERS[system], [baseCharacter]);
    side.baseCharacters.push(baseCharacter);
    const character = applyAward(name, baseCharacter, READERS[system], ownAward, sideAward);
    const { sheet } = character;
    if (entry.arrives > bestiary.parsed.document.max_rounds) {
      location
        .at('arrives')
        .warn('this is after max_rounds, so it never comes, and its side waits for it until the timeout');
    }
    const wounds = entry.start_hp;
    const maxHp = sheet.hpDice ? maxTotal(sheet.hpDice) : sheet.hp;
    if (wounds && 'hp' in wounds && wounds.hp > maxHp)
      location.at('start_hp').error(`it has only ${maxHp} under ${title}; for a share, write a % sign`);
    const layers = [
      { entry: side.entry.tactics, location: side.location.at('tactics') },
      { entry: definition.tactics, location: bestiary.parsed.root.at('creatures', creature, 'tactics') },
      { entry: entry.tactics, location: location.at('tactics') },
    ];
    const isKnownElsewhere = (action: string, layer: number): boolean =>
      bestiary.parsed.hasErrorAlong(['creatures', creature]) ||
      (layer === 0 ? bestiary.names : [creature]).some(
        (other) => lookUpName(action, bestiary.actionsOf(other)) !== undefined,
      );
    const member: Member = {
      name,
      creature,
      count: count ?? 0,
      numberPrefix: '',
      arrives: entry.arrives,
      behind: entry.behind ?? definition.behind,
      startHp: startHpOf(sheet.hp, wounds),
      ...(sheet.hpDice && { wounds }),
      boss: false,
      summonedAs: null,
      sheet,
      tactics: readTactics(layers, {
        targets: this.targetNames,
        actions: character.actions,
        stateNames: [...bestiary.parsed.document.states.keys()],
        isKnownElsewhere,
      }),
      counterOffset: this.counterCount,
    };
    this.counterCount = countersEnd(member);
    this.characters.set(member, character);
    return member;
  }

  /** Adds a reserve member for each creature that `summoner` can summon, recursively. `chain` detects cycles. */
  private addReserves(members: Member[], summoner: Member, chain: readonly string[], side: SideContext): void {
    const location = this.bestiary.parsed.root.at('creatures', summoner.creature, this.system);
    for (const { creature, reserve } of this.characters.get(summoner)?.summons ?? []) {
      const count = reserve * summoner.count;
      if (count === 0 || headcount(members) > LIMITS.combatants) return;
      const name = unusedName(`${creature} of ${summoner.name}`, members);
      const minion = this.readMember(name, { creature, count: { [this.system]: count }, arrives: 1 }, side, location);
      if (minion === undefined) continue;
      if (chain.includes(minion.creature)) {
        const cycle = [...chain, creature].join(' → ');
        location.error(`summoning goes round in a circle (${cycle}); have it summon a lesser creature`);
        continue;
      }
      minion.summonedAs = creature;
      members.push(minion);
      this.addReserves(members, minion, [...chain, minion.creature], side);
    }
  }
}

interface SideContext {
  entry: SideEntry;
  location: SourceLocation;
  pc: boolean;
  /** Collects the characters of the side's members as they are before any award. */
  baseCharacters: Character[];
}
