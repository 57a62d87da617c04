import { once } from 'node:events';
import { createReadStream, fstatSync, mkdirSync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { redactUrl } from '@spinneret/req';
import type { Spider } from '../../api/spider.js';
import type { SpiderFlags } from '../flags/definitions.js';
import { EXIT } from './exit.js';
import { printOutput } from './print.js';
import { sendToParent, spawnInRole } from './roles.js';

/** Holds a store for each daemon that was given none. */
export const DAEMON_STORES = '.spinneret';

/** Named so that the latest sorts last. */
export const createDaemonStorePath = () => join(DAEMON_STORES, new Date().toISOString().replace(/[:.]/g, '-'));

/** Starts the command again, detached. It returns once the crawl has begun, so that a mistake is still reported here. */
export async function startDaemon({ log = 'spinneret.log', urls }: SpiderFlags): Promise<void> {
  mkdirSync(dirname(log), { recursive: true });
  const file = openSync(log, 'a', 0o600);
  const { size: start } = fstatSync(file);
  const stdin = urls === '-' ? 'inherit' : 'ignore';
  const child = spawnInRole({ kind: 'daemon' }, { detached: true, stdio: [stdin, file, file, 'ipc'] });
  const [first] = await Promise.race([once(child, 'message'), once(child, 'close')]);
  if (!(first instanceof Object)) {
    process.stderr.write(await text(createReadStream(log, { start })));
    process.exitCode = first ?? EXIT.failed;
    return;
  }
  if (child.connected) child.disconnect();
  child.unref();
  const { store, name }: { store: string; name?: string } = first;
  const quoteArgument = (word: string) => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const crawl = `--store ${quoteArgument(redactUrl(store))}${name ? ` --name ${quoteArgument(name)}` : ''}`;
  const commands = ['status', 'stop', 'export'].map((command) => `  spinneret ${command} ${crawl}\n`);
  await printOutput(`Crawling in the background as pid ${child.pid}, with the log ${log}\n${commands.join('')}`);
}

/** The daemon's side: lets the command that started it return. */
export function reportStart(spider: Spider): void {
  const { store, name } = spider.options;
  spider.onStart(() => sendToParent({ store, name }));
}
