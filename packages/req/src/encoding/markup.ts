// HTML's token grammar as RegExp sources. Each can match a given text in one way only, the way the
// standard's tokenizer reads it, so none backtracks beyond its own length.

/** Attributes on one HTML tag. Each is compared with all the earlier ones. */
export const MAX_ATTRIBUTES = 4096;

const WHITE = '\\t\\n\\f\\r ';
const GAP = `[${WHITE}/]*`;
const EQUALS = `[${WHITE}]*=[${WHITE}]*`;
const ATTRIBUTE_NAME = `[^${WHITE}/>][^${WHITE}/>=]*`;
const VALUE = `"[^"]*"|'[^']*'|[^${WHITE}>"'][^${WHITE}>]*(?=[${WHITE}>])|(?=>)`;

/** Asserts that a name ends here. */
export const NAME_END = `(?=[${WHITE}/>])`;
const NO_VALUE = `${NAME_END}(?![${WHITE}]*=)`;
const ATTRIBUTE = `${GAP}${ATTRIBUTE_NAME}(?:${EQUALS}(?:${VALUE})|${NO_VALUE})`;
const ATTRIBUTES = `(?:${ATTRIBUTE}){0,${MAX_ATTRIBUTES}}${GAP}`;

export const TAG_NAME = `[a-zA-Z][^${WHITE}/>]*${NAME_END}`;
/** The rest of a tag after its name, `>` included. */
export const TAG_REST = `${ATTRIBUTES}>`;
/** A comment, a doctype, or a bogus comment. */
export const COMMENT = '<!--(?:-?>|[^]*?--!?>)|<(?:!(?!--)|\\?|/(?![a-zA-Z]))[^>]*>';

const finders = new Map<string, RegExp>();

/** An attribute's value, character references undecoded, from the `TAG_REST` that starts at `from`. */
export function readRawAttribute(source: string, from: number, name: string): string | undefined {
  let finder = finders.get(name);
  if (!finder) {
    finder = new RegExp(`(?:${ATTRIBUTE})*?${GAP}${name}(?:${EQUALS}(${VALUE})|${NO_VALUE})`, 'iy');
    finders.set(name, finder);
  }
  finder.lastIndex = from;
  const found = finder.exec(source);
  return found ? stripQuotes(found[1]) : undefined;
}

/** A value as written, without its quotes. */
function stripQuotes(value = ''): string {
  return value[0] === '"' || value[0] === "'" ? value.slice(1, -1) : value;
}
