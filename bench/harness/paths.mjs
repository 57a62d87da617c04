import { join, resolve } from 'node:path';

export const BENCH = resolve(import.meta.dirname, '..');
/** Generated sites, logs, profiles and results. It can be deleted at any time. */
export const OUT = join(BENCH, 'out');
export const COMMAND = resolve(BENCH, '../packages/spider/bin/spinneret.js');
