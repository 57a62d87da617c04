import { createHash } from 'node:crypto';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { getErrorMessage } from '@spinneret/req';
import type { Redis } from 'ioredis';
import { LostWritesError, SpiderError } from '../../model/errors.js';
import type { Clock } from '../../platform/clock.js';
import { systemClock } from '../../platform/clock.js';
import { toError } from '../../platform/errors.js';
import { INITIAL_CONFIG } from '../scheduler-constants.js';
import type { Store } from '../store.js';
import { BATCH_SCRIPT } from './scripts.js';
import type { RedisServer } from './server.js';
import { toJson } from './wire.js';

const BATCH_SHA = createHash('sha1').update(BATCH_SCRIPT).digest('hex');
const RECONNECT_TIMEOUT_MINUTES = 15;
/** Replies from a server that is starting, busy, or failing over. */
const TRANSIENT_REPLY = /^(?:LOADING|BUSY|READONLY|MASTERDOWN|NOREPLICAS|UNBLOCKED|ERR max number of clients)/;

export interface BatchClientOptions {
  server: RedisServer;
  client: Redis;
  /** The crawl's keys, then the key for this client's last reply. */
  keys: string[];
  clock: Clock;
  warn(message: string): void;
}

interface Call {
  json: string;
  isReadOnly: boolean;
  resolve(result: never): void;
  reject(error: Error): void;
}

/**
 * Sends calls to Redis in numbered batches, one at a time. A batch is resent until it gets a reply, and the script
 * stores its last reply; so calls keep their order and take effect once, whatever happens to the connection.
 */
export class RedisBatchClient {
  config = INITIAL_CONFIG;
  readonly #options: BatchClientOptions;
  #client: Redis | undefined;
  #waiting: Call[] = [];
  #writeBatchCount = 0;
  #sending: Promise<void> | undefined;
  #closedError: SpiderError | undefined;

  constructor(options: BatchClientOptions) {
    this.#options = options;
    this.#client = options.client;
    this.#client.stream.unref();
  }

  call<Result>(name: keyof Store, ...parameters: unknown[]): Promise<Result> {
    if (this.#closedError) return Promise.reject(this.#closedError);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ json: toJson([name, ...parameters]), isReadOnly: name.startsWith('read'), resolve, reject });
      this.#sending ??= this.#sendAll();
    });
  }

  async close(): Promise<void> {
    this.#closedError ??= new SpiderError('STORE', `The connection to ${this.#options.server.label} is closed`);
    await this.#sending;
    this.#client?.stream.ref();
    // If this fails, the key expires by itself.
    if (this.#writeBatchCount > 0) await this.#client?.del(this.#options.keys.slice(-1)).catch(() => {});
    this.#disconnect();
  }

  async #sendAll(): Promise<void> {
    await setImmediate();
    while (this.#waiting.length > 0) {
      const calls = this.#waiting.splice(0);
      try {
        const [, ...results] = JSON.parse(await this.#sendWithRetries(calls));
        for (const [index, call] of calls.entries()) call.resolve((results[index] ?? undefined) as never);
      } catch (error) {
        this.#closedError = this.#toStoreError(toError(error));
        for (const call of [...calls, ...this.#waiting.splice(0)]) call.reject(this.#closedError);
      }
    }
    // An idle store keeps no process alive.
    this.#client?.stream.unref();
    this.#sending = undefined;
  }

  async #sendWithRetries(calls: Call[]): Promise<string> {
    const { server, keys, clock, warn } = this.#options;
    const isReadOnly = calls.every((call) => call.isReadOnly);
    if (!isReadOnly) this.#writeBatchCount++;
    const json = [JSON.stringify(this.config), `[${calls.map((call) => call.json).join()}]`];
    const time = clock === systemClock ? '' : clock.now();
    const parameters = [...keys, this.#writeBatchCount, ...json, time, isReadOnly ? 'read' : 'write'];
    let lostAt: number | undefined;
    for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 2, 500)) {
      try {
        const reply = await this.#sendCommand(parameters);
        if (lostAt !== undefined) warn(`${server.label} is back after ${Math.round((Date.now() - lostAt) / 1000)} s`);
        return reply;
      } catch (thrown) {
        const { name, message } = toError(thrown);
        if (name === 'ReplyError' && !TRANSIENT_REPLY.test(message)) throw thrown;
        this.#disconnect();
        if (lostAt === undefined)
          warn(`Lost ${server.label} (${message}); waiting up to ${RECONNECT_TIMEOUT_MINUTES} minutes`);
        lostAt ??= Date.now();
        if (Date.now() - lostAt > RECONNECT_TIMEOUT_MINUTES * 60_000) {
          throw new Error(`no reply for ${RECONNECT_TIMEOUT_MINUTES} minutes (${message})`);
        }
        await sleep(pauseMs);
      }
    }
  }

  async #sendCommand(parameters: (string | number)[]): Promise<string> {
    const { server, keys } = this.#options;
    this.#client ??= await server.connect();
    this.#client.stream.ref();
    try {
      return String(await this.#client.evalsha(BATCH_SHA, keys.length, ...parameters));
    } catch (error) {
      if (!getErrorMessage(error).startsWith('NOSCRIPT')) throw error;
      return String(await this.#client.eval(BATCH_SCRIPT, keys.length, ...parameters));
    }
  }

  /** The client's error is not kept as a cause: it carries the command's arguments, a password among them. */
  #toStoreError({ message }: Error): SpiderError {
    const hasLostWrites = message.startsWith('LOSTWRITES');
    const problem = hasLostWrites
      ? 'has lost writes that it had confirmed: it was emptied, or restarted without its latest data (see appendonly)'
      : `failed: ${message}`;
    const reason = `${this.#options.server.label} ${problem}. Run again to resume from what it holds.`;
    return hasLostWrites ? new LostWritesError(reason) : new SpiderError('STORE', reason);
  }

  #disconnect(): void {
    this.#client?.disconnect();
    this.#client = undefined;
  }
}
