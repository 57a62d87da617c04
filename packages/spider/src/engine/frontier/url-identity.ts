import { compilePatterns, type HttpRequest, stripFragment } from '@spinneret/req';
import type { Settings } from '../../model/settings.js';
import { createDedupeKey } from './dedupe-key.js';
import { createParameterFilter, type ParameterFilter } from './ignored-parameters.js';

/** A fragment that a client-side router reads. `#/` alone is the page itself. */
const HASH_ROUTE = /^[^#]*(#(?:!\/?|\/)[^/].*)/s;

/** Decides which URLs name the same page, under a spider's `ignoreParams` and `hashRoutes`. */
export class UrlIdentity {
  readonly #filterParameters: ParameterFilter;
  readonly #hasHashRoutes: ((url: URL) => boolean) | undefined;

  constructor({ ignoreParams, hashRoutes }: Pick<Settings, 'ignoreParams' | 'hashRoutes'>) {
    this.#filterParameters = createParameterFilter(ignoreParams);
    if (hashRoutes) this.#hasHashRoutes = hashRoutes === true ? () => true : compilePatterns(hashRoutes);
  }

  /** Returns the absolute `url` without its fragment, unless that is a hash route. */
  stripAnchor(url: string): string {
    return stripFragment(url) + this.#getHashRoute(url);
  }

  createKey(target: HttpRequest | string, session?: string): string {
    const url = typeof target === 'string' ? target : target.url;
    return createDedupeKey(target, session, this.#filterParameters, this.#getHashRoute(url));
  }

  /** The key under which Spinneret 0.1 stored `target`, whose URL then included `userInfo` and every parameter. */
  createLegacyKey(target: HttpRequest | string, session: string | undefined, userInfo: string | undefined): string {
    const url = typeof target === 'string' ? target : target.url;
    const addUserInfo = (text: string) => (userInfo ? text.replace('://', () => `://${userInfo}@`) : text);
    const legacyTarget = typeof target === 'string' ? addUserInfo(url) : target.clone().setUrl(addUserInfo(url));
    return createDedupeKey(legacyTarget, session, undefined, this.#getHashRoute(url));
  }

  #getHashRoute(url: string): string {
    const route = this.#hasHashRoutes && HASH_ROUTE.exec(url)?.[1];
    const parsed = route && URL.parse(url);
    return parsed && this.#hasHashRoutes?.(parsed) ? parsed.hash : '';
  }
}
