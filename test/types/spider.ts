// Compiled, never run. Each expected error is a user's mistake that must not compile.
import { req } from '@spinneret/req';
import { type Context, createSpider, runSpiders, withSitemaps } from '@spinneret/spider';
import { z } from 'zod';

const spider = createSpider();
const url = 'https://example.org/';

interface Listed {
  title: string;
  page?: number;
}

// Routes refer to each other, and to themselves.
const list = spider.route('list', function* (ctx) {
  yield ctx.task(url, { handler: detail, meta: { title: 'a' } });
  yield ctx.task(url, { handler: list });
  // @ts-expect-error meta is missing
  yield ctx.task(url, { handler: detail });
  // @ts-expect-error title must be a string
  yield ctx.task(url, { handler: detail, meta: { title: 1 } });
  // @ts-expect-error the key is misspelt
  ctx.addTask(url, { handler: detail, meta: { titel: 'a' } });
  // @ts-expect-error a handler given alone gets no meta either
  ctx.addTask(url, detail);
  // @ts-expect-error nor through followLinks
  ctx.followLinks({ handler: detail });
  ctx.followLinks({ handler: detail, meta: { title: 'a' }, allow: [/a/] });
});

const detail = spider.route<Listed>('detail', async function* (ctx: Context<Listed>) {
  yield { title: ctx.meta.title.trim() };
  // The title is inherited.
  ctx.addTask(req.get(url), { handler: detail });
  ctx.addTask(url, detail);
  ctx.addTask(url, list);
  ctx.addTask(url, { handler: list });
  ctx.addTask(undefined, { meta: { anything: 1 } });
  // @ts-expect-error there is no such key
  yield ctx.meta.price;
});

spider
  .seedTask(url, list)
  .seedTask(url, 'list')
  .seedTask(url, { handler: detail, meta: { title: 'a' } });
spider.seedTask(url, (ctx) => ctx.addTask(url, (child) => child.addItem(child.resp.status)));
spider.seedFrom([url, { target: url, priority: 1 }], list);
// @ts-expect-error a seed inherits nothing
spider.seedTask(url, { handler: detail });

// @ts-expect-error there is no response yet
spider.onStart((ctx) => ctx.resp);
// @ts-expect-error nor here
spider.onRequest((ctx) => ctx.resp);
// @ts-expect-error and here there may be none
spider.onError((ctx) => ctx.resp.status);
spider.onError((ctx, error) => ctx.addItem({ status: ctx.resp?.status, code: error.code }));

const typed = createSpider({ itemSchema: z.object({ price: z.string().transform(Number) }) }).use(withSitemaps());
typed.onResp((ctx) => ctx.addItem({ price: '1' }));
// @ts-expect-error the schema takes a string
typed.onResp((ctx) => ctx.addItem({ price: 1 }));
typed.onItem((_ctx, item) => item.price.toFixed());
for await (const { price } of typed.items()) price satisfies number;

await runSpiders([spider, typed], { concurrency: 4 });

// An output receives JSON, and in the mode 'changes' it receives changes.
type Post = { publishedAt: Date; tags: Set<string> };
createSpider<Post>({ output: { write: (post) => post satisfies { publishedAt: string; tags: string[] } } });
const monitor = createSpider<Post>({
  mode: 'changes',
  output: { write: ({ item }) => item.publishedAt satisfies string },
});
for await (const { change } of monitor.items()) change satisfies 'added' | 'changed' | 'removed';
