import { withFilterLimiter } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasDjango, startDjango } from './support/django.js';
import { hasDokuWiki, startDokuWiki } from './support/dokuwiki.js';
import { hasWordPress, startWordPress } from './support/wordpress.js';

const OPTIONS = { timeout: 240_000 };

/** Crawls `application` with the default settings. The filter only guarantees that no request leaves loopback. */
async function crawlApplication(application, seedPath, logIn = undefined) {
  onTestFinished(() => application.close());
  const pages = [];
  const spider = createSpider({ log: 'silent', output: { write: (page) => pages.push(page) } });
  spider.use(withFilterLimiter({ deny: /^(?!http:\/\/127\.0\.0\.1:)/ }));
  if (logIn) spider.onStart(logIn);
  spider.onResp(({ resp, addItem, followLinks }) => {
    addItem({ path: resp.url.slice(application.url.length), text: resp.text() });
    followLinks();
  });
  const stats = await spider.seedTask(application.url + seedPath).wait();
  expect(stats).toMatchObject({ reason: 'finished', ok: true });
  return { stats, pages, findTexts: (path) => pages.filter((page) => page.path === path).map(({ text }) => text) };
}

describe.runIf(hasWordPress('crawl of WordPress'))('WordPress', () => {
  it('gives every post once, and ends', OPTIONS, async () => {
    const wordpress = await startWordPress();
    const { stats, findTexts } = await crawlApplication(wordpress, '/');
    for (const { path, paragraphs } of wordpress.posts) {
      expect(findTexts(path)).toEqual([expect.stringContaining(paragraphs[1])]);
    }
    expect(findTexts('/page/3/')).toHaveLength(1);
    expect(stats.bySkipReason.trap).toBeUndefined();
  });
});

describe.runIf(hasDokuWiki('crawl of DokuWiki'))('DokuWiki', () => {
  it('gives every page once although new pages say nofollow, and ends', OPTIONS, async () => {
    const wiki = await startDokuWiki();
    const { findTexts } = await crawlApplication(wiki, '/');
    expect(findTexts('/')[0]).toContain('content="noindex,nofollow"');
    for (const { path, paragraphs } of wiki.pages) {
      expect(findTexts(path)).toEqual([expect.stringContaining(paragraphs[1])]);
    }
  });
});

describe.runIf(hasDjango('crawl of the Django admin'))('the Django admin', () => {
  it('gives every record, stays logged in, and ends', OPTIONS, async () => {
    const django = await startDjango({ recordCount: 23 });
    const { stats, pages, findTexts } = await crawlApplication(django, '/admin/', async (ctx) => {
      const loginPage = await ctx.fetch(`${django.url}${django.loginPath}?next=/admin/`);
      await ctx.fetch(loginPage.form({ fields: django.credentials }));
    });
    for (const { path, name } of django.records)
      expect(findTexts(path)).toEqual([expect.stringContaining(`value="${name}"`)]);
    expect(pages.filter(({ path }) => path.startsWith(django.loginPath))).toEqual([]);
    expect(stats.bySkipReason.logout).toBeGreaterThan(0);
  });
});
