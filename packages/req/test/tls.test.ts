import { execFileSync } from 'node:child_process';
import { constants } from 'node:crypto';
import { createServer } from 'node:https';
import { createClient, withProxy } from '@spinneret/req';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { serve } from '../../../test/support/serve.ts';
import { issueCertificate } from './support/certificates.ts';
import { serveLegacyTls } from './support/legacy-tls-server.ts';
import { failure, listen, loopbackLookup, redirect, serveProxy, serveTls } from './support/network.ts';

const hasOpenssl = needs('openssl', 'TLS tests');

/** An https server that sends only its own certificate, and an http server for the issuer URL. */
async function serveIncompleteChain({ issuerHost = '127.0.0.1' } = {}) {
  const files = {};
  const issuers = await serve((hit, res) => {
    const file = files[hit.url];
    return typeof file === 'function' ? file(hit, res) : res.writeHead(file ? 200 : 404).end(file);
  });
  const base = `http://${issuerHost}:${issuers.port}`;
  const root = issueCertificate('root', { isCa: true });
  const upper = issueCertificate('upper', { isCa: true, issuer: root, issuerUrl: `${base}/root` });
  const lower = issueCertificate('lower', { isCa: true, issuer: upper, issuerUrl: `${base}/upper` });
  const leaf = issueCertificate('leaf', { issuer: lower, issuerUrl: `${base}/lower` });
  Object.assign(files, { '/root': root.der, '/upper': upper.der, '/lower': lower.der });
  const site = await serveTls({ key: leaf.key, cert: leaf.cert });
  return { site, issuers, files, root, upper, lower, leaf, tls: { ca: root.cert } };
}

describe.runIf(hasOpenssl)('a missing intermediate certificate', () => {
  test('is fetched once, without the headers of the client', async () => {
    const { site, issuers, tls } = await serveIncompleteChain();
    const client = createClient({ tls, headers: { 'x-api-key': 'secret' } });
    const responses = await Promise.all([1, 2, 3].map(() => client.get(site.url).do()));
    expect(responses.map((response) => response.text())).toEqual(Array(3).fill('secure'));
    await client.close();
    const earlierConnections = site.connections;
    expect((await client.get(site.url).do()).ok).toBe(true);
    expect([issuers.paths(), site.connections - earlierConnections]).toEqual([['/lower', '/upper'], 1]);
    expect(issuers.hits.some((hit) => hit.headers['x-api-key'])).toBe(false);
  });

  test('may be PEM or PKCS #7, and behind a redirect', async () => {
    const { site, files, upper, lower, tls } = await serveIncompleteChain();
    const bundle = execFileSync('openssl', ['crl2pkcs7', '-nocrl', '-certfile', upper.certPath, '-outform', 'DER']);
    Object.assign(files, { '/lower': redirect('/moved'), '/moved': lower.cert, '/upper': bundle });
    expect((await createClient({ tls }).get(site.url).do()).ok).toBe(true);
  });

  test('is fetched above those that the server sends', async () => {
    const { issuers, leaf, lower, tls } = await serveIncompleteChain();
    const site = await serveTls({ key: leaf.key, cert: leaf.cert + lower.cert });
    expect((await createClient({ tls }).get(site.url).do()).ok).toBe(true);
    expect(issuers.paths()).toEqual(['/upper']);
  });

  test('is never a trust anchor, even if it is a root or has the name of a trusted one', async () => {
    const { site } = await serveIncompleteChain();
    for (const tls of [undefined, { ca: issueCertificate('root', { isCa: true }).cert }]) {
      const error = await failure(createClient({ tls }).get(site.url).do());
      expect([error.code, error.message]).toEqual([
        'TLS',
        expect.stringMatching(/not lead to a trusted root.*tls\.ca/),
      ]);
    }
    expect(site.hits).toEqual([]);
  });

  test('does not excuse a wrong hostname, or an issuer that is no CA', async () => {
    const { site, issuers, files, root, tls } = await serveIncompleteChain();
    const client = createClient({ tls, lookup: loopbackLookup() });
    await expect(client.get(`https://other.test:${site.port}`).do()).rejects.toThrow(/ALTNAME_INVALID/);
    const notCa = issueCertificate('not a CA', { issuer: root });
    files['/not-ca'] = notCa.der;
    const { key, cert } = issueCertificate('leaf', { issuer: notCa, issuerUrl: `${issuers.url}/not-ca` });
    expect((await failure(client.get((await serveTls({ key, cert })).url).do())).code).toBe('TLS');
  });

  test('is fetched through the proxy', async () => {
    const { site, issuers, tls } = await serveIncompleteChain();
    const proxy = await serveProxy();
    expect((await createClient({ tls }).use(withProxy(proxy.url)).get(site.url).do()).ok).toBe(true);
    expect(issuers.hits.map((hit) => hit.headers['x-proxy'])).toEqual(['proxy', 'proxy']);
  });

  test.each(['127.0.0.1', 'issuer.test'])('is not fetched from the private address %s', async (issuerHost) => {
    const { site, issuers, tls } = await serveIncompleteChain({ issuerHost });
    const client = createClient({ tls, lookup: loopbackLookup(), allowPrivateNetwork: (host) => host === 'site.test' });
    const error = await failure(client.get(`https://site.test:${site.port}`).do());
    expect([error.code, error.message, issuers.hits]).toEqual(['TLS', expect.stringMatching(/private address/), []]);
  });

  test('that cannot be fetched is named in the error, and is fetched again next time', async () => {
    const { site, files, lower, tls } = await serveIncompleteChain();
    const request = createClient({ tls }).get(site.url);
    for (const [file, reason] of [
      [undefined, /omits an intermediate certificate, and fetching http:\S+\/lower failed: HTTP status 404/],
      ['<html>', /not a certificate/],
    ]) {
      files['/lower'] = file;
      const { code, message } = await failure(request.do());
      expect([code, message, message.includes('use-system-ca')]).toEqual(['TLS', expect.stringMatching(reason), false]);
    }
    files['/lower'] = lower.der;
    expect((await request.do()).ok).toBe(true);
  });
});

describe.runIf(hasOpenssl)('TLS', () => {
  test('a private CA is refused with the option that trusts it', async () => {
    const root = issueCertificate('root', { isCa: true });
    const leaf = issueCertificate('leaf', { issuer: root });
    for (const cert of [leaf.cert, leaf.cert + root.cert]) {
      const site = await serveTls({ key: leaf.key, cert });
      await expect(createClient().get(site.url).do()).rejects.toThrow(/set tls\.ca \(--cacert/);
    }
  });

  test('a file name is not taken for a CA', () => {
    expect(() => createClient({ tls: { ca: 'ca.pem' } })).toThrow(/"ca" is PEM text, not a file name/);
  });

  test('a server without secure renegotiation is refused with the option that allows it', async () => {
    const leaf = issueCertificate('leaf');
    const site = await serveLegacyTls(leaf, 'legacy');
    const error = await failure(
      createClient({ tls: { ca: leaf.cert } })
        .get(site.url)
        .do(),
    );
    expect([error.code, error.message]).toEqual(['TLS', expect.stringMatching(/secureOptions.*LEGACY_SERVER_CONNECT/)]);
    const tls = { ca: leaf.cert, secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT };
    expect((await createClient({ tls }).get(site.url).do()).text()).toBe('legacy');
  });

  test.each(['TLSv1.2', 'TLSv1.3'])('a %s session is resumed only along its own route', async (maxVersion) => {
    const { key, cert } = issueCertificate('leaf');
    const site = await listen(
      createServer({ key, cert, maxVersion }, ({ socket }, res) => {
        res.writeHead(200, { connection: 'close' }).end(String(socket.isSessionReused()));
      }),
    );
    const [first, second] = [await serveProxy(), await serveProxy()];
    const routes = [false, first.url, second.url, first.url.replace('//', '//other-user:p@')];
    const request = createClient({ tls: { ca: cert } }).get(`https://127.0.0.1:${site.port}`);
    const resumed = [];
    for (const proxy of [...routes, ...routes]) resumed.push((await request.setProxy(proxy).do()).json());
    expect(resumed).toEqual([false, false, false, false, true, true, true, true]);
  });

  test('timings give DNS and TLS for a new connection, and 0 for a reused one', async () => {
    const { key, cert } = issueCertificate('leaf');
    const site = await serveTls({ key, cert });
    const lookup = (...args) => setTimeout(loopbackLookup(), 30, ...args);
    const request = createClient({ tls: { ca: cert }, lookup }).get(`https://site.test:${site.port}`);
    const { dnsMs, tlsMs, connectMs } = (await request.do()).timings;
    expect([dnsMs > 20, tlsMs > 0, dnsMs + tlsMs < connectMs]).toEqual([true, true, true]);
    expect((await request.do()).timings).toMatchObject({ dnsMs: 0, tlsMs: 0 });
  });
});
