import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { issueCertificate } from '../../req/test/support/certificates.ts';
import { serveLegacyTls } from '../../req/test/support/legacy-tls-server.ts';
import { serveTls } from '../../req/test/support/network.ts';
import { createWorkspace, parseJsonLines } from './command.ts';

async function servePrivateCa() {
  const root = issueCertificate('root', { isCa: true });
  const { key, cert } = issueCertificate('leaf', { issuer: root });
  return { root, site: await serveTls({ key, cert }) };
}

describe.runIf(needs('openssl', 'TLS flag tests'))('TLS flags', () => {
  test('a private CA is refused, unless --cacert names it or --insecure is given', async () => {
    const { root, site } = await servePrivateCa();
    const bundle = `\ufeffOur CAs\n${issueCertificate('other').cert}\n${root.cert}`.replaceAll('\n', '\r\n');
    const { run } = createWorkspace({ 'ca.pem': bundle, 'ca.der': root.der });
    expect(await run('get', site.url)).toMatchObject({ stdout: '', stderr: expect.stringContaining('--cacert') });
    for (const flags of [['--cacert', 'ca.pem'], ['--cacert', 'ca.der'], ['-k']])
      expect(await run('get', site.url, ...flags)).toEqual({ stdout: 'secure', stderr: '', code: 0 });
  });

  test('a crawl and a rules file use them, and a rules file has the option', async () => {
    const { root, site } = await servePrivateCa();
    const rules = { seeds: [site.url], rules: [{ name: 'page', url: '127.0.0.1', fields: { text: 'body' } }] };
    const { run } = createWorkspace({
      'plain.json': JSON.stringify(rules),
      'trusting.json': JSON.stringify({ ...rules, tls: { ca: root.cert } }),
    });
    for (const words of [
      ['crawl', site.url, '--cacert', root.certPath],
      ['run', 'plain.json', '--insecure'],
      ['run', 'trusting.json'],
    ]) {
      const { stdout, stderr, code } = await run(...words);
      expect([code, parseJsonLines(stdout).length], stderr).toEqual([0, 1]);
    }
  });

  test('a server without secure renegotiation needs --legacy-renegotiation or --insecure', async () => {
    const leaf = issueCertificate('leaf');
    const { url } = await serveLegacyTls(leaf, 'legacy');
    const { run } = createWorkspace();
    expect((await run('get', url, '--cacert', leaf.certPath)).stderr).toContain('--legacy-renegotiation');
    expect((await run('get', url, '--legacy-renegotiation')).stderr).toContain('self-signed');
    for (const flags of [['--cacert', leaf.certPath, '--legacy-renegotiation'], ['--insecure']])
      expect((await run('get', url, ...flags)).stdout).toBe('legacy');
  });

  test.each([
    ['missing.pem', /missing.pem/],
    ['key.pem', /key.pem holds no PEM or DER certificate/],
    ['damaged.pem', /certificate 1 in damaged.pem is damaged/],
  ])('--cacert %s is a usage error', async (file, message) => {
    const { root, site } = await servePrivateCa();
    const { run } = createWorkspace({ 'key.pem': root.key, 'damaged.pem': root.cert.replace(/\n.+/, '') });
    expect(await run('get', site.url, '--cacert', file)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });
});
