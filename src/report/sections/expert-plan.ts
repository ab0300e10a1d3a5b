import { describePlan, type ExplainedPlan } from '../../analysis/run/expert-plans.js';
import { plural } from '../../engine/narrator.js';
import type { Encounter } from '../../scenario/encounter.js';
import { type Content, terms, titledList, verdict } from '../model/build.js';
import { formatPercent, sentences } from '../text/format.js';

/** A smaller gain from training would print as 0 points. */
const MIN_REPORTED_GAIN = 0.005;

const inPoints = (fraction: number): number => Math.round(fraction * 100);

/** Explains a trained expert's plan. `showFight` presents the fight that shows an exploit. */
export function planContent(encounter: Encounter, plan: ExplainedPlan, showFight: (fight: number) => Content): Content {
  const { winRate, sensibleWinRate } = plan;
  const { side, lines, exploit } = describePlan(encounter, plan);
  const items = lines.map(({ text, worth, order }, index) =>
    sentences(`${text} (+${inPoints(worth)}${index === 0 ? ' points' : ''}).`, order && `As an order: ${order}`),
  );
  const gain = winRate - sensibleWinRate;
  const trainingNote =
    gain >= MIN_REPORTED_GAIN
      ? `Practice adds about ${plural(inPoints(gain), 'point')} to sensible play.`
      : 'A sensible player wins as often with no practice.';
  const percent = (rate: number): string => formatPercent(rate, 0);
  return [
    titledList(`The expert's plan for ${side}, with the wins that each line is worth:`, items) ||
      `An expert has no plan for ${side}: nothing that it tried matters here.`,
    sentences(trainingNote, exploit === null && 'No exploit was found.'),
    exploit &&
      plan.exploit && [
        verdict(
          `Exploit: "${exploit.text}" takes the wins of ${side} ` +
            `from about ${percent(plan.exploit.advice.winRateWithout)} to ${percent(winRate)}. Fight ${exploit.fight} shows it:`,
        ),
        showFight(exploit.fight),
      ],
    terms('sensible', 'expert', items.length > 0 && 'points'),
  ];
}
