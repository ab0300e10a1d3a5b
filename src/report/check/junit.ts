import { type CheckedCase, fails } from '../../analysis/check/check.js';
import { printable } from '../formats/printable.js';
import { toTerminal } from '../formats/terminal.js';
import { type CheckRun, checkedName, review, uncheckedCreatures } from './check.js';

const escapeMarkup = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(String(value))}"`)
    .join('');

interface Test {
  name: string;
  /** Absent for a test that passed. */
  trouble?: { tag: 'failure' | 'skipped'; lines: string[] };
}

function counts(tests: readonly Test[]) {
  const tagged = (tag: string): number => tests.filter(({ trouble }) => trouble?.tag === tag).length;
  return { tests: tests.length, failures: tagged('failure'), errors: 0, skipped: tagged('skipped') };
}

function testOf(result: CheckedCase, strict: boolean): Test {
  const name = checkedName(result);
  if (result.verdict === 'passed') return { name };
  const tag = fails(result.verdict, strict) ? 'failure' : 'skipped';
  return { name, trouble: { tag, lines: toTerminal(review(result), false).split('\n') } };
}

const uncheckedTest = (name: string): Test => ({
  name,
  trouble: {
    tag: 'failure',
    lines: ['The baseline does not have this creature. Run the check with --update to add it.'],
  },
});

function testCase({ name, trouble }: Test, classname: string): string {
  const start = `    <testcase${attributes({ classname, name })}`;
  if (trouble === undefined) return `${start}/>`;
  const { tag, lines } = trouble;
  const message = lines[0].replace(/^[ -]+/, '');
  const text = lines.map(escapeMarkup).join('\n');
  return `${start}>\n      <${tag}${attributes({ message })}>${text}</${tag}>\n    </testcase>`;
}

/**
 * Writes a suite for each file and a test for each matchup. A close call that is no failure counts as skipped.
 * Jenkins's schema allows neither `file` on a test nor `skipped` on the root.
 */
export function toJunit(run: CheckRun): string {
  const { results, strict } = run;
  const suites = [...new Set(results.map(({ scenario }) => scenario))].map((scenario) => ({
    name: scenario.publicName,
    tests: results.filter((result) => result.scenario === scenario).map((result) => testOf(result, strict)),
  }));
  // A bestiary is checked as one suite.
  suites[0]?.tests.push(...uncheckedCreatures(run).map(uncheckedTest));
  const { skipped: _, ...totals } = counts(suites.flatMap(({ tests }) => tests));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'fairfight check', ...totals })}>`,
    ...suites.flatMap(({ name, tests }) => [
      `  <testsuite${attributes({ name, ...counts(tests) })}>`,
      ...tests.map((test) => testCase(test, name)),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}
