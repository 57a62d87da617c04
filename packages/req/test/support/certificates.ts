import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../../../../test/support/serve.ts';

/** Issues a certificate for 127.0.0.1 and site.test, or for a CA. Without `issuer` it is self-signed. */
export function issueCertificate(name, { issuer = undefined, isCa = false, issuerUrl = undefined } = {}) {
  const directory = createTempDirectory();
  const extensions = [
    `basicConstraints=critical,CA:${isCa}`,
    ...(isCa ? [] : ['subjectAltName=IP:127.0.0.1,DNS:site.test']),
    ...(issuerUrl ? [`authorityInfoAccess=caIssuers;URI:${issuerUrl}`] : []),
  ];
  const args = [
    ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout key -out cert'.split(' '),
    ...['-subj', `/CN=${name}`],
    ...(issuer ? ['-CA', issuer.certPath, '-CAkey', issuer.keyPath] : []),
    ...extensions.flatMap((extension) => ['-addext', extension]),
  ];
  execFileSync('openssl', args, { cwd: directory, stdio: 'ignore' });
  const [keyPath, certPath] = [join(directory, 'key'), join(directory, 'cert')];
  const cert = readFileSync(certPath, 'utf8');
  return { keyPath, certPath, cert, key: readFileSync(keyPath), der: new X509Certificate(cert).raw };
}
