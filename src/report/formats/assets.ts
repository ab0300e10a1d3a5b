/** What the formats need from files of their own. A front end supplies it. */
export interface Assets {
  /** The minified code of a library that a page embeds. */
  script(library: string): string;
  /** This takes fonts. */
  toPng(svg: string): Promise<Uint8Array>;
}
