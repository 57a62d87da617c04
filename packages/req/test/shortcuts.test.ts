import { once } from 'node:events';
import { createClient, HttpResponse, req } from '@spinneret/req';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';

test('the shortcut for // selects what the long way does', async () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { depthSize: 'small' },
      fc.nat(99).map(String),
      fc
        .tuple(fc.constantFrom('div', 'b', 'B', 'x:b'), fc.nat(99), fc.array(tie('tree'), { maxLength: 4 }))
        .map(([name, id, children]) => `<${name} id="${id}">${children.join('')}</${name}>`),
    ),
  }));
  const paths = '//b //B //x:b //b[1] (//b)[2] //div//b[last()] //b//b/@id //@id//b //div[.//b]/@id count(//div//div)';
  const property = fc.property(tree, fc.constantFrom('text/html', 'text/xml'), (markup, type) => {
    const body = `<div xmlns:x="urn:x">${markup}</div>`;
    const headers = { 'content-type': type };
    const resp = new HttpResponse({ request: req.get('http://a.test/'), status: 200, headers, body });
    for (const path of paths.split(' ')) {
      expect(resp.xpath(path)).toEqual(resp.xpath(path.replaceAll('//', '/descendant-or-self::node()[true()]/')));
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test('only so many idle sockets stay open, however many hosts were asked', async () => {
  const { server, port } = await serve(() => '');
  server.keepAliveTimeout = 60_000;
  const closings = [];
  server.on('connection', (socket) => closings.push(once(socket, 'close')));
  const client = createClient({ lookup: (_host, _options, done) => done(null, [{ address: '127.0.0.1', family: 4 }]) });
  for (let host = 0; host < 1030; host++) await client.get(`http://h${host}.test:${port}/`).do();
  await Promise.all(closings.slice(0, 6));
  await client.get(`http://h6.test:${port}/`).do();
  expect(closings).toHaveLength(1030);
  await client.close();
});
