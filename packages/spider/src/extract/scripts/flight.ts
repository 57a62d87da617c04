// Reads the flight data of React Server Components, which Next.js pushes to `self.__next_f` in chunks.
import { parseJson } from '@spinneret/req';
import { getProperty, toPlainData } from './plain-data.js';

const ChunkKind = { TEXT: 1, BASE64: 3 } as const;
/** After the id, `T` and the tags of typed arrays introduce a byte length. Other rows end at a line feed. */
const ROW_HEADER = /^([\da-f]{0,12}):(?:([TAOoUSsLlGgMmV])([\da-f]{1,8}),)?/;
const MAX_HEADER_LENGTH = 24;
const REFERENCE = /^\$([\da-f]+)((?::[^:]*)*)$/;
/** An element is the array `['$', type, key, props]`, and a path names its members. */
const ELEMENT_INDEXES = new Map([
  ['type', '1'],
  ['key', '2'],
  ['props', '3'],
]);
const MAX_REFERENCE_HOPS = 16;

function joinChunks(chunks: readonly unknown[]): Buffer {
  const buffers = chunks.flatMap((chunk) => {
    const [kind, text] = Array.isArray(chunk) ? chunk : [];
    if (typeof text !== 'string' || (kind !== ChunkKind.TEXT && kind !== ChunkKind.BASE64)) return [];
    return Buffer.from(text, kind === ChunkKind.TEXT ? 'utf8' : 'base64');
  });
  return Buffer.concat(buffers);
}

/** Returns the rows that hold data. A text row is escaped as flight escapes the strings inside JSON. */
function splitRows(bytes: Buffer, onError: (error: unknown) => void): Map<string, unknown> {
  const rows = new Map<string, unknown>();
  for (let offset = 0; offset < bytes.length;) {
    const [header = '', id, tag, byteLength] =
      ROW_HEADER.exec(bytes.toString('latin1', offset, offset + MAX_HEADER_LENGTH)) ?? [];
    const start = offset + header.length;
    const end = byteLength ? start + Number.parseInt(byteLength, 16) : bytes.indexOf('\n', start);
    const text = bytes.toString('utf8', start, end < 0 ? undefined : end);
    offset = end < 0 ? bytes.length : end + (byteLength ? 0 : 1);
    if (!id) continue;
    if (end > bytes.length) onError(new Error(`row ${id} is truncated`));
    else if (tag === 'T') rows.set(id, text.startsWith('$') ? `$${text}` : text);
    else if (!tag && /^(?:[[{"\d-]|true|false|null)/.test(text)) {
      try {
        rows.set(id, parseJson(text));
      } catch (error) {
        onError(error);
      }
    }
  }
  return rows;
}

function resolveString(rows: Map<string, unknown>, text: string): unknown {
  let value: unknown = text;
  for (
    let hopCount = 0;
    typeof value === 'string' && value.startsWith('$') && hopCount < MAX_REFERENCE_HOPS;
    hopCount++
  ) {
    if (value === '$undefined') return undefined;
    if (value.startsWith('$$')) return value.slice(1);
    if (/^\$[Dn]-?\d/.test(value)) return value.slice(2);
    const [, id = '', path = ''] = REFERENCE.exec(value) ?? [];
    let target = rows.get(id);
    for (const key of path.split(':').slice(1))
      target = getProperty(target, (Array.isArray(target) && ELEMENT_INDEXES.get(key)) || key);
    if (target === undefined) break;
    value = target;
  }
  return value;
}

/** Returns the rows of the flight data in `chunks` by id, with their references to other rows resolved. */
export function readFlightData(chunks: readonly unknown[], onError: (error: unknown) => void): unknown {
  const bytes = joinChunks(chunks);
  const rows = splitRows(bytes, onError);
  return toPlainData(rows, bytes.length, (text) => resolveString(rows, text));
}
