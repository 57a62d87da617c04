import { hash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ReqError, redactUrl } from '@spinneret/req';
import type { BaseContext } from '../../model/context.js';
import { getOwnIdentity, getProcessState } from '../../platform/process-identity.js';
import { createFileName, findSubstitution, splitUrlName } from './file-name.js';

const HEAD_BYTES = 64 * 1024;
const SAVED_NAME = /-([\da-f]{16})(?:\.tar)?(?:\.\w{1,8})?$/;
const TEMPORARY_NAME = /^\.download-(\w+)-(\d+)-/;

const computeDigest = (text: string) => hash('sha256', text).slice(0, 16);

async function readHead(path: string): Promise<string> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(HEAD_BYTES), 0, HEAD_BYTES, 0);
  return buffer.toString('utf8', 0, bytesRead);
}

/** The files of `withDownloads`. A name depends on the response, so a file is found by the digest of its URL. */
export class DownloadDirectory {
  readonly #path: string;
  readonly #limits: { maxBytes: number; maxDurationMs: number };
  readonly #namesByDigest = new Map<string, string>();
  /** Identifies the processes whose ids are comparable with this one's. */
  readonly #machineId: string;

  constructor(path: string, limits: { maxBytes: number; maxDurationMs: number }) {
    this.#path = path;
    this.#limits = limits;
    const identity = getOwnIdentity();
    this.#machineId = computeDigest(`${identity.host} ${identity.namespace}`);
    for (const name of existsSync(path) ? readdirSync(path) : []) {
      const [, machineId, pid] = TEMPORARY_NAME.exec(name) ?? [];
      const digest = SAVED_NAME.exec(name)?.[1];
      if (pid === undefined && digest && !name.endsWith('.part')) this.#namesByDigest.set(digest, name);
      if (machineId !== this.#machineId) continue;
      const state = getProcessState({ ...identity, pid: Number(pid), startTime: undefined });
      if (state === 'ended') rmSync(join(path, name), { force: true });
    }
  }

  /** Returns the path of the file that was saved for `url`. */
  findFile(url: string): string | undefined {
    const name = this.#namesByDigest.get(computeDigest(url));
    return name && existsSync(join(this.#path, name)) ? join(this.#path, name) : undefined;
  }

  /** Downloads `url` and returns its path. Throws a `ReqError`, and leaves no file, if that fails. */
  async saveFile(ctx: BaseContext, url: string): Promise<string> {
    const digest = computeDigest(url);
    // The extension tells `download` whether a Content-Encoding is part of the file.
    const temporaryName = `.download-${this.#machineId}-${process.pid}-${digest}${splitUrlName(url).extension}`;
    const temporaryPath = join(this.#path, temporaryName);
    try {
      const options = { obeyRobots: true, resume: false, onProgress: this.#createLimitCheck(url) };
      const response = await ctx.download(url, temporaryPath, options);
      const head = await readHead(temporaryPath);
      const substitution = findSubstitution(url, response, head);
      if (substitution) throw new ReqError('PARSE', substitution, { response });
      const name = createFileName(url, digest, response, head);
      await rename(temporaryPath, join(this.#path, name));
      this.#namesByDigest.set(digest, name);
      return join(this.#path, name);
    } catch (error) {
      await Promise.allSettled(['', '.part', '.part.id'].map((suffix) => rm(temporaryPath + suffix, { force: true })));
      throw error;
    }
  }

  #createLimitCheck(url: string) {
    const { maxBytes, maxDurationMs } = this.#limits;
    let startedAt: number | undefined;
    return ({ receivedBytes, totalBytes = 0 }: { receivedBytes: number; totalBytes: number | undefined }) => {
      startedAt ??= performance.now();
      const isTooLong = Math.max(receivedBytes, totalBytes) > maxBytes;
      if (!isTooLong && performance.now() - startedAt <= maxDurationMs) return;
      const limit = isTooLong ? `maxBytes (${maxBytes})` : `maxDurationMs (${maxDurationMs})`;
      throw new ReqError('BODY_TOO_LARGE', `${redactUrl(url)} exceeds the limit ${limit} of withDownloads`);
    };
  }
}
