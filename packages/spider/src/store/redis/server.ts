import { isIP } from 'node:net';
import { unescape as unescapePart } from 'node:querystring';
import type { Redis } from 'ioredis';
import { createUsageError, SpiderError } from '../../model/errors.js';
import { importOptionalPeer } from '../../platform/optional-peer.js';

/** A connection with no reply for this long after a command is considered dead. */
const SOCKET_TIMEOUT_MS = 10_000;

export interface RedisServer {
  /** How messages name it, with no credentials. */
  label: string;
  /** Makes one connection, which never reconnects or resends by itself. */
  connect(): Promise<Redis>;
}

export async function parseRedisServer(location: string): Promise<RedisServer> {
  const url = URL.canParse(location) ? new URL(location) : undefined;
  // With a raw / ? or # in the password, part of it would be parsed as the host and be logged.
  if (!url?.hostname || !/^\/?\d*$/.test(url.pathname) || url.search || url.hash) {
    const form = 'redis://[user:password@]host[:port][/database], with the password percent-encoded';
    throw createUsageError(`The store's URL must have the form ${form}`);
  }
  const { Redis } = await importOptionalPeer(
    'ioredis',
    import('ioredis'),
    (installCommand, options) =>
      new SpiderError('STORE', `A Redis store needs the ioredis package: ${installCommand}`, options),
  );
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const database = Number(url.pathname.slice(1));
  // As in redis-cli, a lone word before the @ is the password.
  const [username, password] = url.password ? [url.username, url.password] : ['', url.username];
  const options = {
    host,
    port: Number(url.port || 6379),
    username: unescapePart(username),
    password: unescapePart(password),
    tls: url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
    lazyConnect: true,
    retryStrategy: null,
    enableReadyCheck: false,
    disableClientInfo: true,
    connectTimeout: 5000,
    disconnectTimeout: 0,
    socketTimeout: SOCKET_TIMEOUT_MS,
  };
  return {
    label: `Redis at ${url.host}${database ? `/${database}` : ''}`,
    async connect() {
      const client = new Redis(options);
      let reason: unknown;
      client.on('error', (error) => {
        reason ??= error;
      });
      try {
        await client.connect();
        // The client's own `db` option falls back to database 0 when the number is refused.
        if (database) await client.select(database);
        return client;
      } catch (error) {
        client.disconnect();
        throw reason ?? error;
      }
    },
  };
}
