/** PostgreSQL truncates a name at 63 bytes. */
const MAX_NAME_BYTES = 63;
/** The characters that one of the databases refuses in a name, and the names of PostgreSQL's system columns. */
const INVALID_CHARACTERS = /[\0\u{10000}-\u{10ffff}]|\s$/gu;
const RESERVED_NAMES = ['tableoid', 'xmin', 'xmax', 'cmin', 'cmax', 'ctid'];

/** SQLite and MySQL ignore case in column names, and MySQL ignores accents too. */
export const foldName = (name: string): string => name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

function truncateName(name: string, maxBytes: number): string {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(maxBytes));
  return name.slice(0, read);
}

/** Returns a column name for `key` that every database accepts and that differs from each of `usedNames`. */
export function createColumnName(key: string, usedNames: readonly string[]): string {
  const used = new Set([...usedNames, ...RESERVED_NAMES].map(foldName));
  for (let count = 1; ; count++) {
    const suffix = count === 1 ? '' : `_${count}`;
    const name = (truncateName(key, MAX_NAME_BYTES - suffix.length).replace(INVALID_CHARACTERS, '_') || '_') + suffix;
    if (!used.has(foldName(name))) return name;
  }
}
