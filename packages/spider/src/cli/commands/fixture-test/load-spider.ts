import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { resolve } from 'node:path';
import { Spider } from '../../../api/spider.js';
import { createUsageError } from '../../../model/errors.js';
import { readText } from '../../flags/input.js';
import { isRulesFile, isSpider, loadScript } from '../../load-script.js';
import { exitWithError } from '../../process/exit.js';
import { createTestExports, createTestMethods } from './side-effects.js';

/**
 * Loads the spider in `file` without running it, and without its outward effects. A script that starts its spider is
 * suspended at that call.
 * @param isOnline Whether it will send real requests, and so needs its login.
 */
export async function loadIdleSpider(file: string, isOnline = false): Promise<Spider> {
  const testExports = createTestExports(isOnline);
  if (isRulesFile(file, 'test')) return testExports.loadSpider(file);
  const source = readText(file);
  const noSpiderError = createUsageError(`${file} has no single spider to test. End it with "export default spider"`);
  const { promise: started, resolve: onStart, reject } = Promise.withResolvers<Spider>();
  const suspend = (spider: Spider) => new Promise<never>(() => onStart(spider));
  const onIdle = () => reject(noSpiderError);
  // Only `runSpiders` gets as far as the channel, which cannot cancel a run.
  const onRun = () => exitWithError(noSpiderError);
  const { wait, submit, items, use, onFinish } = Spider.prototype;
  Object.assign(Spider.prototype, {
    ...createTestMethods(),
    submit(this: Spider) {
      return suspend(this);
    },
    wait(this: Spider) {
      return suspend(this);
    },
    async *items(this: Spider) {
      yield await suspend(this);
    },
  });
  subscribe('spinneret:start', onRun);
  process.once('beforeExit', onIdle);
  try {
    const exported = await Promise.race([loadScript(resolve(file), source, testExports), started]);
    return isSpider(exported) ? exported : await started;
  } finally {
    Object.assign(Spider.prototype, { wait, submit, items, use, onFinish });
    unsubscribe('spinneret:start', onRun);
    process.off('beforeExit', onIdle);
  }
}
