/** One of the results that a reader picks among. `version` is a variant, with its scenario if there are several. */
export interface ResultName {
  version: string;
  system: string;
}

/** With `of`, it heads a section about that result alone. On a page it is folded, unless `isOpen`. */
export interface Heading {
  heading: string;
  of?: ResultName;
  isOpen?: boolean;
}
