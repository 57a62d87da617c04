import lazy from './lazy.cjs';

/** Replaces the character references in text, or in an attribute's value, where the rules are stricter. */
export function decodeReferences(raw: string, context: 'text' | 'attribute'): string {
  if (!raw.includes('&')) return raw;
  if (!/&(?!amp;)/.test(raw)) return raw.replaceAll('&amp;', '&');
  const { decodeHTML, decodeHTMLAttribute } = lazy.entities();
  return context === 'text' ? decodeHTML(raw) : decodeHTMLAttribute(raw);
}

/** Lowers ASCII letters only, as HTML does in names. */
export function lowerName(name: string): string {
  for (let at = 0; at < name.length; at++) {
    const code = name.charCodeAt(at);
    if (code >= 0x41 && code <= 0x5a) return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  }
  return name;
}

/** Turns CRLF and CR into LF, as HTML does before it parses. */
export function normalizeNewlines(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
