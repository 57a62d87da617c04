import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync as brotli, gzipSync as gzip, zstdCompressSync as zstd } from 'node:zlib';
import { req } from '@spinneret/req';
import { expect, test } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.ts';

const PLAIN = Buffer.from('content '.repeat(50_000));

test.each([
  ['a.tar.gz', 'gzip', gzip(PLAIN), gzip(PLAIN)],
  ['a.TGZ', 'x-gzip', gzip(PLAIN), gzip(PLAIN)],
  ['a.tar.zst', 'zstd', zstd(PLAIN), zstd(PLAIN)],
  ['a.js.br', 'br', brotli(PLAIN), brotli(PLAIN)],
  ['twice.gz', 'gzip', gzip(gzip(PLAIN)), gzip(PLAIN)],
  ['declared-twice.gz', 'gzip, gzip', gzip(gzip(PLAIN)), gzip(PLAIN)],
  ['other-coding.gz', 'br', brotli(gzip(PLAIN)), gzip(PLAIN)],
  ['a.tar', 'gzip', gzip(PLAIN), PLAIN],
])('%s with Content-Encoding: %s is saved as named', async (name, coding, served, expected) => {
  const site = await serve((_, res) => res.setHeader('content-encoding', coding).end(served));
  const directory = createTempDirectory();
  await req.get(site.url).download(join(directory, name));
  expect([readFileSync(join(directory, name)).equals(expected), readdirSync(directory)]).toEqual([true, [name]]);
});
