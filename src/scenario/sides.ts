import { mostOf } from '../dice/notation.js';
import { ledgerEnd } from '../engine/ledger.js';
import type { Matchup, Member, Side, Surprise } from '../engine/matchup.js';
import { startHpOf } from '../engine/rolled-hp.js';
import type { Character, Place, SideFinder } from '../engine/system-reader.js';
import { LIMITS } from '../schema/fields.js';
import { lookUp, quote, remedy } from '../schema/spelling.js';
import { READERS } from '../systems/all-readers.js';
import { awarded, checkAward } from './awards.js';
import type { Bestiary } from './bestiary.js';
import { headcount } from './encounter.js';
import { numberApart, unusedName, warnOfRivalDoses } from './namesakes.js';
import { readScene } from './scene.js';
import type { Document, FieldEntry, MemberEntry, SideEntry, StepEntry } from './schema.js';
import { readTactics } from './tactics.js';

export const isPlayedUnder = (step: StepEntry, system: string): boolean => step.system?.includes(system) ?? true;

/** Every side of a scenario as it is written: its own, then those of its fights. */
export const sideEntriesOf = (document: Document, system?: string): SideEntry[] => [
  ...document.sides.values(),
  ...(document.steps ?? []).flatMap((step) =>
    step.fight && (system === undefined || isPlayedUnder(step, system)) ? [step.fight] : [],
  ),
];

/** A character that is played in place of the creature that these entries of a line-up name. */
export interface StandIn {
  entries: readonly MemberEntry[];
  character: Character;
}

/** Turns the sides of one encounter into plain data, and gives each member its part of the ledger. */
export class SideReader {
  ledgerSize = 0;
  readonly characters = new Map<Member, Character>();
  private readonly targets: readonly string[];

  constructor(
    private readonly bestiary: Bestiary,
    private readonly system: string,
    private readonly standIn?: StandIn,
  ) {
    this.targets = [
      ...new Set([
        ...bestiary.names,
        ...sideEntriesOf(bestiary.parsed.document).flatMap(({ members }) => [...members.keys()]),
      ]),
    ];
  }

  side(name: string, entry: SideEntry, isFirst: boolean, place: Place): Side {
    const pc = entry.pc ?? isFirst;
    const names = [...entry.members.keys()];
    const bosses = entry.ends_when_down.flatMap((typed, at) => {
      const matching = names.filter(
        (each) => lookUp(typed, [each, entry.members.get(each)?.creature ?? each]) !== undefined,
      );
      if (matching.length === 0)
        place.at('ends_when_down', at).problem(`${quote(typed)} is not on this side. ${remedy(typed, names)}`);
      return matching;
    });
    const unawarded: Character[] = [];
    const members = [...entry.members].flatMap(([member, details]) => {
      const read = this.member(member, details, { entry, place, pc, unawarded }, place.at('members', member));
      if (read !== undefined) read.boss = bosses.includes(member) && read.count > 0;
      return read ?? [];
    });
    if (members.length === names.length && headcount(members) === 0)
      place.at('members').warn('this side has nobody, so it loses at once');
    checkAward({ entry: entry.award, place: place.at('award') }, READERS[this.system], unawarded);
    const ofReserves = { entry: { ...entry, award: undefined }, place, pc, unawarded: [] };
    for (const summoner of [...members]) this.addReserves(members, summoner, [summoner.creature], ofReserves);
    numberApart(members);
    return { name, pc, members };
  }

  field(
    entry: FieldEntry,
    sides: readonly Side[],
    place: Place,
  ): Pick<Matchup, 'distance' | 'frontage' | 'surprise' | 'scene'> {
    if (headcount(sides.flatMap(({ members }) => members)) > LIMITS.combatants) {
      (this.bestiary.parsed.document.steps ? place : place.at('sides')).problem(
        'the limit is 1,000 combatants in a fight, reserves included',
      );
    }
    warnOfRivalDoses(
      sides,
      (member) => this.characters.get(member)?.doses ?? [],
      ({ creature }, ability) => this.bestiary.parsed.root.at('creatures', creature, this.system, 'abilities', ability),
    );
    const names = sides.map(({ name }) => name);
    const sideOf: SideFinder = (typed, here) => {
      const side = names.indexOf(lookUp(typed, names) ?? '');
      if (side < 0) here.problem(`there is no side ${quote(typed)}. ${remedy(typed, names)}`);
      return side;
    };
    return {
      distance: entry.distance ?? 0,
      frontage: entry.frontage ?? 0,
      surprise: this.surprise(entry, sideOf, place.at('surprise')),
      scene: entry.scene && readScene(entry.scene, this.bestiary, this.system, sideOf, place.at('scene')),
    };
  }

  private surprise({ surprise }: FieldEntry, sideOf: SideFinder, place: Place): Surprise | null {
    if (surprise === undefined) return null;
    return {
      by: sideOf(surprise.by, place.at('by')),
      check: surprise.check ? this.bestiary.reader(this.system).check(surprise.check, true, place.at('check')) : null,
    };
  }

  private member(name: string, entry: MemberEntry, side: SideContext, place: Place): Member | undefined {
    const { bestiary, system } = this;
    const { title } = READERS[system];
    const creature = bestiary.find(entry.creature ?? name, entry.creature === undefined ? place : place.at('creature'));
    if (creature === undefined) return undefined;
    const count = entry.count === undefined ? 1 : entry.count[system];
    if (count === undefined) place.at('count').problem(`give a count for ${system} too`);
    const written = this.standIn?.entries.includes(entry)
      ? this.standIn.character
      : bestiary.character(creature, system, side.pc);
    if (!bestiary.hasBlock(creature, system) && count !== 0) {
      place.problem(`${quote(creature)} has no stats for ${title}: add "${system}:" to it, or leave that system out`);
    }
    const definition = bestiary.parsed.document.creatures.get(creature);
    if (written === undefined || definition === undefined) return undefined;
    const [ownAward, sideAward] = [{ entry, place }, side].map((on) => ({
      entry: on.entry.award,
      place: on.place.at('award'),
    }));
    checkAward(ownAward, READERS[system], [written]);
    side.unawarded.push(written);
    const character = awarded(name, written, READERS[system], ownAward, sideAward);
    const { sheet } = character;
    if (entry.arrives > bestiary.parsed.document.max_rounds) {
      place
        .at('arrives')
        .warn('this is after max_rounds, so it never comes, and its side waits for it until the timeout');
    }
    const wounds = entry.start_hp;
    const mostHp = sheet.hpDice ? mostOf(sheet.hpDice) : sheet.hp;
    if (wounds && 'hp' in wounds && wounds.hp > mostHp)
      place.at('start_hp').problem(`it has only ${mostHp} under ${title}; for a share, write a % sign`);
    const layers = [
      { entry: side.entry.tactics, place: side.place.at('tactics') },
      { entry: definition.tactics, place: bestiary.parsed.root.at('creatures', creature, 'tactics') },
      { entry: entry.tactics, place: place.at('tactics') },
    ];
    const isKnownElsewhere = (action: string, layer: number): boolean =>
      bestiary.parsed.isDamaged(['creatures', creature]) ||
      (layer === 0 ? bestiary.names : [creature]).some(
        (other) => lookUp(action, bestiary.actionsOf(other)) !== undefined,
      );
    const member: Member = {
      name,
      creature,
      count: count ?? 0,
      numberSign: '',
      arrives: entry.arrives,
      behind: entry.behind ?? definition.behind,
      startHp: startHpOf(sheet.hp, wounds),
      ...(sheet.hpDice && { wounds }),
      boss: false,
      summonedAs: null,
      sheet,
      tactics: readTactics(layers, {
        targets: this.targets,
        actions: character.actions,
        states: [...bestiary.parsed.document.states.keys()],
        isKnownElsewhere,
      }),
      ledgerAt: this.ledgerSize,
    };
    this.ledgerSize = ledgerEnd(member);
    this.characters.set(member, character);
    return member;
  }

  private addReserves(members: Member[], summoner: Member, lineage: readonly string[], side: SideContext): void {
    const place = this.bestiary.parsed.root.at('creatures', summoner.creature, this.system);
    for (const { creature, reserve } of this.characters.get(summoner)?.summons ?? []) {
      const count = reserve * summoner.count;
      if (count === 0 || headcount(members) > LIMITS.combatants) return;
      const name = unusedName(`${creature} of ${summoner.name}`, members);
      const minion = this.member(name, { creature, count: { [this.system]: count }, arrives: 1 }, side, place);
      if (minion === undefined) continue;
      if (lineage.includes(minion.creature)) {
        const circle = [...lineage, creature].join(' → ');
        place.problem(`summoning goes round in a circle (${circle}); have it summon a lesser creature`);
        continue;
      }
      minion.summonedAs = creature;
      members.push(minion);
      this.addReserves(members, minion, [...lineage, minion.creature], side);
    }
  }
}

interface SideContext {
  entry: SideEntry;
  place: Place;
  pc: boolean;
  /** Gathers its members' characters as they were written. */
  unawarded: Character[];
}
