import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.ts';

const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
const node = async (...args) =>
  (await promisify(execFile)(process.execPath, args, { cwd: PACKAGE, timeout: 25_000 })).stdout.trim();

/** A server that would keep a connection for a minute, so that a script which waited for it would time out. */
async function patientSite() {
  const site = await serve({ '/': '<title>Hi</title>', '/never': () => {} });
  site.server.keepAliveTimeout = 60_000;
  return site;
}

const script = (url) => `
  const client = lib.createClient().use(lib.withCookies(), lib.withCache(), lib.withRetry(), lib.withRandomUserAgent(),
    lib.withDelayLimiter({ delayMs: 60000 }), lib.withFilterLimiter({ deny: '*/private/**' }));
  client.get('${url}').addParam('q', '中').setRequestEncoding('gbk').do().then((resp) => console.log(resp.html()('title').text()));`;

test.each([
  ['module', "import * as lib from '@spinneret/req';"],
  ['commonjs', "const lib = require('@spinneret/req');"],
])('a %s script fetches and exits by itself', async (type, load) => {
  expect(await node(`--input-type=${type}`, '-e', load + script((await patientSite()).url))).toBe('Hi');
});

test('a script exits after a timeout', async () => {
  const { url } = await patientSite();
  const code = `require('@spinneret/req').req.get('${url}/never').setTimeout(50).do().catch((error) => console.log(error.code))`;
  expect(await node('-e', code)).toBe('TIMEOUT');
});

test('importing loads no library, and fetching installs no global dispatcher', async () => {
  const code = `const { req } = require('@spinneret/req');
    const loaded = Object.keys(require.cache).filter((path) => path.includes('node_modules'));
    req.get('${(await patientSite()).url}').do().then(() =>
      console.log(loaded, Object.getOwnPropertySymbols(globalThis).some((symbol) => /undici/.test(symbol.description))));`;
  expect(await node('-e', code)).toBe('[] false');
});

test.each([
  ['cjs', 'bundle.cjs', ''],
  ['esm', 'bundle.mjs', "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);"],
])("an esbuild bundle in %s runs alone, and holds nothing of the spider's", async (format, name, banner) => {
  const outfile = join(createTempDirectory(), name);
  const contents = `import * as lib from '@spinneret/req';${script((await patientSite()).url)}`;
  const { metafile, warnings } = await build({
    stdin: { contents, resolveDir: PACKAGE },
    bundle: true,
    platform: 'node',
    format,
    banner: { js: banner },
    outfile,
    metafile: true,
  });
  expect([await node(outfile), warnings]).toEqual(['Hi', []]);
  expect(Object.keys(metafile.inputs).filter((path) => /packages\/spider|lmdb|redis/.test(path))).toEqual([]);
});

test('failing requests and 500 origins leave no socket and little heap behind', async () => {
  const output = await node('--expose-gc', fileURLToPath(new URL('../../../bench/leak.mjs', import.meta.url)), '4000');
  expect(output).toMatch(/flat$/);
});
