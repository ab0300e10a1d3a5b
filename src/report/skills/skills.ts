import type { BestBuilds, Build } from '../../analysis/skills/best-builds.js';
import type { Subject } from '../../analysis/skills/subject.js';
import { DWARFS, type TraitWorth, type Worth } from '../../analysis/skills/worth.js';
import { plural } from '../../engine/narrator.js';
import { headcount } from '../../scenario/encounter.js';
import { isShare } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import { groundsOf, sampleNote, timeoutWarning } from '../assumptions.js';
import type { Block, Report } from '../report.js';
import { caseNamer, change, count, figure, listed, mean, metricWords, systemTitle } from '../words.js';
import { skillsCharts } from './charts.js';
import { skillsJson, skillsTables } from './tables.js';
import { betterWay, buildWords, changeUnit, gain, rankWords, type Study, worthUnit } from './words.js';

/** A rate this near to 0 or 1 leaves no rank much to do. */
const LITTLE_ROOM = 0.03;
const PODIUM = 3;
/** Builds that take more letters than this are told by how they differ from the best. */
const LONGEST_BUILD = 60;

export function skillsReport(studies: readonly Study[], absentFrom: readonly Case[]): Report {
  const cases = studies.flatMap(({ subject }) => subject.roles.map(({ played }) => played));
  const nameOf = caseNamer([...cases, ...absentFrom]);
  const [{ subject }] = studies;
  const scenarios = [...new Set(cases.map(({ scenario }) => scenario))];
  return {
    title: `${scenarios.length > 1 ? plural(scenarios.length, 'scenario') : scenarios[0]}: the skills of ${subject.name}`,
    answer: studies.flatMap((study) => [
      ...worthBlocks(study),
      ...(study.best ? bestBlocks(study.subject, study.best) : []),
    ]),
    details: [...studies.flatMap(rankByRank), ...groundsOf(cases)],
    warnings: [
      ...(absentFrom.length > 0
        ? [`Left out, for having no ${subject.name}: ${absentFrom.map(nameOf).join('; ')}.`]
        : []),
      ...studies.flatMap((study) => warningsOf(study, nameOf)),
    ],
    tables: skillsTables(studies),
    charts: studies.flatMap(skillsCharts),
    json: studies.map(skillsJson),
  };
}

const nextRung = ({ trait, rungs }: TraitWorth) => rungs.find(({ rank }) => rank === trait.rank + 1);

function headline(subject: Subject, { traits }: Worth): string {
  const buys = traits.flatMap((each) => {
    const worth = nextRung(each)?.worth;
    const merit = subject.direction * (worth?.value ?? 0);
    return worth && merit > 0 ? [{ trait: each.trait, worth, merit }] : [];
  });
  const best = buys.sort((a, b) => b.merit - a.merit).find(({ worth }) => worth.beyondNoise);
  if (best === undefined) return `No next rank would help ${subject.name} by more than the noise.`;
  const name = ({ trait }: typeof best): string =>
    trait.kind === 'hp' ? trait.name : rankWords(trait, trait.rank + 1);
  const overlaps = ({ worth }: typeof best): boolean => worth.low <= best.worth.high && best.worth.low <= worth.high;
  const rivals = buys.filter((each) => each !== best && (each.merit > best.merit || overlaps(each))).map(name);
  const { metric, builds } = subject;
  const close = rivals.length > 0 ? ` Too close to tell from it: ${listed(rivals)}.` : '';
  return `The best next buy for ${subject.name} is ${name(best)}. Per ${builds.unit}, it moves the ${metricWords(metric)} by ${change(metric.metric, best.worth)}.${close}`;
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
  const over = roles.length > 1 ? `, on average over ${roles.length} matchups` : '';
  const rows = worth.traits
    .filter(({ rungs }) => rungs.length > 1)
    .map((each) => [
      each.trait.name,
      each.verdict,
      String(each.trait.rank),
      gain(subject, nextRung(each)?.worth),
      gain(subject, each.overall),
      rollsOf(each),
    ]);
  const isScoreUnseen =
    metric.metric !== 'score_mean' &&
    worth.traits.some(({ isInert }) => isInert) &&
    roles.every(({ played }) => played.encounter.kind === 'adventure');
  const notes = [
    ...(copies > 1 ? [`All ${copies} of ${name} change together, and a price is what each of them pays.`] : []),
    ...(isScoreUnseen
      ? ['A skill that only earns score is weak by this measure: weigh it with --metric score_mean.']
      : []),
    ...builds.notes,
  ];
  return [
    { heading: `${name} under ${systemTitle(system)}: what a rank is worth` },
    { headline: headline(subject, worth) },
    {
      text: `As written (${roles[0].character.description}), ${metricWords(metric)} is ${figure(metric.metric, worth.asWritten)}${over}.`,
    },
    { text: `${worthUnit(subject)}:${betterWay(subject)}` },
    { head: ['', '', 'Has', 'Its next rank', 'All its ranks', 'Rolls in a run'], rows, labels: 2 },
    ...[
      ...(idle.length > 0 ? [`Never rolled here, which is not to say weak: ${listed(idle)}.`] : []),
      ...findings(subject, worth),
      ...notes,
      `${sampleNote(runs, roles[0].played.seed)} "Noise" allows for the number of differences measured.`,
    ].map((text) => ({ text })),
  ];
}

function findings({ builds, name }: Subject, { giant, trees }: Worth): string[] {
  const thin = trees
    .filter(({ mattering }) => mattering.length < builds.skillsPerTree)
    .map(
      (tree) =>
        `${tree.name} has ${tree.mattering.length} of ${tree.skills}${tree.undecided > 0 ? ` (and ${tree.undecided} within noise)` : ''}`,
    );
  return [
    giant?.runnerUp &&
      `${giant.name} dwarfs the rest: for its price it is worth over ${DWARFS} times the next best, ${giant.runnerUp}.`,
    giant && !giant.runnerUp && `${giant.name} dwarfs the rest: it is the only skill that ${name} rolls.`,
    thin.length > 0 && `Trees with fewer than ${builds.skillsPerTree} skills that matter here: ${listed(thin)}.`,
  ].filter((line) => typeof line === 'string');
}

/** What all the builds share, and then what the first few do, if that is more. */
function inCommon({ searched, builds }: BestBuilds): string[] {
  const sharedBy = (some: readonly Build[]): string =>
    listed(
      searched.flatMap(({ trait, at }) => {
        const [least, most] = [Math.min, Math.max].map((pick) => pick(...some.map(({ ranks }) => ranks[at])));
        return least > trait.min ? `${rankWords(trait, least)}${most > least ? ' or more' : ''}` : [];
      }),
    );
  const [all, podium] = [builds, builds.slice(0, PODIUM)].map(sharedBy);
  const spurned = searched.filter(({ trait, at }) => builds.every(({ ranks }) => ranks[at] === trait.min));
  return [
    all ? `All ${builds.length} have ${all}.` : `No purchase is common to all ${builds.length}.`,
    ...(podium === all ? [] : [`The first ${PODIUM} have ${podium}.`]),
    ...(spurned.length > 0 ? [`In none of them: ${listed(spurned.map(({ trait }) => trait.name))}.`] : []),
  ];
}

const departures = ({ searched, builds: [first] }: BestBuilds, { ranks }: Build): string =>
  searched.flatMap(({ trait, at }) => (ranks[at] === first.ranks[at] ? [] : rankWords(trait, ranks[at]))).join(', ') ||
  '–';

function bestBlocks(subject: Subject, best: BestBuilds): Block[] {
  const { metric, builds, name, system, runs } = subject;
  const [first] = best.builds;
  const allowed = builds.allowance.words(best.allowance);
  const isWordy = best.builds.some((build) => buildWords(best, build).length > LONGEST_BUILD);
  const tied = best.builds.filter(({ versusFirst }) => versusFirst?.beyondNoise === false).length;
  const written = `As written, ${name} gives ${figure(metric.metric, best.asWritten)}${best.isWrittenLegal ? '' : `, and is no legal build of ${allowed}`}.`;
  const noise = first.versusWritten.beyondNoise ? '' : ', which is within the noise';
  const reach = best.isExhaustive
    ? `Tried all ${count(best.tried)} legal builds, counting those that play alike as the cheapest of them.`
    : `Tried ${count(best.tried)} of the legal builds, which are too many to try all: a better one may exist.`;
  return [
    { heading: `${name} under ${systemTitle(system)}: the best builds of ${allowed}` },
    {
      headline: `The best ${best.isExhaustive ? 'build' : 'build found'} has ${buildWords(best, first)}: ${metricWords(metric)} ${figure(metric.metric, first.level)}.`,
    },
    ...[
      `The best plays as ${first.description}.${tied > 0 ? ` ${plural(tied, 'other is', 'others are')} within the noise of it.` : ''}`,
      `${written} The best differs from that by ${change(metric.metric, first.versusWritten)}${noise}.`,
      ...(best.builds.length > 1 ? [inCommon(best).join(' ')] : []),
    ].map((text) => ({ text })),
    {
      head: ['', isWordy ? 'Where it differs from the best' : 'Build', 'Cost', 'Result', 'Against the best'],
      labels: 2,
      rows: best.builds.map((build, place) => [
        String(place + 1),
        isWordy ? departures(best, build) : buildWords(best, build),
        String(build.cost),
        figure(metric.metric, build.level),
        gain(subject, build.versusFirst),
      ]),
    },
    ...(best.inert.length > 0
      ? [
          {
            text: `Not searched, since they made no difference to any run: ${listed(best.inert.map((trait) => trait.name))}.`,
          },
        ]
      : []),
    {
      text: `${reach} These figures are from ${count(runs)} fresh runs that the search never saw; differences are in ${changeUnit(subject)}.`,
    },
  ];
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

function warningsOf({ subject, worth }: Study, nameOf: (played: Case) => string): string[] {
  const { metric, roles, system } = subject;
  const { value } = worth.asWritten;
  const isCramped = isShare(metric.metric) && Math.min(value, 1 - value) < LITTLE_ROOM;
  return [
    ...roles.flatMap(({ played }, at) =>
      timeoutWarning(nameOf(played), worth.timeoutRates[at], played.encounter.maxRounds),
    ),
    ...(isCramped
      ? [
          `${systemTitle(system)}: with ${metricWords(metric)} at ${figure(metric.metric, worth.asWritten)}, a good skill may look weak. Try a closer fight, or another --metric.`,
        ]
      : []),
  ];
}
