import type { ListJudgement, ListVerdict, SkillJudgement } from '../../analysis/skills/list.js';
import { GOOD_WITHIN } from '../../analysis/skills/must-haves.js';
import { plural } from '../../engine/narrator.js';
import { isShare } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import { assumptionsOf, INTERVAL_NOTE, seedWords } from '../assumptions.js';
import { castOf, opened, partsOf } from '../parts.js';
import type { Block, KeyFigure, Report } from '../report.js';
import { caseNamer, change, count, figure, firstFew, listed, systemTitle, titleOf } from '../words.js';
import { listChart } from './list-chart.js';
import { listJson, listTables } from './list-tables.js';
import { castNamer, gainWords, needWords, restsOn } from './list-words.js';
import { bySystem, rankWords, underItsSystem } from './words.js';

/** The answer of `skills --list`. */

const MOST_NAMED = 4;

const UNSETTLED: Partial<Record<ListVerdict, string>> = {
  'within noise': 'Within noise, so not judged (raise --runs)',
  'too lopsided': 'Not judged, since a scenario that rolls it is too lopsided (try a closer one, or another --metric)',
  'no weapon': 'Unmeasured, since nobody has a weapon that uses it (put one in an armoury)',
  'too dear': 'Unmeasured, since no legal build can afford it',
  'never rolled': 'Never rolled, so unmeasured, not worthless (add a scenario that tests it)',
};
const TREE_WORDS = { enough: 'yes', 'too few': 'no', 'not shown': 'not shown by these scenarios' };

const casesOf = ({ seats }: ListJudgement): Case[] =>
  seats
    .flatMap(({ subject }) => subject.roles.map(({ played }) => played))
    .filter((played, at, all) => all.findIndex((other) => isSameCase(other, played)) === at);

const isSameCase = (one: Case, other: Case): boolean =>
  one.scenario === other.scenario && one.variant === other.variant && one.system === other.system;

const named = ({ skills }: ListJudgement, ...verdicts: string[]): string[] =>
  skills.filter(({ verdict }) => verdicts.includes(verdict)).map(({ trait }) => trait.name);

const nounOf = ({ skills }: ListJudgement): string => (skills[0].trait.kind === 'skill' ? 'skill' : 'stat');

/** `cases` are all that were asked for. */
export function listReport(lists: readonly ListJudgement[], cases: readonly Case[]): Report {
  const played = lists.flatMap(casesOf);
  const absent = cases.filter((each) => !played.some((other) => isSameCase(each, other))).map(caseNamer(cases));
  const verdict = { headline: bySystem(lists.map((list) => ({ system: list.system, text: headline(list) }))) };
  const chart = listChart(lists);
  return {
    title: `${titleOf(played)}: the skill list`,
    answer: [verdict, ...lists.flatMap(listBlocks)],
    lead: [verdict, { figures: lists.flatMap((list) => tallyOf(list, lists.length === 1)) }, { chart }],
    details: partsOf(
      lists.map((list) => ({
        played: underItsSystem(casesOf(list)[0]),
        gist: [{ headline: headline(list) }],
        sections: [...opened(listBlocks(list)), ...characterBlocks(list)],
        cast: [{ fighters: castOf(casesOf(list)) }],
      })),
    ),
    warnings: absent.length > 0 ? [`Left out, for not having the character: ${absent.join('; ')}.`] : [],
    tables: listTables(lists),
    charts: [chart],
    json: lists.map(listJson),
  };
}

function tallyOf(list: ListJudgement, isAlone: boolean): KeyFigure[] {
  const of = (label: string, ...verdicts: string[]): KeyFigure => ({
    label: isAlone ? label : `${label}, ${systemTitle(list.system)}`,
    text: `${named(list, ...verdicts).length} of ${list.skills.length}`,
    note: listed(firstFew(named(list, ...verdicts), MOST_NAMED)),
  });
  const worthwhile = of('Worthwhile', 'must-have', 'worthwhile');
  const unjudged = of('Not judged', ...Object.keys(UNSETTLED));
  return isAlone ? [worthwhile, of('Never worth a point', 'never worth a point'), unjudged] : [worthwhile, unjudged];
}

function headline(list: ListJudgement): string {
  const { skills, trees, seats } = list;
  const few = (names: readonly string[]): string => listed(firstFew(names, MOST_NAMED));
  const [musts, traps] = [named(list, 'must-have'), named(list, 'never worth a point')];
  const unsettled = named(list, ...Object.keys(UNSETTLED)).length;
  const worthwhile = named(list, 'must-have', 'worthwhile').length;
  const needed = skills.filter(({ neededBy }) => neededBy.length > 0).map(({ trait }) => trait.name);
  const asked = `the ${seats[0].subject.builds.skillsPerTree} that the book asks for`;
  const [full, thin] = ['enough', 'too few'].map((wanted) => trees.filter(({ verdict }) => verdict === wanted));
  return [
    `${worthwhile} of ${plural(skills.length, nounOf(list))} ${worthwhile === 1 ? 'is' : 'are'} shown to be worthwhile`,
    unsettled > 0 ? `, and these runs cannot judge ${unsettled}.` : '.',
    musts.length > 0 ? ` Every good build takes ${few(musts)}.` : '',
    musts.length === 0 && needed.length > 0 ? ` Some characters cannot do without ${few(needed)}.` : '',
    traps.length > 0 ? ` Never worth a point: ${few(traps)}.` : '',
    thin.length > 0 ? ` Short of ${asked}: ${listed(thin.map(({ name }) => name))}.` : '',
    thin.length === 0 && trees.length > 0 ? ` Trees shown to have ${asked}: ${full.length} of ${trees.length}.` : '',
  ].join('');
}

function listBlocks(list: ListJudgement): Block[] {
  const { system, seats, skills, trees, builds } = list;
  const [{ subject: first }] = seats;
  const nameOf = castNamer(list);
  const cases = casesOf(list);
  const noun = nounOf(list);
  const row = (skill: SkillJudgement): string[][] => {
    const finding = restsOn(skill);
    if (finding === undefined) return [];
    return [[skill.trait.name, skill.verdict, needWords(list, skill), nameOf(finding.subject), gainWords(finding)]];
  };
  const rows = skills.flatMap(row);
  const unit = isShare(first.metric.metric) ? ' points' : '%';
  const notes = [
    ...Object.entries(UNSETTLED).flatMap(([verdict, words]) =>
      named(list, verdict).length > 0 ? `${words}: ${listed(named(list, verdict))}.` : [],
    ),
    ...(noun === 'stat' ? [`${systemTitle(system)} has no skills or trees, so its stats are judged.`] : []),
  ];
  const method = [
    `Tried ${count(builds)} legal builds of ${listed(
      firstFew(
        seats.map(({ subject }) => nameOf(subject)),
        2 * MOST_NAMED,
      ),
    )}, one character at a time, in ${plural(cases.length, 'matchup')}.`,
    `A gain is what a build with the ${noun} has over the same build without it, in the matchups that roll it.`,
    `A good build is within ${GOOD_WITHIN}${unit} of the best that a short search found.`,
    ...(seats.some(({ subject }) => subject.standsInForExperts)
      ? ['Experts were played as sensible, since they would have to practise for every build.']
      : []),
    `With ${seedWords(cases)}; ${INTERVAL_NOTE}`,
  ];
  return [
    { heading: `The ${noun}s under ${systemTitle(system)}` },
    ...(rows.length > 0 ? [{ head: ['', '', 'A must for', 'Measured on', 'Gain'], rows, labels: 5 }] : []),
    ...(trees.length > 0
      ? [
          {
            head: [
              'Tree',
              `Has ${first.builds.skillsPerTree} worthwhile skills?`,
              'Skills',
              'Worthwhile',
              'Not judged',
            ],
            labels: 2,
            rows: trees.map((tree) => [
              tree.name,
              TREE_WORDS[tree.verdict],
              ...[tree.skills, tree.worthwhile, tree.unsettled].map(String),
            ]),
          },
        ]
      : []),
    ...[...notes, method.join(' ')].map((text) => ({ text })),
    ...assumptionsOf(cases),
  ];
}

function characterBlocks(list: ListJudgement): Block[] {
  const nameOf = castNamer(list);
  const rows = list.seats.map(({ subject, allowance, best, doingWithout }) => {
    const { builds, metric } = subject;
    const bought = builds.traits.flatMap((trait, at) => (best.ranks[at] > 0 ? rankWords(trait, best.ranks[at]) : []));
    return [
      `${nameOf(subject)}, ${builds.allowance.words(allowance)}`,
      bought.join(', '),
      doingWithout.map((each) => `${each.trait.name}: ${change(metric.metric, each.change)}`).join('; ') || '–',
      figure(metric.metric, best.level),
    ];
  });
  return [
    { heading: `Character by character: ${systemTitle(list.system)}` },
    { text: 'These figures are from fresh runs. For a longer search, use --best with --character.' },
    { head: ['', 'The best build found', 'The best found without', 'Result'], rows, labels: 3 },
  ];
}
