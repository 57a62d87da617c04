import { execFileSync } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { getErrorCode } from '@spinneret/req';
import { tryOrUndefined } from './errors.js';

/** Identifies a process across pid reuse and reboots. */
export interface ProcessIdentity {
  host: string;
  /** Distinguishes containers that have the same host name but their own process ids. */
  namespace: string | undefined;
  pid: number;
  /** Undefined if the system does not report it. */
  startTime: string | undefined;
}

function readStartTime(pid: number): string | undefined {
  return tryOrUndefined(() => {
    if (process.platform !== 'linux') {
      const options = { encoding: 'utf8', stdio: 'pipe', env: { ...process.env, LC_ALL: 'C', TZ: 'UTC' } } as const;
      return execFileSync('ps', ['-o', 'lstart=', '-p', String(pid)], options).trim();
    }
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    return fields[0] === 'Z' ? 'ended' : `${boot} ${fields[19]}`;
  });
}

let ownIdentity: ProcessIdentity | undefined;

export function getOwnIdentity(): ProcessIdentity {
  ownIdentity ??= {
    host: hostname(),
    namespace: tryOrUndefined(() => readlinkSync('/proc/self/ns/pid')),
    pid: process.pid,
    startTime: readStartTime(process.pid),
  };
  return ownIdentity;
}

/** `'running'` and `'ended'` are proven; a process on another host, or one that cannot be distinguished from another, is unknown. */
export function getProcessState({ host, namespace, pid, startTime }: ProcessIdentity): 'running' | 'ended' | 'unknown' {
  if (host !== getOwnIdentity().host || namespace !== getOwnIdentity().namespace) return 'unknown';
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (getErrorCode(error) === 'ESRCH') return 'ended';
  }
  const current = pid === process.pid ? getOwnIdentity().startTime : readStartTime(pid);
  if (startTime === undefined || current === undefined) return 'unknown';
  return current === startTime ? 'running' : 'ended';
}
