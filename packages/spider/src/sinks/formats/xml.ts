import { BOM, type Format, type Layout } from './format.js';

interface XmlLayout extends Layout {
  /** The trailer once the root element has items. */
  end: string;
}

// Only the letters that every edition of XML 1.0 takes in a name, since parsers differ on the rest.
const LETTERS = 'A-Za-z_À-ÖØ-öø-ÿА-яЁёぁ-ゔァ-ヺ一-龥가-힣';
const ELEMENT_NAME = new RegExp(`^[${LETTERS}][${LETTERS}\\d.ー-]*$`);
const ILLEGAL_CHARACTERS = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** `<items>`, with an `<item>` on each line. */
export const xml: Format<XmlLayout> = {
  createLayout({ bom }) {
    const prefix = `${bom ? BOM : ''}<?xml version="1.0" encoding="UTF-8"?>\n<items>\n`;
    return { prefix, trailer: `${prefix}</items>\n`, end: '</items>\n' };
  },

  detectLayout({ head, tail }) {
    const encoding = /^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']*)/.exec(head)?.[1] ?? 'UTF-8';
    if (!/^utf-?8$/i.test(encoding)) throw new Error(`it declares the encoding ${encoding}, not UTF-8`);
    const [, root, empty] = /<([^\s<>/?!]+)[^<>]*?(\/)?>/.exec(head.replace(/<!--.*?-->/gs, '')) ?? [];
    const start = tail.lastIndexOf(empty ? '/>' : `</${root}`);
    const trailer = tail.slice(start);
    const after = trailer.slice(empty ? 1 : `</${root}`.length);
    if (start < 0 || !/^\s*>\s*(<!--.*-->\s*)?$/s.test(after)) throw new Error('it is not a complete XML document');
    return { prefix: empty ? '>\n' : '', trailer, end: `</${root}${after}` };
  },

  encode(items, layout) {
    const text = layout.prefix + items.map((item) => `${toXml(JSON.parse(item))}\n`).join('');
    Object.assign(layout, { prefix: '', trailer: layout.end });
    return text;
  },
};

/** Iterative, so that deep nesting cannot overflow the call stack. A string on `stack` is an end tag. */
function toXml(item: unknown): string {
  let text = '';
  const stack: (string | [string, unknown])[] = [['item', item]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    if (typeof next === 'string') {
      text += next;
      continue;
    }
    const [key, value] = next;
    const isValidName = ELEMENT_NAME.test(key);
    text += isValidName ? `<${key}>` : `<field name="${escapeChars(key, /[&<>"\t\n\r]/g)}">`;
    stack.push(isValidName ? `</${key}>` : '</field>');
    if (typeof value !== 'object') text += escapeChars(String(value), /[&<>\r]/g);
    else if (Array.isArray(value)) for (const child of value.toReversed()) stack.push(['value', child]);
    else if (value) for (const entry of Object.entries(value).reverse()) stack.push(entry);
  }
  return text;
}

function escapeChars(text: string, special: RegExp): string {
  return text
    .replace(ILLEGAL_CHARACTERS, '\uFFFD')
    .replace(special, (char) => ENTITIES[char] ?? `&#${char.charCodeAt(0)};`);
}
