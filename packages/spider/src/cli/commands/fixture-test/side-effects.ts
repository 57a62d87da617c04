import { type Plugin, Spider } from '../../../api/spider.js';
import { loadSpider } from '../../../rules/rules-file.js';

/** The plugins that send a message, write a file or listen on a port. */
const OUTWARD_PLUGINS = ['webhook', 'mailReport', 'report', 'dashboard', 'metrics', 'errorLog', 'warc', 'downloads'];
const OUTWARD_KEYS = ['output', 'store', 'mode', 'log', 'webhook', 'report', 'dashboard', 'downloads'];
/** The keys of a rules file that only real requests need. */
const REQUEST_KEYS = ['login', 'headers'];

const createInertPlugin = (name: string) => (): Plugin => ({ name, setup() {} });

/** Returns replacements for the exports that would need a secret which the test does not use. */
export function createTestExports(isOnline: boolean) {
  const omittedKeys = isOnline ? OUTWARD_KEYS : [...OUTWARD_KEYS, ...REQUEST_KEYS];
  return {
    withWebhook: createInertPlugin('webhook'),
    withMailReport: createInertPlugin('mailReport'),
    loadSpider: (...[path, overrides, options]: Parameters<typeof loadSpider>) =>
      loadSpider(path, overrides, { omit: [...omittedKeys, ...(options?.omit ?? [])] }),
  };
}

/** Returns replacements for the methods of `Spider`, which ignore outward plugins and a script's own `onFinish`. */
export function createTestMethods() {
  const { use, onFinish } = Spider.prototype;
  let setupDepth = 0;
  return {
    use(this: Spider, ...extensions: Parameters<Spider['use']>) {
      const isOutward = (extension: unknown) =>
        extension instanceof Object && 'setup' in extension && OUTWARD_PLUGINS.includes((extension as Plugin).name);
      setupDepth++;
      try {
        return use.apply(
          this,
          extensions.filter((extension) => !isOutward(extension)),
        );
      } finally {
        setupDepth--;
      }
    },
    // A plugin frees its resources, such as a browser, in this hook.
    onFinish(this: Spider, hook: Parameters<Spider['onFinish']>[0]) {
      return setupDepth > 0 ? onFinish.call(this, hook) : this;
    },
  };
}
