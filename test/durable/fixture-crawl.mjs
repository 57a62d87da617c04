// The crawl that the fixtures hold. To record a new format version: node fixture-crawl.mjs DIRECTORY_OR_REDIS_URL
import { HttpResponse } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';

/** A made-up site, so that stored URLs name no port: /0 sets a cookie and links to /1 … /5, of which /1 fails. */
async function transport(request) {
  const page = new URL(request.url).pathname.slice(1);
  const links = [1, 2, 3, 4, 5].map((next) => `<a href="/${next}">next</a>`).join('');
  const headers = { 'content-type': 'text/html', ...(page === '0' && { 'set-cookie': 'sid=kept' }) };
  const body = Buffer.from(`<title>${page} ${request.headers.get('cookie') ?? 'none'}</title>${links}`);
  return new HttpResponse({ request, status: page === '1' || page === 'robots.txt' ? 404 : 200, headers, body });
}

export function fixtureSpider(store, write, options) {
  const output = { name: 'list', write };
  const spider = createSpider({ name: 'fixture', store, transport, output, concurrency: 1, log: 'silent', ...options });
  const page = spider.route('page', (ctx) => {
    ctx.addItem({ title: ctx.resp.title(), ...ctx.meta });
    ctx.followLinks({ handler: 'page' });
  });
  spider.seedTask('http://fixture.test/0', { handler: page, meta: { tag: 'seeded' } });
  return spider;
}

if (process.argv[1] === import.meta.filename)
  await fixtureSpider(process.argv[2], console.log, { maxRequests: 3 }).wait();
