import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { getErrorMessage } from '@spinneret/req';
import type { Browser } from 'playwright-core';
import { createUsageError } from '../../model/errors.js';
import { toError } from '../../platform/errors.js';
import { importOptionalPeer } from '../../platform/optional-peer.js';

const EXECUTABLE_NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'microsoft-edge',
];
const INSTALL_PATHS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

// req makes every request. Whatever is not handed to it, such as a WebSocket, a preconnect or Chromium's own
// traffic, goes to a proxy that does not resolve.
const FLAGS = [
  '--proxy-server=http://nowhere.invalid',
  '--proxy-bypass-list=<-loopback>',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--block-new-web-contents',
  // Frames stay in their page's process, where their requests are intercepted with its own.
  '--disable-site-isolation-trials',
];

function findExecutable(setting: string | undefined, playwrightPath: string): string {
  const directories = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const listPaths = (name: string) => directories.map((directory) => join(directory, name));
  const candidates = setting
    ? [setting, ...listPaths(setting)]
    : [...EXECUTABLE_NAMES.flatMap(listPaths), ...INSTALL_PATHS, playwrightPath];
  const executablePath = candidates.find((path) => existsSync(path));
  if (executablePath) return executablePath;
  throw createUsageError(
    `withBrowser found no browser${setting ? ` at ${setting}` : ''}: install Chromium (apt install chromium, or ` +
      'npx playwright-core install chromium), or name yours in SPINNERET_BROWSER or executablePath',
  );
}

/** Starts a Chromium that can make no connection of its own, and that ends when this process does. */
export async function launchBrowser(setting: string | undefined, warn: (message: string) => void): Promise<Browser> {
  const { chromium } = await importOptionalPeer(
    'playwright-core',
    import('playwright-core'),
    (installCommand, options) => createUsageError(`withBrowser needs playwright-core: ${installCommand}`, options),
  );
  const executablePath = findExecutable(setting ?? process.env.SPINNERET_BROWSER, chromium.executablePath());
  const noHandlers = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const launch = (chromiumSandbox: boolean) =>
    chromium.launch({ executablePath, args: FLAGS, chromiumSandbox, ...noHandlers });
  // As root, Chromium refuses to start with its sandbox.
  const sandboxed = process.getuid?.() !== 0;
  try {
    return await launch(sandboxed).catch((error: unknown) => {
      if (!sandboxed || !/no usable sandbox|sandboxing failed|new namespace/i.test(getErrorMessage(error))) throw error;
      warn("Chromium's sandbox does not work on this system, so pages are rendered without it");
      return launch(false);
    });
  } catch (cause) {
    const { message } = toError(cause);
    const reason = /\[err\] (.+)/.exec(message)?.[1] ?? message.split('\n')[0];
    throw createUsageError(`withBrowser could not start ${executablePath}: ${reason}`, { cause });
  }
}
