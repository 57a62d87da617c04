import { markBoilerplate } from './boilerplate.js';
import { findRoot } from './content-root.js';
import { Hint } from './hints.js';
import { Measures } from './measures.js';
import { findTitleHeading } from './page-title.js';
import { markTeaserSections, markTeasers } from './teasers.js';
import type { VisibleTree } from './visible-tree.js';

export interface MainContent {
  root: number;
  /** The heading of the content, or -1. It may be outside `root`. */
  heading: number;
  /** 1 for each node that is left out. */
  removed: Uint8Array;
  /** The captions of images. */
  captions: number[];
  /** The paragraphs between the heading and `root`, such as a standfirst. */
  leads: number[];
}

const DISCUSSION_URL =
  /\/\/(?:forums?|community|discuss\w*)\.|\/(?:t|threads?|topics?|forums?|questions|discussions?|comments|issues)\/|(?:showthread|viewtopic)\.php/;
const MIN_STORY_LENGTH = 300;
const MAX_CAPTION_LENGTH = 500;

/** Returns whether no article and little prose remain without the `removed` nodes. */
function lacksStory(measures: Measures, removed: Uint8Array): boolean {
  const { tree } = measures;
  const { prose, text } = measures.sumLengths(removed);
  if (prose.get(0) >= MIN_STORY_LENGTH) return false;
  for (let node = 1; node < tree.nodeCount; node++) {
    if ((measures.hasHint(node, Hint.BODY) || tree.getTag(node) === 'article') && text.get(node) > 0) return false;
  }
  return true;
}

function isCaption(measures: Measures, node: number, root: number): boolean {
  const { text } = measures.pageLengths;
  return measures.hasHint(node, Hint.CAPTION) && text.get(node) < Math.min(MAX_CAPTION_LENGTH, text.get(root) / 4);
}

/** Returns the measures of `tree`, its heading, and the nodes that are boilerplate wherever the content is. */
export function analyzePage(tree: VisibleTree, url: string) {
  const measures = new Measures(tree);
  const heading = findTitleHeading(tree);
  // In a discussion, the comments are the content.
  let removed = DISCUSSION_URL.test(url) ? undefined : markBoilerplate(measures, heading, false);
  if (!removed || lacksStory(measures, removed)) removed = markBoilerplate(measures, heading, true);
  markTeaserSections(measures, removed, heading);
  return { measures, heading, removed };
}

/** Finds the content of the page at `url`: removes boilerplate, scores the containers, and prunes the best one. */
export function findMainContent(tree: VisibleTree, url: string): MainContent {
  const { measures, heading, removed } = analyzePage(tree, url);
  let root = findRoot(measures, removed, heading);
  if (root < 0) {
    // The page has no other text than what looks like boilerplate, as a site map has.
    removed.fill(0);
    root = 0;
  }
  markTeasers(measures, removed, root, heading);
  const captions: number[] = [];
  for (let node = root + 1; node < tree.getEnd(root); node++) if (isCaption(measures, node, root)) captions.push(node);
  const leads: number[] = [];
  for (let node = heading < 0 ? root : tree.getEnd(heading); node < root; node++) {
    if (tree.getTag(node) !== 'p' || removed[node] || measures.pageLengths.prose.get(node) === 0) continue;
    if (!tree.contains(node, root)) leads.push(node);
  }
  return { root, heading, removed, captions, leads };
}
