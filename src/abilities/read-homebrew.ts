import type { RoutineStep } from '../engine/matchup.js';
import type { Character, Place } from '../engine/system-reader.js';
import { lookUp, quote, remedy } from '../schema/spelling.js';
import { dosesOf } from './doses.js';
import { readAbility } from './read.js';
import type { StateBook } from './read-state.js';
import type { HomebrewEntry } from './schema.js';
import { type AbilitySpec, reservesOf, type SheetWithAbilities, When } from './spec.js';
import { readDefences, readTags } from './tags.js';

/** The part of a sheet that `homebrewKeys` give. `weapons` are the names of its weapons, in the sheet's order. */
export function readHomebrew<Keys>(
  block: HomebrewEntry,
  weapons: readonly string[],
  book: StateBook<Keys>,
  place: Place,
) {
  const pools = [...(block.pools ?? [])].map(([name, { uses, each_round }]) => ({ name, uses, eachRound: each_round }));
  const abilities = [...block.abilities].map(([name, entry]) =>
    readAbility(name, entry, 1, { book, weapons, pools }, place.at('abilities', name)),
  );
  pools.forEach(({ name }, at) => {
    if (!abilities.some(({ pool }) => pool === at))
      place.at('pools', name).warn(`nothing draws on this pool; add "pool: ${name}" to an ability`);
  });
  const routines = (block.routine ?? []).map((steps, at, all) => {
    const here = place.at('routine', at);
    const routine = steps.map((typed, step) => readStep(typed, weapons, abilities, here.at(step)));
    if (routine.every(({ ability }) => ability >= 0)) here.problem('a routine needs at least one weapon');
    else if (steps.length === 1 && all.length > 1)
      here.warn('this is read as a whole routine of one attack. For a choice within a routine, write "claw or tail".');
    return routine;
  });
  const defences = readDefences(block.defences, place.at('defences'));
  return { tags: readTags(block.tags), defences, routines, pools, abilities };
}

function readStep(
  typed: string,
  weapons: readonly string[],
  abilities: readonly AbilitySpec[],
  place: Place,
): RoutineStep {
  const names = abilities.map(({ name }) => name);
  const isWeapon = lookUp(typed, weapons) !== undefined;
  const ability = isWeapon ? -1 : names.indexOf(lookUp(typed, names) ?? '');
  if (ability >= 0) {
    if (abilities[ability].when !== When.Action)
      place.problem(`${quote(typed)} has a trigger of its own; take it out of the routine, or take out its "when"`);
    return { weapons: [], ability };
  }
  const choices = (isWeapon ? [typed] : typed.split(/\s+or\s+/i)).map((each) => {
    const name = lookUp(each, weapons);
    if (name === undefined && lookUp(each, names) !== undefined)
      place.problem('"or" parts weapons only; for a choice with an ability, list two routines');
    else if (name === undefined)
      place.problem(`it has no weapon or ability ${quote(each)}. ${remedy(each, [...weapons, ...names])}`);
    return weapons.indexOf(name ?? '');
  });
  return { weapons: [...new Set(choices)], ability };
}

/** What a character tells of its sheet's homebrew. */
export const homebrewOf = (
  sheet: SheetWithAbilities,
  weapons: readonly string[],
): Pick<Character, 'actions' | 'summons' | 'doses'> => ({
  actions: [
    ...weapons,
    ...sheet.abilities.filter(({ when }) => when === When.Action).map(({ name }) => name),
    ...(sheet.routines.length > 0 ? ['routine'] : []),
  ],
  summons: reservesOf(sheet),
  doses: dosesOf(sheet),
});
