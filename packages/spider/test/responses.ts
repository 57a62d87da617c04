import { HttpResponse, req } from '@spinneret/req';

/** Returns a response with `body`, which is HTML unless `headers` has another content type. */
export const createResponse = (body, url = 'http://shop.test/list', headers = {}) =>
  new HttpResponse({
    request: req.get(url),
    status: 200,
    headers: { 'content-type': 'text/html; charset=utf-8', ...headers },
    body: Buffer.from(body),
  });
