/** Resolves `--character` to a character, and finds its role in each matchup. */

import type { Character } from '../../engine/system/system-reader.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { findMetric } from '../../scenario/metrics.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import { lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { groupBy } from '../../stats/lists.js';
import { chooseMetric } from '../metrics/choose-metric.js';
import { directionOf, SkillSubject, type SubjectRole } from './subject.js';

const ranksKey = ({ rules }: SubjectRole): string => JSON.stringify(rules.traits.map(({ name, rank }) => [name, rank]));
const describeRole = ({ matchup }: SubjectRole): string => `${matchup.scenario} (${matchup.variant})`;

/** Finds the members with this name or, failing that, of this creature. Returns undefined if no side has any. */
function roleIn(scenario: Scenario, matchup: Matchup, name: string, metric = 'win_rate'): SubjectRole | undefined {
  for (const [side, sideSetup] of sidesOf(matchup.encounter).entries()) {
    const matching = (key: 'name' | 'creature') =>
      regularMembers(sideSetup).filter((member) => lookUpName(name, [member[key]]));
    const members = matching('name').length > 0 ? matching('name') : matching('creature');
    if (members.length === 0) continue;
    const bestiary = scenario.bestiary(matchup.variant);
    const character = bestiary.character(members[0].creature, matchup.system, sideSetup.pc) as Character;
    // A metric with no subject, such as `win_rate`, refers to the character's own side.
    const chosen =
      findMetric(matchup.encounter, `${sideSetup.name}.${metric}`) ?? chooseMetric(matchup.encounter, metric);
    return { matchup, bestiary, side, members, character, rules: character.buildRules(), metric: chosen };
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

/** Throws an `InputError` if the roles differ in a way that makes their average meaningless. */
function subjectOf(roles: readonly SubjectRole[]): SkillSubject {
  const subject = new SkillSubject(roles);
  const { name, metric, direction } = subject;
  const [first] = roles;
  const mismatched = roles.find((role) => ranksKey(role) !== ranksKey(first));
  if (mismatched)
    throw new InputError(
      `${quote(name)} has other ranks or another skill list in ${describeRole(mismatched)} than in ${describeRole(first)}, ` +
        'so their results cannot be averaged. Name one file, or pick with --variant.',
    );
  const opposed = roles.find((role) => directionOf(role) !== direction);
  if (opposed === undefined) return subject;
  const [good, bad] = (direction > 0 ? [first, opposed] : [opposed, first]).map(describeRole);
  throw new InputError(
    `--metric: more ${metric.name} is good for ${quote(name)} in ${good} and bad in ${bad}, ` +
      "so their results cannot be averaged. Leave out the side's name to measure the character's own side.",
  );
}

/**
 * Finds the characters for `--list`: every member of a first side, or only the named one, under each system. Members
 * that share a name but differ in ranks or weapons are separate subjects.
 */
export function findListSubjects(
  scenarios: readonly Scenario[],
  matchups: readonly Matchup[],
  character?: string,
  metric?: string,
) {
  const firstSideRoles = (matchup: Matchup) =>
    firstSideNames(matchup).flatMap((name) => rolesOf(scenarios, [matchup], name, metric));
  const roles =
    character === undefined ? matchups.flatMap(firstSideRoles) : rolesOf(scenarios, matchups, character, metric);
  if (roles.length === 0) throw new InputError('--list: the first side has nobody to build');
  return groupBy(roles, ({ matchup }) => matchup.system).flatMap((systemRoles) => {
    const [[first], others] = groupBy(systemRoles, ({ rules }) =>
      JSON.stringify(rules.traits.map(({ name, tree }) => [name, tree])),
    );
    if (others)
      throw new InputError(
        `--list judges one skill list, but ${describeRole(others[0])} has another than ${describeRole(first)}`,
      );
    const identityKey = (role: SubjectRole): string =>
      JSON.stringify([role.members[0].name, ranksKey(role), role.rules.traits.map(({ isArmed }) => isArmed)]);
    return groupBy(systemRoles, identityKey).map((same) => subjectOf(same).withSensiblePlay());
  });
}

/** Returns the character under each system, and the matchups that it does not appear in. */
export function findSubjects(scenarios: readonly Scenario[], character?: string, metric?: string) {
  const matchups = scenarios.flatMap((scenario) => scenario.matchups);
  const name = character ?? onlyCharacterName(matchups);
  const roles = rolesOf(scenarios, matchups, name, metric);
  return {
    subjects: groupBy(roles, ({ matchup }) => matchup.system).map(subjectOf),
    absentFrom: matchups.filter((other) => !roles.some(({ matchup }) => matchup === other)),
  };
}
