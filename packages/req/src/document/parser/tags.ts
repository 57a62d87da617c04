const KNOWN_NAMES =
  ` a abbr address annotation-xml applet area article aside audio b base basefont bgsound big blockquote
body br button caption center circle cite code col colgroup dd defs del desc details dfn dialog dir div dl dt em embed
fieldset figcaption figure font footer foreignobject form frame frameset g h1 h2 h3 h4 h5 h6 head header hgroup hr html
i iframe image img input ins kbd keygen label legend li line link listing main malignmark mark marquee math menu meta
mglyph mi mn mo ms mtext nav nobr noembed noframes noscript object ol optgroup option p param path picture plaintext
polygon polyline pre q rb rect rp rt rtc ruby s samp script search section select selectedcontent small source span stop
strike strong style sub summary sup svg symbol table tbody td template text textarea tfoot th thead time title tr track
tt u ul use var video wbr xmp`.split(/\s/);
const KNOWN_IDS = new Map(KNOWN_NAMES.map((name, id) => [name, id]));

/** Ids below this are the same in every document. Id 0 is the empty name. */
export const KNOWN_NAME_COUNT = KNOWN_NAMES.length;

/** Returns the id of a name that is the same in every document, or -1. */
export const getKnownId = (name: string): number => KNOWN_IDS.get(name) ?? -1;

/** Returns the ids of the known `names`, which are separated by whitespace. */
export const getKnownIds = (names: string): number[] => names.split(/\s+/).map(getKnownId);

/** Returns a test of whether an id is one of the known `names`. */
export function createTagSet(names: string): (id: number) => boolean {
  const members = new Uint8Array(KNOWN_NAME_COUNT);
  for (const id of getKnownIds(names)) members[id] = 1;
  return (id) => id < KNOWN_NAME_COUNT && members[id] === 1;
}

/** The element names of one document. */
export class NameTable {
  readonly #names: string[] = [];
  #ids: Map<string, number> | undefined;

  get size(): number {
    return KNOWN_NAME_COUNT + this.#names.length;
  }

  getName(id: number): string {
    return (id < KNOWN_NAME_COUNT ? KNOWN_NAMES[id] : this.#names[id - KNOWN_NAME_COUNT]) as string;
  }

  /** Returns the id of `name`, or -1 if it has none. */
  findId(name: string): number {
    return KNOWN_IDS.get(name) ?? this.#ids?.get(name) ?? -1;
  }

  /** Returns the id of `name`, adding it if it has none. */
  intern(name: string): number {
    const id = this.findId(name);
    if (id >= 0) return id;
    this.#ids ??= new Map();
    this.#ids.set(name, this.size);
    return KNOWN_NAME_COUNT + this.#names.push(name) - 1;
  }
}

const HASH_MASK = 2047;
const IDS_BY_HASH = new Uint8Array(HASH_MASK + 1);
const NAME_STRIDE = 16;
const NAME_BYTES = Buffer.alloc(KNOWN_NAME_COUNT * NAME_STRIDE);

/** Adds `byte` to the case-insensitive hash of a name. */
export const updateHash = (hash: number, byte: number): number => (hash * 37 + (byte | 0x20)) & HASH_MASK;

for (let id = 1; id < KNOWN_NAME_COUNT; id++) {
  const name = Buffer.from(KNOWN_NAMES[id] as string);
  name.copy(NAME_BYTES, id * NAME_STRIDE);
  let slot = name.reduce(updateHash, 0);
  while (IDS_BY_HASH[slot] !== 0) slot = (slot + 1) & HASH_MASK;
  IDS_BY_HASH[slot] = id;
}

/** Returns the id of the known name in `bytes` from `start` to `end`, in any case, or 0. It allocates no string. */
export function findKnownId(bytes: Buffer, start: number, end: number, hash: number): number {
  if (end - start >= NAME_STRIDE) return 0;
  for (let slot = hash; ; slot = (slot + 1) & HASH_MASK) {
    const id = IDS_BY_HASH[slot] as number;
    if (id === 0) return 0;
    let offset = start;
    let nameOffset = id * NAME_STRIDE;
    for (; offset < end; offset++, nameOffset++) {
      const byte = bytes[offset] as number;
      if (byte === 0 || (byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte) !== NAME_BYTES[nameOffset]) break;
    }
    if (offset === end && NAME_BYTES[nameOffset] === 0) return id;
  }
}

/** The ids of the names that code refers to individually. */
export const Tag = {
  a: getKnownId('a'),
  annotationXml: getKnownId('annotation-xml'),
  area: getKnownId('area'),
  base: getKnownId('base'),
  body: getKnownId('body'),
  br: getKnownId('br'),
  button: getKnownId('button'),
  caption: getKnownId('caption'),
  col: getKnownId('col'),
  colgroup: getKnownId('colgroup'),
  dd: getKnownId('dd'),
  dt: getKnownId('dt'),
  font: getKnownId('font'),
  foreignObject: getKnownId('foreignobject'),
  form: getKnownId('form'),
  frame: getKnownId('frame'),
  frameset: getKnownId('frameset'),
  head: getKnownId('head'),
  html: getKnownId('html'),
  iframe: getKnownId('iframe'),
  img: getKnownId('img'),
  input: getKnownId('input'),
  li: getKnownId('li'),
  malignmark: getKnownId('malignmark'),
  math: getKnownId('math'),
  meta: getKnownId('meta'),
  mglyph: getKnownId('mglyph'),
  nobr: getKnownId('nobr'),
  noframes: getKnownId('noframes'),
  noscript: getKnownId('noscript'),
  optgroup: getKnownId('optgroup'),
  option: getKnownId('option'),
  p: getKnownId('p'),
  plaintext: getKnownId('plaintext'),
  rtc: getKnownId('rtc'),
  ruby: getKnownId('ruby'),
  script: getKnownId('script'),
  select: getKnownId('select'),
  selectedcontent: getKnownId('selectedcontent'),
  style: getKnownId('style'),
  svg: getKnownId('svg'),
  table: getKnownId('table'),
  tbody: getKnownId('tbody'),
  td: getKnownId('td'),
  template: getKnownId('template'),
  th: getKnownId('th'),
  title: getKnownId('title'),
  tr: getKnownId('tr'),
} as const;
