/** Resolves `--character` to a character, and finds its role in each matchup. */

import type { Character } from '../../engine/system/system-reader.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { findMetric } from '../../scenario/metrics.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import { lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { groupBy } from '../../stats/lists.js';
import { chooseMetric } from '../metrics/choose-metric.js';
import { describeRole, ranksKey, SkillSubject, type SubjectRole } from './subject.js';

function roleIn(scenario: Scenario, matchup: Matchup, text: string, metric = 'win_rate'): SubjectRole | undefined {
  for (const [side, sideSetup] of sidesOf(matchup.encounter).entries()) {
    const matching = (key: 'name' | 'creature') =>
      regularMembers(sideSetup).filter((member) => lookUpName(text, [member[key]]));
    const members = matching('name').length > 0 ? matching('name') : matching('creature');
    if (members.length === 0) continue;
    const bestiary = scenario.bestiary(matchup.variant);
    const character = bestiary.character(members[0].creature, matchup.system, sideSetup.pc) as Character;
    const builds = character.builds();
    const chosen =
      findMetric(matchup.encounter, `${sideSetup.name}.${metric}`) ?? chooseMetric(matchup.encounter, metric);
    return { matchup, bestiary, side, members, character, builds, metric: chosen };
  }
  return undefined;
}

const firstSideNames = ({ encounter }: Matchup) => regularMembers(sidesOf(encounter)[0]).map(({ name }) => name);

function onlyCharacterName(matchups: readonly Matchup[]): string {
  const names = [...new Set(matchups.flatMap(firstSideNames))];
  if (names.length === 1) return names[0];
  throw new InputError(`Say whose skills to weigh, with --character. ${suggestFix('', names)}`);
}

function rolesOf(scenarios: readonly Scenario[], matchups: readonly Matchup[], name: string, metric?: string) {
  const roles = scenarios.flatMap((scenario) =>
    scenario.matchups.flatMap(
      (matchup) => (matchups.includes(matchup) && roleIn(scenario, matchup, name, metric)) || [],
    ),
  );
  if (roles.length > 0) return roles;
  const names = matchups
    .flatMap(({ encounter }) => sidesOf(encounter).flatMap(regularMembers))
    .map((member) => member.name);
  throw new InputError(`--character: no side has a member ${quote(name)}. ${suggestFix(name, new Set(names))}`);
}

/**
 * Returns, for each system, every member of a first side, or only the named one. Members that share a name but differ
 * in ranks or weapons are separate subjects.
 */
export function findSubjectsBySystem(
  scenarios: readonly Scenario[],
  matchups: readonly Matchup[],
  text: string | undefined,
  metric: string | undefined,
): SkillSubject[][] {
  const firstSideRoles = (matchup: Matchup) =>
    firstSideNames(matchup).flatMap((name) => rolesOf(scenarios, [matchup], name, metric));
  const roles = text === undefined ? matchups.flatMap(firstSideRoles) : rolesOf(scenarios, matchups, text, metric);
  if (roles.length === 0) throw new InputError('--list: the first side has nobody to build');
  return groupBy(roles, ({ matchup }) => matchup.system).map((systemRoles) => {
    const [[first], others] = groupBy(systemRoles, ({ builds }) =>
      JSON.stringify(builds.traits.map(({ name, tree }) => [name, tree])),
    );
    if (others)
      throw new InputError(
        `--list judges one skill list, but ${describeRole(others[0])} has another than ${describeRole(first)}`,
      );
    const identityKey = (role: SubjectRole): string =>
      JSON.stringify([role.members[0].name, ranksKey(role), role.builds.traits.map(({ isArmed }) => isArmed)]);
    return groupBy(systemRoles, identityKey).map((same) => new SkillSubject(same).withSensiblePlay());
  });
}

/** Returns the character under each system, and the matchups that it does not appear in. */
export function findSubjects(scenarios: readonly Scenario[], text: string | undefined, metric: string | undefined) {
  const matchups = scenarios.flatMap((scenario) => scenario.matchups);
  const name = text ?? onlyCharacterName(matchups);
  const roles = rolesOf(scenarios, matchups, name, metric);
  return {
    subjects: groupBy(roles, ({ matchup }) => matchup.system).map((systemRoles) => new SkillSubject(systemRoles)),
    absentFrom: matchups.filter((other) => !roles.some(({ matchup }) => matchup === other)),
  };
}
