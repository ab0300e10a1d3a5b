/** Writes a check as JUnit XML, which CI services show as test results. */

import type { CheckedMatchup } from '../../analysis/check/check.js';
import { type CheckRun, isFailure, uncheckedCreatures } from '../../analysis/check/result.js';
import { toTerminal } from '../exporters/terminal.js';
import { printable } from '../text/printable.js';
import { checkedMatchupName, describeProblems, reviewMatchup } from './check.js';

const escapeMarkup = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(String(value))}"`)
    .join('');

interface JunitTest {
  name: string;
  /** This is absent if the test passed. */
  problem?: { tag: 'failure' | 'skipped'; message: string; details: string };
}

function countTests(tests: readonly JunitTest[]) {
  const countTagged = (tag: string): number => tests.filter(({ problem }) => problem?.tag === tag).length;
  return { tests: tests.length, failures: countTagged('failure'), errors: 0, skipped: countTagged('skipped') };
}

function toTest(result: CheckedMatchup, run: CheckRun): JunitTest {
  const name = checkedMatchupName(result);
  if (result.verdict === 'passed') return { name };
  const tag = isFailure(result.verdict, run) ? 'failure' : 'skipped';
  const [message = ''] = describeProblems(result);
  return { name, problem: { tag, message, details: toTerminal(reviewMatchup(result)) } };
}

function uncheckedTest(name: string): JunitTest {
  const message = 'The baseline does not have this creature. Run the check with --update to add it.';
  return { name, problem: { tag: 'failure', message, details: message } };
}

function testCaseXml({ name, problem }: JunitTest, classname: string): string {
  const start = `    <testcase${attributes({ classname, name })}`;
  if (problem === undefined) return `${start}/>`;
  const { tag, message, details } = problem;
  const text = details.split('\n').map(escapeMarkup).join('\n');
  return `${start}>\n      <${tag}${attributes({ message })}>${text}</${tag}>\n    </testcase>`;
}

/**
 * Writes a suite for each file and a test for each matchup. A close call that does not fail counts as skipped.
 * Jenkins's schema allows neither `file` on a test nor `skipped` on the root.
 */
export function toJunit(run: CheckRun): string {
  const { results } = run;
  const suites = [...new Set(results.map(({ scenario }) => scenario))].map((scenario) => ({
    name: scenario.publicName,
    tests: results.filter((result) => result.scenario === scenario).map((result) => toTest(result, run)),
  }));
  // A bestiary check has only one suite, so its unchecked creatures go there.
  suites[0]?.tests.push(...uncheckedCreatures(run).map(uncheckedTest));
  const { skipped: _, ...totals } = countTests(suites.flatMap(({ tests }) => tests));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'fairfight check', ...totals })}>`,
    ...suites.flatMap(({ name, tests }) => [
      `  <testsuite${attributes({ name, ...countTests(tests) })}>`,
      ...tests.map((test) => testCaseXml(test, name)),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}
