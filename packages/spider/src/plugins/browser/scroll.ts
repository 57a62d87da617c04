import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { RequestInterceptor } from './request-interceptor.js';

/** The number of times that `scroll: true` lets a page grow. */
export const DEFAULT_MAX_SCROLLS = 100;
/** A page that has no request in flight and has not grown for this long has ended. */
const GROWTH_TIMEOUT_MS = 1000;
const POLL_INTERVAL_MS = 25;

const FIND_SCROLLERS = `[document.scrollingElement, ...document.querySelectorAll('body, body *')].filter((element, index) =>
  element && (index === 0 ||
    (element.clientHeight > 50 && element.scrollHeight > element.clientHeight &&
      /auto|scroll/.test(getComputedStyle(element).overflowY))))`;

/** The height also counts, because a virtualized list keeps its element count constant. */
const MEASURE = `[document.getElementsByTagName('*').length, ${FIND_SCROLLERS}.reduce((sum, element) => sum + element.scrollHeight, 0)]`;

/** Scrolls one viewport for each frame: a jump to the end would skip a sentinel that is above a tall footer. */
const createScrollScript = (isFromTop: boolean) => `Promise.all(${FIND_SCROLLERS}.map(async (element) => {
  const step = Math.max(50, Math.min(element.clientHeight, innerHeight) * 0.9);
  const end = element.scrollHeight;
  for (let top = ${isFromTop} ? 0 : Math.max(0, element.scrollTop - 2 * step); top < end; top += step) {
    element.scrollTo({ top, behavior: 'instant' });
    await new Promise(requestAnimationFrame);
  }
})).then(() => {})`;

interface ScrollOptions {
  maxScrolls: number;
  /** The longest wait for the requests of one scroll. */
  timeoutMs: number;
  /** Called each time that the page has grown. */
  onGrowth(): void;
}

/** Scrolls the page and its scrollable elements until it stops growing. Returns false if `maxScrolls` ended it first. */
export async function scrollToEnd(
  page: Page,
  interceptor: RequestInterceptor,
  options: ScrollOptions,
): Promise<boolean> {
  let largest = await page.evaluate<number[]>(MEASURE);
  const checkGrowth = async () => {
    const size = await page.evaluate<number[]>(MEASURE);
    const hasGrown = size.some((value, index) => value > (largest[index] ?? 0));
    largest = size.map((value, index) => Math.max(value, largest[index] ?? 0));
    return hasGrown;
  };
  const scrollAndWait = async (isFromTop: boolean) => {
    await page.evaluate(createScrollScript(isFromTop));
    await interceptor.waitForNetworkIdle(options.timeoutMs, 2 * POLL_INTERVAL_MS);
    const deadline = performance.now() + GROWTH_TIMEOUT_MS;
    while (!(await checkGrowth())) {
      if (performance.now() >= deadline) {
        await interceptor.waitForNetworkIdle(options.timeoutMs, 2 * POLL_INTERVAL_MS);
        return checkGrowth();
      }
      await sleep(POLL_INTERVAL_MS);
    }
    return true;
  };
  for (let scrollCount = 0; scrollCount < options.maxScrolls; scrollCount++) {
    if (!(await scrollAndWait(false)) && !(await scrollAndWait(true))) return true;
    options.onGrowth();
  }
  return false;
}
