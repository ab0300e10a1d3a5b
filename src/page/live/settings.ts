import { type Member, PLAYS, type Side } from '../../engine/matchup.js';
import { spoken } from '../../engine/portrait.js';
import { type Stat, type StatBlock, statBlockOf } from '../../report/creatures/stat-block.js';
import { capitalised, keysInWords } from '../../report/words.js';
import { allSidesOf } from '../../scenario/encounter.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import { flatten, nodeAt } from '../../scenario/tree.js';
import { READERS } from '../../systems/all-readers.js';

/** What can be changed in a case, and by which paths. */

/** Any other map in a block holds what its stat block shows already. */
const HOMEBREW = /^(abilities|defences|pools|weapons)\./;

/** A value of the scenario that the page offers to change. */
export interface Setting {
  path: string;
  label: string;
  value: string;
  /** If it is one of a few. */
  options?: readonly string[];
}

export type Captioned = Setting & { caption: string };

export interface MemberSettings {
  member: Member;
  statBlock: StatBlock;
  /** Absent for one who is only summoned. */
  count?: Setting;
  settingOf(stat: Stat, of: string): Setting;
  /** The fields of its stat block, and any other number that it has been given. */
  inBlock: Setting[];
  others: Captioned[];
}

export interface SideSettings {
  side: Side;
  path: string;
  members: MemberSettings[];
  own: Captioned[];
}

export interface Settings {
  sides: SideSettings[];
  rulings: (Captioned & { about: string })[];
  /** The creatures that could be added to a side. */
  creatures: string[];
  all: Setting[];
}

/** A side whose members have different players shows as mixed, so that any one player can still be chosen. */
function playOf({ members }: Side): string {
  const plays = new Set(members.filter(({ summonedAs }) => summonedAs === null).map(({ tactics }) => tactics.play));
  return plays.size > 1 ? 'mixed' : [...plays][0];
}

export function settingsOf(scenario: Scenario, { encounter, system, variant, switches }: Case): Settings {
  const bestiary = scenario.bestiary(variant);
  const { tree, document } = bestiary.parsed;
  const { switches: rulings, houseRules = {}, hasSpace } = READERS[system];

  function ofMember(side: Side, path: string, member: Member): MemberSettings {
    const block = `creatures.${member.creature}.${system}`;
    const statBlock = statBlockOf(
      member.name,
      member.sheet,
      system,
      document.creatures.get(member.creature)?.description,
    );
    const settingOf: MemberSettings['settingOf'] = ({ path: keys = [], label, value }, of) => ({
      path: [block, ...keys].join('.'),
      label: `${of}, ${label}`,
      value,
    });
    const { name, stats, skills, attacks } = statBlock;
    const inBlock = [
      ...[...stats, ...skills].flatMap((stat) => (stat.path ? settingOf(stat, name) : [])),
      ...attacks.flatMap((attack) =>
        attack.fields.flatMap((stat) => (stat.path ? settingOf(stat, `${name}, ${attack.name}`) : [])),
      ),
    ];
    const written = nodeAt(tree, ['creatures', member.creature, system]);
    const others = [...(written ? flatten(written, '', new Map()) : [])]
      .filter(([keys, value]) => /^[-+]?d?\d/.test(value) || /\.(damage|heal)$/.test(keys))
      .filter(([keys]) => !keys.includes('.') || HOMEBREW.test(keys))
      .filter(([keys]) => !inBlock.some((setting) => setting.path === `${block}.${keys}`))
      .map(([keys, value]) => {
        const caption = keysInWords(keys);
        return { path: `${block}.${keys}`, label: `${name}, ${caption}`, value, caption };
      });
    const count = {
      path: `${path}.members.${member.name}`,
      label: `${statBlock.name}, number in ${side.name}`,
      value: String(member.count),
    };
    return {
      member,
      statBlock,
      count: member.summonedAs === null ? count : undefined,
      settingOf,
      inBlock,
      others,
    };
  }

  const sides = allSidesOf(encounter).map((side, at): SideSettings => {
    const step =
      encounter.kind === 'adventure' && at > 0 ? encounter.steps.find(({ name }) => name === side.name) : undefined;
    const path = step ? `steps.${side.name}.fight` : `sides.${side.name}`;
    const value = playOf(side);
    const distance =
      step?.task.kind === 'fight'
        ? { path: `${path}.distance`, value: step.task.distance }
        : encounter.kind === 'fight' && at === 1 && { path: 'distance', value: encounter.matchup.distance };
    return {
      side,
      path,
      members: side.members.map((member) => ofMember(side, path, member)),
      own: [
        { path: `${path}.tactics.play`, label: `Play of ${side.name}`, caption: 'Play', value, options: PLAYS },
        ...(distance && hasSpace
          ? [
              {
                path: distance.path,
                label: `Distance to ${side.name}`,
                caption: 'Metres away',
                value: String(distance.value),
              },
            ]
          : []),
      ],
    };
  });
  const ruled = (name: string, about: string, value: string, options?: readonly string[]) => {
    const caption = capitalised(spoken(name));
    return { path: `rules.${system}.${name}`, label: caption, caption, about, value, options };
  };
  const allRulings = [
    ...Object.entries(rulings).map(([name, { about, values }]) => ruled(name, about, switches[name], values)),
    ...Object.entries(houseRules).map(([name, { about, book }]) => ruled(name, about, switches[name] ?? String(book))),
  ];
  return {
    sides,
    rulings: allRulings,
    creatures: bestiary.names.filter((name) => bestiary.hasBlock(name, system)),
    all: [
      ...sides
        .toReversed()
        .flatMap(({ members, own }) => [
          ...members.flatMap((each) => [each.count ?? [], each.inBlock, each.others].flat()),
          ...own,
        ]),
      ...allRulings,
    ],
  };
}
