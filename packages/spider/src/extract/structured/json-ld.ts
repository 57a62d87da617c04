import { parseJson } from '@spinneret/req';
import { loadEntities, loadJsonRepair } from './lazy.cjs';

/** Pages that once had to be XHTML still wrap a script's text in a comment or in CDATA. */
const WRAPPER_START = /^(?:<!--|(?:\/\/|\/\*)?\s*<!\[CDATA\[(?:\s*\*\/)?)/;
const WRAPPER_END = /(?:\/\/|\/\*)? ?(?:-->|\]\]>)(?: ?\*\/)?$/;
const STRING_OR_TRAILING_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*"?)|,(?= *[\]}])/g;
/** The time that jsonrepair takes can be quadratic in the length. */
const MAX_REPAIR_LENGTH = 32_768;

/** Returns the text of a script without the comment or CDATA section around it, and without a final semicolon. */
export function unwrapScript(source: string): string {
  const text = source.trim();
  return (WRAPPER_START.test(text) ? text.replace(WRAPPER_START, '').replace(WRAPPER_END, '').trim() : text).replace(
    /;$/,
    '',
  );
}

function parseLeniently(json: string): unknown {
  try {
    return parseJson(json);
  } catch (error) {
    const decoded = /^[[{ ]+&(?:quot|#34|#x22);/.test(json) ? loadEntities().decodeHTMLStrict(json) : json;
    const repaired = decoded.replace(STRING_OR_TRAILING_COMMA, '$1');
    try {
      return parseJson(repaired);
    } catch {
      // A truncated block is not repaired, because its last value may be cut.
      const isComplete = /[\]}]$/.test(repaired) && repaired.includes('@type');
      if (!isComplete || repaired.length > MAX_REPAIR_LENGTH) throw error;
      try {
        return parseJson(loadJsonRepair().jsonrepair(repaired));
      } catch {
        throw error;
      }
    }
  }
}

/** Replaces the character references in the strings of `root`, which templates escape as if for HTML. */
function decodeStrings(root: unknown): void {
  const containers = [root];
  for (const container of containers) {
    if (typeof container !== 'object' || container === null) continue;
    for (const [key, value] of Object.entries(container)) {
      if (typeof value !== 'string') containers.push(value);
      else if (/&#?\w{1,32};/.test(value)) {
        Object.defineProperty(container, key, { value: loadEntities().decodeHTMLStrict(value) });
      }
    }
  }
}

/** Parses the text of a JSON-LD script, and tolerates the mistakes of templates. Throws if it cannot be repaired. */
export function parseJsonLd(source: string): unknown {
  const json = unwrapScript(source).replace(/\p{Cc}/gu, ' ');
  if (json.trim() === '') return [];
  const value = parseLeniently(json);
  if (json.includes('&') || json.includes('\\u0026')) decodeStrings(value);
  return value;
}
