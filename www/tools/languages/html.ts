/** Finds the passages of a page, and puts others in their place. The rest of its source stays as it is. */

import { parse, type DefaultTreeAdapterTypes as Tree } from "parse5";
import { entities, filled, hasWords, Marks, type Translate } from "./passage.ts";

/** A formula in a page, with its dollar signs. */
export const TEX = /(\$\$?)([^$]+)\1/g;

/** `data-say-…` holds words that a script will show. */
const WORDED_ATTRIBUTE = /^(title|alt|placeholder|aria-label|data-say-.+)$/;

const inCss = (words: string): string =>
  words.replace(/["\\<$\r\n]/g, (sign) => `\\${sign.charCodeAt(0).toString(16)} `);

const isText = (node: Tree.Node): node is Tree.TextNode => node.nodeName === "#text";
const attribute = ({ attrs }: Tree.Element, wanted: string): string | undefined =>
  attrs.find(({ name }) => name === wanted)?.value;

function isWorded(element: Tree.Element, name: string): boolean {
  return WORDED_ATTRIBUTE.test(name) || (name === "content" && attribute(element, "name") === "description");
}

/** `page` names the page for a translator. */
export function translateHtml(source: string, page: string, translate: Translate): string {
  const edits: { from: number; to: number; text: string }[] = [];
  const sourceOf = (place?: { startOffset: number; endOffset: number } | null): string =>
    place ? source.slice(place.startOffset, place.endOffset) : "";

  function marked(node: Tree.ChildNode, marks: Marks): string {
    if (isText(node)) return node.value.replace(TEX, (tex) => marks.hold(tex));
    if (!("tagName" in node) || node.childNodes.length === 0 || node.tagName === "code")
      return marks.hold(sourceOf(node.sourceCodeLocation));
    const { startTag, endTag } = node.sourceCodeLocation ?? {};
    const words = (): string => node.childNodes.map((child) => marked(child, marks)).join("");
    return marks.wrap(sourceOf(startTag), words, sourceOf(endTag));
  }

  function visit(element: Tree.Element, section: string): void {
    const { tagName, attrs, sourceCodeLocation: place } = element;
    if (tagName === "script") return;
    const id = attribute(element, "id");
    const where = id ? `${page}: ${tagName} ${id}` : section;
    const replace = (english: string, { holders }: Marks, from = 0, to = 0, around = (text: string) => text): void => {
      const translation = hasWords(english) ? translate({ english, where, holders }) : undefined;
      if (translation) edits.push({ from, to, text: around(filled(translation, holders, entities)) });
    };
    for (const { name, value } of attrs.filter(({ name }) => isWorded(element, name))) {
      const { startOffset, endOffset } = place?.attrs?.[name] ?? {};
      replace(value, new Marks(), startOffset, endOffset, (text) => `${name}="${text}"`);
    }

    const children = ("content" in element ? (element as Tree.Template).content : element).childNodes;
    const [from = 0, to = 0] = [place?.startTag?.endOffset, place?.endTag?.startOffset];
    if (tagName === "style") {
      const inQuotes = (_: string, english: string): string =>
        `"${inCss(translate({ english, where, holders: {} }) ?? english)}"`;
      edits.push({ from, to, text: source.slice(from, to).replace(/"(.*?)"/g, inQuotes) });
    } else if (children.some((child) => isText(child) && child.value.replace(TEX, "").trim())) {
      const marks = new Marks();
      const english = children.map((child) => marked(child, marks)).join("");
      replace(english.replace(/[ \n]+/g, " ").trim(), marks, from, to);
    } else for (const child of children) if ("tagName" in child) visit(child, where);
  }

  for (const node of parse(source, { sourceCodeLocationInfo: true }).childNodes)
    if ("tagName" in node) visit(node, page);
  edits.sort((first, second) => second.from - first.from);
  return edits.reduce((html, { from, to, text }) => html.slice(0, from) + text + html.slice(to), source);
}
