/** Lists the values of a matchup that the page lets the user edit, each with its dotted path in the scenario. */

import { type Member, PLAY_LEVELS, type Side } from '../../../engine/setup/fight-setup.js';
import { displayName, type StatField } from '../../../engine/system/stat-block-view.js';
import { type StatBlock, statBlockOf } from '../../../report/creatures/stat-block.js';
import { describeKeys } from '../../../report/text/format.js';
import { allSidesOf } from '../../../scenario/encounter.js';
import type { Bestiary } from '../../../scenario/encounters/bestiary.js';
import type { Matchup, Scenario } from '../../../scenario/scenario.js';
import { flatten, nodeAt, type TreeNode } from '../../../scenario/tree/tree.js';
import { capitalise } from '../../../schema/spelling.js';
import { READERS } from '../../../systems/all-readers.js';

/** Only these nested maps give extra fields. The stat block already shows the values of the others. */
const HOMEBREW_PATH = /^(abilities|defences|pools|weapons)\./;

/** A scenario value that the user can edit on the page. */
export interface EditableField {
  path: string;
  /** The field's full name, such as "Ogre, HP", for screen readers and the list of changes. */
  label: string;
  value: string;
  /** The allowed values, if the field is a drop-down. */
  options?: readonly string[];
}

/** A field outside a stat block's rows has a short `caption`, which is printed before it. */
export type CaptionedField = EditableField & { caption: string };

export interface MemberFields {
  name: string;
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
  name: string;
  path: string;
  members: MemberFields[];
  /** The side's play level and, where it applies, its starting distance. */
  sideOptions: CaptionedField[];
  /** The creatures that could be added to the side. */
  addable: string[];
}

export interface MatchupFields {
  sides: SideFields[];
  rulings: (CaptionedField & { description: string })[];
  /** Every field above, in one list. */
  all: EditableField[];
}

/** Returns "mixed" if the members' play levels differ, so that choosing any one level counts as a change. */
function playLevelOf({ members }: Side): string {
  const levels = new Set(members.filter(({ summonedAs }) => summonedAs === null).map(({ tactics }) => tactics.play));
  return levels.size > 1 ? 'mixed' : [...levels][0];
}

type SidePlace = Pick<SideFields, 'name' | 'path'>;

/** Returns the field for how many of a member a side has. `title` is the member's name as it is displayed. */
export const countField = (side: SidePlace, member: string, title = member, count = 0): EditableField => ({
  path: `${side.path}.members.${member}`,
  label: `${title}, number in ${side.name}`,
  value: String(count),
});

/** Lists the numbers and dice in a creature's block, by their dotted keys within it. */
function numbersIn(block: TreeNode | undefined): [keys: string, value: string][] {
  if (block === undefined) return [];
  return [...flatten(block, '', new Map())].filter(([keys, value]) => {
    // Damage and healing may also be words, such as `high`.
    const isAmount = /^[-+]?d?\d/.test(value) || /\.(damage|heal)$/.test(keys);
    return isAmount && (!keys.includes('.') || HOMEBREW_PATH.test(keys));
  });
}

function memberFields({ parsed }: Bestiary, system: string, side: SidePlace, member: Member): MemberFields {
  const blockKeys = ['creatures', member.creature, system];
  const description = parsed.document.creatures.get(member.creature)?.description;
  const statBlock = statBlockOf(member.name, member.sheet, system, description);
  const { name: title, stats, skills, attacks } = statBlock;
  const fieldFor: MemberFields['fieldFor'] = ({ path = [], label, value }, owner) => ({
    path: [...blockKeys, ...path].join('.'),
    label: `${owner}, ${label}`,
    value,
  });
  const fieldsFor = (items: readonly StatField[], owner: string): EditableField[] =>
    items.filter(({ path }) => path).map((stat) => fieldFor(stat, owner));
  const statFields = [
    ...fieldsFor([...stats, ...skills], title),
    ...attacks.flatMap((attack) => fieldsFor(attack.fields, `${title}, ${attack.name}`)),
  ];
  const extraFields = numbersIn(nodeAt(parsed.tree, blockKeys))
    .map(([keys, value]) => {
      const caption = describeKeys(keys);
      return { ...fieldFor({ path: [keys], label: caption, value }, title), caption };
    })
    .filter(({ path }) => !statFields.some((field) => field.path === path));
  const count = member.summonedAs === null ? countField(side, member.name, title, member.count) : undefined;
  return { name: member.name, statBlock, count, fieldFor, statFields, extraFields };
}

/** Returns the field for the distance at which foes start, if they have one. `sidePath` is where they are written. */
function distanceFields({ encounter }: Matchup, name: string, sidePath: string): CaptionedField[] {
  const fieldAt = (path: string, metres: number) => [
    { path, label: `Distance to ${name}`, caption: 'Metres away', value: String(metres) },
  ];
  if (encounter.kind === 'fight') return fieldAt('distance', encounter.setup.distance);
  const task = encounter.steps.find((step) => step.name === name)?.task;
  return task?.kind === 'fight' ? fieldAt(`${sidePath}.distance`, task.distance) : [];
}

function sideFields(bestiary: Bestiary, matchup: Matchup, side: Side, index: number): SideFields {
  const { system, encounter } = matchup;
  const { name, members } = side;
  const isParty = index === 0;
  // The foes of an adventure are written in its steps.
  const path = isParty || encounter.kind === 'fight' ? `sides.${name}` : `steps.${name}.fight`;
  const label = `Play of ${name}`;
  const play = { path: `${path}.tactics.play`, label, caption: 'Play', value: playLevelOf(side), options: PLAY_LEVELS };
  const distance = !isParty && READERS[system].hasSpace ? distanceFields(matchup, name, path) : [];
  const isMember = (creature: string) =>
    members.some((member) => member.name === creature && member.summonedAs === null);
  return {
    name,
    path,
    members: members.map((member) => memberFields(bestiary, system, { name, path }, member)),
    sideOptions: [play, ...distance],
    addable: bestiary.names.filter((creature) => bestiary.hasBlock(creature, system) && !isMember(creature)),
  };
}

/** Returns a drop-down for each of the system's rule switches, and a text box for each of its house rules. */
function rulingFields({ system, switches }: Matchup): MatchupFields['rulings'] {
  const { switches: rulings, houseRules = {} } = READERS[system];
  const field = (name: string, description: string, value: string, options?: readonly string[]) => {
    const caption = capitalise(displayName(name));
    return { path: `rules.${system}.${name}`, label: caption, caption, description, value, options };
  };
  return [
    ...Object.entries(rulings).map(([name, { description, values }]) =>
      field(name, description, switches[name], values),
    ),
    ...Object.entries(houseRules).map(([name, { description, book }]) =>
      field(name, description, switches[name] ?? String(book)),
    ),
  ];
}

export function editableFieldsOf(scenario: Scenario, matchup: Matchup): MatchupFields {
  const bestiary = scenario.bestiary(matchup.variant);
  const sides = allSidesOf(matchup.encounter).map((side, index) => sideFields(bestiary, matchup, side, index));
  const rulings = rulingFields(matchup);
  // The foes come first, since their numbers are the ones that a designer usually tunes.
  const fieldsOfSides = sides
    .toReversed()
    .flatMap(({ members, sideOptions }) => [
      ...members.flatMap((member) => [member.count ?? [], member.statFields, member.extraFields].flat()),
      ...sideOptions,
    ]);
  return { sides, rulings, all: [...fieldsOfSides, ...rulings] };
}
