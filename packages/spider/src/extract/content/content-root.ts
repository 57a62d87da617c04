// Scores each container as the root of the content.
import { Hint } from './hints.js';
import type { Lengths, Measures } from './measures.js';
import { createWordSet } from './tags.js';

const ROOT_TAGS = createWordSet('body div main article section td form aside noscript center span font');
const DATA_TAGS = createWordSet('table ul ol dl');
const PARAGRAPH_TAGS = createWordSet('p pre ul ol dl blockquote table #text');
/** A container with a smaller share of both the page's prose and its text is no candidate. */
const MIN_SHARE = 0.12;
/** A page with fewer nodes has little around its content, so a generic name is weaker evidence there. */
const TYPICAL_NODE_COUNT = 600;
const MAX_BUTTON_LENGTH = 15;
const MIN_POST_LENGTH = 20;
const SEMANTIC_CLASS = /post|entry|message|comment|reply|answer|article|story|body|content/i;

/** The weight of each feature of a candidate. `bench/accuracy/fit-weights.mjs` computes them. */
const WEIGHTS = {
  /** The logarithms of its shares of the page's prose and text. */
  logProseShare: 1.5,
  logTextShare: 2.7,
  /** The prose of the paragraphs that are its children, as a share of its own text and of the page's prose. */
  paragraphDensity: 1.3,
  paragraphShare: 1.6,
  hasHeading: -0.8,
  isBody: 2.1,
  isMain: 0.7,
  isNamedContent: 1.4,
  /** How much prose between the page's heading and its start it would lose, from 0 to 1. */
  skippedProse: -1,
};

type Features = Record<keyof typeof WEIGHTS, number>;

/** Nested elements with the same text, the outermost first. They are one candidate, with the hints of them all. */
type Wrappers = [number, ...number[]];

function listWrappers({ tree }: Measures, { text, prose }: Lengths): Wrappers[] {
  const groups: Wrappers[] = [];
  for (let node = 1; node < tree.nodeCount; node++) {
    if (text.get(node) <= text.get(0) * MIN_SHARE && prose.get(node) <= prose.get(0) * MIN_SHARE) {
      node = tree.getEnd(node) - 1;
    } else if (ROOT_TAGS.has(tree.getTag(node))) {
      const group = groups.at(-1);
      if (group && tree.contains(group[0], node) && text.get(group[0]) === text.get(node)) group.push(node);
      else groups.push([node]);
    }
  }
  return groups;
}

function computeFeatures(measures: Measures, { text, prose }: Lengths, wrappers: Wrappers, heading: number): Features {
  const { tree } = measures;
  const [node] = wrappers;
  const innermost = wrappers.at(-1) as number;
  const hasHint = (hint: number) => Number(wrappers.some((wrapper) => measures.hasHint(wrapper, hint)));
  let paragraphLength = 0;
  for (let child = innermost + 1; child < tree.getEnd(innermost); child = tree.getEnd(child)) {
    if (PARAGRAPH_TAGS.has(tree.getTag(child))) paragraphLength += prose.get(child);
  }
  const skippedLength = heading >= 0 && heading < node ? prose.getRange(heading, node) : 0;
  return {
    logProseShare: Math.log((prose.get(node) + 100) / (prose.get(0) + 100)),
    logTextShare: Math.log(text.get(node) / text.get(0)),
    paragraphDensity: paragraphLength / text.get(node),
    paragraphShare: paragraphLength / (prose.get(0) + 1),
    hasHeading: Number(tree.contains(node, heading)),
    isBody: hasHint(Hint.BODY),
    isMain: hasHint(Hint.MAIN),
    isNamedContent: hasHint(Hint.CONTENT) * Math.min(1, tree.nodeCount / TYPICAL_NODE_COUNT),
    skippedProse: skippedLength / (skippedLength + 300),
  };
}

/**
 * Returns the root for the candidate `wrappers`. If it is one of several posts or sections with the same markup, that
 * is the element that holds them all.
 */
function widenToRepeats(measures: Measures, { text, links }: Lengths, wrappers: Wrappers): number {
  const { tree } = measures;
  const getKind = (node: number) => {
    const names = tree.getClass(node).trim().split(/\s+/);
    return `${tree.getTag(node)} ${names.find((name) => SEMANTIC_CLASS.test(name)) ?? names[0]}`.replace(/\d+/g, '');
  };
  const isDistinctive = (node: number) =>
    measures.hasHint(node, Hint.BODY | Hint.POST) || /^(?:article|section)$/.test(tree.getTag(node));
  const model = wrappers.findLast(isDistinctive);
  // The innermost wrapper with a name has no images or buttons of the site around it.
  let root =
    wrappers.findLast((node) => measures.hasHint(node, Hint.BODY | Hint.MAIN) || tree.getTag(node) === 'article') ??
    wrappers[0];
  if (model === undefined) return root;
  const [kind, parentKind] = [getKind(model), getKind(tree.getParent(model))];
  for (let node = 1; node < tree.nodeCount; node++) {
    if (tree.getTag(node) !== tree.getTag(model) || text.get(node) - 2 * links.get(node) < MIN_POST_LENGTH) continue;
    if (tree.contains(node, model) || getKind(node) !== kind || getKind(tree.getParent(node)) !== parentKind) continue;
    while (!tree.contains(root, node)) root = tree.getParent(root);
  }
  return root;
}

/**
 * Returns the element that holds both `root` and the heading, if it adds little but an introduction, or adds data and few
 * links, as when a table of specifications follows a description. Otherwise returns `root`.
 */
function widenToHeading(measures: Measures, { text, links, prose }: Lengths, root: number, heading: number): number {
  const { tree } = measures;
  if (heading < 0 || heading >= root) return root;
  let outer = root;
  while (!tree.contains(outer, heading)) outer = tree.getParent(outer);
  const addedLength = text.get(outer) - text.get(root);
  const addedLinkLength = links.get(outer) - links.get(root);
  if (addedLinkLength > MAX_BUTTON_LENGTH + addedLength * 0.2) return root;
  const isIntroduction = addedLinkLength === 0 && prose.getRange(heading, root) > addedLength * 0.7;
  if (isIntroduction && !measures.hasHint(root, Hint.BODY)) return outer;
  let dataLength = 0;
  for (let node = tree.getEnd(root); node < tree.getEnd(outer); node++) {
    if (!DATA_TAGS.has(tree.getTag(node)) || links.get(node) > 0) continue;
    dataLength += text.get(node);
    node = tree.getEnd(node) - 1;
  }
  return dataLength > addedLength * 0.15 ? outer : root;
}

/** Returns the containers that may be the root, each with its features and a function that returns its root. */
export function listCandidates(measures: Measures, removed: Uint8Array, heading: number) {
  const lengths = measures.sumLengths(removed);
  return listWrappers(measures, lengths).map((wrappers) => ({
    features: computeFeatures(measures, lengths, wrappers, heading),
    getRoot: () => widenToHeading(measures, lengths, widenToRepeats(measures, lengths, wrappers), heading),
  }));
}

const computeScore = (features: Features): number =>
  Object.entries(WEIGHTS).reduce((sum, [name, weight]) => sum + weight * features[name as keyof Features], 0);

/** Returns the root of the candidate with the highest score, or -1 if no text is left. */
export function findRoot(measures: Measures, removed: Uint8Array, heading: number): number {
  const candidates = listCandidates(measures, removed, heading);
  const scores = candidates.map(({ features }) => computeScore(features));
  return candidates[scores.indexOf(Math.max(...scores))]?.getRoot() ?? -1;
}
