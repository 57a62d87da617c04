import type { SequenceTrail, ShapeTrail } from '../../../model/trail.js';
import { LINK_SIZE, type SequencePage } from './sequence-page.js';
import { getUrlShape } from './sequence-steps.js';

/** The distance, in days, after which a run of empty pages ends: 50 months, 375 days or 50 numbered pages. */
const MAX_EMPTY_DISTANCE = 1500;
const STEP_DISTANCE = { min: 4, max: 122, numbered: 30 };
/** How many times longer a run may be if nothing shows that its equal pages are empty, or if its pager is finite. */
const UNPROVEN_FACTOR = { dated: 5, numbered: 100 };
const MAX_SHAPES = 4;
/** The `similarCount` of the first noise probe. Each probe multiplies it by 4. */
const FIRST_NOISE_PROBE_COUNT = 20;

export const findShapeTrail = (trail: SequenceTrail | undefined, shape: string): ShapeTrail | undefined =>
  trail?.pages.find((page) => page.shape === shape);

function advanceShapeTrail(
  previous: ShapeTrail | undefined,
  page: SequencePage,
  isEqual: boolean,
  knownSize: number,
): ShapeTrail {
  const { shape, signature, looseSignature, datedSignature, layoutSignature, segments } = page;
  const maxSegmentCount = Math.max(segments.length, previous?.maxSegmentCount ?? 0);
  const mayBeEmpty = page.looksEmpty || segments.length < maxSegmentCount;
  const similarity = isEqual ? 0 : mayBeEmpty ? 1 : 1 / UNPROVEN_FACTOR.numbered;
  return {
    ...previous,
    shape,
    signature,
    looseSignature,
    datedSignature,
    layoutSignature,
    maxSize: Math.max(page.size, knownSize, previous?.maxSize ?? 0),
    maxSegmentCount,
    hasVaried: previous !== undefined && (previous.hasVaried || !isEqual),
    hasLackedEndNotice: previous?.hasLackedEndNotice || !page.hasEndNotice,
    similarCount: previous?.layoutSignature === layoutSignature ? previous.similarCount + similarity : 0,
  };
}

/**
 * Extends `trail` by `page`.
 * @param previousDay The date of the page that linked to it.
 * @param knownSize The size of the largest page of its shape outside the trail.
 */
export function advanceTrail(
  trail: SequenceTrail | undefined,
  page: SequencePage,
  previousDay: number | undefined,
  knownSize: number,
): SequenceTrail {
  const { distance = 0, pages: earlierPages = [], extent } = trail ?? {};
  const { day, size } = page;
  const previous = findShapeTrail(trail, page.shape);
  const isEqual = previous?.signature === page.signature || previous?.looseSignature === page.looseSignature;
  const current = advanceShapeTrail(previous, page, isEqual, knownSize);
  const pages = [current, ...earlierPages.filter((other) => other !== previous).slice(0, MAX_SHAPES - 1)];
  if (!isEqual) return { distance: previous ? 0 : distance, pages };
  const isDated = day !== undefined && previousDay !== undefined;
  const step = isDated
    ? Math.min(Math.max(Math.abs(day - previousDay), STEP_DISTANCE.min), STEP_DISTANCE.max)
    : STEP_DISTANCE.numbered;
  const isPastEnd = page.hasEndNotice && current.hasLackedEndNotice;
  // A pager that serves its last page for every higher number has varied before, and does not show that number.
  const isEmpty =
    page.looksEmpty || isPastEnd || size <= current.maxSize - LINK_SIZE || (current.hasVaried && !page.showsPosition);
  const factor = isEmpty && extent !== 'finite' ? 1 : UNPROVEN_FACTOR[isDated ? 'dated' : 'numbered'];
  const isCalendar = day !== undefined || page.hasGrid || previous.datedSignature !== page.datedSignature;
  return { distance: distance + step / factor, pages, extent: isCalendar || isPastEnd ? 'exhausted' : extent };
}

/** Whether the next page of `trail` may be its last, and nothing is known yet of what follows it. */
export const needsExtentProbe = ({ distance, extent }: SequenceTrail): boolean =>
  extent === undefined && distance + STEP_DISTANCE.numbered >= MAX_EMPTY_DISTANCE;

export const needsNoiseProbe = ({ similarCount, noiseProbeCount = 0 }: ShapeTrail): boolean =>
  similarCount >= FIRST_NOISE_PROBE_COUNT * 4 ** noiseProbeCount;

/** Whether `url` would continue a run of empty pages that has reached its limit. */
export const isAtLimit = (trail: SequenceTrail, url: string): boolean =>
  trail.distance >= MAX_EMPTY_DISTANCE && findShapeTrail(trail, getUrlShape(url)) !== undefined;
