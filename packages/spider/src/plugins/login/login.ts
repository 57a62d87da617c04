import { checks, type HttpResponse } from '@spinneret/req';
import type { Plugin } from '../../api/spider.js';
import { validateOptions } from '../../model/validation.js';
import { LoginGuard } from './guard.js';
import { getPageName, type LoginContext, LoginSession } from './session.js';

export type { LoginContext };

export interface LoginOptions {
  /** Logs in with `ctx.fetch`. If it throws, the crawl stops. */
  login(ctx: LoginContext): unknown;
  /** Whether a response, or a hop of its redirects, shows that the session has ended. */
  isLoggedOut(resp: HttpResponse): boolean | Promise<boolean>;
  /** The named session to log in. Default: the one that tasks have by default. */
  session?: string;
}

/**
 * Logs in before the crawl and once for each expiry, and repeats the pages that were logged out.
 * @example
 * spider.use(withLogin({
 *   login: async (ctx) => ctx.fetch((await ctx.fetch(loginUrl)).form({ fields: { username, password } })),
 *   isLoggedOut: (resp) => resp.url.includes('/login'),
 * }));
 */
export function withLogin(options: LoginOptions): Plugin {
  validateOptions('withLogin', options, {
    login: checks.required(checks.function),
    isLoggedOut: checks.required(checks.function),
    session: checks.name,
  });
  const { login, isLoggedOut, session: sessionName } = options;
  return {
    name: 'login',
    setup(spider) {
      let run: { session: LoginSession; guard: LoginGuard } | undefined;
      spider.onStart((ctx) => {
        const onLogin = () => {
          ctx.log.info(spider.stats.counters.logins ? 'A page was logged out; sent the login again' : 'Sent the login');
          spider.count('logins');
        };
        const session = new LoginSession({
          ctx,
          jar: spider.cookies(sessionName),
          session: sessionName,
          login,
          onLogin,
        });
        run = { session, guard: new LoginGuard(session, isLoggedOut) };
        return session.renew(() => !ctx.joined);
      });
      spider.onFinish(() => {
        run = undefined;
      });
      spider.use((next) => (request) => {
        const { call, parsedUrl } = request;
        const loginPages = run?.session.loginPages.getStore();
        loginPages?.add(getPageName(parsedUrl));
        if (!run || loginPages || call.purpose === 'robots' || call.session !== sessionName) return next(request);
        // Another site's login page says nothing about this session.
        const isOwnSite = !call.foreign || run.session.coversUrl(parsedUrl);
        return isOwnSite ? run.guard.sendHop(request, next) : next(request);
      });
    },
  };
}
