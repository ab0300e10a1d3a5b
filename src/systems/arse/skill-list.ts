import type { Place } from '../../engine/system-reader.js';
import { fold, lookUp, quote, remedy } from '../../schema/spelling.js';
import { EXAMPLE, ROLES, STATS } from './example-skills.js';
import type { Sections } from './schema.js';

const BURDENED = ['athletics', 'endurance', 'ride', 'strength', 'acrobatics', 'stealth'];

export interface Skill {
  name: string;
  stat: number;
  /** The skill that it is a specialisation of, or else itself. */
  family: number;
  trainedOnly: boolean;
  burdened: boolean;
}

/** The stats and skills of one scenario. */
export class SkillList {
  readonly statNames: readonly string[];
  readonly skills: Skill[] = [];
  readonly names: string[] = [];
  private readonly roles = new Map<string, number>();

  constructor(entry: Sections['skill_list'], place: Place) {
    this.statNames = STATS.map((key, stat) => entry[key]?.name ?? EXAMPLE[stat].name);
    if (new Set(this.statNames.map(fold)).size < STATS.length) place.problem('two stats have the same name');
    STATS.forEach((key, stat) => {
      for (const name of entry[key]?.skills ?? EXAMPLE[stat].skills)
        this.add(name, stat, this.skills.length, place.at(key, 'skills'));
    });
    for (const [parent, names] of entry.specialisations ?? []) {
      const here = place.at('specialisations', parent);
      const family = this.skill(parent, here);
      for (const name of names) this.add(name, this.skills[family]?.stat ?? 0, family, here);
    }
    for (const [typed, name] of entry.roles ?? []) {
      const role = lookUp(typed, ROLES);
      if (role === undefined)
        place.at('roles', typed).problem(`${quote(typed)} is no skill of the example list. ${remedy(typed, ROLES)}`);
      else this.roles.set(role, this.skill(name, place.at('roles', typed)));
    }
    const listed = (key: 'trained_only' | 'burdened') =>
      entry[key]?.map((name, at) => this.skill(name, place.at(key, at)));
    const trainedOnly = listed('trained_only') ?? [];
    const burdened = listed('burdened') ?? BURDENED.map((role) => this.findRole(role));
    this.skills.forEach((skill, index) => {
      skill.trainedOnly = trainedOnly.includes(index) || trainedOnly.includes(skill.family);
      skill.burdened = burdened.includes(index) || burdened.includes(skill.family);
    });
  }

  /** The place of a skill, by its own name or that of its role; -1 if there is none. */
  find(typed: string): number {
    const own = lookUp(typed, this.names);
    return own === undefined ? (this.roles.get(fold(typed)) ?? -1) : this.names.indexOf(own);
  }

  findRole(role: string): number {
    return this.roles.get(role) ?? this.find(role);
  }

  findStat(typed: string): number {
    const renamed = this.statNames.indexOf(lookUp(typed, this.statNames) ?? '');
    return renamed >= 0 ? renamed : (STATS as readonly string[]).indexOf(fold(typed));
  }

  /** Like `find`, but reports an unknown name and carries on with the first skill. */
  skill(typed: string, place: Place): number {
    const index = this.find(typed);
    if (index < 0 && ROLES.includes(fold(typed))) return this.role(fold(typed), place);
    if (index < 0) place.problem(`there is no skill ${quote(typed)}. ${remedy(typed, this.names)}`);
    return Math.max(0, index);
  }

  role(role: string, place: Place): number {
    const index = this.findRole(role);
    if (index < 0)
      place.problem(`this needs ${role}, which the skill list lacks. Name its stand-in as skill_list.roles.${role}.`);
    return Math.max(0, index);
  }

  /** For a hazard, which must not keep a skill list from use: any skill of the role's tree will do, with a warning. */
  standIns(role: string, place: Place): number[] {
    const stat = EXAMPLE.findIndex(({ skills }) => skills.includes(role));
    const tree = this.skills.flatMap((skill, index) => (skill.stat === stat ? [index] : []));
    // A tree may be empty, its roles having gone to the skills of another.
    const kindred =
      tree.length > 0 ? tree : EXAMPLE[stat].skills.map((each) => this.findRole(each)).filter((index) => index >= 0);
    if (kindred.length === 0) return [this.role(role, place)];
    const names = [...new Set(kindred)].map((index) => this.names[index]).join(', ');
    place.warn(
      `the skill list has no ${role}, so each character rolls its best of ${names}. To choose, set skill_list.roles.${role}.`,
    );
    return kindred;
  }

  private add(name: string, stat: number, family: number, place: Place): void {
    if (lookUp(name, this.names) !== undefined) place.problem(`the skill ${quote(name)} is listed twice`);
    this.names.push(name);
    this.skills.push({ name, stat, family, trainedOnly: false, burdened: false });
  }
}
