import { describeAdvice, orderYaml } from '../../analysis/run/describe-advice.js';
import type { ExplainedPlan } from '../../analysis/run/expert-plans.js';
import { plural } from '../../engine/narrator.js';
import { type Encounter, sideName } from '../../scenario/encounter.js';
import type { Matchup } from '../../scenario/scenario.js';
import { type Content, terms, titledList, verdict } from '../model/build.js';
import { formatPercent, sentences } from '../text/format.js';

/** Returns the command that replays one fight of a matchup. */
export type ReplayCommand = (matchup: Matchup, fight: number, extraArgs?: readonly string[]) => string;

const formatPoints = (fraction: number): string => `+${Math.round(fraction * 100)}`;

/** Explains a plan. `showFight` presents the fight that shows an exploit. */
export function planContent(encounter: Encounter, plan: ExplainedPlan, showFight: (fight: number) => Content): Content {
  const { side, advice, exploit, winRate, sensibleWinRate } = plan;
  const name = sideName(encounter, side);
  const items = advice.map((tip, index) => {
    const order = orderYaml(tip);
    const gainText = `${formatPoints(tip.gain)}${index === 0 ? ' points' : ''}`;
    return sentences(`${describeAdvice(encounter, side, tip)} (${gainText}).`, order && `As an order: ${order}`);
  });
  const gain = winRate - sensibleWinRate;
  const trainingNote =
    gain >= 0.005
      ? `Practice adds about ${plural(Math.round(gain * 100), 'point')} to sensible play.`
      : 'A sensible player wins as often with no practice.';
  const percent = (rate: number): string => formatPercent(rate, 0);
  return [
    titledList(`The expert's plan for ${name}, with the wins that each line is worth:`, items) ||
      `An expert has no plan for ${name}: nothing that it tried matters here.`,
    sentences(trainingNote, exploit === null && 'No exploit was found.'),
    exploit && [
      verdict(
        `Exploit: "${describeAdvice(encounter, side, exploit.advice)}" takes the wins of ${name} ` +
          `from about ${percent(exploit.advice.winRateWithout)} to ${percent(winRate)}. Fight ${exploit.fight} shows it:`,
      ),
      showFight(exploit.fight),
    ],
    terms('sensible', 'expert', items.length > 0 && 'points'),
  ];
}
