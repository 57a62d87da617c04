import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { checkSelector, readableText, textBetween } from '@spinneret/req';
import { buildSync } from 'esbuild';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { createTempDirectory } from '../../../test/support/serve.js';
import { errorOf, PAGE_URL, respond } from './reading.js';

describe('html()', () => {
  test("builds a browser's tree, once", () => {
    const resp = respond('<table><tr><td>a</table><noscript><img src=x></noscript>');
    expect(resp.html()('table > tbody > tr, noscript > img')).toHaveLength(2);
    expect(resp.html()).toBe(resp.html());
  });

  test('parses and writes fragments as a browser does', () => {
    const $ = respond('<p>é&nbsp;<br></p><table></table>').html();
    expect($('p').html()).toBe('é&nbsp;<br>');
    expect($('table').html('<tr><td>a').html()).toBe('<tbody><tr><td>a</td></tr></tbody>');
    expect($.html($('<table><tr>'))).toBe('<table><tbody><tr></tr></tbody></table>');
    expect($.xml($('br')[0])).toBe('<br/>');
    expect($.load('x').html()).toBe('<html><head></head><body>x</body></html>');
  });

  test('keeps pages apart', () => {
    const [a, b] = ['<p>a</p><i>1</i>', '<p>b</p><i>2</i>'].map((page) => respond(page).html());
    expect([a('p').add('i').text(), b('body').find('p').add('i').text(), a.text()]).toEqual(['a1', 'b2', 'a1']);
  });

  test.each([
    ['<div>'.repeat(100_000), '65,536 levels of nested elements'],
    [`<a ${Array.from({ length: 100_000 }, (_, n) => `a${n}`).join(' ')}>`, '4,096 attributes'],
    [`<p>${Array.from({ length: 1000 }, (_, n) => `<b id=${n}>`).join('')}${'<p>x'.repeat(50_000)}`, 'reopened'],
  ])('refuses a page past a limit (%#)', (page, cause) => {
    const resp = respond(page);
    const error = errorOf(() => resp.html());
    expect(error).toMatchObject({ name: 'ReqError', code: 'PARSE', message: expect.stringContaining(cause) });
    expect(error.message).toContain(`GET ${PAGE_URL}`);
    expect(error.response).toBe(resp);
  });

  test('reads a deeply nested page', () => {
    const resp = respond(`${'<div>'.repeat(60_000)}x`);
    expect([resp.html().text(), resp.xpath('string(/)')[0], readableText(resp.html().root())]).toEqual(['x', 'x', 'x']);
  });
});

describe('select()', () => {
  const page = '<a href=1 class=x hidden>one</a><p><a href=2>two</a></p><input type=radio>';

  test('gives selections that work as arguments', () => {
    const resp = respond(page);
    const [first, second] = resp.select('a[href]');
    expect([first.length, first.attr('href'), second.attr('class')]).toEqual([1, '1', undefined]);
    expect(resp.xpath('name(..)', second)).toEqual(['p']);
    expect(resp.html()(first).text()).toBe('one');
    expect(first).toBeInstanceOf(resp.html());
    expect([...second]).toEqual(resp.html()('p a').toArray());
  });

  test('any member can be the first one used', async () => {
    const first = (css = 'a') => respond(page).select(css)[0];
    expect([first().text(), first()[0].name, `${first('a.x')}`.length]).toEqual(['one', 'a', 39]);
    expect([first().attr('hidden'), first('input').attr('value')]).toEqual(['hidden', 'on']);
    expect({ ...first().attr() }).toEqual({ href: '1', class: 'x', hidden: '' });
    expect(first().attr('href', '3').attr('href')).toBe('3');
    expect((await first()).attr('href')).toBe('1');
  });

  test('selections follow edits; links() and title() stay as served', () => {
    for (const resp of [respond(page), respond(`${page}<plaintext>`)]) {
      const [first, second] = resp.select('a');
      resp.html()('.x').remove();
      resp.html()('a').attr('href', 'new');
      expect([first.attr('href'), second.attr('href'), resp.select('a').length]).toEqual(['1', 'new', 1]);
      expect(resp.links()).toEqual(['http://example.test/dir/1', 'http://example.test/dir/2']);
    }
  });

  test.each(['a[', 'a:nope', '', '//a'])('refuses the selector %j', (css) => {
    expect(() => checkSelector(css)).toThrow(/invalid CSS selector/);
    expect(() => respond(page).select(css)).toThrow(/invalid CSS selector/);
  });
});

describe('links()', () => {
  const paths = (links) => links.map((link) => link.replace('http://example.test', ''));

  test('keeps the good links, each once', () => {
    const resp = respond(`<a href=" \n/a\n ">.</a><a href="http://[oops"></a><a href="mailto:a@b"></a><a>.</a>
      <a href="javascript:go()"></a><a href="/a#part"></a><area href=b><iframe src="../c?x=1&amp;y"></iframe>`);
    expect(paths(resp.links())).toEqual(['/a', '/dir/b', '/c?x=1&y']);
  });

  test('honours the first base, even a late one, unless it is unusable', () => {
    expect(paths(respond('<a href=a></a><base target=x><base href=/one/><base href=/two/>').links())).toEqual([
      '/one/a',
    ]);
    expect(respond('<BASE\nhref="//other.test">').resolveUrl('a#b')).toBe('http://other.test/a#b');
    expect(paths(respond('<base href="javascript:x"><a href=a></a>').links())).toEqual(['/dir/a']);
  });

  test.each([
    ['gbk', '/中?q=中', '/%E4%B8%AD?q=%D6%D0'],
    ['shift_jis', '?q=あ', '/dir/page?q=%82%A0'],
    ['windows-1252', '?q=é&#20013;', '/dir/page?q=%E9%26%2320013%3B'],
  ])("writes a %s page's queries in its charset", (encoding, href, path) => {
    const resp = respond(iconv.encode(`<meta charset=${encoding}><a href="${href}"></a>`, encoding));
    expect(paths(resp.links())).toEqual([path]);
  });

  test('takes a selector', () => {
    const resp = respond('<nav><div><a href=/in></a></div></nav><a href=/out></a><a class=next href=/next></a>');
    expect(paths(resp.links({ selector: 'nav, div, .next' }))).toEqual(['/in', '/next']);
  });

  test('leaves out nofollow when told', () => {
    const page = '<a rel="ugc NoFollow" href=/a></a><a rel=nofollow href=/b></a><a href=/b></a>';
    const followed = (head, tag) =>
      paths(respond(head + page, 'text/html', { headers: { 'x-robots-tag': tag } }).links({ nofollow: false }));
    expect(paths(respond(`<meta name=robots content=none>${page}`).links())).toEqual(['/a', '/b']);
    expect(followed('')).toEqual(['/b']);
    expect(followed('<meta name=ROBOTS content="noindex,NOFOLLOW">')).toEqual([]);
    expect(followed('', 'max-snippet: 5, none')).toEqual([]);
    expect(followed('<meta name=robots content="max-image-preview:none">', 'otherbot: noindex, nofollow')).toEqual([
      '/b',
    ]);
  });

  test('reads 100,000 of them', () => {
    const resp = respond(Array.from({ length: 100_000 }, (_, n) => `<a href=/${n}>.</a>`).join(''));
    expect([resp.links().length, resp.select('a').length, resp.xpath('//a/@href').length]).toEqual([1e5, 1e5, 1e5]);
  });
});

test('a malformed reference throws from resolveUrl and is undefined from tryResolveUrl', () => {
  expect(() => respond('').resolveUrl('http://[oops')).toThrow('"http://[oops" is not a valid URL');
  expect(['http://[oops', undefined].map((href) => respond('').tryResolveUrl(href))).toEqual([undefined, undefined]);
});

test('a base tag that JSON only quotes does not count', () => {
  expect(respond('{"html":"<base href=/x/>"}').resolveUrl('a')).toBe('http://example.test/dir/a');
});

test('title() is collapsed and decoded, or empty', () => {
  expect(respond('<title>\n A &amp;\t<b> &eacute; </title>').title()).toBe('A & <b> é');
  expect(respond('<svg><title>icon</title></svg>').title()).toBe('');
});

test('readableText separates blocks and skips scripts', () => {
  const $ = respond('<div>a<b>b</b><p>c&nbsp;\n d</p>e<br>f<script>g</script><style>h</style></div>').html();
  expect([readableText($('div')), readableText($('b, script'))]).toEqual(['ab c d e f', 'b g']);
});

test('between takes strings and RegExps', () => {
  const resp = respond('x=1; X=22; x=3');
  expect([resp.between('x=', ';'), resp.between('y=', ';')]).toEqual(['1', undefined]);
  expect(resp.betweenAll(/x=/i, /;|$/)).toEqual(['1', '22', '3']);
  expect(textBetween('ab', '', '')).toEqual(['', '']);
});

describe('in a process of its own', () => {
  const cwd = join(import.meta.dirname, '..');
  const prelude = `import { HttpResponse, req } from '@spinneret/req';
    const respond = (body) => new HttpResponse({ request: req.get('http://example.test/'), status: 200, body });`;
  const node = (...args) => JSON.parse(execFileSync(process.execPath, args, { cwd, encoding: 'utf8' }));
  const run = (script) => node('--expose-gc', '--input-type=module', '-e', prelude + script);

  test('titles, links and document() do not load cheerio', () => {
    const loaded = run(`
      const { cache } = (await import('node:module')).createRequire(process.cwd() + '/');
      const heavy = () => Object.keys(cache).filter((file) => /cheerio|iconv|chardet|xpath|json-p3|fast-xml/.test(file));
      const resp = respond('<title>é</title><a href=a>a</a>');
      resp.title(), resp.links(), resp.document().select('a[href]');
      const before = heavy().length;
      resp.html();
      console.log(JSON.stringify([before, heavy().length > 0]));`);
    expect(loaded).toEqual([0, true]);
  });

  test('kept strings do not keep their pages', () => {
    const megabytes = run(`
      const kept = [];
      for (let n = 0; n < 100; n++) {
        const resp = respond('<title>a-rather-long-title</title><a href="/a/rather/long/path">.</a>' + ' '.repeat(9e5));
        const href = resp.select('a')[0].attr('href');
        kept.push(resp.title(), resp.links(), href, resp.resolveUrl(href), resp.between('<title>', '<'));
      }
      gc();
      console.log(kept.length && process.memoryUsage().heapUsed / 1e6);`);
    expect(megabytes).toBeLessThan(30);
  });

  test('a bundle holds the parsers', () => {
    const outfile = join(createTempDirectory(), 'bundle.cjs');
    const contents = `${prelude} console.log(JSON.stringify([
      respond('<p>&eacute;').xpath('//p'), respond('<a>1</a>').xml(), respond('[1]').jsonPath('$[0]'),
      respond(Buffer.from('d6d0cec4', 'hex')).text()]));`;
    buildSync({ stdin: { contents, resolveDir: cwd }, bundle: true, platform: 'node', outfile });
    expect(node(outfile)).toEqual([['é'], { a: '1' }, [1], '中文']);
  });
});
