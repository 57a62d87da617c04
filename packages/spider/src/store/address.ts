import { unescape as unescapeName } from 'node:querystring';
import { SpiderError } from '../model/errors.js';
import { FORMAT_VERSION } from './formats/format-1.js';
import type { Store } from './store.js';

/** Which crawl to open. */
export interface StoreAddress {
  /** A directory or a Redis URL; without one, a new store in memory. */
  location?: string;
  /** Required on Redis. Crawls with different names in one location are independent. */
  name?: string;
  /** For inspection: neither create nor migrate the crawl. Without `name`, open the only crawl in the location. */
  mustExist?: boolean;
  /** Whether a disk store flushes each commit. Default true. */
  sync?: boolean;
  /** Called when the connection is lost or restored. */
  onWarning?: (message: string) => void;
}

/** A name as it appears in file names and keys: safe in both, and distinct where case is ignored. */
export function escapeName(name: string): string {
  const escapeByte = (byte: number) => `%${byte.toString(16).padStart(2, '0')}`;
  return name.replace(/[^a-z\d_-]+/g, (run) => Array.from(Buffer.from(run), escapeByte).join(''));
}

/** For `mustExist`: selects the crawl among the escaped `names` in a store. */
export function selectCrawl(label: string, names: string[], name: string | undefined): string {
  const [only] = names;
  if (name === undefined && only !== undefined && names.length === 1) return only;
  if (name !== undefined && names.includes(escapeName(name))) return escapeName(name);
  if (names.length === 0) throw new SpiderError('STORE', `${label} holds no crawl`);
  const quotedNames = names.map((escaped) => JSON.stringify(unescapeName(escaped))).sort();
  const problem = name === undefined ? 'holds several crawls' : `holds no crawl named "${name}"`;
  const advice = { option: 'name', text: 'Set `name` to one of them' };
  throw new SpiderError('STORE', `${label} ${problem}; it has ${quotedNames.join(', ')}`, { advice });
}

export function createRefusalError(label: string, problem: string): SpiderError {
  return new SpiderError('STORE', `${label} ${problem}. Nothing there was changed.`);
}

/** Throws unless this release can read or migrate the format `version`. */
export function checkVersion(label: string, version: unknown): void {
  if (version === 1 || version === FORMAT_VERSION) return;
  if (typeof version !== 'number' || !(version > FORMAT_VERSION)) {
    throw createRefusalError(label, 'is damaged: its format version is unreadable');
  }
  const problem = `has format version ${version}, newer than this release's ${FORMAT_VERSION}`;
  throw createRefusalError(label, `${problem}: upgrade Spinneret to open it`);
}

/** An open store. One in format 1 can only be inspected until `migrate` has run and it is reopened. */
export interface StoreConnection {
  store: Store;
  migrate?: () => Promise<void>;
}
