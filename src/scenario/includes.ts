import { fold, lookUp, quote } from '../schema/spelling.js';
import type { FileSystem } from './file-system.js';
import { normalise } from './normalise.js';
import { type Origin, originOf, type Problems } from './problems.js';
import { readText } from './read-text.js';
import { readYaml } from './read-yaml.js';
import { documentSchema, FORMAT_VERSION, SYSTEM_SECTIONS } from './schema.js';
import { type Schema, shapeOf } from './shape.js';
import { child, counterpartsIn, emptyMap, inline, type MapNode, merge, type Node, without } from './tree.js';

const SHARED_SECTIONS = ['creatures', 'groups', 'rules', 'states', 'abilities', ...SYSTEM_SECTIONS];
const DEEPEST = 500;

export function readDocument(text: string, source: string, problems: Problems): MapNode | undefined {
  const typed = readYaml(text, source, problems);
  if (typed === undefined) return undefined;
  if (typed.kind === 'map') {
    return isNewer(typed, problems) ? undefined : (normalise(typed, documentSchema, '', problems) as MapNode);
  }
  const cause = typed.kind === 'empty' ? 'the file is empty' : 'this is no scenario';
  problems.add(typed.at, `${cause}; "fairfight init" writes one to start from`);
  return undefined;
}

/** Nothing else is told of such a file: its keys may be right, and unknown only to us. */
function isNewer(root: MapNode, problems: Problems): boolean {
  const version = child(root, lookUp('version', root.entries.keys()) ?? '');
  if (version?.kind !== 'text' || !(Number(version.text) > FORMAT_VERSION)) return false;
  problems.add(
    version.at,
    `this file is of version ${version.text}, and needs a newer fairfight; this one reads version ${FORMAT_VERSION}`,
  );
  return true;
}

/** Reads a scenario with all that it includes. */
export class Includes {
  /** Every file that was asked for, by its full path. */
  readonly files = new Map<string, MapNode | undefined>();
  private readonly open: string[] = [];
  /** The longest chain of includes below each file, so that the limit is the same in whatever order they are read. */
  private readonly depths = new Map<string, number>();

  /** `draft` stands in for the text of the first file, which includes the files of `further` as well as its own. */
  constructor(
    private readonly fileSystem: FileSystem,
    private readonly problems: Problems,
    private readonly draft?: string,
    private readonly further: readonly string[] = [],
  ) {}

  read(file: string, wantedAt: Origin = originOf(file)): MapNode | undefined {
    const full = this.fileSystem.realPath(file);
    if (this.open.includes(full)) {
      const circle = [...this.open.slice(this.open.indexOf(full)), full].map((each) => this.fileSystem.nameOf(each));
      this.problems.add(wantedAt, `the includes go round in a circle (${circle.join(' → ')}); take one out`);
      return undefined;
    }
    if (this.open.length + (this.depths.get(full) ?? 0) > DEEPEST) {
      this.problems.add(wantedAt, `the limit is ${DEEPEST} includes, one within another`);
      return undefined;
    }
    if (!this.files.has(full)) {
      const text =
        (this.open.length === 0 ? this.draft : undefined) ?? readText(this.fileSystem, file, wantedAt, this.problems);
      const own = text === undefined ? undefined : readDocument(text, file, this.problems);
      this.open.push(full);
      this.files.set(full, own && this.withIncludes(own, file));
      this.open.pop();
    }
    const includer = this.open.at(-1);
    if (includer !== undefined)
      this.depths.set(includer, Math.max(this.depths.get(includer) ?? 0, (this.depths.get(full) ?? 0) + 1));
    return this.files.get(full);
  }

  private withIncludes(own: MapNode, file: string): MapNode | undefined {
    const list = child(own, 'include');
    let included: Node = emptyMap(own.at);
    let complete = true;
    const wanted = (list?.kind === 'list' ? list.items : []).map((item) => {
      const name = item.kind === 'text' ? item.text.replaceAll('\\', '/') : undefined;
      return { path: name === undefined ? name : this.fileSystem.beside(file, name), at: item.at };
    });
    if (this.open.length === 1) wanted.push(...this.further.map((path) => ({ path, at: originOf(path) })));
    for (const { path, at } of wanted) {
      const other = path === undefined ? undefined : this.read(path, at);
      if (other === undefined) {
        complete = false;
        continue;
      }
      const shared = without(
        other,
        [...other.entries.keys()].filter((key) => !SHARED_SECTIONS.includes(key)),
      );
      this.refuseClashes(included, shared, documentSchema, at);
      included = merge(included, shared);
    }
    return complete ? (merge(included, own) as MapNode) : undefined;
  }

  /** What two includes both take from a third file is one definition, and no clash. */
  private refuseClashes(earlier: Node, later: Node, schema: Schema, at: Origin): void {
    const shape = shapeOf(schema);
    if (earlier.kind !== 'map' || later.kind !== 'map') return;
    const counterpart = counterpartsIn(earlier, later);
    for (const [key, { node, keyAt }] of later.entries) {
      const first = earlier.entries.get(counterpart(key));
      if (first === undefined || first.keyAt === keyAt) continue;
      if (shape.kind === 'section' && node.kind === 'map') this.refuseClashes(first.node, node, shape.keys[key], at);
      else if (shape.kind === 'named' || fold(inline(first.node)) !== fold(inline(node))) {
        const places = [first.keyAt, keyAt].map(({ source, line }) => `${source}:${line}`).join(' and ');
        this.problems.add(at, `two includes define ${quote(key)} (${places}); rename or remove one`);
      }
    }
  }
}
