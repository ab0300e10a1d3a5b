import { constantDice, type Dice } from '../../dice/notation.js';
import { defaultAreaTargets } from '../../engine/rules/space-limits.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import { requireName } from '../../schema/spelling.js';
import type { DamageWord, StateSpec } from '../spec/ability-spec.js';
import {
  DEFAULT_EFFECT,
  EffectKind,
  type EffectSpec,
  FLEEING,
  ONE_STACK,
  Trigger,
  WHOLE_FIGHT,
} from '../spec/ability-spec.js';
import { TRIGGER_TRAITS } from '../spec/traits.js';
import { type ConditionScope, doesNotStack, readCondition } from './read-condition.js';
import type { StateRegistry } from './read-state.js';
import type { EffectEntry } from './schema.js';
import { readTags, writtenTags } from './tags.js';
import { keysOf, wordsFor } from './words.js';

/** What reading an effect needs to know about the ability that contains it. */
interface EffectScope extends ConditionScope {
  when: Trigger;
  registry: StateRegistry<unknown>;
  weapons: readonly string[];
  tags: readonly string[];
  hasTargets: boolean;
  /** The ability's `area_targets`, if it gives them. */
  areaTargets: number | undefined;
  /** Selects the value for the potency that is being read. */
  atPotency<T>(values: readonly T[]): T;
}

/** Returns -1 if no weapon is named. An unknown name also gives -1, and is reported as an error. */
export function findWeaponIndex(input: string | undefined, weapons: readonly string[], location: SourceLocation) {
  if (input === undefined) return -1;
  return weapons.indexOf(requireName(input, weapons, location, 'it has no weapon', 'Name it under "weapons:".') ?? '');
}

const amountFields = (amount: Dice | DamageWord): Partial<EffectSpec> =>
  typeof amount === 'string' ? { damageUsed: amount } : { amount };

/** The keys of an effect that qualify it. Every other key says what it does, and needs a row in `EFFECT_READERS`. */
type OptionKey =
  | 'with'
  | 'toward'
  | 'sets_off_hit'
  | 'permanent'
  | 'fatal'
  | 'down_to'
  | 'zone'
  | 'drift'
  | 'instead'
  | 'stacks'
  | 'breaks_at'
  | 'until'
  | 'then'
  | 'else'
  | 'if'
  | 'tags'
  | 'ignores_armour'
  | 'rounds'
  | 'to';
type EffectWord = Exclude<keyof EffectEntry, OptionKey>;

/** What an `EffectReader` is given, besides the value of its own key. */
interface EffectInput extends EffectScope {
  entry: EffectEntry;
  /** This is the entry's `rounds` at the current potency, or 0 if it has none. */
  rounds: number;
  location: SourceLocation;
}

interface EffectReader<Word extends EffectWord> {
  kind: EffectKind;
  /** Returns the fields of each effect that the word gives. It is called only if the entry has the word. */
  read(value: NonNullable<EffectEntry[Word]>, input: EffectInput): Partial<EffectSpec>[];
}

type EffectReaders = { [Word in EffectWord]: EffectReader<Word> };

const readMetres = (metres: number[], { atPotency }: EffectInput): Partial<EffectSpec>[] => [
  { amount: constantDice(atPotency(metres)) },
];

/** It is the user who moves if the ability names no targets, or if the move is toward them. */
function readChosenMove(metres: number[], input: EffectInput, isOnFoot: boolean): Partial<EffectSpec>[] {
  const { entry, hasTargets, location } = input;
  const isToward = entry.toward ?? false;
  if (isToward && !hasTargets) location.at('toward').error('say toward whom, as in "targets: { foes: 1 }"');
  return readMetres(metres, input).map((move) => ({
    ...move,
    isOnFoot,
    isToward,
    ...((isToward || !hasTargets) && { onSelf: true }),
  }));
}

/** Returns the fields of one effect for each stat that is named in `values`. */
const readStats = (values: Readonly<Record<string, Dice[] | undefined>>, { registry, atPotency }: EffectInput) =>
  registry.adapter.modifiable.flatMap((name, stat) => (values[name] ? { stat, amount: atPotency(values[name]) } : []));

function readState(
  name: string,
  { entry, rounds, registry, when, areaTargets, atPotency, location }: EffectInput,
): Partial<EffectSpec>[] {
  const state = registry.find(name, location.at('state'));
  if (state === null) return [];
  if (entry.stacks && state.maxStacks === 1 && !entry.end) location.at('stacks').error(doesNotStack(state.name));
  if (state.maxStacks > 1 && when === Trigger.Always)
    location.at('state').error('"when: always" cannot give a state that stacks; write "when: fight_start"');
  if (state.forbids & Forbid.LeaveSource && (when === Trigger.Always || entry.zone !== undefined))
    location.at('state').error('an aura or a zone cannot cling; give this state by an action, or with "when: hit"');
  const overrides = { ...entry, rounds: rounds || undefined };
  const { rounds: ownRounds, until } = registry.entries.get(state.name) ?? {};
  if (when === Trigger.Always && (ownRounds || until))
    location
      .at('state')
      .warn(
        '"when: always" keeps this state on for as long as its "if" holds, so the state\'s own "rounds" and "until" do nothing here. To have them count, write "when: fight_start" or "when: turn_start".',
      );
  const ending = when === Trigger.Always ? null : registry.readEnding(state.name, overrides, location);
  const stacks = entry.stacks && state.maxStacks > 1 ? amountFields(atPotency(entry.stacks)) : {};
  const zone =
    entry.zone === undefined
      ? null
      : { radius: entry.zone, maxTargets: areaTargets ?? defaultAreaTargets(entry.zone), drift: entry.drift ?? 0 };
  const effect = { state, amount: ONE_STACK, ...stacks, zone, rounds: WHOLE_FIGHT, ...ending };
  if (zone !== null) validateZone(effect, when, location.at('zone'));
  return [effect];
}

/** A zone has no bearer of its own, so only its user and the passing of time can end it. */
function validateZone(
  { state, until, followUp, onFailure }: Partial<EffectSpec>,
  when: Trigger,
  location: SourceLocation,
): void {
  const otherEndings = { ...until, sourceFalls: false, sourceHurt: null, sourceUses: null };
  if (when === Trigger.Always)
    location.error('a zone stays where it is laid; for an aura, write "targets" and "range"');
  else if (Object.values(otherEndings).some(Boolean) || followUp || onFailure)
    location.error(
      'only "rounds", and an "until" of source_falls, source_hurt or source_uses, can end a zone. For something that clings to those in it, add a second effect with a state of its own.',
    );
  else if (state && state.maxStacks > 1) location.error('a zone cannot give a state that stacks');
}

function readDrain(losses: NonNullable<EffectEntry['drain']>, input: EffectInput): Partial<EffectSpec>[] {
  const { entry, registry, atPotency, location } = input;
  const { modifiable, drainableToZero = [] } = registry.adapter;
  const drains = readStats(losses, input).map((drain) => ({
    ...drain,
    isFatal: entry.fatal === true && drainableToZero.includes(modifiable[drain.stat]),
  }));
  if (entry.fatal && !losses.hp && drains.length > 0 && !drains.some(({ isFatal }) => isFatal))
    location
      .at('fatal')
      .error(`nothing that this drains can run out; those that can are ${drainableToZero.join(', ')}`);
  const unlimited = drains.map(({ stat }) => modifiable[stat]).find((name) => !drainableToZero.includes(name));
  if (entry.down_to && unlimited)
    location.at('down_to').error(`a drain of ${unlimited} has no limit; to cap it, give a state with "max_stacks"`);
  // The last effect keeps the default `stat`, which is `MAX_HP_STAT`.
  return [...drains, ...(losses.hp ? [amountFields(atPotency(losses.hp))] : [])];
}

function readEnd(names: string[], { entry, registry, atPotency, location }: EffectInput): Partial<EffectSpec>[] {
  const endTags = registry.readEndTags(names, location.at('end'));
  const allTags = readTags(endTags, entry.state === undefined ? [] : [entry.state]);
  if (entry.stacks && registry.noneStacks(allTags)) location.at('stacks').error(doesNotStack(names[0] ?? ''));
  const stacks = entry.stacks && atPotency(entry.stacks);
  if (typeof stacks === 'string') location.at('stacks').error('with "end", write a number or dice');
  return [{ endTags, ...(stacks && amountFields(stacks)) }];
}

/** Fleeing is a built-in state, so that it can end in any way that a state can. With no ending, it is for good. */
function readFlight(_: boolean, { entry, rounds, tags, registry, location }: EffectInput): Partial<EffectSpec>[] {
  const name = 'running away';
  const ending = registry.readEnding(name, { ...entry, rounds: rounds || undefined }, location);
  const isForGood = ending.rounds === WHOLE_FIGHT && ending.until === null;
  const state: StateSpec = {
    name: isForGood ? 'fleeing for good' : name,
    tags: readTags([FLEEING], entry.tags, tags),
    modifiers: [],
    forbids: isForGood ? Forbid.MustFlee | Forbid.FleesForGood : Forbid.MustFlee,
    defences: [],
    damage: null,
    heal: null,
    maxStacks: 1,
    endsOneAtATime: false,
    isInert: false,
    harmsElsewhere: false,
    isFlight: true,
  };
  return [{ state, amount: ONE_STACK, ...ending }];
}

/** If one entry has several of these words, their effects happen in the order of this table. */
const EFFECT_READERS: EffectReaders = wordsFor<EffectKind>()({
  prevent: { kind: EffectKind.Prevent, read: () => [{ onSelf: false }] },
  reflect: { kind: EffectKind.Prevent, read: () => [{ onSelf: false, reflects: true }] },
  attack: {
    kind: EffectKind.Attack,
    read: (count, { entry, weapons, atPotency, location }) => [
      { amount: atPotency(count), weapon: findWeaponIndex(entry.with, weapons, location.at('with')) },
    ],
  },
  damage: {
    kind: EffectKind.Damage,
    read(dice, { registry, atPotency, rounds }) {
      const amount = atPotency(dice);
      return [
        { ...amountFields(typeof amount === 'string' ? amount : registry.adapter.resolveDamage(amount)), rounds },
      ];
    },
  },
  heal: {
    kind: EffectKind.Heal,
    read: (dice, { atPotency, rounds }) => [{ ...amountFields(atPotency(dice)), rounds }],
  },
  lose_turns: { kind: EffectKind.LoseTurns, read: (turns, { atPotency }) => [{ amount: atPotency(turns) }] },
  modify: {
    kind: EffectKind.Modify,
    read(changes, input) {
      // By default, a reaction to being hit changes that one attack, and any other change lasts the whole fight.
      const rounds = input.rounds || (input.when === Trigger.AboutToBeHit ? 0 : WHOLE_FIGHT);
      return readStats(changes, input).map((change) => ({ ...change, rounds }));
    },
  },
  drain: { kind: EffectKind.Drain, read: readDrain },
  corrode: {
    kind: EffectKind.Corrode,
    // Where weapons have no damage of their own, they lose their bonus to hit instead.
    read: (points, input) =>
      [...readStats({ damage: points }, input), ...readStats({ to_hit: points }, input)]
        .slice(0, 1)
        .map((loss) => ({ ...loss, breaksAt: input.entry.breaks_at ?? 0 })),
  },
  end: { kind: EffectKind.End, read: readEnd },
  state: { kind: EffectKind.State, read: readState },
  flee: { kind: EffectKind.State, read: readFlight },
  push: { kind: EffectKind.Push, read: readMetres },
  pull: { kind: EffectKind.Pull, read: readMetres },
  teleport: { kind: EffectKind.Teleport, read: (metres, input) => readChosenMove(metres, input, false) },
  move: { kind: EffectKind.Teleport, read: (metres, input) => readChosenMove(metres, input, true) },
  leave: { kind: EffectKind.Leave, read: () => [{}] },
  take_out: { kind: EffectKind.TakeOut, read: () => [{}] },
  kill: { kind: EffectKind.Kill, read: () => [{}] },
  summon: {
    kind: EffectKind.Summon,
    read: ({ creature, count, reserve, shares_hp: sharesHp = false }, { atPotency }) => [
      { amount: atPotency(count), creature, reserve, sharesHp, onSelf: true },
    ],
  },
} satisfies EffectReaders);

export const EFFECT_WORDS = keysOf(EFFECT_READERS);

/** Reads one YAML effect. It may give several specs, or none if it has no meaning under this system. */
export function readEffect(entry: EffectEntry, scope: EffectScope, location: SourceLocation): EffectSpec[] {
  validateKeys(entry, scope.when, location);
  const input = { ...scope, entry, rounds: entry.rounds ? scope.atPotency(entry.rounds) : 0, location };
  const base = {
    ...DEFAULT_EFFECT,
    onSelf: entry.to === 'self',
    isAlternative: entry.instead ?? false,
    setsOffHit: entry.sets_off_hit ?? null,
    isPermanent: entry.permanent ?? false,
    floor: entry.down_to ?? 0,
    condition: readCondition(entry.if, scope, location.at('if')),
    tags: readTags(writtenTags(entry), scope.tags),
  };
  const effects = EFFECT_WORDS.flatMap(<Word extends EffectWord>(word: Word) => {
    const { kind, read } = EFFECT_READERS[word];
    const value = entry[word];
    if (value === undefined || value === false) return [];
    // Nobody attacks itself, so in `{ move: 6, to: self, attack: 1 }` only the move is the user's.
    const onSelf = base.onSelf && kind !== EffectKind.Attack;
    return read(value, input).map((fields) => ({ ...base, kind, onSelf, ...fields }));
  });
  if (base.onSelf && effects.length > 0 && EFFECT_WORDS.every((word) => word === 'attack' || entry[word] === undefined))
    location.at('to').warn('nobody attacks itself, so this attack goes to the target. Take "to" out.');
  return effects.map((effect, index) => ({ ...effect, sharesCondition: index > 0 && base.condition !== null }));
}

/** Each of these options qualifies one word only. */
const WORD_OF_OPTION = [
  ['with', 'attack'],
  ['sets_off_hit', 'attack'],
  ['permanent', 'drain'],
  ['fatal', 'drain'],
  ['down_to', 'drain'],
  ['zone', 'state'],
  ['breaks_at', 'corrode'],
] as const;

/** Reports keys that cannot be used together, or with this trigger. */
function validateKeys(entry: EffectEntry, when: Trigger, location: SourceLocation): void {
  const words = EFFECT_WORDS.filter((key) => entry[key] !== undefined);
  if (words.length === 0) location.error(`say what it does: ${EFFECT_WORDS.toSorted().join(', ')}`);
  else if (entry.rounds && !(entry.damage || entry.heal || entry.modify || entry.state || entry.flee))
    location.at('rounds').error('only damage, heal, modify, state and flee can last for rounds');
  for (const key of ['damage', 'heal'] as const) {
    const damageWord = entry[key]?.find((amount) => typeof amount === 'string');
    if (entry.rounds && damageWord)
      location.at('rounds').error(`"${key}: ${damageWord}" happens at once; take this out, or write a number or dice`);
  }
  if (entry.summon?.shares_hp && TRIGGER_TRAITS[when].isOwnFall)
    location.at('summon', 'shares_hp').error('one who has fallen has no HP to share; take this out');
  for (const key of ['until', 'then', 'else'] as const) {
    if (entry[key] !== undefined && entry.state === undefined && !entry.flee)
      location.at(key).error('this goes with a "state"; define one under "states:" for what should last');
  }
  if (entry.until && entry.state && entry.modify && !entry.rounds)
    location.at('until').warn('this ends only the state, and the "modify" lasts the fight; move that into the state');
  if (entry.ignores_armour && entry.damage === undefined)
    location
      .at('ignores_armour')
      .error('this goes with "damage"; for an attack put it on the weapon, and for a state in the state');
  if (entry.stacks && entry.state === undefined && !entry.end)
    location
      .at('stacks')
      .error('this goes with "state" or "end". For a loss that adds up, write "drain" in place of "modify".');
  for (const [option, word] of WORD_OF_OPTION)
    if (entry[option] !== undefined && !entry[word]) location.at(option).error(`this goes with "${word}"`);
  if (entry.drift && entry.zone === undefined) location.at('drift').error('this goes with "zone"');
  if (entry.down_to && entry.fatal)
    location.at('fatal').error('a drain that stops at "down_to" cannot kill; take one of the two out');
  if (entry.toward && !entry.move && !entry.teleport)
    location.at('toward').error('this goes with "move" or "teleport"');
  if (entry.instead && (entry.prevent || entry.reflect))
    location.at('instead').error('a target cannot choose to prevent something');
  if (entry.reflect && (when !== Trigger.AboutToBeHit || entry.prevent))
    location.at('reflect').error('this takes the place of "prevent", and goes with "when: about_to_be_hit"');
  if (entry.prevent && !TRIGGER_TRAITS[when].isReaction)
    location
      .at('prevent')
      .error(
        'there is nothing to prevent; add "when:" about_to_be_hit, about_to_fall, about_to_fail or before_foes_ability',
      );
  if (when !== Trigger.Always) return;
  for (const key of words.filter((word) => word !== 'modify' && word !== 'state'))
    location.at(key).error('"when: always" can only modify or give a state; for each round, write "when: turn_start"');
  for (const key of ['rounds', 'until', 'then', 'else'] as const)
    if (entry[key] !== undefined) location.at(key).error('with "when: always" it does not end; take this out');
}
