/** Identifies a result in the page's picker. `version` is the variant, with its scenario if there are several. */
export interface ResultName {
  version: string;
  system: string;
}

/** Starts a section, which a page collapses unless `isOpen`. `resultName` ties the section to one result. */
export interface HeadingBlock {
  heading: string;
  resultName?: ResultName;
  isOpen?: boolean;
}
