import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { getErrorCode } from '@spinneret/req';
import { tryOrUndefined } from '../../platform/errors.js';
import { getOwnIdentity, getProcessState } from '../../platform/process-identity.js';

/** A claim whose process is not visible from here, as in another container, expires this long after its renewal. */
const CLAIM_TIMEOUT_MS = 5000;
/** The timeout of a file in the lock's directory whose name identifies no process. */
const ANONYMOUS_TIMEOUT_MS = 1000;
/** The file by which a waiting process tells the holder that the lock is contended. */
const WAITING = 'waiting';

/** The name identifies the process, so that a claim is complete as soon as it exists. */
function createClaimName(): string {
  const { host, namespace, pid, startTime } = getOwnIdentity();
  const identity = Buffer.from(JSON.stringify([host, namespace, pid, startTime])).toString('base64url');
  return `${randomUUID().slice(0, 8)}.${identity}`.slice(0, 255);
}

function isAbandoned(directory: string, name: string): boolean {
  const state = tryOrUndefined(() => {
    const [host, namespace, pid, startTime] = JSON.parse(String(Buffer.from(name.slice(9), 'base64url')));
    return getProcessState({ host, namespace: namespace ?? undefined, pid, startTime: startTime ?? undefined });
  });
  if (state === 'running' || state === 'ended') return state === 'ended';
  const renewedAt = statSync(join(directory, name), { throwIfNoEntry: false })?.mtimeMs;
  return (
    renewedAt !== undefined && Math.abs(Date.now() - renewedAt) > (state ? CLAIM_TIMEOUT_MS : ANONYMOUS_TIMEOUT_MS)
  );
}

/** Excludes other processes from a file. Each writes its claim before it lists the others', so never do two proceed. */
export class FileLock {
  /** Whether another process has asked for the lock. */
  isContended = false;
  readonly #directory: string;
  readonly #name = createClaimName();
  readonly #claimPath: string;
  #renewal: NodeJS.Timeout | undefined;

  constructor(path: string) {
    this.#directory = `${path}.lock`;
    this.#claimPath = join(this.#directory, this.#name);
  }

  /** Waits for the lock. If an earlier holder died with it, runs `repair` before that holder's claim is removed. */
  async acquire(repair: () => Promise<void>): Promise<void> {
    let others = this.#claimLock();
    for (; !others; others = this.#claimLock()) await sleep(Math.random() * 10);
    const renewClaim = () => tryOrUndefined(() => utimesSync(this.#claimPath, new Date(), new Date()));
    this.#renewal = setInterval(renewClaim, CLAIM_TIMEOUT_MS / 5).unref();
    if (others.some((name) => name !== WAITING)) await repair();
    for (const name of others) rmSync(join(this.#directory, name), { force: true });
  }

  /** False if another process took the lock while this one was suspended. */
  get isHeld(): boolean {
    return this.#renewal !== undefined && existsSync(this.#claimPath);
  }

  release(): void {
    clearInterval(this.#renewal);
    this.#renewal = undefined;
    tryOrUndefined(() => rmSync(this.#claimPath));
    tryOrUndefined(() => rmdirSync(this.#directory));
  }

  /** Returns the other files in the lock's directory, or undefined if the lock was not acquired. */
  #claimLock(): string[] | undefined {
    try {
      mkdirSync(this.#directory, { recursive: true });
      writeFileSync(this.#claimPath, '');
    } catch (error) {
      // The last holder has just removed the directory.
      if (getErrorCode(error) === 'ENOENT') return undefined;
      throw error;
    }
    const others = readdirSync(this.#directory).filter((name) => name !== this.#name);
    this.isContended ||= others.includes(WAITING);
    if (others.every((name) => name === WAITING || isAbandoned(this.#directory, name))) return others;
    this.isContended = true;
    writeFileSync(join(this.#directory, WAITING), '');
    rmSync(this.#claimPath, { force: true });
    return undefined;
  }
}
