import type { Browser, CDPSession, Page } from 'playwright-core';

/** A request that Chromium has handed over, as its protocol describes it. */
export interface Intercepted {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] };
}

/** The current user of a tab. */
export interface TabUser {
  handleRequest(intercepted: Intercepted): void;
  onCrash(): void;
}

/**
 * A page with cookies and storage of its own. Its requests are intercepted through Chromium's protocol, because
 * Playwright's `route` lets redirects past and grants every cross-origin read.
 */
export class Tab {
  user: TabUser | undefined;
  renderCount = 0;
  #hasCrashed = false;

  private constructor(
    readonly page: Page,
    readonly cdp: CDPSession,
    readonly mainFrameId: string,
    /** The cookie jar that it serves: no other session may see its storage. */
    readonly owner: object | undefined,
  ) {
    cdp.on('Fetch.requestPaused', (intercepted) => {
      if (this.user) this.user.handleRequest(intercepted);
      else this.refuse(intercepted);
    });
    const onCrash = () => {
      this.#hasCrashed = true;
      this.user?.onCrash();
    };
    page.on('crash', onCrash).on('close', onCrash);
    page.on('popup', (popup) => popup.close().catch(() => {}));
  }

  static async open(browser: Browser, owner: object | undefined, viewport?: { width: number; height: number }) {
    const context = await browser.newContext({ viewport, serviceWorkers: 'block', acceptDownloads: false });
    // A render has one deadline for all its steps.
    context.setDefaultTimeout(0);
    const page = await context.newPage();
    const cdp = await context.newCDPSession(page);
    const [{ frameTree }] = await Promise.all([cdp.send('Page.getFrameTree'), cdp.send('Fetch.enable')]);
    return new Tab(page, cdp, frameTree.frame.id, owner);
  }

  /** Whether the page or the whole browser has crashed. */
  get isDead(): boolean {
    return this.#hasCrashed || !this.page.context().browser()?.isConnected();
  }

  /** Answers a request. Chromium may have cancelled it. */
  async fulfil({ requestId }: Intercepted, status: number, headers: [string, string][], body: Buffer): Promise<void> {
    const lines = headers.map(([name, value]) => `${name}: ${value}`).join('\0');
    const response = {
      responseCode: status,
      // Without a phrase, Chromium refuses a status that it does not know.
      responsePhrase: 'OK',
      binaryResponseHeaders: Buffer.from(lines, 'latin1').toString('base64'),
      body: body.toString('base64'),
    };
    await this.cdp.send('Fetch.fulfillRequest', { requestId, ...response }).catch(() => this.refuse({ requestId }));
  }

  /** Fails a request. A navigation that is refused leaves the page as it is. */
  refuse({ requestId }: { requestId: string }): void {
    this.cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }).catch(() => {});
  }

  /** Stops the page's scripts and clears its cookies, for the next render. */
  async clear(): Promise<void> {
    await this.page.goto('about:blank', { timeout: 2000 });
    await this.page.context().clearCookies();
  }

  close(): Promise<void> {
    return this.page
      .context()
      .close()
      .catch(() => {});
  }
}
