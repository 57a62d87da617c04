import { getBasicCredentials, HeaderMap, type Middleware } from '@spinneret/req';
import type { Task } from '../../model/task.js';

const HAS_USER_INFO = /^https?:\/\/[^/?#]*@/i;

const createEntryKey = (origin: string, session = '') => `${origin} ${session}`;
const getUsername = (userInfo: string) => userInfo.split(':', 1)[0];
const removeUserInfo = (url: string) =>
  url.replace(HAS_USER_INFO, (prefix) => prefix.slice(0, prefix.indexOf('//') + 2));

/** The `user:password` of the seeds' URLs, by origin and session. They are sent as a header, and are in no task. */
export class SeedCredentials {
  readonly #userInfoByKey = new Map<string, string>();
  #save: ((key: string, userInfo: string) => void) | undefined;

  /** Moves the credentials out of the URL of `seed`. A second user of one origin gets a session of that name. */
  extractFromSeed(seed: Task): void {
    if (!HAS_USER_INFO.test(seed.url)) return;
    const { origin, username, password } = new URL(seed.url);
    this.#removeFromTask(seed);
    if (!username && !password) return;
    const firstUserInfo = this.#userInfoByKey.get(createEntryKey(origin));
    const isOtherUser = firstUserInfo !== undefined && getUsername(firstUserInfo) !== username;
    if (isOtherUser) seed.session ??= `user ${username}`;
    const userInfo = password ? `${username}:${password}` : username;
    for (const session of new Set([seed.session, isOtherUser ? seed.session : undefined])) {
      this.#userInfoByKey.set(createEntryKey(origin, session), userInfo);
      this.#save?.(createEntryKey(origin, session), userInfo);
    }
  }

  /** Spinneret 0.1 stored a seed's credentials in the URL of each task that descended from it. */
  extractFromStoredTask(task: Task): void {
    if (!task.url.includes('@')) return;
    if (!HAS_USER_INFO.test(task.url) || !(task.isSeed || HAS_USER_INFO.test(task.referrer ?? ''))) return;
    if (this.findUserInfo(task.request.parsedUrl, task.session) === undefined) this.extractFromSeed(task);
    else this.#removeFromTask(task);
  }

  /** The credentials for `url`. Those of an http origin also apply to its https upgrade. */
  findUserInfo(url: URL, session: string | undefined): string | undefined {
    if (this.#userInfoByKey.size === 0) return undefined;
    const findForOrigin = (origin: string) =>
      this.#userInfoByKey.get(createEntryKey(origin, session)) ?? this.#userInfoByKey.get(createEntryKey(origin));
    return findForOrigin(url.origin) ?? (url.port === '' ? findForOrigin(`http://${url.host}`) : undefined);
  }

  /** Takes an entry from the store, unless a seed has provided a newer one. */
  restoreEntry(key: string, userInfo: string): void {
    this.#userInfoByKey.getOrInsert(key, userInfo);
  }

  /** Passes every current and later entry to `save`. */
  persistWith(save: (key: string, userInfo: string) => void): void {
    this.#save = save;
    for (const [key, userInfo] of this.#userInfoByKey) save(key, userInfo);
  }

  listKeys(): string[] {
    return [...this.#userInfoByKey.keys()];
  }

  /** Adds the Authorization header to each hop whose origin has credentials. */
  readonly middleware: Middleware = (next) => (request) => {
    if (this.#userInfoByKey.size === 0) return next(request);
    const { call, headers, parsedUrl, settings } = request;
    const userInfo = parsedUrl.username ? undefined : this.findUserInfo(parsedUrl, call.session);
    const isApplicable = userInfo !== undefined && !settings.removedHeaders?.includes('authorization');
    const authorization = isApplicable ? getBasicCredentials(new URL(`http://${userInfo}@host`)) : undefined;
    // The hops of a call share `ownHeaders`, so each hop replaces it.
    if (call.crossedOrigin) call.ownHeaders = authorization ? new HeaderMap({ authorization }) : undefined;
    else if (authorization && !headers.has('authorization')) headers.set('authorization', authorization);
    return next(request);
  };

  #removeFromTask(task: Task): void {
    task.setUrl(removeUserInfo(task.url));
    task.referrer &&= removeUserInfo(task.referrer);
  }
}
