// Words are strings of bytes, one character for each, because `$'\xff'` can spell a body that is not text.

const SHELL_PIECE =
  /[ \t\r\n]+|\\\r?\n|\\(.)|'([^']*)'|\$'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^ \t\r\n\\'"$`|;<>]+|\$(?![\w({]))|(.)/gs;
const C_ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** Text as a string of its UTF-8 bytes. */
export const toByteString = (text: string): string => Buffer.from(text).toString('latin1');

/** The text that a string of UTF-8 bytes spells. */
export const fromByteString = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();

/** Undoes the backslash escapes of `$'…'` and of printf. */
export function unescapeC(quoted: string): string {
  return quoted.replace(
    /\\x([\da-f]{1,2})|\\([0-7]{1,3})|((?:\\u[\da-f]{4})+)|\\(.)/gis,
    (all, hex, octal, units, other) => {
      if (units) return toByteString(JSON.parse(`"${units.toLowerCase()}"`));
      if (other) return C_ESCAPES[other] ?? (/['"\\?]/.test(other) ? other : all);
      return String.fromCharCode(Number.parseInt(hex ?? octal, hex ? 16 : 8) & 0xff);
    },
  );
}

function unquoteDouble(quoted: string): string {
  return quoted.replace(/\\\r?\n|\\(["\\$`])|(`|\$[\w({]+)/g, (_, escaped = '', expansion) => {
    if (expansion) throw new Error(`${expansion} needs a shell to expand it`);
    return escaped;
  });
}

/** Splits a POSIX shell's command. Nothing is expanded or run; a pipe is the word `|`. */
function splitShellWords(command: string): string[] {
  const words = [];
  let word: string | undefined;
  for (const [piece, escaped, single, ansi, double, bare, other] of `${command} `.matchAll(SHELL_PIECE)) {
    if (other && other !== '|')
      throw new Error(/['"]/.test(other) ? `a ${other} quote is not closed` : `${other} needs a shell`);
    const text =
      ansi === undefined
        ? double === undefined
          ? (escaped ?? single ?? bare)
          : unquoteDouble(double)
        : unescapeC(ansi);
    if (text !== undefined) word = (word ?? '') + text;
    else if (!piece.startsWith('\\')) {
      if (word !== undefined) words.push(word);
      if (other) words.push(other);
      word = undefined;
    }
  }
  return words;
}

/** Splits a Windows command: first cmd.exe takes its carets out, then the program reads the quotes. */
function splitCmdWords(command: string): string[] {
  const line = command.replace(/"[^"]*"|\^(?:\r?\n)?(\r\n|.)/gs, (quoted, escaped) => escaped ?? quoted);
  const words = line.match(/(?:"(?:[^"\\]|\\.)*"|[^ \t"\\]|\\.?)+|"/gs) ?? [];
  return words.map((word) => {
    if (word === '"') throw new Error('a " quote is not closed');
    let quoted = false;
    return word.replace(/\\(["\\])|""?/g, (mark, escaped) => {
      if (escaped) return escaped;
      if (mark === '"') quoted = !quoted;
      return mark === '""' && quoted ? '"' : '';
    });
  });
}

/** The words of a command that was copied for bash or for cmd.exe. */
export function splitCommand(command: string): string[] {
  const bytes = toByteString(command.trim().replace(/^\$ |\s*;$/g, ''));
  const isCmd = /^[^']*(?:\^"| \^\r?\n)/.test(bytes) || /^curl\.exe [^']*"/i.test(bytes);
  return isCmd ? splitCmdWords(bytes) : splitShellWords(bytes);
}

const toOctalEscape = (byte: string) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;

/** Whether bytes can stand between single quotes: text with no control character that a terminal would interpret. */
export const isPrintable = (bytes: string): boolean =>
  toByteString(fromByteString(bytes)) === bytes && !/[^\P{Cc}\n]/u.test(fromByteString(bytes));

/** Bytes as one word for a shell. */
export function quoteShellWord(bytes: string): string {
  if (isPrintable(bytes)) return `'${fromByteString(bytes).replaceAll("'", "'\\''")}'`;
  return `$'${bytes.replace(/[^ -~]|['\\]/g, toOctalEscape)}'`;
}

/** A command that prints any bytes, even the NUL that no argument can hold. */
export const createPrintfCommand = (bytes: string): string =>
  `printf '${bytes.replace(/[^ -~]|['\\%]|^-/g, toOctalEscape)}'`;
