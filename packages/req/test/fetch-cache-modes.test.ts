import { createClient, withCache } from '@spinneret/req';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';

const ONLY_IF_CACHED = { cache: 'only-if-cached', mode: 'same-origin' };

function serveCounter(cacheControl) {
  let count = 0;
  return serve((_hit, res) => void res.setHeader('cache-control', cacheControl).end(String(++count)));
}

test.each(['max-age=0', 'no-cache', 'max-age=0, must-revalidate'])('a stale entry with %s is used', async (header) => {
  const { url } = await serveCounter(header);
  const client = createClient().use(withCache());
  const bodies = [];
  for (const init of [{ cache: 'force-cache' }, { cache: 'force-cache' }, ONLY_IF_CACHED, {}]) {
    bodies.push(await (await client.fetch(url, init)).text());
  }
  expect(bodies).toEqual(['1', '1', '1', '2']);
});

test('only-if-cached rejects without a request if there is no entry or no cache', async () => {
  const site = await serveCounter('max-age=60');
  for (const client of [createClient().use(withCache()), createClient()]) {
    await expect(client.fetch(site.url, ONLY_IF_CACHED)).rejects.toMatchObject({
      name: 'TypeError',
      cause: { code: 'REJECTED' },
    });
  }
  expect(site.hits).toEqual([]);
});
