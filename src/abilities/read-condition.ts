import { z } from 'zod';
import { type Condition, condition, Test } from '../engine/condition.js';
import type { Place } from '../engine/system-reader.js';
import {
  flag,
  LIMITS,
  leaf,
  list,
  readWhole,
  readYesOrNo,
  reference,
  share,
  whole,
  withTraits,
} from '../schema/fields.js';
import { fold, lookUp, quote, remedy } from '../schema/spelling.js';
import { When } from './spec.js';
import { askedTags } from './tags.js';

/** The `if` of an ability, an effect, a weapon or an order. */

const headcount = () => whole(0, LIMITS.combatants).optional();
const states = () => list(reference('states')).optional();

const plainKeys = {
  hp_below: share().optional().describe('Its own share of full HP.'),
  hp_above: share().optional().describe('Its own share of full HP.'),
  state: states().describe('It has one of these states.'),
  tag: askedTags().describe('It, or a state that it has, has one of these tags.'),
  causes: states().describe('Someone has one of these states because of it.'),
  suffers: states().describe('It has one of these states because of the target.'),
  hurt_by: askedTags().describe('It has lost HP to one of these tags since its last turn.'),
  run_up: leaf({ type: ['integer', 'boolean', 'string'] }, (typed) =>
    /\p{Nd}/u.test(typed) ? readWhole(typed, 1, LIMITS.metres) : readYesOrNo(typed),
  )
    .optional()
    .describe('It has moved this many metres toward its foes in this turn; true is 1.'),
  foes_at_least: headcount().describe('Standing foes.'),
  foes_at_most: headcount().describe('Standing foes.'),
  allies_down_at_least: headcount().describe('Allies who are down but alive.'),
  ally_hp_below: share().optional().describe('The share of the most hurt on its side, itself included.'),
  ally_beside_target: flag().optional().describe('Another of its side stands beside the target.'),
  round_at_least: whole(1, LIMITS.rounds).optional().describe('The round of the fight.'),
  round_at_most: whole(1, LIMITS.rounds).optional().describe('The round of the fight.'),
  scene: askedTags().describe('The scene has one of these tags.'),
  critical: flag().optional().describe('The blow that set it off was a critical hit.'),
  damage_at_least: whole(0, LIMITS.hp).optional().describe('The damage that set it off.'),
  damage_at_most: whole(0, LIMITS.hp).optional().describe('The damage that set it off.'),
  by: askedTags().describe('What set it off has one of these tags.'),
  resisted: flag().optional().describe('On an effect: the target passed its check to resist.'),
  failed_by: whole(1, 100).optional().describe('On an effect: the target failed its check by this much or more.'),
};
type PlainKey = keyof typeof plainKeys;

export interface ConditionEntry extends z.infer<z.ZodObject<typeof plainKeys>> {
  not?: ConditionEntry;
  any?: ConditionEntry[];
  all?: ConditionEntry[];
  target?: ConditionEntry;
}

export const conditions: z.ZodType<ConditionEntry> = withTraits(
  z.object({
    ...plainKeys,
    get not() {
      return conditions.optional().describe('This must not hold.');
    },
    get any() {
      return list(conditions).optional().describe('One of these must hold.');
    },
    get all() {
      return list(conditions).optional().describe('Each of these must hold.');
    },
    get target() {
      return conditions.optional().describe('This must hold of the target.');
    },
  }),
  { recursAs: 'condition' },
);

const TESTS: Readonly<Record<PlainKey, Test>> = {
  hp_below: Test.HpBelow,
  hp_above: Test.HpAbove,
  state: Test.State,
  tag: Test.Tag,
  causes: Test.Causes,
  suffers: Test.Suffers,
  hurt_by: Test.HurtBy,
  run_up: Test.RunUp,
  foes_at_least: Test.FoesAtLeast,
  foes_at_most: Test.FoesAtMost,
  allies_down_at_least: Test.AlliesDownAtLeast,
  ally_hp_below: Test.AllyHpBelow,
  ally_beside_target: Test.AllyBesideTarget,
  round_at_least: Test.RoundAtLeast,
  round_at_most: Test.RoundAtMost,
  scene: Test.Scene,
  critical: Test.Critical,
  damage_at_least: Test.DamageAtLeast,
  damage_at_most: Test.DamageAtMost,
  by: Test.By,
  resisted: Test.Resisted,
  failed_by: Test.FailedBy,
};

/** Where a condition stands. A weapon's or an order's has no `when`. */
export interface Standing {
  states: readonly string[];
  when?: When;
  followsCheck?: boolean;
}

export const AFTER_DAMAGE = [When.Hit, When.IsHit, When.Fells, When.AboutToFall, When.HpBelow, When.Down, When.Death];

const MOMENTS: Partial<Record<PlainKey, readonly When[]>> = {
  critical: [...AFTER_DAMAGE, When.AboutToBeHit],
  damage_at_least: AFTER_DAMAGE,
  damage_at_most: AFTER_DAMAGE,
  by: [...AFTER_DAMAGE, When.AboutToBeHit, When.AboutToFail],
};

const RANGES = [
  ['foes_at_least', 'foes_at_most'],
  ['round_at_least', 'round_at_most'],
  ['damage_at_least', 'damage_at_most'],
  ['hp_above', 'hp_below'],
] as const;

const DEEPEST = 8;

export const readCondition = (entry: ConditionEntry | undefined, standing: Standing, place: Place): Condition | null =>
  entry === undefined ? null : condition(Test.All, { parts: readParts(entry, standing, place, 0) });

/** The name of a state as it is defined. */
export function findState(typed: string, names: readonly string[], place: Place): string | undefined {
  const name = lookUp(typed, names);
  const hint = names.length > 0 ? remedy(typed, names) : 'Define it under "states:" at the top of the file.';
  if (name === undefined) place.problem(`there is no state ${quote(typed)}. ${hint}`);
  return name;
}

function readParts(entry: ConditionEntry, standing: Standing, place: Place, depth: number): Condition[] {
  if (depth > DEEPEST) {
    place.problem(`the limit is ${DEEPEST} conditions, one within another`);
    return [];
  }
  if (depth > 0 && Object.keys(entry).length === 0) place.problem('say what must hold, or take this out');
  for (const [low, high] of RANGES) {
    const [least, most] = [entry[low] ?? -1, entry[high] ?? Number.POSITIVE_INFINITY];
    if (least > most || (least === most && low === 'hp_above'))
      place.at(low).warn(`this and ${high} never hold together; for either of them, put them under "any"`);
  }
  const within = (test: Test, inner: ConditionEntry, here: Place): Condition =>
    condition(test, { parts: readParts(inner, standing, here, depth + 1) });
  const parts = (Object.keys(TESTS) as PlainKey[]).flatMap((key) => {
    const value = entry[key];
    return value === undefined ? [] : readTest(key, value, standing, place.at(key));
  });
  if (entry.not) parts.push(within(Test.Not, entry.not, place.at('not')));
  if (entry.target) parts.push(within(Test.Target, entry.target, place.at('target')));
  for (const key of ['any', 'all'] as const) {
    const each = entry[key]?.map((inner, at) => within(Test.All, inner, place.at(key, at)));
    if (each?.length === 0) place.at(key).problem('list at least one condition');
    if (each) parts.push(condition(key === 'any' ? Test.Any : Test.All, { parts: each }));
  }
  return parts;
}

function readTest(key: PlainKey, value: number | boolean | string[], standing: Standing, place: Place): Condition {
  const test = TESTS[key];
  if (MOMENTS[key]?.includes(standing.when ?? When.Action) === false) {
    const what = key.startsWith('damage') ? 'damage' : 'blow';
    place.problem(`there is no ${what} to ask about here; this goes with a trigger such as "when: hit"`);
  }
  if ((test === Test.Resisted || test === Test.FailedBy) && !standing.followsCheck)
    place.problem('there is no check to ask about here; this goes on an effect of an ability that has a "resist"');
  if (typeof value === 'number') return condition(test, { value });
  if (typeof value === 'boolean') {
    const holds = condition(test, { value: test === Test.RunUp ? 1 : 0 });
    return value ? holds : condition(Test.Not, { parts: [holds] });
  }
  if (value.length === 0) place.problem('list at least one name');
  const isOfStates = test === Test.State || test === Test.Causes || test === Test.Suffers;
  const parts = value.map((typed, at) =>
    condition(test, { name: isOfStates ? findState(typed, standing.states, place.at(at)) : fold(typed) }),
  );
  return parts.length === 1 ? parts[0] : condition(Test.Any, { parts });
}
