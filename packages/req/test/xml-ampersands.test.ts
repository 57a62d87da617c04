import { expect, test } from 'vitest';
import { respond } from './reading.js';

test.each([
  ['Q&A', 'Q&A'],
  ['a & b &amp; c &', 'a & b & c &'],
  ['/?a=1&copy=2&b;c', '/?a=1&copy=2&b;c'],
  ['&& &# &#x; &#233;&eacute;', '&& &# &#x; éé'],
])('%j is read as %j', (source, expected) => {
  const resp = respond(`<rss><title href="${source}">${source}</title></rss>`, 'application/rss+xml');
  expect(resp.xml().rss.title).toEqual({ '#text': expected, '@_href': expected });
  expect(resp.xpath('//title | //@href')).toEqual([expected, expected]);
});

test('CDATA keeps its ampersands, and truncated XML still fails', () => {
  expect(respond('<a><!-- & --><![CDATA[& &amp;]]> &</a>', 'text/xml').xml()).toEqual({ a: '& &amp; &' });
  expect(() => respond('<rss><title>Q&A</title><item>&am', 'text/xml').xml()).toThrow(/truncated/);
});
