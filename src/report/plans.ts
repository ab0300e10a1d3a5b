import type { ToldPlan } from '../analysis/plans.js';
import { plural } from '../engine/narrator.js';
import { type Encounter, membersOn, sideName } from '../scenario/encounter.js';
import { ordersAsWritten } from '../scenario/tactics.js';
import { type Line, OUT_OF_REACH } from '../simulate/expert/plan.js';
import type { Advice } from '../simulate/expert/telling.js';
import { READERS } from '../systems/all-readers.js';
import type { Block } from './report.js';
import { capitalised, percent, the } from './words.js';

/** An expert's plan, in lines that a game master could follow. */

/** Such as "the shaman", "every goblin" or "Grognak". */
function called(encounter: Encounter, side: number, name: string): string {
  if (membersOn(encounter, side).some((member) => member.name === name && member.count > 1)) return `every ${name}`;
  return the(name);
}

function whomToAttack({ orders }: Line, foe: (name: string) => string, health: string): string {
  const { targetFirst, leanings, target } = orders;
  if (targetFirst) return `kill ${foe(targetFirst[0])} first`;
  if (leanings) {
    const [{ name, factor }] = leanings;
    return factor > 1 ? `go for ${foe(name)} sooner than seems wise` : `leave ${foe(name)} for later`;
  }
  return target === 'weakest' ? `gang up on whoever is lowest in ${health}` : `attack whoever has the most ${health}`;
}

function whereToStand({ orders: { charge, delay, keepDistance } }: Line): string {
  if (charge) return 'charge at once';
  if (keepDistance === OUT_OF_REACH) return 'keep away, if able to strike from afar';
  if (keepDistance !== undefined)
    return keepDistance === 0 ? 'close in, and give no ground' : `keep ${keepDistance} m away`;
  if (delay) return charge === false ? 'let the other side come, and never charge' : 'let the other side come';
  return 'close in without charging';
}

function whenToUse({ orders, ability }: Line): string {
  const factor = orders.leanings?.[0].factor;
  if (factor === undefined) return `use ${ability} at every chance`;
  if (factor === 0) return `never use ${ability}`;
  return factor < 1 ? `save ${ability} for the best moments` : `use ${ability} freely`;
}

function deedOf(line: Line, fit: Advice['fit'], foe: (name: string) => string, health: string): string {
  switch (line.aspect) {
    case 'targets':
      return fit === 'none'
        ? 'pick each target with care, since no simple rule does as well'
        : whomToAttack(line, foe, health);
    case 'ground':
      return fit === 'none' ? 'pick where to stand with care, rather than charge headlong' : whereToStand(line);
    case 'healing':
      return `heal only those below ${percent(line.orders.healBelow ?? 1, 0)} of their ${health}`;
    case 'ability':
      return fit === 'none' ? `use ${line.ability} when it pays` : whenToUse(line);
  }
}

/** Such as "Kill the shaman first". */
export function adviceWords(encounter: Encounter, side: number, { line, fit }: Advice): string {
  if (line === null) return 'Know the tight spots by heart, which no line can say';
  const deed = deedOf(line, fit, (name) => called(encounter, 1 - side, name), READERS[encounter.system].health);
  const isForOne = line.member !== undefined && (fit !== 'none' || line.aspect === 'ability');
  return capitalised(isForOne ? `${called(encounter, side, line.member ?? '')} should ${deed}` : deed);
}

const orderOf = ({ line, fit }: Advice): string | undefined =>
  line !== null && fit === 'order' ? `{ ${ordersAsWritten(line.orders)} }` : undefined;

const points = (share: number): string => `+${Math.round(share * 100)}`;

export function planBlocks(encounter: Encounter, plan: ToldPlan, replayOf: (fight: number) => Block): Block[] {
  const { side, advice, exploit, wins, sensibleWins } = plan;
  const name = sideName(encounter, side);
  const items = advice.map((each, at) => {
    const order = orderOf(each);
    const worth = `${points(each.worth)}${at === 0 ? ' points' : ''}`;
    return `${adviceWords(encounter, side, each)} (${worth}).${order ? ` As an order: ${order}` : ''}`;
  });
  const gain = wins - sensibleWins;
  const practice =
    gain >= 0.005
      ? `Practice adds about ${plural(Math.round(gain * 100), 'point')} to sensible play.`
      : 'A sensible player wins as often with no practice.';
  const told: Block[] =
    items.length > 0
      ? [{ text: `The expert's plan for ${name}, with the wins that each line is worth:` }, { items }]
      : [{ text: `An expert has no plan for ${name}: nothing that it tried matters here.` }];
  if (exploit === null) return [...told, { text: `${practice} No exploit was found.` }];
  const turn = `from about ${percent(exploit.advice.without, 0)} to ${percent(wins, 0)}`;
  return [
    ...told,
    { text: practice },
    {
      headline: `Exploit: "${adviceWords(encounter, side, exploit.advice)}" takes the wins of ${name} ${turn}. Fight ${exploit.fight} shows it:`,
    },
    replayOf(exploit.fight),
  ];
}

export const planJson = (encounter: Encounter, { side, advice, exploit }: ToldPlan) => ({
  side: sideName(encounter, side),
  lines: advice.map((each) => ({
    text: adviceWords(encounter, side, each),
    worth: each.worth,
    member: each.line?.member,
    order: orderOf(each),
  })),
  exploit: exploit && { text: adviceWords(encounter, side, exploit.advice), fight: exploit.fight },
});
