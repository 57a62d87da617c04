import { globSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspace } from './command.js';
import { redirect, serve } from './crawling.js';

const createPage = (text, ...hrefs) =>
  `<main><p>${text}</p>${hrefs.map((href) => `<p><a href="${href}">Link</a></p>`).join('')}</main>`;

function readCorpus(directory) {
  const paths = globSync(join(directory, 'corpus/*/*.md'));
  return Object.fromEntries(paths.map((path) => [basename(path), readFileSync(path, 'utf8')]));
}

test.each([[[]], [['--store', 'state']]])(
  'a link that redirects to a saved page is relative, with %j',
  async (flags) => {
    const { url } = await serve({
      '/': createPage('Home', '/guide', '/old#usage', '/moved', '/private'),
      '/old': redirect('/older'),
      '/older': redirect('/guide'),
      '/moved': redirect('/news'),
      '/guide': createPage('Guide'),
      '/news': createPage('News'),
    });
    const { run, dir } = createWorkspace();
    expect(await run('crawl', url, '-o', 'corpus/', '--deny', '/private', ...flags)).toMatchObject({ code: 0 });
    const destinations = readCorpus(dir)['index.md'].match(/(?<=\]\()[^)]+/g);
    expect(destinations).toEqual(['guide.md', 'guide.md#usage', 'news.md', `${url}/private`]);
  },
);

test('in the mode changes, a corpus mirrors the site', { timeout: 60_000 }, async () => {
  const pages = {
    '/': createPage('Home', '/a', '/b', '/c', '/d'),
    '/a': createPage('First'),
    '/b': createPage('Second'),
    '/c': createPage('Third'),
    '/d': createPage('Fourth'),
  };
  const { url } = await serve(pages);
  const { run, dir } = createWorkspace();
  const runPass = () =>
    run('crawl', url, '-o', 'corpus/', '--store', 'state', '--mode', 'changes', '--item-key', 'url');
  const getInode = () => statSync(globSync(join(dir, 'corpus/*/c.md'))[0]).ino;
  expect(await runPass()).toMatchObject({ code: 0 });
  expect(readCorpus(dir)['index.md']).toContain('](b.md)');
  const inode = getInode();
  pages['/a'] = createPage('Edited');
  delete pages['/b'];
  await runPass();
  const files = readCorpus(dir);
  expect(Object.keys(files).sort()).toEqual(['a.md', 'c.md', 'd.md', 'index.md']);
  expect(files).toMatchObject({
    'a.md': expect.stringContaining('Edited'),
    'index.md': expect.stringContaining(`](${url}/b)`),
  });
  expect(getInode()).toBe(inode);
  rmSync(join(dir, 'corpus'), { recursive: true });
  await runPass();
  expect(readCorpus(dir)).toEqual(files);
});
