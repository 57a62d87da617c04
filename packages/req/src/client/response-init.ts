import type { Readable } from 'node:stream';
import type { HeadersInput } from '../http/headers.js';
import type { HttpRequest } from './request.js';

/** The timings of the last hop, in milliseconds. */
export interface Timings {
  /** The duration of the DNS lookup, which is part of `connectMs`. 0 on a reused socket and for an IP address. */
  readonly dnsMs: number;
  /** The duration of the TLS handshake with the origin, which is part of `connectMs`. 0 on a reused socket. */
  readonly tlsMs: number;
  /** Until the request could be written: DNS, TCP, the proxy and TLS. Near 0 on a reused socket. */
  readonly connectMs: number;
  /** Until the response's headers had arrived. */
  readonly firstByteMs: number;
  /** Until its body had arrived; for a stream, its headers. */
  readonly totalMs: number;
}

/** A response that redirected. */
export interface Redirect {
  readonly url: string;
  readonly status: number;
}

/** The constructor argument of `HttpResponse`. */
export interface ResponseInit {
  request: HttpRequest;
  status: number;
  statusText?: string;
  headers?: HeadersInput;
  /** A string is stored as UTF-8. */
  body?: Uint8Array | string;
  /** The final URL, when it is not the request's. */
  url?: string;
  redirectChain?: readonly Redirect[];
  /** The URLs that redirected, if their statuses are unknown. Each counts as a 302. */
  redirects?: readonly string[];
  /** Those that are left out are 0. */
  timings?: Partial<Timings>;
  fromCache?: boolean;
  proxy?: string;
  stream?: Readable;
}
