/**
 * Every command's flags, help and examples. A command's work is done by `handlers/NAME.ts`, and `command-list.ts` joins
 * the two. This file imports nothing heavy, so that `--help` is quick.
 */

import {
  BOOK_FORMATS,
  booleanFlag,
  defineCommand,
  incidental,
  listFlag,
  METRIC_FLAG,
  PARTY_FLAG,
  POOL_FLAGS,
  SCENARIO_FLAGS,
  SEED_FLAG,
  SHARED_FLAGS,
  SYSTEMS,
  VARY_FLAG,
  valueFlag,
} from './args/flags.js';

export const init = defineCommand({
  name: 'init',
  files: '[file]',
  description: 'Write a starter scenario or bestiary',
  flags: { quiet: SCENARIO_FLAGS.quiet },
  examples: [
    ['', 'Write encounter.yaml'],
    ['goblins.yaml', 'Choose the name'],
    ['monsters.xlsx', 'Write a bestiary as a spreadsheet (.xlsx, .csv or .tsv)'],
  ],
});

export const validate = defineCommand({
  name: 'validate',
  files: '<files..>',
  description: 'Find every mistake in a file, and price its creatures',
  flags: SCENARIO_FLAGS,
  examples: [
    ['ogre.yaml', 'Every problem of one file'],
    ['scenarios', 'Those of every file in a folder'],
  ],
});

export const run = defineCommand({
  name: 'run',
  files: '<files..>',
  description: 'Show who wins, how long it takes and who dies',
  flags: {
    ...SHARED_FLAGS,
    precision: valueFlag(
      'Play until every win rate is known to plus or minus this, such as 0.2%; --runs is then a limit',
    ),
    exact: booleanFlag('Work out the odds of a small fight, with no sampling'),
    watch: incidental(
      booleanFlag('Run again whenever a scenario or one of its includes is saved, or a scenario is added'),
    ),
  },
  examples: [
    ['ogre.yaml', 'Win rates, tables and charts'],
    ['ogre.yaml --set sides.foes.members.ogre=3', 'The same with three ogres'],
    ['ogre.yaml --precision 0.2%', 'Play until each win rate is known to 0.2 points'],
    ['duel.yaml --exact', 'The exact odds of a small fight'],
  ],
});

export const replay = defineCommand({
  name: 'replay',
  files: '<file>',
  description: 'Show one fight, roll by roll',
  flags: {
    fight: {
      ...valueFlag('The number of the fight, from 1 (required)'),
      required: 'Say which fight, as in --fight 1.',
    },
    why: booleanFlag('At each choice, show the best options and their worth'),
    play: valueFlag('PARTY,FOES: play the sides so, as "compare --play" does, such as expert,sensible'),
    ...SEED_FLAG,
    ...POOL_FLAGS,
    ...SCENARIO_FLAGS,
  },
  examples: [
    ['ogre.yaml --fight 17 --system arse', 'Fight 17, exactly as "run" played it'],
    ['ogre.yaml --fight 17 --why', 'With the reason for each choice'],
  ],
});

export const compare = defineCommand({
  name: 'compare',
  files: '<files..>',
  description: 'Set systems, variants, rulings or players side by side',
  flags: {
    play: booleanFlag('Play each side as careless, sensible and expert'),
    rulings: booleanFlag('Flip each rule switch in turn'),
    tactics: booleanFlag('Try every kind of order, for each side'),
    ...METRIC_FLAG,
    ...SHARED_FLAGS,
  },
  examples: [
    ['ogre.yaml', 'Its systems and variants side by side'],
    ['old.yaml new.yaml --system arse', 'Two drafts of one fight'],
    ['ogre.yaml --play', 'How far it hangs on how well each side plays'],
    ['ogre.yaml --rulings --tactics', 'How far it hangs on each ruling and order'],
  ],
});

export const sweep = defineCommand({
  name: 'sweep',
  files: '<file>',
  description: 'Show how the outcome moves with one number, or two',
  flags: { ...VARY_FLAG, ...METRIC_FLAG, ...SHARED_FLAGS },
  examples: [
    ['ogre.yaml --vary sides.foes.members.ogre=1..6', 'From one ogre to six, as a curve'],
    ['ogre.yaml --vary distance=0..30:10 --vary rules.arse.damage=rolled,static', 'Two values at once, as a heat map'],
  ],
});

export const tune = defineCommand({
  name: 'tune',
  files: '<file>',
  description: 'Find the value that gives the outcome you want',
  flags: {
    ...VARY_FLAG,
    target: valueFlag('METRIC=VALUE, such as party.win_rate=70% (default: meet every line of expect)'),
    write: incidental(booleanFlag('Put the best value into the file')),
    ...METRIC_FLAG,
    ...SHARED_FLAGS,
  },
  examples: [
    ['ogre.yaml --vary creatures.ogre.arse.hp=10..60 --target party.win_rate=70%', 'The HP for a 70% win rate'],
    ['ogre.yaml --vary sides.foes.members.ogre=1..6 --write', 'Meet every "expect" line, and save the answer'],
  ],
});

const MAX_COUNT_FLAG = { 'max-foes': valueFlag('The most of one creature to try, up to 100 (default: 30)') };
const RUNS_PER_COUNT_HELP =
  "The most fights against each number of each creature (default: the party's runs, or 10,000)";

export const rank = defineCommand({
  name: 'rank',
  files: '<files..>',
  description: 'Find how many of each monster make each grade of fight',
  flags: { ...PARTY_FLAG, ...METRIC_FLAG, ...MAX_COUNT_FLAG, ...SHARED_FLAGS },
  flagHelp: {
    metric: "The rate to grade by, such as party.any_death_rate (default: the party's risk)",
    runs: RUNS_PER_COUNT_HELP,
  },
  examples: [
    ['monsters.yaml --party heroes.yaml', 'How many of each make an easy, a tense, a hard and a deadly fight'],
    ['ogre.yaml', "Every creature that a scenario knows, against that scenario's party"],
    ['ogre.yaml --metric party.any_death_rate', 'The same, judged by the chance that someone dies'],
  ],
});

export const encounters = defineCommand({
  name: 'encounters',
  files: '<files..>',
  description: 'Propose line-ups for a fight of one grade',
  flags: {
    ...PARTY_FLAG,
    grade: valueFlag(
      'easy, tense, hard or deadly; or even, which the party wins 30% to 70% of the time (default: tense)',
    ),
    with: listFlag('A creature that every line-up must have (may be repeated)'),
    'max-foes': valueFlag('The most foes in a line-up, up to 100 (default: 20)'),
    ...SHARED_FLAGS,
  },
  flagHelp: { runs: 'The most fights to play against each line-up (default: 2,500)' },
  examples: [
    ['monsters.yaml --party party.yaml --grade hard', 'A boss with minions, a pair, a horde and more'],
    [
      'monsters.yaml --party party.yaml --variant veterans --with troll --max-foes 6',
      'Small, tense fights with a troll',
    ],
  ],
});

export const convert = defineCommand({
  name: 'convert',
  files: '<files..>',
  description: 'Give monsters equally dangerous stats in the other system',
  flags: {
    to: {
      ...valueFlag(`The system to convert to: ${SYSTEMS.join(' or ')} (required)`),
      required: `Say which system to convert to, as in --to ${SYSTEMS.at(-1)}.`,
    },
    ...PARTY_FLAG,
    ...SHARED_FLAGS,
  },
  flagHelp: {
    runs: 'The most fresh fights that show each creature before and after (default: 2,000, or fewer of a horde)',
    system: 'The system to convert from (default: the other one)',
    variant: 'The variant of the party to match against (default: the file as written)',
  },
  examples: [
    [
      `monsters.yaml --party heroes.yaml --to ${SYSTEMS.at(-1)}`,
      'Stats of the same character and danger, in converted.yaml',
    ],
  ],
});

export const book = defineCommand({
  name: 'book',
  files: '<files..>',
  description: 'Write stat blocks and advice, ready to print',
  flags: { ...PARTY_FLAG, ...MAX_COUNT_FLAG, ...SHARED_FLAGS },
  flagHelp: {
    party: 'A file whose first side is the party, or a group (default: none, and nothing is played)',
    runs: RUNS_PER_COUNT_HELP,
    formats: `Any of ${BOOK_FORMATS} (default: both)`,
  },
  formats: BOOK_FORMATS,
  examples: [
    ['monsters.yaml', 'Stat blocks, as a page to print and as Markdown'],
    ['monsters.csv --party party.yaml --system smart', 'With how many make each grade of fight, and how to play them'],
  ],
});

export const skills = defineCommand({
  name: 'skills',
  files: '<files..>',
  description: 'Weigh each skill against its price, and find the best builds',
  flags: {
    character: valueFlag("Whose skills to weigh (default: the first side's only member; with --list, all its members)"),
    best: booleanFlag('Also search the legal builds for the best ten'),
    list: booleanFlag('Judge the skill list itself, over many builds of every character'),
    budget: valueFlag(
      "With --best or --list, under ARSE: the SP to build with (default: the character's budget, or 24)",
    ),
    advances: valueFlag(
      "With --best or --list, under S.M.A.R.T.: the advances to build with (default: the character's)",
    ),
    ...METRIC_FLAG,
    ...SHARED_FLAGS,
  },
  examples: [
    ['vault.yaml --character wren', "What each rank of Wren's skills and stats is worth"],
    ['fights/ --character fighter --best', 'The best ten fighters, over a folder of fights'],
    ['duel.yaml --best --budget 40', 'The best ten builds of 40 SP'],
    ['adventures/ --list', 'Which skills are a must, which a waste, and which never come up'],
  ],
});

const { formats: _formats, ...sharedFlagsExceptFormats } = SHARED_FLAGS;

export const check = defineCommand({
  name: 'check',
  files: '<files..>',
  description: 'Hold fights to what you expect, and to how they went before',
  flags: {
    update: booleanFlag('Take new baselines, and save each beside its scenario'),
    strict: booleanFlag('Fail on a figure that is too close to call'),
    ...PARTY_FLAG,
    ...sharedFlagsExceptFormats,
  },
  flagHelp: {
    party: 'Check the files as bestiaries, against this party: a file whose first side it is, or a group',
    runs: "How many fights to play at first (default: 100,000, or the scenario's if that is more; 10,000 with --party)",
    out: 'The folder for check.md and check.junit.xml (default: reports)',
  },
  examples: [
    ['scenarios --update', 'Record how every scenario goes today'],
    ['scenarios', 'Hold each to that record, and to its "expect" lines'],
    ['monsters.yaml --party heroes.yaml --update', 'Record every monster of a bestiary, with no scenario for each'],
  ],
});
