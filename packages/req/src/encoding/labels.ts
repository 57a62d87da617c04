const REPLACEMENT = ['csiso2022kr', 'hz-gb-2312', 'iso-2022-cn', 'iso-2022-cn-ext', 'iso-2022-kr', 'replacement'];

/** Starts with the labels that Node's table lacks, and caches each valid label that is looked up. */
const encodings = new Map([
  ['iso-8859-16', 'iso-8859-16'],
  ['x-user-defined', 'x-user-defined'],
  ...REPLACEMENT.map((label) => [label, 'replacement'] as const),
]);

/** The lower-case name of the WHATWG encoding that a label stands for, if there is one. */
export function resolveEncoding(label: string | undefined): string | undefined {
  if (!label) return undefined;
  const key = label.trim().toLowerCase();
  try {
    if (!encodings.has(key)) encodings.set(key, new TextDecoder(key).encoding);
    return encodings.get(key);
  } catch {
    return undefined;
  }
}
