import type { SourceLocation } from '../../../engine/system/system-reader.js';
import { foldSpelling, isAmong, lookUpName, quote, suggestFix } from '../../../schema/spelling.js';
import { EXAMPLE_TREES, ROLES, STATS } from './example-skills.js';
import type { ArseSections } from './schema.js';

/** Load hinders these skills, unless the skill list names its own. */
const DEFAULT_BURDENED = ['athletics', 'endurance', 'ride', 'strength', 'acrobatics', 'stealth'];

interface SkillDefinition {
  name: string;
  stat: number;
  /** This is the index of the skill that this one specialises, or else its own index. */
  family: number;
  trainedOnly: boolean;
  /** True if a heavy load hinders this skill. */
  burdened: boolean;
}

/**
 * Holds the stats and skills of one scenario. Each stat has a *tree* of skills. The rules refer to skills by *role*,
 * which is a name from the rulebook's example list. A custom list says which of its own skills fills each role.
 */
export class SkillList {
  readonly statNames: readonly string[];
  readonly skills: SkillDefinition[] = [];
  readonly names: string[] = [];
  private readonly roles = new Map<string, number>();

  constructor(entry: ArseSections['skill_list'], location: SourceLocation) {
    this.statNames = STATS.map((key, stat) => entry[key]?.name ?? EXAMPLE_TREES[stat].name);
    if (new Set(this.statNames.map(foldSpelling)).size < STATS.length) location.error('two stats have the same name');
    STATS.forEach((key, stat) => {
      for (const name of entry[key]?.skills ?? EXAMPLE_TREES[stat].skills)
        this.add(name, stat, this.skills.length, location.at(key, 'skills'));
    });
    for (const [parent, names] of entry.specialisations ?? []) {
      const parentLocation = location.at('specialisations', parent);
      const family = this.requireSkill(parent, parentLocation);
      for (const name of names) this.add(name, this.skills[family]?.stat ?? 0, family, parentLocation);
    }
    for (const [input, name] of entry.roles ?? []) {
      const role = lookUpName(input, ROLES);
      const roleLocation = location.at('roles', input);
      if (role !== undefined) this.roles.set(role, this.requireSkill(name, roleLocation));
      else roleLocation.error(`${quote(input)} is no skill of the example list. ${suggestFix(input, ROLES)}`);
    }
    const readIndexes = (key: 'trained_only' | 'burdened') =>
      entry[key]?.map((name, index) => this.requireSkill(name, location.at(key, index)));
    const trainedOnly = readIndexes('trained_only') ?? [];
    const burdened = readIndexes('burdened') ?? DEFAULT_BURDENED.map((role) => this.findRole(role));
    this.skills.forEach((skill, index) => {
      skill.trainedOnly = trainedOnly.includes(index) || trainedOnly.includes(skill.family);
      skill.burdened = burdened.includes(index) || burdened.includes(skill.family);
    });
  }

  /** Returns the index of the skill with this name or role, or -1. */
  findSkill(input: string): number {
    const match = lookUpName(input, this.names);
    return match === undefined ? (this.roles.get(foldSpelling(input)) ?? -1) : this.names.indexOf(match);
  }

  /** Works like `findSkill`, but a role takes precedence over a skill of the same name. */
  findRole(role: string): number {
    return this.roles.get(role) ?? this.findSkill(role);
  }

  /** Returns the index of the stat with this name, or -1. The keys in `STATS` work whatever the list's own names. */
  findStat(input: string): number {
    const renamed = this.statNames.indexOf(lookUpName(input, this.statNames) ?? '');
    return renamed >= 0 ? renamed : (STATS as readonly string[]).indexOf(foldSpelling(input));
  }

  /** Works like `findStat`, but also reports an unknown name. */
  requireStat(input: string, location: SourceLocation): number {
    const stat = this.findStat(input);
    if (stat < 0)
      location.error(`there is no stat ${quote(input)}. ${suggestFix(input, [...STATS, ...this.statNames])}`);
    return stat;
  }

  /** Works like `findSkill`, but reports an unknown name and returns 0 for it, so that reading can continue. */
  requireSkill(input: string, location: SourceLocation): number {
    const index = this.findSkill(input);
    if (index < 0 && ROLES.includes(foldSpelling(input))) return this.requireRole(foldSpelling(input), location);
    if (index < 0) location.error(`there is no skill ${quote(input)}. ${suggestFix(input, this.names)}`);
    return Math.max(0, index);
  }

  requireRole(role: string, location: SourceLocation): number {
    const index = this.findRole(role);
    if (index < 0)
      location.error(`this needs ${role}, which the skill list lacks. Name its stand-in as skill_list.roles.${role}.`);
    return Math.max(0, index);
  }

  /**
   * Returns the skills that fill any of `roles`. If none does, it warns and returns every skill in the first role's
   * tree, so that a hazard works with any skill list.
   */
  skillsFor(roles: readonly string[], location: SourceLocation): number[] {
    const filling = (names: readonly string[]) =>
      names.map((name) => this.findRole(name)).filter((index) => index >= 0);
    if (filling(roles).length > 0) return filling(roles);
    const [role] = roles;
    const stat = EXAMPLE_TREES.findIndex(({ skills }) => skills.includes(role));
    const tree = this.skills.flatMap((skill, index) => (skill.stat === stat ? [index] : []));
    // A tree can be empty if its roles are mapped to skills in other trees.
    const candidates = tree.length > 0 ? tree : filling(EXAMPLE_TREES[stat].skills);
    if (candidates.length === 0) return [this.requireRole(role, location)];
    const names = [...new Set(candidates)].map((index) => this.names[index]).join(', ');
    location.warn(
      `the skill list has no ${role}, so each character rolls its best of ${names}. To choose, set skill_list.roles.${role}.`,
    );
    return candidates;
  }

  private add(name: string, stat: number, family: number, location: SourceLocation): void {
    if (isAmong(name, this.names)) location.error(`the skill ${quote(name)} is listed twice`);
    this.names.push(name);
    this.skills.push({ name, stat, family, trainedOnly: false, burdened: false });
  }
}
