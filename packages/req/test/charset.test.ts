import { createClient } from '@spinneret/req';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { respond } from './reading.js';

const CHINESE = '这是一个中文网页，内容应当正确显示。';
const gbk = (text) => iconv.encode(text, 'gbk');

async function get(body, type, prepare = (request) => request, options = {}) {
  const { url } = await serve((_, res) => void res.setHeader('content-type', type).end(body));
  return prepare(createClient(options).get(url)).do();
}

test('a BOM beats the header, and is removed', async () => {
  const resp = await get('\ufeffПривет', 'text/html; charset=windows-1251');
  expect([resp.encoding, resp.text()]).toEqual(['utf-8', 'Привет']);
  expect(respond(Buffer.from('\ufeff<title>é</title>', 'utf16le')).title()).toBe('é');
});

test.each([
  ['text/html', '<meta charset="gbk">'],
  ['text/html', '<meta http-equiv="Content-Type" content="text/html; charset=gb2312">'],
  ['text/html', ''],
  ['text/html; charset=none', '<meta charset=gbk>'],
  ['text/html; charset=uft-8', '<meta charset=gbk>'],
  ['text/html; charset=utf-7', '<meta charset=base64><meta charset=gbk>'],
  ['text/html; charset="GBK"', '<meta charset=utf-8>'],
])('GBK served as %s with %j', async (type, meta) => {
  const resp = await get(gbk(`${meta}<title>${CHINESE}</title>`), type);
  expect([resp.encoding, resp.title(), resp.html()('title').text()]).toEqual(['gbk', CHINESE, CHINESE]);
});

test.each([
  ['iso-8859-1', Buffer.from([0x80, 0x92, 0x96]), '€’–'],
  ['gb2312', Buffer.from('e9468139ee39', 'hex'), '镕㐀'],
  ['iso-2022-jp', Buffer.from('\x1b$B$3$s\x1b(B!', 'latin1'), 'こん!'],
])('the label %s reads as in a browser', async (label, bytes, text) => {
  expect((await get(bytes, `text/plain; charset=${label}`)).text()).toBe(text);
});

test('a charset parameter leaves the bytes alone', async () => {
  const png = Buffer.from('89504e470d0a1a0a00ff', 'hex');
  const resp = await get(png, 'image/png; charset=utf-8');
  resp.text();
  expect(resp.body).toEqual(png);
});

test("the request's override, then the client's, beats the header", async () => {
  const type = 'text/html; charset=utf-8';
  const override = (request) => request.setResponseEncoding('gbk');
  expect((await get(gbk(CHINESE), type, override, { responseEncoding: 'big5' })).text()).toBe(CHINESE);
  expect((await get(gbk(CHINESE), type, undefined, { responseEncoding: 'gbk' })).text()).toBe(CHINESE);
});

test('a late meta counts, unless a comment, a script or JSON only quotes it', () => {
  const padding = `<style>${' '.repeat(50_000)}</style>`;
  expect(respond(`${padding}<meta charset=koi8-r>`).encoding).toBe('koi8-r');
  expect(respond(`${padding}<script>'<meta charset=koi8-r>'</script>é`).encoding).toBe('utf-8');
  expect(respond('<!-- <meta charset=koi8-r> -->é').encoding).toBe('utf-8');
  expect(respond('{"page":"<meta charset=koi8-r>é"}').encoding).toBe('utf-8');
});

test('an XML declaration counts', () => {
  const xml = iconv.encode('<?xml version="1.0" encoding="KOI8-R"?><a>да</a>', 'koi8-r');
  expect(respond(xml, 'text/xml').xml()).toEqual({ a: 'да' });
});

test.each([
  ['gbk', '中文'],
  ['big5', '這是一個沒有宣告編碼的中文網頁，內容應當正確顯示。'],
  ['shift_jis', 'こんにちは'],
  ['euc-jp', 'こんにちは世界'],
  ['iso-2022-jp', 'こんにちは'],
  ['euc-kr', '이것은 인코딩 선언이 없는 한국어 페이지입니다. 올바르게 표시되어야 합니다.'],
  ['windows-1251', 'Привет, это страница на русском языке без объявления кодировки.'],
  ['windows-1252', 'Größe'],
  ['windows-1252', '© 2020 Acme'],
  ['utf-8', 'é'],
])('undeclared %s is detected in %s, after much markup', (encoding, text) => {
  const resp = respond(iconv.encode(`${'<div class="row"></div>'.repeat(20_000)}<title>${text}</title>`, encoding));
  expect([resp.encoding, resp.title()]).toEqual([encoding, text]);
});

test('any bytes can be read', async () => {
  const readable = (bytes) => {
    const resp = respond(bytes, null);
    expect(resp.text().length).toBeLessThanOrEqual(bytes.length);
    expect(resp.links()).toEqual([]);
  };
  await fc.assert(fc.property(fc.uint8Array({ maxLength: 200 }), readable), { seed: 1, numRuns: 300 });
});
