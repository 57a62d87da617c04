import { expect, test } from 'vitest';
import { createWorkspace, parseJsonLines } from './command.js';
import { links, redirect, serve } from './crawling.js';

test('a seed that redirects to a login page is not checked, unlike one whose target has a login box', async () => {
  const form = '<form><input type=password></form>';
  const site = await serve({
    '/private': redirect('/login'),
    '/login': `${form}${links('/en')}`,
    '/': redirect('/en'),
    '/en': `<h1>Shop</h1>${form}`,
  });
  const { run } = createWorkspace();
  expect(await run('check', `${site.url}/private`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('1 target not checked: it redirects to a login page'),
  });
  expect((await run('check', site.url)).code).toBe(0);
});

test('a misspelled scheme is broken, an unknown one is not checked, and mailto: is ignored', async () => {
  const site = await serve({
    '/': links(
      'htp://127.0.0.1/a',
      'htttps://127.0.0.1/a',
      'ftp://127.0.0.1/a',
      'ssh://127.0.0.1',
      'mailto:a@b',
      'TEL:1',
    ),
  });
  const { code, stdout } = await createWorkspace().run('check', site.url, '--json');
  const results = Object.fromEntries(parseJsonLines(stdout).map(({ url, ok }) => [url.split(':')[0], ok]));
  expect([code, results]).toEqual([3, { http: true, htp: false, htttps: false, ftp: null, ssh: null }]);
});

test('a redirect loop states its count once', async () => {
  const site = await serve({ '/': links('/loop'), '/loop': redirect('/loop') });
  expect((await createWorkspace().run('check', site.url)).stdout).toContain('  more than 20 redirects\n');
});
