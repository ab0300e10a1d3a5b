import { constant, type Dice } from '../dice/notation.js';
import type { Place } from '../engine/system-reader.js';
import { lookUp, quote, remedy } from '../schema/spelling.js';
import { readCondition, type Standing } from './read-condition.js';
import type { StateBook } from './read-state.js';
import type { EffectEntry } from './schema.js';
import { BLANK_EFFECT, Does, type EffectSpec, WHOLE_FIGHT, When } from './spec.js';
import { readTags } from './tags.js';

/** What an effect's ability tells about it. */
export interface Surroundings<Keys> extends Standing {
  book: StateBook<Keys>;
  weapons: readonly string[];
  tags: readonly string[];
  hasTargets: boolean;
  /** The value at the potency that is being read. */
  pick<T>(values: readonly T[]): T;
}

export const ABOUT_TO = [When.AboutToBeHit, When.AboutToFall, When.AboutToFail];

export const DEEDS = [
  ...['damage', 'heal', 'lose_turns', 'attack', 'modify', 'summon', 'state', 'end'],
  ...['push', 'pull', 'teleport', 'drain', 'take_out', 'kill', 'prevent'],
] as (keyof EffectEntry)[];

export function findWeapon(typed: string | undefined, weapons: readonly string[], place: Place): number {
  if (typed === undefined) return -1;
  const name = lookUp(typed, weapons);
  const hint = weapons.length > 0 ? remedy(typed, weapons) : 'Name it under "weapons:".';
  if (name === undefined) place.problem(`it has no weapon ${quote(typed)}. ${hint}`);
  return weapons.indexOf(name ?? '');
}

const sized = (amount: Dice | 'damage'): Partial<EffectSpec> => (amount === 'damage' ? { byDamage: true } : { amount });

/** One entry may do several things, or under this system none. */
export function readEffect<Keys>(entry: EffectEntry, around: Surroundings<Keys>, place: Place): EffectSpec[] {
  const { book, pick, when } = around;
  const { dialect } = book;
  refuseMisfits(entry, when, place);
  const rounds = entry.rounds ? pick(entry.rounds) : 0;
  const blank = {
    ...BLANK_EFFECT,
    onSelf: entry.to === 'self',
    condition: readCondition(entry.if, around, place.at('if')),
    tags: readTags(entry.tags, around.tags),
  };
  const effects: EffectSpec[] = [];
  const add = (does: Does, details: Partial<EffectSpec> = {}) => effects.push({ ...blank, does, ...details });
  if (entry.prevent) add(Does.Prevent, { onSelf: false });
  if (entry.attack)
    add(Does.Attack, { amount: pick(entry.attack), weapon: findWeapon(entry.with, around.weapons, place.at('with')) });
  if (entry.damage) add(Does.Damage, { amount: dialect.damage(pick(entry.damage)), rounds });
  if (entry.heal) add(Does.Heal, { ...sized(pick(entry.heal)), rounds });
  if (entry.lose_turns) add(Does.LoseTurns, { amount: pick(entry.lose_turns) });
  dialect.modifiable.forEach((name, stat) => {
    const [change, loss] = [entry.modify?.[name], entry.drain?.[name]];
    const lasting = when === When.AboutToBeHit ? 0 : WHOLE_FIGHT;
    if (change) add(Does.Modify, { amount: pick(change), stat, rounds: rounds || lasting });
    if (loss) add(Does.Drain, { amount: pick(loss), stat });
  });
  if (entry.drain?.hp) add(Does.Drain, sized(pick(entry.drain.hp)));
  if (entry.end) add(Does.End, { ends: book.ends(entry.end, place.at('end')) });
  const state = entry.state === undefined ? null : book.find(entry.state, place.at('state'));
  if (state !== null) {
    const ending = when === When.Always ? null : book.ending(state, { ...entry, rounds: rounds || undefined }, place);
    add(Does.State, { state, ...ending, rounds: ending?.rounds ?? WHOLE_FIGHT });
  }
  if (dialect.hasSpace) {
    if (entry.push) add(Does.Push, { amount: constant(pick(entry.push)) });
    if (entry.pull) add(Does.Pull, { amount: constant(pick(entry.pull)) });
    if (entry.teleport)
      add(Does.Teleport, { amount: constant(pick(entry.teleport)), onSelf: blank.onSelf || !around.hasTargets });
  }
  if (entry.take_out) add(Does.TakeOut);
  if (entry.kill) add(Does.Kill);
  if (entry.summon) {
    const { creature, count, reserve } = entry.summon;
    add(Does.Summon, { amount: pick(count), creature, reserve, onSelf: true });
  }
  return effects;
}

function refuseMisfits(entry: EffectEntry, when: When | undefined, place: Place): void {
  const deeds = DEEDS.filter((key) => entry[key] !== undefined);
  if (deeds.length === 0) place.problem(`say what it does: ${DEEDS.join(', ')}`);
  else if (entry.rounds && !(entry.damage || entry.heal || entry.modify || entry.state))
    place.at('rounds').problem('only damage, heal and modify last for rounds, and a state');
  if (entry.rounds && entry.heal?.includes('damage'))
    place.at('rounds').problem('"heal: damage" happens at once; take this out, or write a number or dice');
  for (const key of ['until', 'then'] as const) {
    if (entry[key] !== undefined && entry.state === undefined)
      place.at(key).problem('this goes with a "state"; define one under "states:" for what should last');
  }
  if (entry.with !== undefined && !entry.attack) place.at('with').problem('this goes with an "attack"');
  if (entry.prevent && !ABOUT_TO.includes(when ?? When.Action))
    place
      .at('prevent')
      .problem('there is nothing to prevent; add "when:" about_to_be_hit, about_to_fall or about_to_fail');
  if (when !== When.Always) return;
  for (const key of deeds.filter((deed) => deed !== 'modify' && deed !== 'state'))
    place.at(key).problem('"when: always" can only modify or give a state; for each round, write "when: turn_start"');
  for (const key of ['rounds', 'until', 'then'] as const)
    if (entry[key] !== undefined) place.at(key).problem('with "when: always" it does not end; take this out');
}
