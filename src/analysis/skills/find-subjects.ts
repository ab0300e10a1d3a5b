import type { Character } from '../../engine/system-reader.js';
import { regulars, sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { findMetric } from '../../scenario/metrics.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import { lookUp, quote, remedy } from '../../schema/spelling.js';
import { chooseMetric } from '../chosen-metric.js';
import { grouped } from './grouped.js';
import { type Role, ranksIn, Subject, where } from './subject.js';

/** Whom `--character` means, in which cases. */

function roleIn(scenario: Scenario, played: Case, typed: string, metric = 'win_rate'): Role | undefined {
  for (const [side, entry] of sidesOf(played.encounter).entries()) {
    const named = (key: 'name' | 'creature') => regulars(entry).filter((each) => lookUp(typed, [each[key]]));
    const members = named('name').length > 0 ? named('name') : named('creature');
    if (members.length === 0) continue;
    const bestiary = scenario.bestiary(played.variant);
    const character = bestiary.character(members[0].creature, played.system, entry.pc) as Character;
    return {
      played,
      bestiary,
      side,
      members,
      character,
      builds: character.builds(),
      metric: findMetric(played.encounter, `${entry.name}.${metric}`) ?? chooseMetric(played.encounter, metric),
    };
  }
  return undefined;
}

function loneCharacter(cases: readonly Case[]): string {
  const names = [...new Set(cases.flatMap(({ encounter }) => regulars(sidesOf(encounter)[0]).map(({ name }) => name)))];
  if (names.length === 1) return names[0];
  throw new InputError(`Say whose skills to weigh, with --character. ${remedy('', names)}`);
}

function rolesOf(scenarios: readonly Scenario[], cases: readonly Case[], name: string, metric?: string): Role[] {
  const roles = scenarios.flatMap((scenario) =>
    scenario.cases.flatMap((played) => (cases.includes(played) && roleIn(scenario, played, name, metric)) || []),
  );
  if (roles.length > 0) return roles;
  const names = cases.flatMap(({ encounter }) => sidesOf(encounter).flatMap(regulars)).map((each) => each.name);
  throw new InputError(`--character: no side has a member ${quote(name)}. ${remedy(name, new Set(names))}`);
}

/** By system, every member of a first side, or only the one named. Namesakes that differ are two characters. */
export function findCasts(
  scenarios: readonly Scenario[],
  cases: readonly Case[],
  typed: string | undefined,
  metric: string | undefined,
): Subject[][] {
  const roles =
    typed === undefined
      ? cases.flatMap((played) =>
          regulars(sidesOf(played.encounter)[0]).flatMap(({ name }) => rolesOf(scenarios, [played], name, metric)),
        )
      : rolesOf(scenarios, cases, typed, metric);
  if (roles.length === 0) throw new InputError('--list: the first side has nobody to build');
  return grouped(roles, ({ played }) => played.system).map((own) => {
    const [[first], others] = grouped(own, ({ builds }) =>
      JSON.stringify(builds.traits.map(({ name, tree }) => [name, tree])),
    );
    if (others)
      throw new InputError(`--list judges one skill list, but ${where(others[0])} has another than ${where(first)}`);
    const who = (role: Role): string =>
      JSON.stringify([role.members[0].name, ranksIn(role), role.builds.traits.map(({ isArmed }) => isArmed)]);
    return grouped(own, who).map((same) => new Subject(same).playedSensibly());
  });
}

/** The character under each system, and the cases that it has no part in. */
export function findSubjects(
  scenarios: readonly Scenario[],
  typed: string | undefined,
  metric: string | undefined,
): { subjects: Subject[]; absentFrom: Case[] } {
  const cases = scenarios.flatMap((scenario) => scenario.cases);
  const name = typed ?? loneCharacter(cases);
  const roles = rolesOf(scenarios, cases, name, metric);
  return {
    subjects: grouped(roles, ({ played }) => played.system).map((own) => new Subject(own)),
    absentFrom: cases.filter((each) => !roles.some(({ played }) => played === each)),
  };
}
