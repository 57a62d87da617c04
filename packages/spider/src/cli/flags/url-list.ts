import { createInterface } from 'node:readline';
import { redactUrl } from '@spinneret/req';
import { parse } from 'csv-parse/sync';
import { createUsageError } from '../../model/errors.js';
import { inferHttpUrl, readText } from './input.js';

const HAS_SCHEME = /^https?:\/\//i;
const URL_COLUMN = /^(?:(?:page|seed|start)[ _-]?)?(?:ur[li]s?|links?|address|web ?site|domain)$/i;
const BLANK_OR_COMMENT = /^[\s,;|"]*$|^\s*"?#(?![,;\t])/;
const ADVICE = 'Give one URL on each line, or a table with a column named url';

/** Reads the lines of a list of URLs: one on each line, or in a column of a table. */
class UrlList {
  readonly #source: string;
  readonly #warn: (message: string) => void;
  /** Unknown until a header or the first URL shows it; empty for a plain list. */
  #separator: string | undefined;
  /** The column that a header names. */
  #columnIndex: number | undefined;
  /** How many cells the first URL's row has. */
  #cellCount: number | undefined;
  #lineNumber = 0;

  constructor(source: string, warn: (message: string) => void) {
    this.#source = source;
    this.#warn = warn;
  }

  readLine(rawLine: string): string | undefined {
    const location = `${this.#source}, line ${++this.#lineNumber},`;
    const line = rawLine.replace(/^\uFEFF/, '');
    if (BLANK_OR_COMMENT.test(line)) return undefined;
    const separator = this.#separator ?? this.#detectSeparator(line);
    const cells = splitColumns(line, separator);
    const url = inferHttpUrl(this.#findUrlCell(cells, location) ?? '');
    if (url?.includes('\uFFFD') || line.includes('\0')) {
      throw createUsageError(`${location} is not UTF-8 text. Save the list as text or CSV in UTF-8`);
    }
    if (url) {
      this.#separator = separator;
      this.#cellCount ??= cells.length;
    } else if (cells.some((cell) => URL_COLUMN.test(cell)) && !line.includes(':/')) {
      this.#separator = separator;
      this.#columnIndex = cells.findIndex((cell) => URL_COLUMN.test(cell));
    } else if (this.#cellCount !== undefined || line.includes(':/')) {
      this.#warn(`${location} has no URL, and is left out: ${redactUrl(line.trim()).slice(0, 100)}`);
    }
    return url;
  }

  checkHasUrls(): void {
    if (this.#cellCount === undefined) throw createUsageError(`${this.#source} has no URLs. ${ADVICE}`);
  }

  #findUrlCell(cells: string[], location: string): string | undefined {
    if (this.#columnIndex !== undefined) return cells[this.#columnIndex];
    const urls = cells.filter((cell) => HAS_SCHEME.test(cell));
    if (urls.length > 1 || /\shttps?:\/\//i.test(urls[0] ?? ''))
      throw createUsageError(`${location} has several URLs. ${ADVICE}`);
    // Then what looked like a separator may have been part of a URL.
    if (urls.length > 0 && this.#separator !== '\t' && cells.length !== (this.#cellCount ?? cells.length)) {
      throw createUsageError(
        `${location} has another number of "${this.#separator}" than the lines before. Add a header row: url`,
      );
    }
    return urls[0] ?? cells.find((cell) => cell !== '');
  }

  /** A URL may hold commas and semicolons, so a line that is one is split there only in a .csv file. */
  #detectSeparator(line: string): string {
    const unquotedText = line.trim().replace(/"[^"]*"/g, '""');
    const mayBeTable = !inferHttpUrl(unquotedText) || /[,;]\s/.test(unquotedText) || /\.csv$/i.test(this.#source);
    const separators = ['\t', ...(mayBeTable ? [';', ',', '|'] : [])];
    return separators.find((separator) => (separator === '\t' ? line : unquotedText).includes(separator)) ?? '';
  }
}

function splitColumns(line: string, separator: string): string[] {
  if (!separator) {
    const [uncommented = ''] = line.split(/\s#/, 1);
    return [uncommented.trim().replace(/^["'<](.*)["'>]$/, '$1')];
  }
  try {
    const [cells = []]: string[][] = parse(line, {
      delimiter: separator,
      relax_quotes: true,
      trim: separator !== '\t',
    });
    return cells.map((cell) => cell.trim());
  } catch {
    // A quoted cell goes on in the next line.
    return line.split(separator);
  }
}

function* splitLines(text: string): Generator<string> {
  for (const [, line = ''] of text.matchAll(/^(.*)(?:\r\n)?/gm)) yield line;
}

/** The URLs in a file, which is checked before the crawl begins, or on standard input (`-`) as they come. */
export function readUrlList(path: string, warn: (message: string) => void): AsyncIterable<string> {
  const text = path === '-' ? undefined : readText(path);
  if (text !== undefined) {
    const validator = new UrlList(path, () => {});
    for (const line of splitLines(text)) validator.readLine(line);
    validator.checkHasUrls();
  }
  return (async function* () {
    const list = new UrlList(path === '-' ? 'Standard input' : path, warn);
    const lines =
      text === undefined ? createInterface({ input: process.stdin, crlfDelay: Infinity }) : splitLines(text);
    for await (const line of lines) {
      const url = list.readLine(line);
      if (url) yield url;
    }
    list.checkHasUrls();
  })();
}
