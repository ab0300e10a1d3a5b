/** Generates the rules text of an ability: what it does, the states that it causes, its tags and its limits. */

import {
  type AbilitySpec,
  AREA,
  EffectKind,
  type PoolSpec,
  type SheetWithAbilities,
  Trigger,
} from '../../abilities/spec/ability-spec.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { present } from '../text/format.js';
import { effectSentences } from './effect-sentences.js';
import { damageType, isSaidInWords, type PrintedEffect, printedEffects } from './effects.js';
import { countInWords, displayTitle, joinPhrases, type SystemTerms, timesInWords, toSentence } from './grammar.js';
import { byPotency, quantityOfTimes } from './quantity.js';
import { explainState } from './states.js';
import { extraTargetClauses, targetCount, targetsGroup } from './targets.js';

/** Describes an ability or spell in full, so that a game master can run it without looking anything up. */
export function abilityText(ability: AbilitySpec, sheet: SheetWithAbilities, terms: SystemTerms): string {
  const effects = printedEffects(ability);
  if (effects.length === 0) return 'It has no effect under these rules.';
  const allEffects = sheet.abilities.flatMap(({ forms }) => forms[0].effects);
  const repeat = byPotency(ability.forms.map((form) => form.repeat));
  const retargetNote = targetsGroup(ability) ? ', with targets picked afresh' : '';
  const quantities = [repeat, targetCount(ability), ...effects.flatMap(({ size, duration }) => [size, duration])];
  const sentences = present(
    ...effectSentences(effects, { ability, terms, allEffects }),
    ...extraTargetClauses(ability),
    repeat.fixed !== 1 && `this happens ${quantityOfTimes(repeat)}${retargetNote}`,
    ...new Set(effects.flatMap((effect) => explainState(effect, terms))),
    ...tagClauses(ability, effects, terms),
    ...limitClauses(ability, sheet.pools),
    quantities.some(({ isList }) => isList) && 'figures in a row go by potency, 1 to 6',
  );
  return sentences.map(toSentence).join(' ');
}

/** Lists the tags that defences react to, except those that the text already gives, such as the damage type. */
function tagClauses({ tags, forms }: AbilitySpec, effects: readonly PrintedEffect[], terms: SystemTerms): string[] {
  const isSpell = forms.length > 1;
  const isMentioned = (tag: string): boolean =>
    isSaidInWords(tag) ||
    (tag === 'spell' && isSpell) ||
    effects.every((effect) => effect.kind === EffectKind.Damage && damageType(effect) === tag);
  const unmentioned = tags
    .filter((tag) => !isMentioned(tag))
    .map((tag) => (tag === 'spell' ? 'a spell' : displayName(tag)));
  const also = tags.some((tag) => tag !== 'spell' && tag !== AREA && isMentioned(tag)) ? 'also ' : '';
  const isNonlethal = effects.some((effect) => effect.tags.includes('nonlethal'));
  return present(
    isNonlethal && `its damage is nonlethal, and stops at 0 ${terms.health}`,
    unmentioned.length > 0 && `${also}counts as ${joinPhrases(unmentioned)}`,
  );
}

function limitClauses(ability: AbilitySpec, pools: readonly PoolSpec[]): string[] {
  const { uses, cooldown, recharge, chance, costs, barred } = ability;
  const rechargeRoll = recharge < 6 ? `${recharge} or more` : '6';
  return present(
    costs.length > 0 &&
      `costs ${joinPhrases(costs.map(({ pool, cost }) => `${countInWords(cost, 'point')} of ${displayTitle(pools[pool].name)}`))}`,
    uses > 0 && `usable ${timesInWords(uses)} a day`,
    cooldown > 0 && `${countInWords(cooldown, 'turn')} of its own must pass between uses`,
    chance < 1 && `happens ${Math.round(100 * chance)}% of the time`,
    recharge > 0 && `recharges on a d6 of ${rechargeRoll}, rolled as each of its turns starts`,
    ability.when === Trigger.AboutToBeHit && !ability.needsReaction && 'works even while it cannot react',
    barred && 'it lacks the training to use this',
  );
}
