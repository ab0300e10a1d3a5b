/** Describes a trained expert's plan as advice that a game master could follow. */

import { type Encounter, membersOfSide } from '../../scenario/encounter.js';
import { capitalise, withArticle } from '../../schema/spelling.js';
import type { Advice } from '../../simulate/training/ablation.js';
import { type Directive, OUT_OF_REACH } from '../../simulate/training/plan.js';
import { READERS } from '../../systems/all-readers.js';

/** Returns a phrase such as "the shaman", "every goblin" or "Grognak". */
function referTo(encounter: Encounter, side: number, name: string): string {
  if (membersOfSide(encounter, side).some((member) => member.name === name && member.count > 1)) return `every ${name}`;
  return withArticle(name);
}

function targetAdvice({ orders }: Directive, referToFoe: (name: string) => string, health: string): string {
  const { targetFirst, biases, target } = orders;
  if (targetFirst) return `kill ${referToFoe(targetFirst[0])} first`;
  if (biases) {
    const [{ name, factor }] = biases;
    return factor > 1 ? `go for ${referToFoe(name)} sooner than seems wise` : `leave ${referToFoe(name)} for later`;
  }
  return target === 'weakest' ? `gang up on whoever is lowest in ${health}` : `attack whoever has the most ${health}`;
}

function positionAdvice({ orders: { charge, delay, keepDistance } }: Directive): string {
  if (charge) return 'charge at once';
  if (keepDistance === OUT_OF_REACH) return 'keep away, if able to strike from afar';
  if (keepDistance !== undefined)
    return keepDistance === 0 ? 'close in, and give no ground' : `keep ${keepDistance} m away`;
  if (delay) return charge === false ? 'let the other side come, and never charge' : 'let the other side come';
  return 'close in without charging';
}

function abilityAdvice({ orders, ability }: Directive): string {
  const factor = orders.biases?.[0].factor;
  if (factor === undefined) return `use ${ability} at every chance`;
  if (factor === 0) return `never use ${ability}`;
  return factor < 1 ? `save ${ability} for the best moments` : `use ${ability} freely`;
}

/** A `fit` of `none` means that no order captures what the expert does, so the advice can only be general. */
function adviceAction(encounter: Encounter, side: number, directive: Directive, fit: Advice['fit']): string {
  const { health } = READERS[encounter.system];
  switch (directive.aspect) {
    case 'targets':
      return fit === 'none'
        ? 'pick each target with care, since no simple rule does as well'
        : targetAdvice(directive, (name) => referTo(encounter, 1 - side, name), health);
    case 'ground':
      return fit === 'none' ? 'pick where to stand with care, rather than charge headlong' : positionAdvice(directive);
    case 'healing':
      return `heal only those below ${((directive.orders.healBelow ?? 1) * 100).toFixed(0)}% of their ${health}`;
    case 'ability':
      return fit === 'none' ? `use ${directive.ability} when it pays` : abilityAdvice(directive);
  }
}

/** Returns one piece of advice as a sentence, such as "Kill the shaman first". */
export function describeAdvice(encounter: Encounter, side: number, { directive, fit }: Advice): string {
  if (directive === null) return 'Know the tight spots by heart, which no line can say';
  const action = adviceAction(encounter, side, directive, fit);
  const member = fit !== 'none' || directive.aspect === 'ability' ? directive.member : undefined;
  return capitalise(member === undefined ? action : `${referTo(encounter, side, member)} should ${action}`);
}
