import type { X509Certificate } from 'node:crypto';
import type { TlsOptions } from '../../client/options.js';
import { getErrorMessage, ReqError } from '../../http/errors.js';
import { redactUrl } from '../../http/redaction.js';
import { parseHttpUrl } from '../../http/url.js';
import { crypto, tls } from '../../platform/lazy.cjs';
import { createLruCache } from '../../platform/lru-cache.js';

/** Returns the body at `url`, fetched through `proxy` and under the client's private-address guard. */
export type DownloadIssuer = (url: URL, proxy: URL | undefined) => Promise<Buffer>;

const MAX_DOWNLOADS_FOR_CHAIN = 4;
const MAX_CHAIN_LENGTH = 10;
const MAX_CACHED_URLS = 256;
const CACHE_TTL_MS = 60 * 60_000;
const PEM_CERTIFICATE = /-----BEGIN ((?:TRUSTED )?CERTIFICATE)-----[^-]+-----END \1-----/g;

function tryParseCertificate(bytes: string | Buffer): X509Certificate[] {
  try {
    return [new (crypto().X509Certificate)(bytes)];
  } catch {
    return [];
  }
}

/** Returns the certificates in a PEM, DER or PKCS #7 file. */
function parseCertificates(file: Buffer): X509Certificate[] {
  const text = file.toString('latin1');
  const blocks = text.match(PEM_CERTIFICATE);
  if (blocks) return blocks.flatMap(tryParseCertificate);
  // In DER, a certificate is a long SEQUENCE that starts with another.
  const starts = text.matchAll(/\x30\x82(?=..\x30[\x81\x82])/gs).take(64);
  return starts.flatMap(({ index }) => tryParseCertificate(file.subarray(index))).toArray();
}

const isSignedBy = (certificate: X509Certificate, issuer: X509Certificate) =>
  certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);

/** As in browsers, only http URLs count: an https one could need the very certificate that is missing. */
function findIssuerUrl({ infoAccess = '' }: X509Certificate): URL | undefined {
  return parseHttpUrl(/^CA Issuers - URI:(http:\/\/\S+)$/im.exec(infoAccess)?.[1] ?? '');
}

/** Downloads the intermediate certificates that a server does not send, from its certificate's issuer URL. */
export class IssuerCertificates {
  readonly #downloads = createLruCache<Promise<X509Certificate[]>>(MAX_CACHED_URLS, CACHE_TTL_MS);
  readonly #download: DownloadIssuer;
  readonly #roots: X509Certificate[];

  /** @param ca The client's trusted certificates. Default: Node's. */
  constructor(ca: TlsOptions['ca'], download: DownloadIssuer) {
    const files = [ca ?? tls().getCACertificates()].flat();
    this.#roots = files.flatMap((file) => parseCertificates(Buffer.from(file)));
    this.#download = download;
  }

  /**
   * Returns, as PEM, the certificates above `leaf` up to a trusted one. Each is signed by the next, so none of them
   * adds trust. Throws an error that says why there is no such chain.
   * @param sent The other certificates that the server sent.
   */
  async completeChain(leaf: X509Certificate, sent: X509Certificate[], proxy: URL | undefined): Promise<string[]> {
    const chain: X509Certificate[] = [];
    const candidates = [...sent];
    let downloadCount = 0;
    for (let current = leaf; chain.length < MAX_CHAIN_LENGTH;) {
      const trusted = this.#roots.filter((certificate) => isSignedBy(current, certificate));
      const root = trusted.find(({ subject, issuer }) => subject === issuer);
      if (root) return [...chain, root].map(String);
      const isIssuer = (each: X509Certificate) => each.ca && each.subject !== each.issuer && isSignedBy(current, each);
      let issuer = trusted[0] ?? candidates.find(isIssuer);
      const url = findIssuerUrl(current);
      if (!issuer && url && downloadCount++ < MAX_DOWNLOADS_FOR_CHAIN) {
        candidates.push(...(await this.#fetchCertificates(url, proxy)));
        issuer = candidates.find(isIssuer);
      }
      if (!issuer) break;
      chain.push(issuer);
      current = issuer;
    }
    if (downloadCount) throw new Error('the certificate at the issuer URL does not lead to a trusted root');
    throw new Error('the issuer is a private CA, or the server omits an intermediate certificate that has no URL');
  }

  #fetchCertificates(url: URL, proxy: URL | undefined): Promise<X509Certificate[]> {
    // By proxy, so that a server cannot link two proxies by whether a URL is requested.
    const key = `${proxy?.href} ${url.href}`;
    const cached = this.#downloads.get(key);
    if (cached) return cached;
    const certificates = this.#download(url, proxy)
      .then((file) => {
        const parsed = parseCertificates(file);
        if (parsed.length === 0) throw new Error('the response is not a certificate');
        return parsed;
      })
      .catch((error) => {
        this.#downloads.delete(key);
        const reason = error instanceof ReqError ? error.reason : getErrorMessage(error);
        throw new Error(
          `the server omits an intermediate certificate, and fetching ${redactUrl(url.href)} failed: ${reason}`,
        );
      });
    this.#downloads.set(key, certificates);
    return certificates;
  }
}
