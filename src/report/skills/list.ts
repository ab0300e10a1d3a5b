import type { ListJudgement, ListVerdict, SkillJudgement } from '../../analysis/skills/judge-list.js';
import { GOOD_BUILD_MARGIN } from '../../analysis/skills/must-haves.js';
import { plural } from '../../engine/narrator.js';
import { isFraction } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { KeyFigure, Report, ReportBlock } from '../model/report.js';
import { assumptionBlocks, describeSeeds, INTERVAL_NOTE } from '../sections/assumptions.js';
import { distinctFighters, expandFirst, resultSections } from '../sections/page-sections.js';
import {
  firstFew,
  formatChange,
  formatCount,
  formatFigure,
  formatList,
  matchupNamer,
  reportTitle,
  systemTitle,
} from '../text/format.js';
import { describeRank, joinBySystem, withSystemOnly } from './format.js';
import { listChart } from './list-chart.js';
import { characterNamer, decidingFinding, describeGain, describeNeededBy } from './list-format.js';
import { listJson, listTables } from './list-tables.js';

/** Builds the report of `skills --list`. */

const MAX_NAMES = 4;

const UNJUDGED_REASONS: Partial<Record<ListVerdict, string>> = {
  'within noise': 'Within noise, so not judged (raise --runs)',
  'too lopsided': 'Not judged, since a scenario that rolls it is too lopsided (try a closer one, or another --metric)',
  'no weapon': 'Unmeasured, since nobody has a weapon that uses it (put one in an armoury)',
  'too dear': 'Unmeasured, since no legal build can afford it',
  'never rolled': 'Never rolled, so unmeasured, not worthless (add a scenario that tests it)',
};
const TREE_LABELS = { enough: 'yes', 'too few': 'no', 'not shown': 'not shown by these scenarios' };

const matchupsOf = ({ characters }: ListJudgement): Matchup[] =>
  characters
    .flatMap(({ subject }) => subject.roles.map(({ matchup }) => matchup))
    .filter((matchup, index, all) => all.findIndex((other) => isSameMatchup(other, matchup)) === index);

const isSameMatchup = (a: Matchup, b: Matchup): boolean =>
  a.scenario === b.scenario && a.variant === b.variant && a.system === b.system;

const skillsWithVerdict = ({ skills }: ListJudgement, ...verdicts: string[]): string[] =>
  skills.filter(({ verdict }) => verdicts.includes(verdict)).map(({ trait }) => trait.name);

const traitNoun = ({ skills }: ListJudgement): string => (skills[0].trait.kind === 'skill' ? 'skill' : 'stat');

/** `requested` holds every matchup that was asked for, including those that lack the character. */
export function listReport(lists: readonly ListJudgement[], requested: readonly Matchup[]): Report {
  const simulated = lists.flatMap(matchupsOf);
  const absent = requested
    .filter((matchup) => !simulated.some((other) => isSameMatchup(matchup, other)))
    .map(matchupNamer(requested));
  const headlineBlock = {
    headline: joinBySystem(lists.map((list) => ({ system: list.system, text: headline(list) }))),
  };
  const chart = listChart(lists);
  return {
    title: `${reportTitle(simulated)}: the skill list`,
    answer: [headlineBlock, ...lists.flatMap(listBlocks)],
    lead: [headlineBlock, { figures: lists.flatMap((list) => verdictCounts(list, lists.length === 1)) }, { chart }],
    details: resultSections(
      lists.map((list) => ({
        matchup: withSystemOnly(matchupsOf(list)[0]),
        lead: [{ headline: headline(list) }],
        sections: [...expandFirst(listBlocks(list)), ...characterBlocks(list)],
        roster: [{ fighters: distinctFighters(matchupsOf(list)) }],
      })),
    ),
    warnings: absent.length > 0 ? [`Left out, for not having the character: ${absent.join('; ')}.`] : [],
    tables: listTables(lists),
    charts: [chart],
    json: lists.map(listJson),
  };
}

function verdictCounts(list: ListJudgement, isOnlySystem: boolean): KeyFigure[] {
  const countFigure = (label: string, ...verdicts: string[]): KeyFigure => ({
    label: isOnlySystem ? label : `${label}, ${systemTitle(list.system)}`,
    text: `${skillsWithVerdict(list, ...verdicts).length} of ${list.skills.length}`,
    note: formatList(firstFew(skillsWithVerdict(list, ...verdicts), MAX_NAMES)),
  });
  const worthwhile = countFigure('Worthwhile', 'must-have', 'worthwhile');
  const unjudged = countFigure('Not judged', ...Object.keys(UNJUDGED_REASONS));
  return isOnlySystem
    ? [worthwhile, countFigure('Never worth a point', 'never worth a point'), unjudged]
    : [worthwhile, unjudged];
}

function headline(list: ListJudgement): string {
  const { skills, trees, characters } = list;
  const listFew = (names: readonly string[]): string => formatList(firstFew(names, MAX_NAMES));
  const [mustHaves, worthless] = [skillsWithVerdict(list, 'must-have'), skillsWithVerdict(list, 'never worth a point')];
  const unjudged = skillsWithVerdict(list, ...Object.keys(UNJUDGED_REASONS)).length;
  const worthwhile = skillsWithVerdict(list, 'must-have', 'worthwhile').length;
  const needed = skills.filter(({ neededBy }) => neededBy.length > 0).map(({ trait }) => trait.name);
  const quota = `the ${characters[0].subject.builds.skillsPerTree} that the book asks for`;
  const [fullTrees, shortTrees] = ['enough', 'too few'].map((wanted) =>
    trees.filter(({ verdict }) => verdict === wanted),
  );
  return [
    `${worthwhile} of ${plural(skills.length, traitNoun(list))} ${worthwhile === 1 ? 'is' : 'are'} shown to be worthwhile`,
    unjudged > 0 ? `, and these runs cannot judge ${unjudged}.` : '.',
    mustHaves.length > 0 ? ` Every good build takes ${listFew(mustHaves)}.` : '',
    mustHaves.length === 0 && needed.length > 0 ? ` Some characters cannot do without ${listFew(needed)}.` : '',
    worthless.length > 0 ? ` Never worth a point: ${listFew(worthless)}.` : '',
    shortTrees.length > 0 ? ` Short of ${quota}: ${formatList(shortTrees.map(({ name }) => name))}.` : '',
    shortTrees.length === 0 && trees.length > 0
      ? ` Trees shown to have ${quota}: ${fullTrees.length} of ${trees.length}.`
      : '',
  ].join('');
}

function listBlocks(list: ListJudgement): ReportBlock[] {
  const { system, characters, skills, trees, builds } = list;
  const [{ subject: first }] = characters;
  const nameOf = characterNamer(list);
  const matchups = matchupsOf(list);
  const noun = traitNoun(list);
  const row = (skill: SkillJudgement): string[][] => {
    const finding = decidingFinding(skill);
    if (finding === undefined) return [];
    return [
      [skill.trait.name, skill.verdict, describeNeededBy(list, skill), nameOf(finding.subject), describeGain(finding)],
    ];
  };
  const rows = skills.flatMap(row);
  const unit = isFraction(first.metric.metric) ? ' points' : '%';
  const notes = [
    ...Object.entries(UNJUDGED_REASONS).flatMap(([verdict, reason]) =>
      skillsWithVerdict(list, verdict).length > 0 ? `${reason}: ${formatList(skillsWithVerdict(list, verdict))}.` : [],
    ),
    ...(noun === 'stat' ? [`${systemTitle(system)} has no skills or trees, so its stats are judged.`] : []),
  ];
  const method = [
    `Tried ${formatCount(builds)} legal builds of ${formatList(
      firstFew(
        characters.map(({ subject }) => nameOf(subject)),
        2 * MAX_NAMES,
      ),
    )}, one character at a time, in ${plural(matchups.length, 'matchup')}.`,
    `A gain is what a build with the ${noun} has over the same build without it, in the matchups that roll it.`,
    `A good build is within ${GOOD_BUILD_MARGIN}${unit} of the best that a short search found.`,
    ...(characters.some(({ subject }) => subject.replacesExperts)
      ? ['Experts were played as sensible, since they would have to practise for every build.']
      : []),
    `With ${describeSeeds(matchups)}; ${INTERVAL_NOTE}`,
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
              TREE_LABELS[tree.verdict],
              ...[tree.skills, tree.worthwhile, tree.unsettled].map(String),
            ]),
          },
        ]
      : []),
    ...[...notes, method.join(' ')].map((text) => ({ text })),
    ...assumptionBlocks(matchups),
  ];
}

function characterBlocks(list: ListJudgement): ReportBlock[] {
  const nameOf = characterNamer(list);
  const rows = list.characters.map(({ subject, allowance, best, ablations }) => {
    const { builds, metric } = subject;
    const bought = builds.traits.flatMap((trait, index) =>
      best.ranks[index] > 0 ? describeRank(trait, best.ranks[index]) : [],
    );
    return [
      `${nameOf(subject)}, ${builds.allowance.words(allowance)}`,
      bought.join(', '),
      ablations
        .map((ablation) => `${ablation.trait.name}: ${formatChange(metric.metric, ablation.change)}`)
        .join('; ') || '–',
      formatFigure(metric.metric, best.result),
    ];
  });
  return [
    { heading: `Character by character: ${systemTitle(list.system)}` },
    { text: 'These figures are from fresh runs. For a longer search, use --best with --character.' },
    { head: ['', 'The best build found', 'The best found without', 'Result'], rows, labels: 3 },
  ];
}
