import { constantDice, type Dice } from '../../dice/notation.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import { lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { DEFAULT_EFFECT, EffectKind, type EffectSpec, Trigger, WHOLE_FIGHT } from '../spec/ability-spec.js';
import { type ConditionScope, readCondition } from './read-condition.js';
import type { StateRegistry } from './read-state.js';
import type { EffectEntry } from './schema.js';
import { readTags } from './tags.js';

/** What reading an effect needs to know about the ability that contains it. */
export interface EffectScope<Keys> extends ConditionScope {
  registry: StateRegistry<Keys>;
  weapons: readonly string[];
  tags: readonly string[];
  hasTargets: boolean;
  /** Selects the value for the potency that is being read. */
  atPotency<T>(values: readonly T[]): T;
}

export const REACTION_TRIGGERS = [Trigger.AboutToBeHit, Trigger.AboutToFall, Trigger.AboutToFail];

/** The YAML keys that say what an effect does. An effect needs at least one. */
export const EFFECT_WORDS = [
  ...['damage', 'heal', 'lose_turns', 'attack', 'modify', 'summon', 'state', 'end'],
  ...['push', 'pull', 'teleport', 'drain', 'take_out', 'kill', 'prevent'],
] as (keyof EffectEntry)[];

/** Returns -1 if no weapon is named. An unknown name also gives -1, and is reported as an error. */
export function findWeaponIndex(
  input: string | undefined,
  weapons: readonly string[],
  location: SourceLocation,
): number {
  if (input === undefined) return -1;
  const name = lookUpName(input, weapons);
  const hint = weapons.length > 0 ? suggestFix(input, weapons) : 'Name it under "weapons:".';
  if (name === undefined) location.error(`it has no weapon ${quote(input)}. ${hint}`);
  return weapons.indexOf(name ?? '');
}

const amountFields = (amount: Dice | 'damage'): Partial<EffectSpec> =>
  amount === 'damage' ? { usesDamageDealt: true } : { amount };

/** Reads one YAML effect. It may give several specs, or none if it has no meaning under this system. */
export function readEffect<Keys>(entry: EffectEntry, scope: EffectScope<Keys>, location: SourceLocation): EffectSpec[] {
  const { registry, atPotency, when } = scope;
  const { adapter } = registry;
  validateKeys(entry, when, location);
  const rounds = entry.rounds ? atPotency(entry.rounds) : 0;
  const base = {
    ...DEFAULT_EFFECT,
    onSelf: entry.to === 'self',
    condition: readCondition(entry.if, scope, location.at('if')),
    tags: readTags(entry.tags, scope.tags),
  };
  const effects: EffectSpec[] = [];
  const add = (kind: EffectKind, details: Partial<EffectSpec> = {}) => effects.push({ ...base, kind, ...details });
  if (entry.prevent) add(EffectKind.Prevent, { onSelf: false });
  if (entry.attack)
    add(EffectKind.Attack, {
      amount: atPotency(entry.attack),
      weapon: findWeaponIndex(entry.with, scope.weapons, location.at('with')),
    });
  if (entry.damage) add(EffectKind.Damage, { amount: adapter.resolveDamage(atPotency(entry.damage)), rounds });
  if (entry.heal) add(EffectKind.Heal, { ...amountFields(atPotency(entry.heal)), rounds });
  if (entry.lose_turns) add(EffectKind.LoseTurns, { amount: atPotency(entry.lose_turns) });
  adapter.modifiable.forEach((name, stat) => {
    const [change, loss] = [entry.modify?.[name], entry.drain?.[name]];
    const defaultRounds = when === Trigger.AboutToBeHit ? 0 : WHOLE_FIGHT;
    if (change) add(EffectKind.Modify, { amount: atPotency(change), stat, rounds: rounds || defaultRounds });
    if (loss) add(EffectKind.Drain, { amount: atPotency(loss), stat });
  });
  if (entry.drain?.hp) add(EffectKind.Drain, amountFields(atPotency(entry.drain.hp)));
  if (entry.end) add(EffectKind.End, { endTags: registry.readEndTags(entry.end, location.at('end')) });
  const state = entry.state === undefined ? null : registry.find(entry.state, location.at('state'));
  if (state !== null) {
    const ending =
      when === Trigger.Always ? null : registry.readEnding(state, { ...entry, rounds: rounds || undefined }, location);
    add(EffectKind.State, { state, ...ending, rounds: ending?.rounds ?? WHOLE_FIGHT });
  }
  if (adapter.hasSpace) {
    if (entry.push) add(EffectKind.Push, { amount: constantDice(atPotency(entry.push)) });
    if (entry.pull) add(EffectKind.Pull, { amount: constantDice(atPotency(entry.pull)) });
    if (entry.teleport)
      add(EffectKind.Teleport, {
        amount: constantDice(atPotency(entry.teleport)),
        onSelf: base.onSelf || !scope.hasTargets,
      });
  }
  if (entry.take_out) add(EffectKind.TakeOut);
  if (entry.kill) add(EffectKind.Kill);
  if (entry.summon) {
    const { creature, count, reserve } = entry.summon;
    add(EffectKind.Summon, { amount: atPotency(count), creature, reserve, onSelf: true });
  }
  return effects;
}

function validateKeys(entry: EffectEntry, when: Trigger | undefined, location: SourceLocation): void {
  const words = EFFECT_WORDS.filter((key) => entry[key] !== undefined);
  if (words.length === 0) location.error(`say what it does: ${EFFECT_WORDS.join(', ')}`);
  else if (entry.rounds && !(entry.damage || entry.heal || entry.modify || entry.state))
    location.at('rounds').error('only damage, heal and modify last for rounds, and a state');
  if (entry.rounds && entry.heal?.includes('damage'))
    location.at('rounds').error('"heal: damage" happens at once; take this out, or write a number or dice');
  for (const key of ['until', 'then'] as const) {
    if (entry[key] !== undefined && entry.state === undefined)
      location.at(key).error('this goes with a "state"; define one under "states:" for what should last');
  }
  if (entry.with !== undefined && !entry.attack) location.at('with').error('this goes with an "attack"');
  if (entry.prevent && !REACTION_TRIGGERS.includes(when ?? Trigger.Action))
    location
      .at('prevent')
      .error('there is nothing to prevent; add "when:" about_to_be_hit, about_to_fall or about_to_fail');
  if (when !== Trigger.Always) return;
  for (const key of words.filter((word) => word !== 'modify' && word !== 'state'))
    location.at(key).error('"when: always" can only modify or give a state; for each round, write "when: turn_start"');
  for (const key of ['rounds', 'until', 'then'] as const)
    if (entry[key] !== undefined) location.at(key).error('with "when: always" it does not end; take this out');
}
