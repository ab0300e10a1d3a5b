import type { Subject } from '../../analysis/skills/subject.js';
import { DWARFS, type TraitWorth, type Worth } from '../../analysis/skills/worth.js';
import { plural } from '../../engine/narrator.js';
import { headcount } from '../../scenario/encounter.js';
import { isShare } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import { assumptionsOf, sampleNote, timeoutWarning } from '../assumptions.js';
import { castOf, MOST_FIGURES, opened, type PageParts, partsOf } from '../parts.js';
import type { Block, KeyFigure, Report } from '../report.js';
import {
  capitalised,
  caseNamer,
  change,
  figure,
  listed,
  mean,
  metricWords,
  type Namer,
  systemTitle,
} from '../words.js';
import { bestBlocks, bestHeadline } from './builds.js';
import { buildsChart, overallChart, ranksChart, skillsCharts } from './charts.js';
import { skillsJson, skillsTables } from './tables.js';
import { betterWay, buildWords, bySystem, gain, rankWords, type Study, underItsSystem, worthUnit } from './words.js';

/** A rate this near to 0 or 1 leaves no rank much to do. */
const LITTLE_ROOM = 0.03;

export function skillsReport(studies: readonly Study[], absentFrom: readonly Case[]): Report {
  const cases = studies.flatMap(({ subject }) => subject.roles.map(({ played }) => played));
  const nameOf = caseNamer([...cases, ...absentFrom]);
  const [{ subject }] = studies;
  const scenarios = [...new Set(cases.map(({ scenario }) => scenario))];
  const where = scenarios.length > 1 ? plural(scenarios.length, 'scenario') : scenarios[0];
  return {
    title: `${where}: the skills of ${subject.name}`,
    answer: [
      { headline: bySystem(studies.map((study) => ({ system: study.subject.system, text: headline(study) }))) },
      ...studies.flatMap((study) => (study.best ? bestBlocks(study.subject, study.best) : [])),
      ...studies.flatMap(worthBlocks),
    ],
    ...skillsPage(studies),
    warnings: [
      ...(absentFrom.length > 0
        ? [`Left out, for having no ${subject.name}: ${absentFrom.map(nameOf).join('; ')}.`]
        : []),
      ...studies.flatMap((study) => warningsOf(study, nameOf)),
    ],
    tables: skillsTables(studies),
    charts: skillsCharts(studies),
    json: studies.map(skillsJson),
  };
}

const nextRung = ({ trait, rungs }: TraitWorth) => rungs.find(({ rank }) => rank === trait.rank + 1);

const mattering = ({ traits }: Worth) =>
  traits.flatMap(({ trait, verdict, overall }) =>
    overall && verdict === 'matters' ? [{ name: trait.name, worth: overall }] : [],
  );

/** A page has the figures below it. */
function plainHeadline({ subject: { name, builds }, worth, best }: Study): string {
  if (best)
    return `The best build ${best.isExhaustive ? '' : 'found '}for ${name} with ${builds.allowance.words(best.allowance)} has ${buildWords(best, best.builds[0])}.`;
  const [first, ...others] = mattering(worth);
  if (first === undefined) return `Nothing that ${name} could buy is shown to matter here.`;
  const rivals = others.filter((each) => overlap(each.worth, first.worth)).map((each) => each.name);
  return `For its price, ${first.name} is worth most to ${name}.${tooClose(rivals)}`;
}

function figuresOf({ subject: { metric, builds }, worth, best }: Study, most: number): KeyFigure[] {
  const note = capitalised(metricWords(metric));
  const level = (label: string, own: Estimate): KeyFigure => ({ label, text: figure(metric.metric, own), note });
  return best
    ? [
        level('The best build', best.builds[0].level),
        level(best.isWrittenLegal ? 'As written' : 'As written, which is no legal build', best.asWritten),
      ]
    : [
        ...mattering(worth)
          .slice(0, most - 1)
          .map(({ name, worth: own }) => ({
            label: capitalised(name),
            text: change(metric.metric, own),
            note: `${note}, per ${builds.unit}`,
          })),
        level('As written', worth.asWritten),
      ];
}

function skillsPage(studies: readonly Study[]): PageParts {
  const figures = studies.flatMap((study) =>
    figuresOf(study, Math.max(2, Math.floor(MOST_FIGURES / studies.length))).map((each) =>
      studies.length > 1 ? { ...each, label: `${each.label}, ${systemTitle(study.subject.system)}` } : each,
    ),
  );
  return {
    lead: [
      ...studies.map((study) => ({
        headline: `${studies.length > 1 ? `${systemTitle(study.subject.system)}: ` : ''}${plainHeadline(study)}`,
      })),
      { figures },
      // Each system has its own coin, so they cannot share a scale.
      ...studies.map((study) => ({ chart: study.best ? buildsChart(study.subject, study.best) : overallChart(study) })),
    ],
    details: partsOf(
      studies.map((study) => {
        const { subject, best } = study;
        const cases = subject.roles.map(({ played }) => played);
        const [heading, ...ranks] = rankByRank(study);
        return {
          played: underItsSystem(cases[0]),
          gist: [{ headline: plainHeadline(study) }],
          sections: [
            ...opened([
              ...(best ? bestBlocks(subject, best) : []),
              ...worthBlocks(study),
              ...(best ? [{ chart: overallChart(study) }] : []),
            ]),
            heading,
            { chart: ranksChart(study) },
            ...ranks,
          ],
          cast: [{ fighters: castOf(cases) }],
        };
      }),
    ),
  };
}

function headline({ subject, worth, best }: Study): string {
  if (best) return bestHeadline(subject, best);
  const { name, metric, builds } = subject;
  const [first, ...others] = mattering(worth);
  if (first === undefined) return `Nothing that ${name} could buy is shown to matter here.`;
  const rivals = others.filter((each) => overlap(each.worth, first.worth)).map((each) => each.name);
  const effect = `each ${builds.unit} moves the ${metricWords(metric)} by ${change(metric.metric, first.worth)}`;
  return `For its price, ${first.name} is worth most to ${name}: over all its ranks, ${effect}.${tooClose(rivals)}`;
}

const overlap = (one: Estimate, other: Estimate): boolean => one.low <= other.high && other.low <= one.high;
const tooClose = (rivals: readonly string[]): string =>
  rivals.length > 0 ? ` Too close to tell from it: ${listed(rivals)}.` : '';

function nextBuy(subject: Subject, { traits }: Worth): string {
  const buys = traits.flatMap((each) => {
    const worth = nextRung(each)?.worth;
    const merit = subject.direction * (worth?.value ?? 0);
    return worth && merit > 0 ? [{ trait: each.trait, worth, merit }] : [];
  });
  const best = buys.sort((a, b) => b.merit - a.merit).find(({ worth }) => worth.beyondNoise);
  if (best === undefined) return `No next rank would help ${subject.name} by more than the noise.`;
  const name = ({ trait }: typeof best): string =>
    trait.kind === 'hp' ? trait.name : rankWords(trait, trait.rank + 1);
  const rivals = buys
    .filter((each) => each !== best && (each.merit > best.merit || overlap(each.worth, best.worth)))
    .map(name);
  const { metric, builds } = subject;
  const effect = `it moves the ${metricWords(metric)} by ${change(metric.metric, best.worth)}`;
  return `The best next buy for ${subject.name} is ${name(best)}. Per ${builds.unit}, ${effect}.${tooClose(rivals)}`;
}

/** As written, or else at the top rank, where it is only rolled once it is good. */
function rollsOf({ trait, rungs }: TraitWorth): string {
  const rung = [rungs.find(({ rank }) => rank === trait.rank), ...rungs.toReversed()].find(
    (each) => each?.rolls?.value,
  );
  return rung?.rolls ? `${rung.rank === trait.rank ? '' : `at rank ${rung.rank}: `}${mean(rung.rolls)}` : '–';
}

function worthBlocks({ subject, worth }: Study): Block[] {
  const { name, system, roles, metric, builds, runs } = subject;
  const idle = worth.traits.filter(({ verdict }) => verdict === 'never rolled').map(({ trait }) => trait.name);
  const copies = Math.max(...roles.map(({ members }) => headcount(members)));
  const level = figure(metric.metric, worth.asWritten);
  const cases = roles.map(({ played }) => played);
  const over = roles.length > 1 ? `, on average over ${roles.length} matchups` : '';
  const rows = worth.traits
    .filter(({ rungs }) => rungs.length > 1)
    .map((each) => [
      each.trait.name,
      `${each.verdict}${each.isOnTheLine ? ', on the line' : ''}`,
      String(each.trait.rank),
      gain(subject, nextRung(each)?.worth),
      gain(subject, each.overall),
      rollsOf(each),
    ]);
  const isScoreUnseen =
    metric.metric !== 'score_mean' &&
    worth.traits.some(({ isInert }) => isInert) &&
    roles.every(({ played }) => played.encounter.kind === 'adventure');
  const unrivalled = worth.traits.filter(({ isWithoutRivals }) => isWithoutRivals).map(({ trait }) => trait.name);
  const notes = [
    ...(unrivalled.length > 0
      ? [`For ${listed(unrivalled)}, "All its ranks" is measured with no ranks in any other weapon skill.`]
      : []),
    ...(copies > 1 ? [`All ${copies} of ${name} change together, and a price is what each of them pays.`] : []),
    ...(isScoreUnseen
      ? ['A skill that only earns score is weak by this measure: weigh it with --metric score_mean.']
      : []),
    ...builds.notes,
  ];
  return [
    { heading: `${name} under ${systemTitle(system)}: what a rank is worth` },
    { text: nextBuy(subject, worth) },
    { text: `As written (${roles[0].character.description}), the ${metricWords(metric)} is ${level}${over}.` },
    { text: `${worthUnit(subject)}:${betterWay(subject)}` },
    { head: ['', '', 'Has', 'Its next rank', 'All its ranks', 'Rolls in a run'], rows, labels: 2 },
    ...[
      ...(idle.length > 0 ? [`Never rolled here, which is not to say weak: ${listed(idle)}.`] : []),
      ...findings(subject, worth),
      ...notes,
    ].map((text) => ({ text })),
    ...assumptionsOf(cases),
    { text: `${sampleNote(runs, cases)} "Noise" allows for the number of differences measured.` },
  ];
}

function findings({ builds, name }: Subject, { giant, trees }: Worth): string[] {
  const thin = trees
    .filter((tree) => tree.mattering.length < builds.skillsPerTree)
    .map(({ name: tree, mattering, skills, undecided }) => {
      const unsure = undecided > 0 ? ` (and ${undecided} within noise)` : '';
      return `${tree} has ${mattering.length} of ${skills}${unsure}`;
    });
  return [
    giant?.runnerUp &&
      `${giant.name} dwarfs the rest: for its price it is worth over ${DWARFS} times the next best, ${giant.runnerUp}.`,
    giant && !giant.runnerUp && `${giant.name} dwarfs the rest: it is the only skill that ${name} rolls.`,
    thin.length > 0 && `Trees with fewer than ${builds.skillsPerTree} skills that matter here: ${listed(thin)}.`,
  ].filter((line) => typeof line === 'string');
}

function rankByRank({ subject, worth }: Study): Block[] {
  const { metric, builds, system, roles } = subject;
  const rows = worth.traits
    .filter(({ rungs }) => rungs.length > 1)
    .flatMap(({ trait, rungs }) =>
      rungs.map(({ rank, price, level, worth: each, rolls }, at) => [
        at === 0 ? trait.name : '',
        `${rank === trait.rank ? 'as written: ' : ''}${rank}`,
        String(price ?? '–'),
        figure(metric.metric, level),
        gain(subject, each),
        rolls?.value ? mean(rolls) : rolls ? 'none seen' : '–',
      ]),
    );
  const nameOf = caseNamer(roles.map(({ played }) => played));
  const byCase = worth.byCase.map((each, at) => [
    nameOf(roles[at].played),
    listed(each.traits.filter(({ verdict }) => verdict === 'matters').map(({ trait }) => trait.name)) || 'nothing',
    figure(metric.metric, each.asWritten),
  ]);
  return [
    { heading: `Rank by rank: ${systemTitle(system)}` },
    { text: `The result is the ${metricWords(metric)}, with everything else as written.` },
    { head: ['', 'Rank', 'Price', 'Result', `Worth per ${builds.unit}`, 'Rolls in a run'], rows },
    ...(roles.length > 1
      ? [
          { heading: `Matchup by matchup: ${systemTitle(system)}` },
          { head: ['', 'What matters, best value first', 'As written'], rows: byCase, labels: 2 },
        ]
      : []),
  ];
}

function warningsOf({ subject, worth }: Study, nameOf: Namer): string[] {
  const { metric, roles, system } = subject;
  const { value } = worth.asWritten;
  const isCramped = isShare(metric.metric) && Math.min(value, 1 - value) < LITTLE_ROOM;
  return [
    ...roles.flatMap(({ played }, at) => timeoutWarning(nameOf(played), worth.timeoutRates[at], played)),
    ...(isCramped
      ? [
          `${systemTitle(system)}: with ${metricWords(metric)} at ${figure(metric.metric, worth.asWritten)}, ` +
            'a good skill may look weak. Try a closer fight, or another --metric.',
        ]
      : []),
  ];
}
