/** Collects the licence notices that must travel with the libraries that the build bundles. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const NOTICE_FILE = /^(licen[cs]e|copying|notice|copyrightnotice)/i;

/** Vega-Lite needs yargs only for its own command, and these hold only types. */
const NOT_BUNDLED = /^(yargs|vega-typings|@types\/.*)$/;

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** Gives the folders of the packages that these modules are part of. An id with a null byte is no file. */
export const packagesOf = (modules) =>
  [...modules].flatMap((id) => /^[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);

function findPackage(name, from) {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return folder;
  if (dirname(from) === from) throw new Error(`${name} is not installed`);
  return findPackage(name, dirname(from));
}

/** A library's ready-made bundle also holds the packages that it depends on. */
export function withDependencies(folders) {
  const all = new Set(folders);
  for (const folder of all) {
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {}))
      if (!NOT_BUNDLED.test(name)) all.add(findPackage(name, folder));
  }
  return [...all];
}

/** Packages with the same notice are listed together above one copy of it. */
export function noticesOf(folders) {
  const namesByNotice = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
    if (files.length === 0) throw new Error(`${folder} has no licence file to pass on`);
    const notice = files.map((file) => readFileSync(join(folder, file), 'utf8').trim()).join('\n\n');
    namesByNotice.set(notice, new Set([...(namesByNotice.get(notice) ?? []), manifestOf(folder).name]));
  }
  return [...namesByNotice].map(([notice, names]) => `== ${[...names].join(', ')} ==\n\n${notice}\n`).join('\n');
}
