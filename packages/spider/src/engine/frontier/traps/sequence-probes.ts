import type { HttpResponse } from '@spinneret/req';
import type { SequenceTrail } from '../../../model/trail.js';
import { findNoise } from './noise.js';
import { readPageContent } from './page-content.js';
import { findShapeTrail, needsExtentProbe, needsNoiseProbe } from './sequence.js';
import { describeSequencePage, type SequencePage } from './sequence-page.js';
import { collapseRepeats, extrapolateStep, isNumberStep } from './sequence-steps.js';

/** How many pages ahead the probe for a pager's end is. */
const PROBE_STEP_COUNT = 1_000_000;

/** Resolves to the page at `url`, or to undefined if the request fails. */
export type FetchProbe = (url: string) => Promise<HttpResponse | undefined>;

/** A page in a sequence, with the URL that linked to it and the trail that ends in it. */
export interface SequenceState {
  url: string;
  referrer: string;
  page: SequencePage;
  trail: SequenceTrail;
}

/** Whether the page that `trail` leads to may need a probe. */
export const mayNeedProbe = (trail: SequenceTrail): boolean =>
  needsExtentProbe(trail) || trail.pages.some(needsNoiseProbe);

/** Sends the requests that the evidence needs, and records their results in `state.trail`. */
export async function probeSequence(state: SequenceState, fetchProbe: FetchProbe): Promise<void> {
  const { url, referrer, page, trail } = state;
  const shapeTrail = findShapeTrail(trail, page.shape);
  async function describeProbe(probeUrl: string) {
    const resp = await fetchProbe(probeUrl);
    if (!resp?.ok || !resp.isHtml || resp.redirects.length > 0) return undefined;
    const links = resp.links().map(collapseRepeats);
    const content = readPageContent(resp.text());
    return { links, ...describeSequencePage(probeUrl, content, links, shapeTrail?.noise, page.day !== undefined) };
  }

  if (shapeTrail && needsNoiseProbe(shapeTrail)) {
    const copy = await describeProbe(url);
    shapeTrail.noiseProbeCount = (shapeTrail.noiseProbeCount ?? 0) + 1;
    if (copy) shapeTrail.noise = findNoise(page.segments, copy.segments, shapeTrail.noise);
  }
  if (!needsExtentProbe(trail)) return;
  const [distantUrl, followingUrl] = [PROBE_STEP_COUNT, PROBE_STEP_COUNT + 1].map((stepCount) =>
    isNumberStep(referrer, url) ? extrapolateStep(referrer, url, stepCount) : undefined,
  );
  const distantPage = distantUrl && (await describeProbe(distantUrl));
  const isEndless =
    distantPage && distantPage.signature === page.signature && distantPage.links.includes(followingUrl ?? '');
  trail.extent = isEndless ? 'endless' : 'finite';
  if (!isEndless) trail.distance = 0;
}
