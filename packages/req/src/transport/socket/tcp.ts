import { connect, isIP, type Socket } from 'node:net';
import { getErrorCode } from '../../http/errors.js';

/** The Connection Attempt Delay of RFC 8305. */
const ATTEMPT_DELAY_MS = 250;
const SOCKET_OPTIONS = { noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000, highWaterMark: 64 * 1024 };

/** Alternates IPv4 and IPv6, starting with the family that the resolver prefers. */
function interleaveFamilies(addresses: readonly string[]): string[] {
  const [first = [], second = []] = Map.groupBy(new Set(addresses), isIP).values();
  return [...first.flatMap((address) => [address, ...second.splice(0, 1)]), ...second];
}

/**
 * Connects to whichever of `addresses` accepts first. Node's `autoSelectFamily` cancels an attempt when it starts
 * the next one, and so fails if the only working address is slow.
 * @param signal Destroys the socket, also after it has connected.
 */
export function connectTcp(addresses: readonly string[], port: number, signal: AbortSignal): Promise<Socket> {
  const { promise, resolve, reject } = Promise.withResolvers<Socket>();
  const untried = interleaveFamilies(addresses);
  const attempts = new Set<Socket>();
  const errors: Error[] = [];
  let connected: Socket | undefined;
  let timer: NodeJS.Timeout | undefined;

  function startAttempt(): void {
    clearTimeout(timer);
    const host = signal.aborted ? undefined : untried.shift();
    if (host === undefined) {
      if (attempts.size) return;
      const code = getErrorCode(errors[0]);
      return void reject(
        errors.length > 1 ? Object.assign(new AggregateError(errors), { code }) : (errors[0] ?? signal.reason),
      );
    }
    if (untried.length) timer = setTimeout(startAttempt, ATTEMPT_DELAY_MS);
    const socket = connect({ host, port, ...SOCKET_OPTIONS });
    attempts.add(socket);
    // The listener stays, because a connected socket has no other until its user adds one.
    socket.on('error', (error) => {
      if (!attempts.delete(socket)) return;
      errors.push(error);
      startAttempt();
    });
    socket.once('connect', () => {
      clearTimeout(timer);
      for (const other of attempts) if (other !== socket) other.destroy();
      attempts.clear();
      connected = socket;
      resolve(socket);
    });
  }

  signal.addEventListener('abort', () => {
    for (const socket of connected ? [connected] : attempts) socket.destroy(signal.reason);
  });
  startAttempt();
  return promise;
}
