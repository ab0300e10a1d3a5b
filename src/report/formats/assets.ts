import type { Report } from '../report.js';

/** What the formats need from files of their own. A front end supplies it. */
export interface Assets {
  /** This takes scripts and styles. `command` reproduces the report. */
  toPage(report: Report, command: string): Promise<string>;
  /** This takes fonts. */
  toPng(svg: string): Promise<Uint8Array>;
}
