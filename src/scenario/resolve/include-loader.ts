/** Reads a scenario's file and, depth first, every file that it includes, and merges them into one tree. */

import { foldSpelling, quote } from '../../schema/spelling.js';
import { isSpreadsheet } from '../files/file-kinds.js';
import type { FileSystem } from '../files/file-system.js';
import { readText } from '../files/read-text.js';
import { ignoringInputError } from '../input-error.js';
import { formatOrigin, type Origin, Problems, sourceOrigin } from '../problems.js';
import { documentSchema, FORMAT_VERSION, SYSTEM_SECTIONS } from '../schema/document-schema.js';
import { normalise } from '../schema/normalise.js';
import { type Schema, shapeOf } from '../schema/shape.js';
import { withCompanionDefinitions } from '../spreadsheets/companions.js';
import { readSpreadsheet } from '../spreadsheets/read-spreadsheet.js';
import { readYaml } from '../tree/read-yaml.js';
import {
  child,
  emptyMap,
  findChild,
  itemsOf,
  keyMatcher,
  keysIn,
  type MapNode,
  merge,
  pickKeys,
  type TreeNode,
  textOf,
  toFlowText,
  toTree,
  withEntry,
} from '../tree/tree.js';
import { withFileCredit } from './credits.js';

/** The sections that a file takes from its includes. It ignores their other keys. */
const SHARED_SECTIONS = ['creatures', 'groups', 'rules', 'grades', 'states', 'abilities', ...SYSTEM_SECTIONS];
const MAX_INCLUDE_DEPTH = 500;

/** Parses and normalises the text of one file, without its includes. */
export function readDocument(text: string, source: string, problems: Problems): MapNode | undefined {
  const raw = readYaml(text, source, problems);
  if (raw === undefined) return undefined;
  if (raw.kind !== 'map') {
    const cause = raw.kind === 'empty' ? 'the file is empty' : 'this is no scenario';
    problems.add(raw.origin, `${cause}; "fairfight init" writes one to start from`);
    return undefined;
  }
  const version = findChild(raw, 'version');
  if (version && Number(textOf(version)) > FORMAT_VERSION) {
    // A file in a newer format gets no other errors, since its unknown keys may be valid.
    const cause = `this file is of version ${textOf(version)}, and needs a newer fairfight`;
    problems.add(version.origin, `${cause}; this one reads version ${FORMAT_VERSION}`);
    return undefined;
  }
  return normalise(raw, documentSchema, '', problems) as MapNode;
}

export interface FileOptions {
  /** Text to load instead of the file's contents. */
  draft?: string;
  /** Files to include as well as the scenario's own. */
  include?: readonly string[];
  /** Other files that the user named along with this one. A spreadsheet takes its abilities and parents from them. */
  companions?: readonly string[];
  /** Called with every file that the scenario needs, even if loading then fails. */
  onFile?: (fullPath: string) => void;
}

/** Reads a file, and merges in everything that it includes. Throws an `InputError` if any file cannot be read. */
export function readWithIncludes(fileSystem: FileSystem, file: string, options: FileOptions, problems: Problems) {
  const loader = new IncludeLoader(fileSystem, problems, options);
  const root = loader.readRoot(file);
  for (const path of loader.files.keys()) options.onFile?.(path);
  // A file that could not be loaded has always recorded an error, so this throws.
  if (root === undefined) problems.throwIfAny();
  return root as MapNode;
}

class IncludeLoader {
  /** Every requested file by its real path. The value is undefined if the file could not be loaded. */
  readonly files = new Map<string, MapNode | undefined>();
  /** The files being read, outermost first. */
  private readonly stack: string[] = [];
  /** The longest chain of includes below each file, so that the depth limit does not depend on the reading order. */
  private readonly depths = new Map<string, number>();
  /** The documents read so far. Spreadsheets look in them for a game's own names for stats and skills. */
  private readonly documents: MapNode[] = [];

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly problems: Problems,
    private readonly options: FileOptions = {},
  ) {}

  /** Reads the root file. If it is a spreadsheet, it may use definitions from its companion files. */
  readRoot(file: string): MapNode | undefined {
    if (!isSpreadsheet(file)) return this.read(file);
    const { fileSystem } = this;
    // A companion's problems are discarded, because they are reported when it is loaded in its own right.
    const companions = (this.options.companions ?? [])
      .filter((other) => fileSystem.realPath(other) !== fileSystem.realPath(file))
      .flatMap((other) => ignoringInputError(() => new IncludeLoader(fileSystem, new Problems()).read(other)) ?? []);
    this.documents.push(...companions);
    const spreadsheet = this.read(file);
    return spreadsheet && withCompanionDefinitions(spreadsheet, companions);
  }

  private read(file: string, requestedAt: Origin = sourceOrigin(file)): MapNode | undefined {
    const realPath = this.fileSystem.realPath(file);
    if (this.stack.includes(realPath)) {
      const paths = [...this.stack.slice(this.stack.indexOf(realPath)), realPath];
      const cycle = paths.map((path) => this.fileSystem.baseName(path));
      this.problems.add(requestedAt, `the includes go round in a circle (${cycle.join(' → ')}); take one out`);
      return undefined;
    }
    if (this.stack.length + this.depthOf(realPath) > MAX_INCLUDE_DEPTH) {
      this.problems.add(requestedAt, `the limit is ${MAX_INCLUDE_DEPTH} includes, one within another`);
      return undefined;
    }
    if (!this.files.has(realPath)) {
      const isRoot = this.stack.length === 0;
      const own = isSpreadsheet(file)
        ? this.readSpreadsheetFile(file, requestedAt, isRoot)
        : this.readYamlFile(file, requestedAt, isRoot ? this.options.draft : undefined);
      if (own !== undefined) this.documents.push(own);
      const extraIncludes = isRoot ? this.options.include : undefined;
      this.stack.push(realPath);
      this.files.set(realPath, own && this.withIncludes(withFileCredit(own), file, extraIncludes));
      this.stack.pop();
    }
    const includer = this.stack.at(-1);
    if (includer !== undefined) this.depths.set(includer, Math.max(this.depthOf(includer), this.depthOf(realPath) + 1));
    return this.files.get(realPath);
  }

  private depthOf(realPath: string): number {
    return this.depths.get(realPath) ?? 0;
  }

  private readYamlFile(file: string, requestedAt: Origin, draft?: string): MapNode | undefined {
    const text = draft ?? readText(this.fileSystem, file, requestedAt, this.problems);
    if (text === undefined) return undefined;
    const document = readDocument(text, file, this.problems);
    // Excel saves tab-separated text as .txt, but a YAML scenario may have that extension too.
    if (document === undefined && /\.txt$/i.test(file) && text.includes('\t'))
      this.problems.add(sourceOrigin(file), 'if this is a table that was saved as text, give it the ending .tsv');
    return document;
  }

  private readSpreadsheetFile(file: string, requestedAt: Origin, isRoot: boolean): MapNode | undefined {
    const contextDocuments = (includes: readonly TreeNode[]): TreeNode[] => [
      ...this.documents,
      ...includes.flatMap((item) => this.readYamlFile(this.pathOf(item, file) ?? '', item.origin) ?? []),
    ];
    const spreadsheet = readSpreadsheet(this.fileSystem, file, requestedAt, contextDocuments, this.problems);
    if (spreadsheet === undefined || !isRoot) return spreadsheet;
    // Add a group with one of each creature, so that the spreadsheet can be used as the party.
    const members = Object.fromEntries(keysIn(child(spreadsheet, 'creatures')).map((name) => [name, {}]));
    return withEntry(spreadsheet, 'groups', toTree({ [this.fileSystem.baseName(file)]: members }, spreadsheet.origin));
  }

  /** Returns undefined for an invalid item of `include`, which has already been reported. */
  private pathOf(include: TreeNode, file: string): string | undefined {
    return include.kind === 'text' ? this.fileSystem.resolve(file, include.text.replaceAll('\\', '/')) : undefined;
  }

  /** Merges a file's own values over those of its includes. Returns undefined if any of them cannot be loaded. */
  private withIncludes(own: MapNode, file: string, extra: readonly string[] = []): MapNode | undefined {
    const items = itemsOf(child(own, 'include'));
    const listed = items.map((item) => ({ path: this.pathOf(item, file), origin: item.origin }));
    const requests = [...listed, ...extra.map((path) => ({ path, origin: sourceOrigin(path) }))];
    let included: TreeNode = emptyMap(own.origin);
    let isComplete = true;
    // Read YAML first, since it may define the skill list that a spreadsheet's columns use.
    if (requests.some(({ path = '' }) => isSpreadsheet(path)))
      for (const { path, origin } of requests) if (path !== undefined && !isSpreadsheet(path)) this.read(path, origin);
    for (const { path, origin } of requests) {
      const other = path === undefined ? undefined : this.read(path, origin);
      if (other === undefined) {
        isComplete = false;
        continue;
      }
      const shared = pickKeys(other, SHARED_SECTIONS);
      this.reportConflicts(included, shared, documentSchema, origin);
      included = merge(included, shared);
    }
    return isComplete ? (merge(included, own) as MapNode) : undefined;
  }

  /** Reports names that two includes both define. A definition that both take from a third file is not a conflict. */
  private reportConflicts(earlier: TreeNode, later: TreeNode, schema: Schema, origin: Origin): void {
    const shape = shapeOf(schema);
    if (earlier.kind !== 'map' || later.kind !== 'map') return;
    const matchKey = keyMatcher(earlier, later);
    for (const [key, { node, keyOrigin }] of later.entries) {
      const first = earlier.entries.get(matchKey(key));
      if (first === undefined || first.keyOrigin === keyOrigin) continue;
      if (shape.kind === 'section' && node.kind === 'map')
        this.reportConflicts(first.node, node, shape.keys[key], origin);
      else if (shape.kind === 'named' || foldSpelling(toFlowText(first.node)) !== foldSpelling(toFlowText(node))) {
        const positions = [first.keyOrigin, keyOrigin].map(formatOrigin).join(' and ');
        this.problems.add(origin, `two includes define ${quote(key)} (${positions}); rename or remove one`);
      }
    }
  }
}
