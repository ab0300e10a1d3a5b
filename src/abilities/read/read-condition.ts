/** The schema and reader for the `if` of an ability, an effect, a weapon or an order. */

import { z } from 'zod';
import { type Condition, ConditionKind, condition } from '../../engine/setup/condition.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import {
  flag,
  fraction,
  integer,
  leaf,
  list,
  readBoolean,
  readInteger,
  reference,
  withTraits,
} from '../../schema/fields.js';
import { LIMITS } from '../../schema/limits.js';
import { foldSpelling, isAmong, lookUpName, quote, requireName } from '../../schema/spelling.js';
import { MAX_STACKS, Trigger } from '../spec/ability-spec.js';
import { type EventDetail, TRIGGER_TRAITS } from '../spec/traits.js';
import { referencedTags } from './tags.js';
import { keysOf, wordsFor } from './words.js';

const headcount = () => integer(0, LIMITS.combatants).optional();
const amountOrFlag = (max: number) =>
  leaf({ type: ['integer', 'boolean', 'string'] }, (input) =>
    /\p{Nd}/u.test(input) ? readInteger(input, 1, max) : readBoolean(input),
  ).optional();
const stateList = () => list(reference('states')).optional();

/** These keys each test one fact. The others (`not`, `any`, `all` and `target`) contain further conditions. */
const simpleKeys = {
  hp_below: fraction().optional().describe('Its own share of full HP.'),
  hp_above: fraction().optional().describe('Its own share of full HP.'),
  hp_at_most: integer(-LIMITS.hp, LIMITS.hp).optional().describe('It has this many HP or fewer.'),
  dead: flag().optional().describe('It is dead, and not only down.'),
  state: stateList().describe('It has one of these states.'),
  tag: referencedTags().describe('It, or a state that it has, has one of these tags.'),
  loses_turn: flag().optional().describe('It will lose its next turn, as it does when surprised or stunned.'),
  own_turn: flag().optional().describe('It is its own turn.'),
  holding: referencedTags().describe(
    'The weapon that it has drawn, or under S.M.A.R.T. any of its weapons, has one of these tags.',
  ),
  causes: stateList().describe('Someone has one of these states because of it.'),
  suffers: stateList().describe('It has one of these states because of the target.'),
  hurt_by: referencedTags().describe('It has lost HP to one of these tags since its last turn.'),
  hurt_this_turn: amountOrFlag(LIMITS.hp).describe('It has lost this many HP or more in the current turn; true is 1.'),
  run_up: amountOrFlag(LIMITS.metres).describe(
    'It has moved this many metres toward its foes in this turn; true is 1.',
  ),
  within: integer(1, LIMITS.metres).optional().describe('It is at most this many metres from the target.'),
  foes_at_least: headcount().describe('Standing foes.'),
  foes_at_most: headcount().describe('Standing foes.'),
  allies_down_at_least: headcount().describe('Allies who are down but alive.'),
  ally_hp_below: fraction().optional().describe('The share of the most hurt on its side, itself included.'),
  ally_beside_target: flag().optional().describe('Another of its side stands beside the target.'),
  round_at_least: integer(1, LIMITS.rounds).optional().describe('The round of the fight.'),
  round_at_most: integer(1, LIMITS.rounds).optional().describe('The round of the fight.'),
  scene: referencedTags().describe('The scene has one of these tags.'),
  critical: flag().optional().describe('The blow that set it off was a critical hit.'),
  damage_at_least: integer(0, LIMITS.hp).optional().describe('The damage that set it off.'),
  damage_at_most: integer(0, LIMITS.hp).optional().describe('The damage that set it off.'),
  by: referencedTags().describe('What set it off has one of these tags.'),
  resisted: flag().optional().describe('On an effect: the target passed its check to resist.'),
  failed_by: integer(1, 100).optional().describe('On an effect: the target failed its check by this much or more.'),
};
type SimpleKey = keyof typeof simpleKeys;

export interface ConditionEntry extends z.infer<z.ZodObject<typeof simpleKeys>> {
  stacks_at_least?: number;
  victims_at_least?: number;
  not?: ConditionEntry;
  any?: ConditionEntry[];
  all?: ConditionEntry[];
  target?: ConditionEntry;
}

export const conditionSchema: z.ZodType<ConditionEntry> = withTraits(
  z.object({
    ...simpleKeys,
    stacks_at_least: integer(1, MAX_STACKS).optional().describe('Beside state: it has this many stacks of that state.'),
    victims_at_least: integer(1, LIMITS.combatants)
      .optional()
      .describe('Beside causes: this many have that state because of it.'),
    get not() {
      return conditionSchema.optional().describe('This must not hold.');
    },
    get any() {
      return list(conditionSchema).optional().describe('One of these must hold.');
    },
    get all() {
      return list(conditionSchema).optional().describe('Each of these must hold.');
    },
    get target() {
      return conditionSchema.optional().describe('This must hold of the target.');
    },
  }),
  { definitionName: 'condition' },
);

interface ConditionWord {
  kind: ConditionKind;
  /** The word is valid only where this is known: a detail of the trigger's event, or the result of resisting. */
  needs?: EventDetail | 'resist';
  /** True if its names are those of states. Any other names are tags. */
  namesStates?: true;
  /** The number that `true` stands for, if the word also takes a number. */
  valueIfTrue?: number;
}

type CompoundKind = ConditionKind.All | ConditionKind.Any | ConditionKind.Not | ConditionKind.Target;

const CONDITION_WORDS: Readonly<Record<SimpleKey, ConditionWord>> = wordsFor<Exclude<ConditionKind, CompoundKind>>()({
  hp_below: { kind: ConditionKind.HpBelow },
  hp_above: { kind: ConditionKind.HpAbove },
  hp_at_most: { kind: ConditionKind.HpAtMost },
  dead: { kind: ConditionKind.Dead },
  state: { kind: ConditionKind.State, namesStates: true },
  tag: { kind: ConditionKind.Tag },
  loses_turn: { kind: ConditionKind.LosesTurn },
  own_turn: { kind: ConditionKind.OwnTurn },
  holding: { kind: ConditionKind.Holding },
  causes: { kind: ConditionKind.Causes, namesStates: true },
  suffers: { kind: ConditionKind.CausedByTarget, namesStates: true },
  hurt_by: { kind: ConditionKind.HurtBy },
  hurt_this_turn: { kind: ConditionKind.HurtThisTurn, valueIfTrue: 1 },
  run_up: { kind: ConditionKind.RunUp, valueIfTrue: 1 },
  within: { kind: ConditionKind.Within },
  foes_at_least: { kind: ConditionKind.FoesAtLeast },
  foes_at_most: { kind: ConditionKind.FoesAtMost },
  allies_down_at_least: { kind: ConditionKind.AlliesDownAtLeast },
  ally_hp_below: { kind: ConditionKind.AllyHpBelow },
  ally_beside_target: { kind: ConditionKind.AllyBesideTarget },
  round_at_least: { kind: ConditionKind.RoundAtLeast },
  round_at_most: { kind: ConditionKind.RoundAtMost },
  scene: { kind: ConditionKind.Scene },
  critical: { kind: ConditionKind.Critical, needs: 'critical' },
  damage_at_least: { kind: ConditionKind.DamageAtLeast, needs: 'damage' },
  damage_at_most: { kind: ConditionKind.DamageAtMost, needs: 'damage' },
  by: { kind: ConditionKind.TriggeredBy, needs: 'tags' },
  resisted: { kind: ConditionKind.Resisted, needs: 'resist' },
  failed_by: { kind: ConditionKind.FailedBy, needs: 'resist' },
});

/** What a condition may refer to, given where it is written. A weapon's or an order's scope has no `when`. */
export interface ConditionScope {
  states: ReadonlyMap<string, { max_stacks?: number }>;
  when?: Trigger;
  hasResistCheck?: boolean;
  /** What to advise if the condition asks about a blow where there is none. */
  eventAdvice?: string;
}

/** Each pair is a lower and an upper bound. A condition that has both is checked for an empty range. */
const BOUND_PAIRS = [
  ['foes_at_least', 'foes_at_most'],
  ['round_at_least', 'round_at_most'],
  ['damage_at_least', 'damage_at_most'],
  ['hp_above', 'hp_below'],
] as const;

const MAX_DEPTH = 8;

/** Reads an `if`, all of whose keys must hold. Returns null if there is no `if`. */
export const readCondition = (
  entry: ConditionEntry | undefined,
  scope: ConditionScope,
  location: SourceLocation,
): Condition | null =>
  entry === undefined ? null : condition(ConditionKind.All, { parts: readParts(entry, scope, location, 0) });

/** A player moves to come within a reach or a range, but not to meet a condition, so `within` cannot stand for them. */
export function rejectWithinAsRange(entry: ConditionEntry | undefined, remedy: string, location: SourceLocation): void {
  if (entry?.within !== undefined || entry?.target?.within !== undefined)
    location.error(`nobody moves in order to meet "within"; to limit how far this reaches, write ${remedy}`);
}

/** Returns a state's name as it is spelled in its definition. Reports an error if there is no such state. */
export function findStateName(input: string, names: readonly string[], location: SourceLocation): string | undefined {
  if (foldSpelling(input) !== 'surprised' || isAmong(input, names))
    return requireName(
      input,
      names,
      location,
      'there is no state',
      'Define it under "states:" at the top of the file.',
    );
  location.error(
    'there is no state "surprised". To ask about the fight\'s own surprise, write "loses_turn: true" in an "if".',
  );
  return undefined;
}

function readParts(entry: ConditionEntry, scope: ConditionScope, location: SourceLocation, depth: number): Condition[] {
  if (depth > MAX_DEPTH) {
    location.error(`the limit is ${MAX_DEPTH} conditions, one within another`);
    return [];
  }
  if (depth > 0 && Object.keys(entry).length === 0) location.error('say what must hold, or take this out');
  warnOfEmptyRanges(entry, location);
  const readNested = (kind: ConditionKind, inner: ConditionEntry, innerLocation: SourceLocation): Condition =>
    condition(kind, { parts: readParts(inner, scope, innerLocation, depth + 1) });
  const parts = keysOf(CONDITION_WORDS).flatMap((key) => {
    const value = entry[key];
    const minCount = key === 'state' ? entry.stacks_at_least : key === 'causes' ? entry.victims_at_least : 0;
    return value === undefined ? [] : readSimpleKey(key, value, scope, location.at(key), minCount);
  });
  if (entry.stacks_at_least !== undefined) validateStacks(entry, scope, location.at('stacks_at_least'));
  if (entry.victims_at_least !== undefined && entry.causes === undefined)
    location.at('victims_at_least').error('say of which state, as in { causes: held, victims_at_least: 2 }');
  if (entry.not) {
    warnOfAmbiguousNot(entry.not, location.at('not'));
    parts.push(readNested(ConditionKind.Not, entry.not, location.at('not')));
  }
  if (entry.target) parts.push(readNested(ConditionKind.Target, entry.target, location.at('target')));
  for (const key of ['any', 'all'] as const) {
    const nested = entry[key]?.map((inner, index) => readNested(ConditionKind.All, inner, location.at(key, index)));
    if (nested?.length === 0) location.at(key).error('list at least one condition');
    if (nested) parts.push(condition(key === 'any' ? ConditionKind.Any : ConditionKind.All, { parts: nested }));
  }
  return parts;
}

export const doesNotStack = (name: string): string =>
  `${quote(name)} does not stack; give it "max_stacks" under "states:", or take this out`;

function validateStacks(
  { state, stacks_at_least: wanted = 1 }: ConditionEntry,
  { states }: ConditionScope,
  location: SourceLocation,
): void {
  if (state === undefined) location.error('say of which state, as in { state: bleeding, stacks_at_least: 3 }');
  for (const name of (state ?? []).flatMap((input) => lookUpName(input, states.keys()) ?? [])) {
    const max = states.get(name)?.max_stacks ?? 1;
    if (wanted > max) location.error(max === 1 ? doesNotStack(name) : `${quote(name)} has at most ${max} stacks`);
  }
}

/** Lists the keys that each test something, looking inside `target`. */
const testsIn = ({
  target,
  stacks_at_least: _stacks,
  victims_at_least: _victims,
  ...entry
}: ConditionEntry): string[] => [...Object.keys(entry), ...(target ? testsIn(target) : [])];

/** People read several keys under one `not` as "neither", above all when `extends` has brought them together. */
function warnOfAmbiguousNot(entry: ConditionEntry, location: SourceLocation): void {
  const tests = testsIn(entry);
  if (tests.length < 2) return;
  location.warn(
    `this has ${tests.join(' and ')}, written here or inherited, and so rules out only their holding together. ` +
      'To rule out each, put a further one beside it as "all: [{ not: … }]". If together is meant, write "not: { all: [ … ] }".',
  );
}

function warnOfEmptyRanges(entry: ConditionEntry, location: SourceLocation): void {
  for (const [low, high] of BOUND_PAIRS) {
    const { [low]: min, [high]: max } = entry;
    if (min === undefined || max === undefined) continue;
    // Only the bounds on HP exclude their own value.
    if (low === 'hp_above' ? min >= max : min > max)
      location.at(low).warn(`this and ${high} never hold together; for either of them, put them under "any"`);
  }
}

function readSimpleKey(
  key: SimpleKey,
  value: number | boolean | string[],
  scope: ConditionScope,
  location: SourceLocation,
  minCount = 0,
): Condition {
  const { kind, needs, namesStates, valueIfTrue } = CONDITION_WORDS[key];
  if (needs === 'resist') {
    if (!scope.hasResistCheck)
      location.error('there is no check to ask about here; this goes on an effect of an ability that has a "resist"');
  } else if (needs !== undefined && !TRIGGER_TRAITS[scope.when ?? Trigger.Action].details.includes(needs)) {
    const what = needs === 'damage' ? 'damage' : 'blow';
    location.error(
      `there is no ${what} to ask about here; ${scope.eventAdvice ?? 'this goes with a trigger such as "when: hit"'}`,
    );
  }
  if (typeof value === 'number') return condition(kind, { value });
  if (typeof value === 'boolean') {
    const positive = condition(kind, { value: valueIfTrue });
    return value ? positive : condition(ConditionKind.Not, { parts: [positive] });
  }
  if (value.length === 0) location.error('list at least one name');
  const parts = value.map((input, index) =>
    condition(kind, {
      value: minCount,
      name: namesStates ? findStateName(input, [...scope.states.keys()], location.at(index)) : foldSpelling(input),
    }),
  );
  return parts.length === 1 ? parts[0] : condition(ConditionKind.Any, { parts });
}
