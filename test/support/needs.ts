import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

const directories = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];

/**
 * The path of a program on PATH, or of a directory, that some tests need. When it is missing this says which
 * tests are skipped and returns undefined; in CI it throws. Use as `describe.runIf(needs('wget', 'wget tests'))`.
 */
export function needs(name: string, tests: string): string | undefined {
  const found = (isAbsolute(name) ? [name] : directories.map((directory) => join(directory, name))).find(existsSync);
  if (found) return found;
  if (process.env.CI) throw new Error(`${name} is missing, and CI must run the ${tests}`);
  process.stderr.write(`Skipping the ${tests}: ${name} is missing\n`);
  return undefined;
}

/** One set of the public test data in CONFORMANCE_DIR, or undefined, with a message, when that is unset. */
export function conformance(set: string): string | undefined {
  if (process.env.CONFORMANCE_DIR) return join(process.env.CONFORMANCE_DIR, set);
  process.stderr.write(`Skipping the ${set} conformance tests: CONFORMANCE_DIR is unset\n`);
  return undefined;
}
