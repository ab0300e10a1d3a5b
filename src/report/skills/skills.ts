import type { Subject } from '../../analysis/skills/subject.js';
import { DWARFS, type TraitWorth, type Worth } from '../../analysis/skills/worth.js';
import { plural } from '../../engine/narrator.js';
import { headcount } from '../../scenario/encounter.js';
import { isShare } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import { assumptionsOf, groundsOf, sampleNote, timeoutWarning } from '../assumptions.js';
import type { Block, Report } from '../report.js';
import { caseNamer, change, figure, listed, mean, metricWords, type Namer, systemTitle } from '../words.js';
import { bestBlocks, bestHeadline } from './builds.js';
import { skillsCharts } from './charts.js';
import { skillsJson, skillsTables } from './tables.js';
import { betterWay, bySystem, gain, rankWords, type Study, worthUnit } from './words.js';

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
    details: [...studies.flatMap(rankByRank), ...groundsOf(cases)],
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

function headline({ subject, worth, best }: Study): string {
  if (best) return bestHeadline(subject, best);
  const { name, metric, builds } = subject;
  const [first, ...others] = worth.traits.flatMap(({ trait, verdict, overall }) =>
    overall && verdict === 'matters' ? [{ name: trait.name, worth: overall }] : [],
  );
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
    .filter(({ mattering }) => mattering.length < builds.skillsPerTree)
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
