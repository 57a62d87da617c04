import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withFilterLimiter } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { describe, expect, it } from 'vitest';
import { needs } from './support/needs.js';
import { createTempDirectory, serve } from './support/serve.js';

/** Serves a directory, and lists the HTML pages that it has sent since it was last asked. */
async function serveFolder(root) {
  const sent = [];
  const { url } = await serve(async (hit, res) => {
    const path = decodeURIComponent(hit.url.split('?')[0]);
    const body = await readFile(join(root, path)).catch(() => undefined);
    const isHtml = path.endsWith('.html');
    if (body && isHtml) sent.push(hit.url);
    res.writeHead(body ? 200 : 404, { 'content-type': isHtml ? 'text/html' : 'application/octet-stream' }).end(body);
  });
  return { url, pages: () => sent.splice(0).sort() };
}

for (const root of ['/usr/share/doc/postgresql-doc-15/html', '/usr/share/doc/python3.11/html']) {
  describe.runIf(needs('wget', 'comparison with wget') && needs(root, 'crawl of that manual'))(root, () => {
    it('gives the same pages as wget -r, none twice, by onHTML and by followLinks', { timeout: 180_000 }, async () => {
      const site = await serveFolder(root);
      const start = `${site.url}/index.html`;
      // wget exits with 8 for the manuals' few broken links.
      await new Promise((done) =>
        execFile('wget', ['-q', '--no-proxy', '-r', '-l', 'inf', '-P', createTempDirectory(), start], done),
      );
      const expected = [...new Set(site.pages())];
      expect(expected.length).toBeGreaterThan(500);

      const byHook = createSpider({ log: 'silent' }).use(withFilterLimiter({ allow: site.url }));
      await byHook
        .onHTML('a[href]', (ctx, a) => ctx.addTask(a.attr('href')))
        .seedTask(start)
        .wait();
      expect(site.pages()).toEqual(expected);

      await createSpider({ log: 'silent' })
        .onResp((ctx) => ctx.followLinks())
        .seedTask(start)
        .wait();
      expect(site.pages()).toEqual(expected);
    });
  });
}
