import { getErrorMessage, ReqError } from '../http/errors.js';
import lazy from './lazy.cjs';
import { MAX_DATA_DEPTH, pastLimit } from './limits.js';
import { decodeReferences, normalizeNewlines } from './markup.js';
import { formatExcerpt } from './text.js';

/** Characters that a document's own entities may add to it. */
const MAX_EXPANSION = 1_000_000;
const MAX_ENTITY_DEPTH = 16;

const INTERNAL_SUBSET = /^((?:[^<]|<\?[^>]*>|<!--[^-]*(?:-(?!->)[^-]*)*-->){0,10000})<!DOCTYPE[^[>]*\[(.*?)\]\s*>/s;
const ENTITY = /<!ENTITY\s+([^\s%<]+)\s+(?:"([^"]*)"|'([^']*)')?/g;
const NOT_MARKUP = '<!\\[CDATA\\[[^]*?(?:\\]\\]>|$)|<!--[^]*?(?:-->|$)';
const REFERENCE = new RegExp(`${NOT_MARKUP}|&([^\\s&;]+);`, 'g');
const NON_XML_REFERENCE = new RegExp(`${NOT_MARKUP}|&(?!(?:#\\d+|#x[\\da-fA-F]+|amp|lt|gt|quot|apos);)(?:\\w+;)?`, 'g');
const NESTING = new RegExp(`${NOT_MARKUP}|</|/>|<(?![!?])`, 'g');

/** Replaces the entities that a document declares, within the limits. External ones are never fetched. */
function expandEntities(text: string): string {
  const doctype = INTERNAL_SUBSET.exec(text);
  if (!doctype) return text;
  const [whole, prolog, subset = ''] = doctype;
  const declared = new Map(Array.from(subset.matchAll(ENTITY), ([, name, a, b]) => [name, a ?? b]));
  let added = 0;
  const expand = (content: string, depth: number): string =>
    content.replace(REFERENCE, (reference, name?: string) => {
      if (!declared.has(name)) return reference;
      const value = declared.get(name);
      if (value === undefined)
        throw new ReqError('PARSE', `the XML uses the external entity ${formatExcerpt(reference)}`);
      added += value.length;
      if (added > MAX_EXPANSION) throw pastLimit(MAX_EXPANSION, 'characters of entity expansion');
      if (depth === MAX_ENTITY_DEPTH) throw pastLimit(MAX_ENTITY_DEPTH, 'levels of entity expansion');
      return expand(value, depth + 1);
    });
  return prolog + expand(text.slice(whole.length), 0);
}

/** Runs before the parsers, whose stacks and error messages grow with the depth. */
function checkDepth(xml: string): void {
  let depth = 0;
  for (const [token] of xml.matchAll(NESTING)) {
    if (token === '<') depth++;
    else if (token.length === 2 && depth > 0) depth--;
    if (depth > MAX_DATA_DEPTH) throw pastLimit(MAX_DATA_DEPTH, 'levels of nested elements');
  }
}

/** Escapes each bare `&`, and makes HTML's named references numeric. Feeds often have both. */
function repairReferences(xml: string): string {
  return xml.replace(NON_XML_REFERENCE, (token) => {
    if (token[0] !== '&') return token;
    const text = decodeReferences(token, 'attribute');
    if (text === token) return `&amp;${token.slice(1)}`;
    return Array.from(text, (character) => `&#${character.codePointAt(0)};`).join('');
  });
}

/** The text with its own entities expanded. Throws unless it is well-formed XML, apart from its references. */
export function wellFormedXml(text: string): string {
  const xml = repairReferences(expandEntities(normalizeNewlines(text).trimStart()));
  checkDepth(xml);
  const result = lazy.xmlParser().XMLValidator.validate(xml);
  if (result === true) return xml;
  const { msg, line } = result.err;
  // The validator reports several open elements as "Invalid '[…names]' found."
  const problem = /^(Invalid '\[|Unclosed tag)/.test(msg)
    ? 'it is truncated, or an element is never closed'
    : `${msg.slice(0, 200)} (line ${line})`;
  throw new ReqError('PARSE', `the body is not well-formed XML: ${problem}; it starts ${formatExcerpt(text)}`);
}

// Feeds use HTML's named references freely, and the parser's own decoder supports few of them.
const entityDecoder = {
  decode: (text: string) => decodeReferences(text, 'attribute'),
  addInputEntities() {},
  setExternalEntities() {},
  setXmlVersion() {},
  reset() {},
};

/** The parser's own trimming would also take the spaces around a CDATA section or a child element. */
function trimText(value: unknown): unknown {
  if (typeof value === 'string') return value.trim();
  const members = value as Record<string, unknown>;
  for (const key of Object.keys(members)) members[key] = trimText(members[key]);
  if (members['#text'] === '') delete members['#text'];
  return members;
}

/** XML as a plain object. `arrays` holds the names or dotted paths of elements that are always arrays. */
export function parseXml(text: string, arrays: readonly string[] = []): unknown {
  const xml = wellFormedXml(text);
  const parser = new (lazy.xmlParser().XMLParser)({
    ignoreAttributes: false,
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    trimValues: false,
    maxNestedTags: MAX_DATA_DEPTH,
    entityDecoder,
    jPath: arrays.some((name) => name.includes('.')),
    isArray: (name, path, _isLeaf, isAttribute) =>
      !isAttribute && (arrays.includes(name) || (typeof path === 'string' && arrays.includes(path))),
  });
  try {
    return trimText(parser.parse(xml));
  } catch (cause) {
    throw new ReqError('PARSE', `the XML cannot be read: ${getErrorMessage(cause)}`, { cause });
  }
}
