import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { resolve } from 'node:path';
import type { Spider } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { loadSpider } from '../../rules/rules-file.js';
import { configureSpider } from '../flags/configure-spider.js';
import type { SpiderFlags } from '../flags/definitions.js';
import { readText } from '../flags/input.js';
import { isRulesFile, isSpider, loadScript } from '../load-script.js';
import { startDaemon } from '../process/daemon.js';
import { exitWithError } from '../process/exit.js';
import { role } from '../process/roles.js';
import { launchSpider, superviseSpider } from '../process/supervise.js';

/** Flags that would make two spiders share a file or a crawl. */
const SINGLE_SPIDER_FLAGS = ['output', 'overwrite', 'store', 'name', 'workers', 'daemon', 'urls', 'report'] as const;

export async function runFileCommand(file: string, urls: string[], flags: SpiderFlags): Promise<void> {
  const isRules = isRulesFile(file, 'run');
  const source = readText(file);
  if (flags.daemon && !role) return startDaemon(flags);
  const preparedSpiders = new Set<Spider>();
  const prepareSpider = (spider: Spider) => {
    const flag = preparedSpiders.size > 0 && SINGLE_SPIDER_FLAGS.find((name) => flags[name] !== undefined);
    if (flag)
      throw createUsageError(
        `${file} runs several spiders, and --${flag} is for one. Leave it out, and set options in the script`,
      );
    preparedSpiders.add(spider);
    const { output, expect } = spider.options;
    // A script may work through its hooks alone, so the default output does not require items of it.
    if (!isRules && (output ?? flags.output ?? flags.overwrite ?? flags.append) === undefined)
      spider.configure({ expect: { minItems: 0, ...expect } });
    configureSpider(spider, urls, flags);
    return spider;
  };
  if (isRules) {
    // A key that a flag replaces needs none of its environment variables.
    const omit = flags.output ? ['output'] : [];
    return launchSpider(prepareSpider(loadSpider(file, { store: flags.store }, { omit })), flags);
  }

  // A script may start its spider itself.
  subscribe('spinneret:start', (spider) => {
    if (!isSpider(spider) || preparedSpiders.has(spider)) return;
    try {
      if (flags.submit)
        throw createUsageError(`For --submit, end ${file} with "export default spider" instead of running it`);
      superviseSpider(prepareSpider(spider), flags);
    } catch (error) {
      // The channel would let the crawl go on without its flags.
      exitWithError(error);
    }
  });
  const exported = await loadScript(resolve(file), source);
  if (preparedSpiders.size === 0 && isSpider(exported)) return launchSpider(prepareSpider(exported), flags);
  if (preparedSpiders.size === 0) await once(process, 'beforeExit');
  if (preparedSpiders.size === 0)
    throw createUsageError(`${file} has no spider to run. End it with "export default spider"`);
}
