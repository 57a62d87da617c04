import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';

/** What a process was started as, if the command itself started it. */
export type Role = { kind: 'daemon' } | { kind: 'worker'; store: string; name: string; syncStore?: boolean };

const ROLE_VARIABLE = 'SPINNERET_ROLE';

export const role: Role | undefined = process.env[ROLE_VARIABLE] ? JSON.parse(process.env[ROLE_VARIABLE]) : undefined;
// A command that a spider starts must not inherit the role.
delete process.env[ROLE_VARIABLE];

/** Read now, since a script may change them. */
const cwd = process.cwd();
const args = [...process.execArgv, ...process.argv.slice(1)];

/** Runs this same command again, in another role. */
export function spawnInRole(childRole: Role, options: SpawnOptions, nodeFlags: string[] = []): ChildProcess {
  const env = { ...process.env, [ROLE_VARIABLE]: JSON.stringify(childRole) };
  return spawn(process.execPath, [...nodeFlags, ...args], { cwd, env, windowsHide: true, ...options });
}

/** Tells the process that started this one, if it still listens. */
export function sendToParent(message: object): Promise<unknown> {
  return new Promise((resolve) => (process.send ? process.send(message, undefined, {}, resolve) : resolve(null)));
}
