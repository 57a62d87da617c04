import { extractFields } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { createResponse } from './responses.js';

const FIELDS = { language: ':language', date: { css: 'time', as: 'date' }, count: { css: 'b', as: 'number' } };

test.each([
  ['en', 'example.com', '2026-03-04', 1234],
  ['en', 'example.co.uk', '2026-04-03', 1234],
  ['en', 'example.com.au', '2026-04-03', 1234],
  ['en', 'example.io', '2026-03-04', 1234],
  ['en-US', 'example.co.uk', '2026-03-04', 1234],
  ['es', 'example.es', '2026-04-03', 1.234],
  ['es', 'example.mx', '2026-04-03', 1234],
])('lang="%s" on %s gives the date %s and the number %d', (language, host, date, count) => {
  const body = `<html lang=${language}><time>03/04/2026</time><b>1,234</b>`;
  expect(extractFields(createResponse(body, `https://${host}/`), FIELDS)).toEqual({ language, date, count });
});

test('the first of several languages in Content-Language is the locale', () => {
  const resp = createResponse('<time>03/04/2026</time><b>1,234</b>', undefined, { 'content-language': 'de, en' });
  expect(extractFields(resp, FIELDS)).toEqual({ language: 'de', date: '2026-04-03', count: 1.234 });
});
