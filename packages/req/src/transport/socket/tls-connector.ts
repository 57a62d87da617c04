import type { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import type { ConnectionOptions, SecureContext, TLSSocket } from 'node:tls';
import type { TlsOptions } from '../../client/options.js';
import { getErrorCode, getErrorMessage } from '../../http/errors.js';
import { getBareHostname } from '../../http/url.js';
import { tls } from '../../platform/lazy.cjs';
import { createLruCache } from '../../platform/lru-cache.js';
import { type DownloadIssuer, IssuerCertificates } from './issuer-certificates.js';
import { toTlsError } from './tls-error.js';

const MAX_CACHED_PEERS = 1000;
const MISSING_ISSUER = /^UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT_LOCALLY|GET_ISSUER_CERT)$/;

/** The other end of a TLS connection. */
export interface TlsPeer {
  url: URL;
  /** The proxy that the connection goes through. */
  proxy?: URL | undefined;
  /** Default: the `servername` option, else the hostname of `url`. */
  servername?: string | undefined;
  /** The ALPN protocols to offer. */
  protocols: string[];
  /** Opens a new connection to the peer. */
  openSocket(): Promise<Socket>;
  /** Receives the duration of each handshake. */
  onHandshake?(durationMs: number): void;
}

/** Makes TLS connections with one set of options. */
export class TlsConnector {
  readonly #options: TlsOptions;
  readonly #downloadIssuer: DownloadIssuer;
  /** By proxy and peer. Resuming a session through another proxy would tell the server that both are one client. */
  readonly #sessions = createLruCache<Buffer>(MAX_CACHED_PEERS);
  /** By proxy and peer, so that the certificates that one server points to never affect another's verification. */
  readonly #completedContexts = createLruCache<SecureContext>(MAX_CACHED_PEERS);
  #context: SecureContext | undefined;
  #issuers: IssuerCertificates | undefined;

  constructor(options: TlsOptions, downloadIssuer: DownloadIssuer) {
    this.#options = options;
    this.#downloadIssuer = downloadIssuer;
  }

  /** Connects to `peer`. If it omits an intermediate certificate, fetches that and connects again. */
  async connect(peer: TlsPeer): Promise<TLSSocket> {
    const key = `${peer.proxy?.href} ${peer.url.host} ${peer.servername}`;
    const completed = this.#completedContexts.get(key);
    try {
      return await this.#connectVerified(peer, key, completed);
    } catch (error) {
      const cause = error instanceof Error ? error.cause : undefined;
      if (completed && this.#completedContexts.delete(key) && /ISSUER|LEAF|SELF_SIGNED/.test(getErrorCode(cause))) {
        // The server has changed its CA.
        return this.connect(peer);
      }
      if (!MISSING_ISSUER.test(getErrorCode(cause))) throw error;
      const context = await this.#completeContext(peer, cause);
      const socket = await this.#connectVerified(peer, key, context);
      this.#completedContexts.set(key, context);
      return socket;
    }
  }

  async #connectVerified(peer: TlsPeer, key: string, secureContext: SecureContext | undefined): Promise<TLSSocket> {
    const options = { session: this.#sessions.get(key), ...(secureContext && { secureContext }) };
    try {
      return await this.#handshake(peer, options, (session) => this.#sessions.set(key, session));
    } catch (error) {
      this.#sessions.delete(key);
      throw error;
    }
  }

  /** Node discards the certificates of a failed handshake, so they are read from a connection that carries no request. */
  async #completeContext(peer: TlsPeer, verificationError: unknown): Promise<SecureContext> {
    const probe = await this.#handshake(peer, { rejectUnauthorized: false });
    const leaf = probe.getPeerX509Certificate();
    const sent: X509Certificate[] = [];
    for (let each = leaf?.issuerCertificate; each; each = each.issuerCertificate) sent.push(each);
    probe.destroy();
    try {
      if (!leaf) throw new Error('the server sent no certificate');
      this.#issuers ??= new IssuerCertificates(this.#options.ca, this.#downloadIssuer);
      const ca = await this.#issuers.completeChain(leaf, sent, peer.proxy);
      // Without partial chains, OpenSSL uses a certificate that is not self-signed as a link but never as an anchor.
      return tls().createSecureContext({ ...this.#options, ca, allowPartialTrustChain: false });
    } catch (error) {
      throw toTlsError(verificationError, getErrorMessage(error));
    }
  }

  async #handshake(peer: TlsPeer, overrides: ConnectionOptions, onSession?: (session: Buffer) => void) {
    const socket = await peer.openSocket();
    const host = getBareHostname(peer.url);
    const startedAt = performance.now();
    try {
      this.#context ??= tls().createSecureContext(this.#options);
      const secured = tls().connect({
        ...this.#options,
        secureContext: this.#context,
        servername: peer.servername || this.#options.servername || (isIP(host) ? undefined : host),
        ALPNProtocols: peer.protocols,
        host,
        socket,
        ...overrides,
      });
      if (onSession) secured.on('session', onSession);
      // TLS 1.3 refuses a client certificate after the handshake; left open, the socket would report only its end.
      secured.on('error', (alert) => secured.destroy(alert));
      await once(secured, 'secureConnect');
      peer.onHandshake?.(performance.now() - startedAt);
      return secured;
    } catch (error) {
      socket.destroy();
      throw toTlsError(error);
    }
  }
}
