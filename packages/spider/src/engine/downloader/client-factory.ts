import {
  type Client,
  type ClientOptions,
  type CookieJar,
  createClient,
  HeaderMap,
  HttpRequest,
  type Middleware,
  type Policy,
  parseHttpUrl,
  redactUrl,
  withCookies,
  withRefresh,
} from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import type { Settings } from '../../model/settings.js';

const DEFAULT_USER_AGENT = 'Spinneret/0.1';

/** Creates a spider's clients and requests. Built-in middlewares become policies, which the engine enforces. */
export class ClientFactory {
  /** Has the spider's client options; seeds are built on it. */
  readonly baseClient: Client;
  readonly #settings: Settings;
  readonly #middlewares: Middleware[] = [];
  readonly #policies: Policy[] = [];
  readonly #ownClients: WeakSet<object>;

  /** `ownClients` holds the clients that this spider has created or was given. */
  constructor(
    settings: Settings,
    options: ClientOptions,
    middlewares: readonly Middleware[],
    ownClients: WeakSet<object>,
  ) {
    this.#settings = settings;
    this.baseClient = settings.client?.extend(options, []) ?? createClient(options);
    this.#ownClients = ownClients.add(this.baseClient).add(settings.client ?? this.baseClient);
    for (const middleware of [...(settings.client?.middlewares ?? []), ...middlewares]) this.#addMiddleware(middleware);
  }

  get userAgent(): string {
    return (
      this.#settings.userAgent ?? new HeaderMap(this.baseClient.options.headers).get('user-agent') ?? DEFAULT_USER_AGENT
    );
  }

  getPolicies<Kind extends Policy['kind']>(kind: Kind): Extract<Policy, { kind: Kind }>[] {
    return this.#policies.filter((policy): policy is Extract<Policy, { kind: Kind }> => policy.kind === kind);
  }

  /** The client that sends a run's requests. By default only trusted hosts may be private. */
  createRunClient(
    jar: CookieJar,
    isTrusted: (hostname: string) => boolean,
    addCredentials: Middleware,
    innermost: readonly Middleware[],
  ): Client {
    const allowed = this.baseClient.options.allowPrivateNetwork;
    const allowPrivateNetwork =
      allowed === true || ((hostname: string) => isTrusted(hostname) || (!!allowed && allowed(hostname)));
    // The spider judges statuses itself, by `acceptStatus` and `retryStatus`.
    const options = { headers: { 'user-agent': this.userAgent }, allowPrivateNetwork, throwHttpErrors: false };
    const client = this.baseClient.extend(options, [
      // Outermost, so that a cache and an archive keep the page as it was sent.
      ...(this.#settings.followRefresh === false ? [] : [withRefresh()]),
      addCredentials,
      withCookies({ jar }),
      ...this.#middlewares,
      ...innermost,
    ]);
    this.#ownClients.add(client);
    return client;
  }

  /** A copy of a user's request, with its URL made absolute by `resolve`. */
  adoptRequest(request: HttpRequest, resolve?: (url: string) => string | undefined): HttpRequest {
    const { client } = request;
    if (!this.#ownClients.has(client) && (client.middlewares.length > 0 || Object.keys(client.options).length > 0)) {
      throw createUsageError(
        `The request for ${redactUrl(request.url)} was built on another client, whose settings would be lost. ` +
          'Build it with req, or give that client to createSpider({ client })',
      );
    }
    const copy = request.clone(this.baseClient);
    const { requestEncoding } = this.baseClient.options;
    if (requestEncoding && !copy.settings.requestEncoding) copy.setRequestEncoding(requestEncoding);
    if (!URL.canParse(copy.url)) copy.setUrl(resolve?.(copy.url) ?? copy.url);
    // An unusable link is a skip, but a mistake in building the request is reported to the caller.
    if (parseHttpUrl(copy.url)) copy.validate();
    return copy;
  }

  /** A request for a target: a copy if it is one already, else a GET. */
  createRequest(target: HttpRequest | URL | string, resolve?: (url: string) => string | undefined): HttpRequest {
    if (target instanceof HttpRequest) return this.adoptRequest(target, resolve);
    return this.baseClient.get(resolve?.(String(target)) ?? String(target).trim());
  }

  /** Frees the sockets, unless they belong to the user's client. */
  async close(): Promise<void> {
    if (!this.#settings.client) await this.baseClient.close();
  }

  #addMiddleware(middleware: Middleware): void {
    const { policy } = middleware;
    if (policy?.kind === 'cookies') {
      const message = 'The spider keeps cookies itself, so withCookies would be a second jar. Use spider.cookies()';
      throw createUsageError(message);
    }
    if (policy?.kind === 'retry' && this.getPolicies('retry').length > 0) {
      throw createUsageError('The spider has one retry loop, and withRetry was given twice');
    }
    if (policy) this.#policies.push(policy);
    else this.#middlewares.push(middleware);
  }
}
