/** Whether a translation has the blanks, holders and tags of its English. */

import { MARK } from "./passage.ts";

const BLANK = /\{[a-z]\w*\}/gi;
/** A word that depends on a number. Languages differ in where they need one. */
const CHOICE = /\{([a-z]\w*)\|[^{|}]*\|[^{|}]*\}/gi;

/** A blank may be filled twice, but a formula or a link stands in one place. */
const marksOf = (text: string): string[] => [...new Set(text.match(BLANK)), ...(text.match(MARK) ?? [])];

function isBalanced(text: string): boolean {
  const open: string[] = [];
  for (const [, slash, number = ""] of text.matchAll(/<(\/?)(\d+)>/g)) {
    if (!slash) open.push(number);
    else if (open.pop() !== number) return false;
  }
  const braces = text.replace(CHOICE, "").replace(BLANK, "").replace(MARK, "");
  return open.length === 0 && !/[{}]/.test(braces);
}

export function faultOf(english: string, translation: string): string | undefined {
  const extra = marksOf(translation);
  for (const mark of marksOf(english)) {
    if (!extra.includes(mark)) return `${mark} is missing`;
    extra.splice(extra.indexOf(mark), 1);
  }
  for (const [choice, name] of translation.matchAll(CHOICE))
    if (!english.includes(`{${name}}`) && !english.includes(`{${name}|`)) extra.push(choice);
  if (extra.length > 0) return `${extra[0]} is added`;
  return isBalanced(translation) ? undefined : "its tags or braces are unbalanced";
}
