/** The words for each trigger. */

import { type AbilitySpec, Trigger } from '../../abilities/spec/ability-spec.js';
import { type Condition, ConditionKind, includesKind } from '../../engine/setup/condition.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { describeFraction, joinWords, type SystemTerms, withWeapons } from './grammar.js';
import { ACTION_NAMES } from './states.js';

interface TriggerWords {
  /** The phrase that opens the ability's text. */
  opening(ability: AbilitySpec, terms: SystemTerms): string;
  /** Names the other creature in the event, by default "the target". `indefinite` goes before "within…" or "who…". */
  other?: { definite: string; indefinite: string };
  /** Names the event in a condition, by default "the hit". */
  cause?: string;
}

const TARGET = { definite: 'the target', indefinite: 'a target' };
const VICTIM = { definite: 'the victim', indefinite: 'a victim' };
const ACTIVE_FOE = { definite: 'that foe', indefinite: 'that foe' };
const ATTACKER = { definite: 'the attacker', indefinite: 'an attacker' };

const TRIGGER_WORDS: Readonly<Record<Trigger, TriggerWords>> = {
  [Trigger.Action]: { opening: describeAction },
  [Trigger.Always]: { opening: () => '', other: { definite: 'its opponent', indefinite: 'its opponent' } },
  [Trigger.FightStart]: { opening: () => 'as it enters the fight' },
  [Trigger.TurnStart]: { opening: () => 'at the start of each of its turns' },
  [Trigger.TurnEnd]: { opening: () => 'at the end of each of its turns' },
  [Trigger.BeforeFoesTurn]: { opening: () => 'at the start of each foe’s turn', other: ACTIVE_FOE },
  [Trigger.AfterFoesTurn]: { opening: () => 'after each foe’s turn', other: ACTIVE_FOE },
  [Trigger.BeforeFoesAbility]: {
    opening: (ability) => `when a foe is about to use ${describeAttack(ability, 'an ability or spell')}`,
    other: ACTIVE_FOE,
    cause: 'what it uses',
  },
  [Trigger.Hit]: {
    opening: ({ weapons }, terms) => joinWords('when it hits', withWeapons(weapons, terms)),
    other: VICTIM,
  },
  [Trigger.IsHit]: {
    opening: (ability) => `when ${describeAttack(ability, 'an attack')} hits it and leaves it standing`,
    other: ATTACKER,
  },
  [Trigger.Misses]: {
    opening: ({ weapons }, terms) => joinWords('when it misses', withWeapons(weapons, terms)),
    other: VICTIM,
    cause: 'the attack',
  },
  [Trigger.IsMissed]: {
    opening: (ability) => `when ${describeAttack(ability, 'an attack')} misses it`,
    other: ATTACKER,
    cause: 'the attack',
  },
  [Trigger.IsHurt]: {
    opening: (_, { health }) => `when it loses ${health} and stays standing`,
    other: ATTACKER,
    cause: 'the blow',
  },
  [Trigger.Fells]: {
    opening: ({ weapons }, terms) => joinWords('when it fells a foe', withWeapons(weapons, terms)),
    other: VICTIM,
    cause: 'the blow',
  },
  [Trigger.AboutToBeHit]: { opening: describeComingHit, other: ATTACKER, cause: 'the blow' },
  [Trigger.AboutToFall]: { opening: () => 'when damage would fell it', other: ATTACKER, cause: 'the blow' },
  [Trigger.AboutToFail]: {
    opening: () => 'when it would fail a roll to resist',
    other: ATTACKER,
    cause: 'what it resists',
  },
  [Trigger.HpBelow]: {
    opening: ({ threshold }, { health }) => `the first time it stands below ${describeFraction(threshold)} ${health}`,
    cause: 'the blow',
  },
  [Trigger.Down]: { opening: () => 'the first time it falls', cause: 'the blow' },
  [Trigger.Death]: { opening: () => 'when it dies', cause: 'the blow' },
};

export const triggerWords = (when: Trigger): Required<TriggerWords> => ({
  other: TARGET,
  cause: 'the hit',
  ...TRIGGER_WORDS[when],
});

function describeAction({ action, forms, cooldown, recharge, uses }: AbilitySpec, { hasSpace }: SystemTerms): string {
  const isSpell = forms.length > 1;
  if (isSpell) return 'spell';
  // A turn has room for several lesser actions, so the limit is stated unless a stricter one implies it.
  const hasStricterLimit = cooldown > 0 || recharge > 0 || uses === 1;
  const isOnceATurn = action !== ActionCost.Standard && !hasStricterLimit;
  return `${hasSpace ? ACTION_NAMES[action] : 'action'}${isOnceATurn ? ', once a turn' : ''}`;
}

/** Finds the part of the condition that reads best inside the trigger, as in "when a spell would hit it". */
export const triggeringAttack = ({ when, condition }: AbilitySpec): Condition | undefined =>
  [Trigger.IsHit, Trigger.IsMissed, Trigger.AboutToBeHit, Trigger.BeforeFoesAbility].includes(when)
    ? condition?.parts.find(({ kind }) => kind === ConditionKind.TriggeredBy)
    : undefined;

const ATTACKS_BY_TAG = new Map([
  ['weapon', 'an attack'],
  ['melee', 'a melee attack'],
  ['ranged', 'a ranged attack'],
  ['spell', 'a spell'],
]);

/** Names the attack that fires the trigger. `anyAttack` is the name to use if no tag narrows it down. */
function describeAttack(ability: AbilitySpec, anyAttack: string): string {
  const tag = triggeringAttack(ability)?.name;
  if (tag === undefined) return anyAttack;
  return ATTACKS_BY_TAG.get(tag) ?? `${anyAttack} that counts as ${displayName(tag)}`;
}

/** Abilities and spells fire this trigger only if its condition tests a tag. Otherwise only weapon attacks do. */
function describeComingHit(ability: AbilitySpec): string {
  const testsTag = includesKind(ability.condition, ConditionKind.TriggeredBy);
  const anyAttack = testsTag ? 'an attack, ability or spell' : 'an attack';
  return `when ${describeAttack(ability, anyAttack)} would hit it`;
}
