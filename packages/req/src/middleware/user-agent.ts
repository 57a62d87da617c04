import type { Call } from '../client/call.js';
import type { Middleware } from '../client/handler.js';
import { ReqError } from '../http/errors.js';
import { HeaderMap } from '../http/headers.js';
import { crypto, userAgents } from '../platform/lazy.cjs';

/**
 * Assigns each call a User-Agent from the list, by default one of today's common browsers. A redirect chain and a
 * session keep theirs. It replaces the client's default, but not one set on the request.
 * @example client.use(withRandomUserAgent());
 */
export function withRandomUserAgent(list: readonly string[] | { userAgents?: readonly string[] } = {}): Middleware {
  const choices = 'length' in list ? list : (list.userAgents ?? userAgents());
  if (!Array.isArray(choices) || choices.length === 0) {
    throw new ReqError('INVALID_REQUEST', 'withRandomUserAgent needs a list of at least one user agent');
  }
  const salt = crypto().randomUUID();
  const chosen = new WeakMap<Call, number>();
  const pickNumber = ({ session }: Call) =>
    session
      ? crypto()
          .createHash('sha256')
          .update(salt + session)
          .digest()
          .readUInt32BE()
      : crypto().randomInt(2 ** 32);
  return (next) => (request) => {
    const { call, client, headers } = request;
    const own = headers.get('user-agent');
    if (own !== null && own !== new HeaderMap(client.options.headers).get('user-agent')) return next(request);
    const number = chosen.get(call) ?? pickNumber(call);
    chosen.set(call, number);
    return next(request.setUserAgent(choices[number % choices.length]));
  };
}
