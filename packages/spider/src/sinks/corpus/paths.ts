import { unescape as percentDecode } from 'node:querystring';
import { createDigest } from '../../platform/digest.js';

const MAX_SEGMENT_CHARS = 48;
const MAX_DIRECTORY_COUNT = 10;
const PAGE_EXTENSION = /\.(?:[sx]?html?|php|aspx?|jsp|md)$/i;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|(?:com|lpt)\d)(?=\.|$)/i;

/** Returns a name that is valid on every file system, and is neither hidden nor a command's option. */
function toSafeSegment(text: string): string {
  const plain = text.normalize().replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '-');
  const shortened = [...plain.replace(/^[.-]+/, '')].slice(0, MAX_SEGMENT_CHARS).join('');
  return shortened.replace(/[.-]+$/, '').replace(WINDOWS_DEVICE, '$&_') || '_';
}

/** Yields the paths that the page at `url` may have in a corpus, the most readable first. None of them leaves it. */
export function* listPagePaths(url: URL): Generator<string> {
  const segments = url.pathname
    .split('/')
    .slice(1)
    .map((segment) => percentDecode(segment));
  const name = segments.pop()?.replace(PAGE_EXTENSION, '') || 'index';
  const directories = [url.host, ...segments.filter(Boolean).slice(0, MAX_DIRECTORY_COUNT)];
  // A directory must not take the name of a file.
  const directory = directories.map((segment) => toSafeSegment(segment).replace(/\.(md)$/i, '_$1')).join('/');
  const stem = `${directory}/${toSafeSegment(name + percentDecode(url.search + url.hash))}`;
  yield `${stem}.md`;
  const distinctStem = `${stem}-${Buffer.from(createDigest(url.href), 'base64url').toString('hex', 0, 4)}`;
  yield `${distinctStem}.md`;
  for (let number = 2; ; number++) yield `${distinctStem}-${number}.md`;
}
