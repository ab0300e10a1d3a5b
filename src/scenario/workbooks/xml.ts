import { parseXml, XmlElement } from '@rgrove/parse-xml';

/** The unpacked files of a workbook, by path. */
export type Archive = Record<string, Uint8Array>;

export const textOfPart = (archive: Archive, path: string): string => new TextDecoder().decode(archive[path]);

export const rootOf = (xml: string): XmlElement => parseXml(xml, { includeOffsets: true }).root as XmlElement;

/** Programs differ in the namespace prefixes that they write, so names are compared without them. */
const unprefixed = (name: string): string => name.slice(name.indexOf(':') + 1);

export const tagOf = (element: XmlElement): string => unprefixed(element.name);

export const attributeOf = (element: XmlElement | undefined, name: string): string | undefined =>
  Object.entries(element?.attributes ?? {}).find(([key]) => unprefixed(key) === name)?.[1];

export const childElements = (element: XmlElement): XmlElement[] =>
  element.children.filter((child) => child instanceof XmlElement);

export const childOf = (element: XmlElement, tag: string): XmlElement | undefined =>
  childElements(element).find((child) => tagOf(child) === tag);

/** Finds the outermost elements below `element` that have this tag, in document order. */
export const findAll = (element: XmlElement, tag: string): XmlElement[] =>
  childElements(element).flatMap((child) => (tagOf(child) === tag ? child : findAll(child, tag)));
