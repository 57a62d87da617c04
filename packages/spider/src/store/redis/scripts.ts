import { readFileSync } from 'node:fs';
import {
  FORMAT_NAME,
  FORMAT_VERSION,
  RENAMED_KEYS,
  RENAMED_STRUCTURES,
  UPGRADED_NAMESPACES,
} from '../formats/format-1.js';
import {
  PERMIT_POLL_MS,
  REQUEST_LIMIT,
  RESERVATION_MS,
  STARTED_PREFIX,
  TIMER_SLACK_MS,
} from '../scheduler-constants.js';
import { ISOLATION_THRESHOLD, PER_HOST_PREFIX, REPLICATED, WORKERS } from '../store.js';
import { FLAGS } from './wire.js';

/** A crawl's keys, after its prefix, with their types. The set is fixed, so that one UNLINK clears a crawl. */
export const KEY_TYPES = {
  state: 'string',
  schedule: 'zset',
  queues: 'zset',
  limiters: 'hash',
  leases: 'hash',
  seen: 'hash',
  claims: 'hash',
  items: 'list',
  versions: 'hash',
  records: 'zset',
};

function toLua(value: unknown): string {
  if (Array.isArray(value)) return `{ ${value.map(toLua).join(', ')} }`;
  if (!(value instanceof Object)) return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([name, entry]) => `${name} = ${toLua(entry)}`)
    .join(', ')} }`;
}

/** Concatenates the files `names` from lua/, after the declarations of `constants` and of KEY. */
function buildScript(constants: object, ...names: string[]): string {
  // The key after the crawl's holds a connection's last reply.
  const keys = [...Object.keys(KEY_TYPES), 'reply'].map((name, index) => `${name} = KEYS[${index + 1}]`);
  const declarations = Object.entries({ FORMAT_NAME, FORMAT_VERSION, ...constants }).map(
    ([name, value]) => `local ${name} = ${toLua(value)}`,
  );
  const files = names.map((name) => readFileSync(new URL(`./lua/${name}.lua`, import.meta.url), 'utf8'));
  return [`local KEY = { ${keys.join(', ')} }`, ...declarations, ...files].join('\n');
}

export const BATCH_SCRIPT = buildScript(
  {
    FLAGS,
    ISOLATION_THRESHOLD,
    PER_HOST_PREFIX,
    PERMIT_POLL_MS,
    REPLICATED,
    REQUEST_LIMIT,
    RESERVATION_MS,
    STARTED_PREFIX,
    TIMER_SLACK_MS,
    WORKERS,
  },
  'state',
  'batch-start',
  'structures',
  'scheduler',
  'records',
  'seen-set',
  'leases',
  'store',
  'batch-end',
);
export const INSPECT_SCRIPT = buildScript({ KEY_TYPES }, 'state', 'inspect');
export const MIGRATE_SCRIPT = buildScript(
  { RENAMED_KEYS, RENAMED_STRUCTURES, STARTED_PREFIX, UPGRADED_NAMESPACES },
  'migrate',
);
