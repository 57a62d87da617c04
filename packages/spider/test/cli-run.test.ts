import { expect, test } from 'vitest';
import { createWorkspace, parseJsonLines, parseUrls, serveTreeSite } from './command.js';

const script = (seed, ending, scope = '@spinneret') => `
import { req } from '${scope}/req';
import { createSpider } from '${scope}/spider';
const spider = createSpider({ maxRequests: 1 });
spider.onResp((ctx) => { ctx.addItem({ url: ctx.resp.url }); ctx.followLinks(); });
spider.seedTask(req.get('${seed}'));
${ending}`;

test.each(['spider.ts', 'spider.js', 'rules.yaml', 'rules.json'])('init %s runs as generated', async (file) => {
  const { seed } = await serveTreeSite(4);
  const { run } = createWorkspace();
  await run('init', file, seed);
  const { stdout, code } = await run('run', file);
  expect([
    parseJsonLines(stdout)
      .map(({ title }) => title)
      .sort(),
    code,
  ]).toEqual([[0, 1, 2, 3].map((n) => `Page ${n}`), 0]);
  expect(await run('init', file)).toMatchObject({ code: 2, stderr: expect.stringMatching(/already exists/) });
});

test.each([
  ['a.ts', 'export default spider as object;', '@spinneret'],
  ['a.mjs', 'await spider.wait();', 'spinneret'],
  ['a.js', 'setTimeout(() => spider.wait(), 10);', '@spinneret'],
  ['a.mts', 'spider.wait(); export default spider;', '@spinneret'],
])('flags override the options of %s, which ends: %s', async (file, ending, scope) => {
  const site = await serveTreeSite(4);
  const { run, read } = createWorkspace({ [file]: script(site.seed, ending, scope) });
  expect(await run('run', file, '--limit', '9', '-o', 'a.jsonl')).toMatchObject({ stdout: '', code: 0 });
  expect([parseUrls(read('a.jsonl')), site.paths().length]).toEqual([site.urls, 4]);
});

test('items that a script reads itself are not printed too', async () => {
  const { seed } = await serveTreeSite(1);
  const { run } = createWorkspace({
    'a.js': script(seed, 'for await (const { url } of spider.items()) console.log(url);'),
  });
  expect((await run('run', 'a.js')).stdout).toBe(`${seed}\n`);
});

test("-O alone overwrites the script's own output", async () => {
  const { seed } = await serveTreeSite(1);
  const source = script(seed, "export default spider.configure({ output: 'a.jsonl' });");
  const { run, read } = createWorkspace({ 'a.js': source, 'a.jsonl': '{}\n' });
  await run('run', 'a.js', '-O');
  expect(parseUrls(read('a.jsonl'))).toEqual([seed]);
});

test.each([
  ['', /no spider to run.*export default spider/, 2],
  ["console.log('once'); null.x;", /reading 'x'.*a\.mjs:7\)/, 1],
  ['const = 1;', /a\.mjs:7/, 1],
  ["import 'no-such-package';", /Cannot find module 'no-such-package'/, 1],
  ['spider.configure({ depht: 1 });', /unknown option "depht".*a\.mjs:7/, 2],
  ['await Promise.all([spider.wait(), createSpider().wait()]);', /several spiders, and --output is for one/, 2],
])('a script that ends in %j gets one line', async (ending, message, code) => {
  const { seed } = await serveTreeSite(1);
  const result = await createWorkspace({ 'a.mjs': script(seed, ending) }).run('run', 'a.mjs', '-o', 'a.csv');
  expect(result.stderr).toMatch(/^spinneret: .*\n$/);
  expect(result).toMatchObject({ stderr: expect.stringMatching(message), code });
  expect(result.stdout).toMatch(/^(once\n)?$/);
});

test('a missing nodemailer is reported in one line', async () => {
  const { run } = createWorkspace({
    'mail.js': `import { registerHooks } from 'node:module';
      import { createSpider, withMailReport } from '@spinneret/spider';
      registerHooks({ resolve: (name, context, next) => next(name.replace('nodemailer', './none.js'), context) });
      export default createSpider().use(withMailReport({ smtp: 'smtp://127.0.0.1', from: 'a@a.test', to: 'b@a.test' }));`,
  });
  expect((await run('run', 'mail.js')).stderr).toBe(
    'spinneret: withMailReport needs nodemailer: npm install nodemailer\n',
  );
});
