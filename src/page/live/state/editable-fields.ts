/** Lists the values of a matchup that the page lets the user edit, each with its dotted path in the scenario. */

import { type Member, PLAY_LEVELS, type Side } from '../../../engine/setup/fight-setup.js';
import type { StatField } from '../../../engine/system/stat-block-view.js';
import { displayName } from '../../../engine/system/stat-block-view.js';
import { type StatBlock, statBlockOf } from '../../../report/creatures/stat-block.js';
import { capitalise, describeKeys } from '../../../report/text/format.js';
import { allSidesOf } from '../../../scenario/encounter.js';
import type { Matchup, Scenario } from '../../../scenario/scenario.js';
import { flatten, nodeAt } from '../../../scenario/tree/tree.js';
import { READERS } from '../../../systems/all-readers.js';

/** Only these nested maps give extra fields. The stat block already shows the values of the others. */
const HOMEBREW_PATH = /^(abilities|defences|pools|weapons)\./;

/** A scenario value that the user can edit on the page. */
export interface EditableField {
  path: string;
  label: string;
  value: string;
  /** The allowed values, if the field is a drop-down. */
  options?: readonly string[];
}

export type CaptionedField = EditableField & { caption: string };

export interface MemberFields {
  member: Member;
  statBlock: StatBlock;
  /** The number of this creature on its side. It is absent for a member that is only summoned. */
  count?: EditableField;
  /** Returns the field for a stat. `owner` names the creature or attack in the field's label. */
  fieldFor(stat: StatField, owner: string): EditableField;
  /** The fields that appear inside the stat block. */
  statFields: EditableField[];
  /** The creature's other numbers, such as those in its abilities. */
  extraFields: CaptionedField[];
}

export interface SideFields {
  side: Side;
  path: string;
  members: MemberFields[];
  /** The side's play level and, where it applies, its starting distance. */
  sideOptions: CaptionedField[];
}

export interface MatchupFields {
  sides: SideFields[];
  rulings: (CaptionedField & { description: string })[];
  /** The creatures that could be added to a side. */
  creatures: string[];
  all: EditableField[];
}

/** Returns "mixed" if the members' play levels differ, so that choosing any one level counts as a change. */
function playLevelOf({ members }: Side): string {
  const levels = new Set(members.filter(({ summonedAs }) => summonedAs === null).map(({ tactics }) => tactics.play));
  return levels.size > 1 ? 'mixed' : [...levels][0];
}

export function editableFieldsOf(scenario: Scenario, { encounter, system, variant, switches }: Matchup): MatchupFields {
  const bestiary = scenario.bestiary(variant);
  const { tree, document } = bestiary.parsed;
  const { switches: rulings, houseRules = {}, hasSpace } = READERS[system];

  function memberFields(side: Side, path: string, member: Member): MemberFields {
    const blockPath = `creatures.${member.creature}.${system}`;
    const statBlock = statBlockOf(
      member.name,
      member.sheet,
      system,
      document.creatures.get(member.creature)?.description,
    );
    const fieldFor: MemberFields['fieldFor'] = ({ path: keys = [], label, value }, owner) => ({
      path: [blockPath, ...keys].join('.'),
      label: `${owner}, ${label}`,
      value,
    });
    const { name, stats, skills, attacks } = statBlock;
    const statFields = [
      ...[...stats, ...skills].flatMap((stat) => (stat.path ? fieldFor(stat, name) : [])),
      ...attacks.flatMap((attack) =>
        attack.fields.flatMap((stat) => (stat.path ? fieldFor(stat, `${name}, ${attack.name}`) : [])),
      ),
    ];
    const blockNode = nodeAt(tree, ['creatures', member.creature, system]);
    const extraFields = [...(blockNode ? flatten(blockNode, '', new Map()) : [])]
      .filter(([keys, value]) => /^[-+]?d?\d/.test(value) || /\.(damage|heal)$/.test(keys))
      .filter(([keys]) => !keys.includes('.') || HOMEBREW_PATH.test(keys))
      .filter(([keys]) => !statFields.some((field) => field.path === `${blockPath}.${keys}`))
      .map(([keys, value]) => {
        const caption = describeKeys(keys);
        return { path: `${blockPath}.${keys}`, label: `${name}, ${caption}`, value, caption };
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
      fieldFor,
      statFields,
      extraFields,
    };
  }

  const sides = allSidesOf(encounter).map((side, index): SideFields => {
    const step =
      encounter.kind === 'adventure' && index > 0 ? encounter.steps.find(({ name }) => name === side.name) : undefined;
    const path = step ? `steps.${side.name}.fight` : `sides.${side.name}`;
    const value = playLevelOf(side);
    const distance =
      step?.task.kind === 'fight'
        ? { path: `${path}.distance`, value: step.task.distance }
        : encounter.kind === 'fight' && index === 1 && { path: 'distance', value: encounter.setup.distance };
    return {
      side,
      path,
      members: side.members.map((member) => memberFields(side, path, member)),
      sideOptions: [
        { path: `${path}.tactics.play`, label: `Play of ${side.name}`, caption: 'Play', value, options: PLAY_LEVELS },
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
  const rulingField = (name: string, description: string, value: string, options?: readonly string[]) => {
    const caption = capitalise(displayName(name));
    return { path: `rules.${system}.${name}`, label: caption, caption, description, value, options };
  };
  const allRulings = [
    ...Object.entries(rulings).map(([name, { description, values }]) =>
      rulingField(name, description, switches[name], values),
    ),
    ...Object.entries(houseRules).map(([name, { description, book }]) =>
      rulingField(name, description, switches[name] ?? String(book)),
    ),
  ];
  return {
    sides,
    rulings: allRulings,
    creatures: bestiary.names.filter((name) => bestiary.hasBlock(name, system)),
    all: [
      ...sides
        .toReversed()
        .flatMap(({ members, sideOptions }) => [
          ...members.flatMap((member) => [member.count ?? [], member.statFields, member.extraFields].flat()),
          ...sideOptions,
        ]),
      ...allRulings,
    ],
  };
}
