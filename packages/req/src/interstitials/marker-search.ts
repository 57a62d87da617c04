const SAMPLE_BYTES = 4;
const HASH_COUNT = 1 << 15;

/** Hashes the four bytes at `offset`, ignoring the case of letters. */
function hashSample(bytes: Buffer, offset: number): number {
  const first = ((bytes[offset] as number) & 0x1f) << 10;
  const second = ((bytes[offset + 1] as number) & 0x1f) << 7;
  const third = ((bytes[offset + 2] as number) & 0x1f) << 3;
  return first ^ second ^ third ^ ((bytes[offset + 3] as number) & 0x1f);
}

function isMarkerAt(bytes: Buffer, offset: number, marker: string): boolean {
  for (let index = 0; index < marker.length; index++) {
    if (((bytes[offset + index] ?? 0) | 0x20) !== (marker.charCodeAt(index) | 0x20)) return false;
  }
  return true;
}

/**
 * Creates a search for any of the ASCII `markers`, in either case. It samples the bytes at a stride that no marker can
 * fall between, and creates no string, which makes it several times faster than a RegExp of alternatives.
 * It returns the offset of one of the first markers that start before `end`, or -1.
 */
export function createMarkerSearch(markers: readonly string[]): (bytes: Buffer, end: number) => number {
  const stride = Math.min(...markers.map(({ length }) => length)) - SAMPLE_BYTES + 1;
  const samples = markers.flatMap((marker) => Array.from({ length: stride }, (_, position) => ({ marker, position })));
  const samplesByHash = Map.groupBy(samples, ({ marker, position }) => hashSample(Buffer.from(marker), position));
  const isSampleHash = new Uint8Array(HASH_COUNT);
  for (const hash of samplesByHash.keys()) isSampleHash[hash] = 1;

  return (bytes, end) => {
    const limit = Math.min(end + stride - 1, bytes.length - SAMPLE_BYTES + 1);
    for (let offset = stride - 1; offset < limit; offset += stride) {
      const hash = hashSample(bytes, offset);
      if (isSampleHash[hash] === 0) continue;
      for (const { marker, position } of samplesByHash.get(hash) ?? []) {
        if (offset - position < end && isMarkerAt(bytes, offset - position, marker)) return offset - position;
      }
    }
    return -1;
  };
}
