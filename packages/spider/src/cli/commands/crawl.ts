import { createSpider } from '../../api/create-spider.js';
import type { Spider } from '../../api/spider.js';
import { toMarkdown } from '../../extract/markdown.js';
import { createUsageError } from '../../model/errors.js';
import { isDirectoryPath } from '../../platform/files.js';
import { configureSpider } from '../flags/configure-spider.js';
import type { SpiderFlags } from '../flags/definitions.js';
import { addItemRule, type ItemFlags } from '../flags/items.js';
import { getMarkdownOptions, type MarkdownFlags } from '../flags/markdown.js';
import { getAllowedHosts } from '../flags/scope.js';
import { startDaemon } from '../process/daemon.js';
import { role } from '../process/roles.js';
import { launchSpider } from '../process/supervise.js';

interface CrawlFlags extends MarkdownFlags, SpiderFlags, ItemFlags {}

export async function runCrawlCommand(urls: string[], flags: CrawlFlags): Promise<void> {
  if (urls.length === 0 && flags.urls === undefined && !flags.store && !flags.waitForSeeds) {
    throw createUsageError('crawl needs a URL, or a list of them with --urls');
  }
  if (flags.daemon && !role) return startDaemon(flags);
  const spider = createSpider();
  const hasCorpus = [flags.output, flags.overwrite, flags.append].flat().some(isDirectoryPath);
  const markdownOptions = getMarkdownOptions({ ...flags, markdown: flags.markdown || hasCorpus });
  if (flags.each ?? flags.field ?? flags.extract ?? flags.only ?? flags.next)
    await addItemRule(spider, flags, markdownOptions !== undefined);
  else addPageHandlers(spider, flags);
  if (markdownOptions) {
    spider.onItem(({ resp }, item) =>
      Object.assign(hasCorpus ? { url: resp.url } : {}, item, { markdown: toMarkdown(resp, markdownOptions) }),
    );
  }
  const allow = getAllowedHosts(flags);
  if (allow.length > 0) spider.onResp((ctx) => ctx.followLinks({ allow }));
  configureSpider(spider, urls, flags);
  await launchSpider(spider, flags);
}

function addPageHandlers(spider: Spider, { capture }: CrawlFlags): void {
  spider.onResp((ctx) => {
    const { resp } = ctx;
    const item = { url: resp.url, status: resp.status, title: resp.isHtml ? resp.title() : '' };
    ctx.addItem(capture && resp.isJson ? { ...item, json: resp.json() } : item);
    ctx.followLinks();
  });
}
