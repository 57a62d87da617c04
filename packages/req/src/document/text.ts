/** A copy of a string. V8 keeps a slice as a pointer into its source, which would keep the whole page alive. */
export const flattenString = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

/** Trims HTML's white space and turns each run of it into one space. */
export const collapseSpaces = (text: string): string => text.replace(/[\t\n\f\r ]+/g, ' ').replace(/^ | $/g, '');

/** What `between` looks for. */
export type Marker = string | RegExp;

/** Returns a search for a marker that gives the start and end of its first match at or after a position. */
function createMarkerFinder(text: string, marker: Marker): (from: number) => [number, number] | undefined {
  if (typeof marker === 'string') {
    return (from) => {
      const at = text.indexOf(marker, from);
      return at < 0 ? undefined : [at, at + marker.length];
    };
  }
  const pattern = new RegExp(marker, `${marker.flags.replace(/[gy]/g, '')}g`);
  return (from) => {
    pattern.lastIndex = from;
    const found = pattern.exec(text);
    return found ? [found.index, pattern.lastIndex] : undefined;
  };
}

/** Each stretch of text between a `start` marker and the next `end` marker, without the markers. */
export function textBetween(text: string, start: Marker, end: Marker, limit = Number.POSITIVE_INFINITY): string[] {
  const findStart = createMarkerFinder(text, start);
  const findEnd = createMarkerFinder(text, end);
  const found: string[] = [];
  for (let from = 0; from < text.length && found.length < limit;) {
    const opening = findStart(from);
    const closing = opening && findEnd(opening[1]);
    if (!opening || !closing) break;
    found.push(flattenString(text.slice(opening[1], closing[0])));
    from = Math.max(closing[1], from + 1);
  }
  return found;
}

/** The start of a body, quoted and escaped for an error message. */
export function formatExcerpt(text: string): string {
  const start = text.trimStart();
  return JSON.stringify(start.length > 100 ? `${start.slice(0, 100)}…` : start);
}
