import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createClient, HttpRequest, withCookies } from '@spinneret/req';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { serve } from '../../../test/support/serve.ts';
import { redirect } from './support/network.ts';

const runShell = (command) => promisify(execFile)('bash', ['-c', command], { env: { PATH: process.env.PATH } });

/** A request without what depends on the client's build: its codings, its connection and its multipart boundary. */
function normalizeHit({ method, url, headers, body }) {
  const { 'accept-encoding': _, connection, 'content-length': length, ...rest } = headers;
  const boundary = /boundary=(.*)/.exec(headers['content-type'])?.[1];
  const text = JSON.stringify({ method, url, headers: Object.entries(rest).sort(), body: body.toString('latin1') });
  return JSON.parse(boundary ? text.replaceAll(boundary, 'BOUNDARY') : text);
}

describe.runIf(needs('curl', 'comparisons with curl'))('compared with curl', () => {
  test.each([
    '-A one -A two -e http://a.test/ -e "http://b.test/;auto"',
    '-H "User-Agent: header" -A option -e http://a.test/ -H "Referer: http://b.test/"',
    '-A "" -H "Accept:"',
    '-H "Authorization: Bearer t" -u a:b',
    '-u a:b -H "Authorization: Bearer t"',
    '-u a:b -u é:c:d',
    '-u a:b -H "Authorization:"',
    '--oauth2-bearer t -u a:b',
    '-b a=1 -H "Cookie: b=2"',
    '-r 0-5 -H "Range: bytes=1-2"',
    '-r 5',
    '-H "X-A: 1" -H "x-a: 2" -H "X-Empty;"',
    '-d a=1 --data-urlencode "b=c d" --data-raw @e',
    `--json '{"a":' --json '1}'`,
    `-F 'a={};type=application/json'`,
    `-F 'a=é; type=text/csv; charset=utf-8;filename=é.csv' -F b=`,
    `-F 'a="x;\\"y\\" ";filename="a;b.png"' -F 'b= x ;y' -F 'c=z;filename=c'`,
    `--form-string 'a=@x;type=a/b' -F 'b=x;type=text/plain'`,
    '-F a=1 -H "Content-Type: multipart/form-data" -X PUT',
    '-G -d a=1 -d b=2 -I',
  ])('fromCurl sends the same for %s', async (options) => {
    const site = await serve(() => '');
    const command = `curl -s ${site.url}/path -A default ${options}`;
    await runShell(command);
    await HttpRequest.fromCurl(command).do();
    expect(normalizeHit(site.hits[1])).toEqual(normalizeHit(site.hits[0]));
  });

  test.each([
    ['defaults', (api) => api.get('')],
    ['removed headers', (api) => api.get('').removeHeader('user-agent').removeHeader('accept')],
    ['cookies of the jar', (api) => api.get('').addCookie('own', 1)],
    ['a POST without a body', (api) => api.post('')],
    ['a multipart body', (api) => api.patch('').setMultipartBody({ a: 'é', b: Buffer.from([0, 255]) })],
    ['a redirect that sets a cookie', (api) => api.extend({}, []).get('moved').setBearerAuth('t')],
  ])('toCurl sends the same for %s', async (_, build) => {
    const site = await serve({ '/': '', '/moved': redirect('/', 302, { 'set-cookie': 'hop=1' }) });
    const cookies = withCookies();
    cookies.jar.set('stored=1', site.url);
    const request = build(createClient({ baseUrl: site.url }).use(cookies));
    await runShell(request.toCurl());
    const expected = site.hits.splice(0).map(normalizeHit);
    await request.do();
    expect(site.hits.map(normalizeHit)).toEqual(expected);
  });

  test.each([
    ['x-api-key', (api) => api.get('').addHeader('x-api-key', 'secret')],
    ["a client's header", (api) => api.extend({ headers: { 'x-tenant': 'secret' } }).get('')],
    ['Authorization and Cookie', (api) => api.get('').setBearerAuth('secret').addCookie('a', 'secret')],
    ['DELETE after a 303', (api) => api.delete('')],
  ])('toCurl does not send %s to another origin', async (_, build) => {
    const other = await serve(() => '');
    const site = await serve(redirect(other.url, 303));
    await runShell(build(createClient({ baseUrl: site.url })).toCurl());
    expect(site.hits).toHaveLength(1);
    expect(JSON.stringify(other.hits)).not.toMatch(/secret|DELETE/);
  });
});
