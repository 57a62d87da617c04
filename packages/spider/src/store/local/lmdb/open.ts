import { randomUUID } from 'node:crypto';
import { chmod, link, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { getErrorCode, getErrorMessage } from '@spinneret/req';
import type { RootDatabaseOptionsWithPath } from 'lmdb';
import { SpiderError } from '../../../model/errors.js';
import type { Clock } from '../../../platform/clock.js';
import { findSpaceProblem } from '../../../platform/disk-space.js';
import type { StoreConnection } from '../../address.js';
import { checkVersion, createRefusalError, escapeName, type StoreAddress, selectCrawl } from '../../address.js';
import { FORMAT_NAME, FORMAT_VERSION } from '../../formats/format-1.js';
import { LocalStore } from '../store.js';
import { DiskBackend, SIGNATURE } from './backend.js';
import { open } from './binding/index.js';
import { findDamage } from './integrity-check.js';
import { migrateTree } from './migrate.js';
import type { Tree } from './structures.js';

const FORMAT = { format: FORMAT_NAME, version: FORMAT_VERSION };
const FORMAT_FILE = 'spinneret.json';
const EXTENSION = '.mdb';

/** Opens or creates a crawl in a directory. Each crawl has an LMDB file, and so a write lock, of its own. */
export async function openDisk(address: StoreAddress & { location: string }, clock: Clock): Promise<StoreConnection> {
  const { location, name, mustExist, sync } = address;
  const directory = resolve(location);
  const label = `The store ${directory}`;
  try {
    const files = await listFiles(directory);
    if (files.includes(FORMAT_FILE)) await checkFormat(directory, label);
    else if (files.length > 0)
      throw createRefusalError(label, `holds other files, such as ${files[0]}: use a directory of its own`);
    else if (!mustExist) await createDirectory(directory);

    const crawls = files.filter((file) => file.endsWith(EXTENSION)).map((file) => file.slice(0, -EXTENSION.length));
    const crawl = mustExist ? selectCrawl(label, crawls, name) : escapeName(name ?? 'spider');
    const path = join(directory, crawl + EXTENSION);
    if (!crawls.includes(crawl)) await createCrawl(directory, path);
    const damage = findDamage(path);
    if (damage) throw createRefusalError(label, `is damaged: ${crawl + EXTENSION} ${damage}`);

    const tree = openTree(path, sync);
    const version = tree.get(SIGNATURE);
    if (version !== undefined) {
      // The directory is marked first, so that an earlier release refuses it from then on.
      const migrate = () => writeFormatFile(directory).then(() => migrateTree(tree));
      return {
        store: new LocalStore(new DiskBackend(tree, label, path), clock),
        migrate: version === '' ? migrate : undefined,
      };
    }
    await tree.close();
    throw createRefusalError(label, `holds a ${crawl + EXTENSION} that another program wrote`);
  } catch (error) {
    if (error instanceof SpiderError) throw error;
    throw new SpiderError('STORE', `${label} cannot be opened: ${getErrorMessage(error)}`, { cause: error });
  }
}

function openTree(path: string, sync = true): Tree {
  const options: RootDatabaseOptionsWithPath & { permissionsMode: number } = {
    path,
    noSubdir: true,
    encoding: 'string',
    permissionsMode: 0o600,
    // Plain LMDB commits: what a call has confirmed is on the disk.
    overlappingSync: false,
    noSync: !sync,
    // Address space only. Starting small would leave a mapping behind at each doubling.
    mapSize: 2 ** 36,
  };
  return open(options);
}

/** Lists `directory`, except for the files of file systems, version control and `createTemporaryPath`. */
async function listFiles(directory: string): Promise<string[]> {
  const files = await readdir(directory).catch((error) =>
    getErrorCode(error) === 'ENOENT' ? [] : Promise.reject(error),
  );
  return files.filter((file) => !/^(?:\.draft-|\.gitkeep$|\.gitignore$|\.DS_Store$|lost\+found$)/.test(file));
}

async function checkFormat(directory: string, label: string): Promise<void> {
  const text = await readFile(join(directory, FORMAT_FILE), 'utf8');
  let found: Partial<typeof FORMAT> | null;
  try {
    found = JSON.parse(text);
  } catch {
    throw createRefusalError(label, `is damaged: ${FORMAT_FILE} is not JSON`);
  }
  if (found?.format !== FORMAT.format)
    throw createRefusalError(label, `holds a ${FORMAT_FILE} that does not describe a store`);
  checkVersion(label, found.version);
}

/** Files are created under a temporary name, so that a crash or a second worker never sees a partial one. */
const createTemporaryPath = (directory: string) => join(directory, `.draft-${randomUUID()}`);

async function createDirectory(directory: string): Promise<void> {
  await mkdir(directory, { recursive: true });
  // A mounted volume may belong to someone else; the files in it are private all the same.
  await chmod(directory, 0o700).catch((error) => getErrorCode(error) === 'EPERM' || Promise.reject(error));
}

async function writeFormatFile(directory: string): Promise<void> {
  const temporaryPath = createTemporaryPath(directory);
  await writeFile(temporaryPath, `${JSON.stringify(FORMAT)}\n`, { mode: 0o600, flush: true });
  await rename(temporaryPath, join(directory, FORMAT_FILE));
}

async function createCrawl(directory: string, path: string): Promise<void> {
  // LMDB maps its new lock file, and a mapped write without space ends the process with SIGBUS.
  const spaceProblem = findSpaceProblem(path);
  if (spaceProblem) throw new Error(spaceProblem);
  await writeFormatFile(directory);
  const temporaryPath = createTemporaryPath(directory);
  try {
    const tree = openTree(temporaryPath);
    tree.putSync(SIGNATURE, String(FORMAT_VERSION));
    await tree.close();
    await link(temporaryPath, path).catch((error) => getErrorCode(error) === 'EEXIST' || Promise.reject(error));
  } finally {
    await Promise.all([rm(temporaryPath, { force: true }), rm(`${temporaryPath}-lock`, { force: true })]);
  }
}
