import { createClient, HttpResponse } from '@spinneret/req';
import { expect, test } from 'vitest';

test.each([
  [async () => Response.json({ a: 1 }), /`transport` must return new HttpResponse.*got a fetch Response/],
  [async () => {}, /`transport` must return .*got undefined/],
  [async (request) => new HttpResponse({ request, status: 200, body: { a: 1 } }), /got Object. For JSON, pass JSON/],
])('a mistake in a mock transport is INVALID_REQUEST: %#', async (transport, pattern) => {
  const sending = createClient({ transport }).get('http://127.0.0.1/').do();
  await expect(sending).rejects.toMatchObject({ code: 'INVALID_REQUEST', message: expect.stringMatching(pattern) });
});
