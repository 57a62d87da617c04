const TIME =
  /(?<![\d:+])(上午|下午|午前|午後|오전|오후)? ?(\d{1,2})(?:(?::|h(?=\d)|[时時시] ?)(\d\d)(?::(\d\d)(\.\d{1,9})?)?|(?= ?[ap]\.?m\b))(?!\d)(?: ?([ap])\.? ?m\b\.?)?/i;
const NUMERIC_OFFSET = /^ ?(?:(?:GMT|UTC) ?([+-])(\d\d?)(?::?(\d\d))?|([+-])(\d\d):?(\d\d))(?!\d)/;
/** Abbreviations with several meanings, such as CST and IST, are omitted. */
const ZONE_OFFSETS = new Map(
  Object.entries({
    'Z UTC GMT': 'Z',
    'CET MEZ': '+01:00',
    'CEST MESZ EET': '+02:00',
    'EEST MSK': '+03:00',
    'JST KST': '+09:00',
    AEST: '+10:00',
    AEDT: '+11:00',
    EDT: '-04:00',
    'EST CDT': '-05:00',
    MDT: '-06:00',
    'MST PDT': '-07:00',
    PST: '-08:00',
  }).flatMap(([names, offset]) => names.split(' ').map((name) => [name, offset] as const)),
);

export const padNumber = (value: number | string, length = 2): string => String(value).padStart(length, '0');

/** Returns the first time of day in `text` as an ISO suffix such as `T15:04:00+01:00`, and `text` without it. */
export function extractTime(text: string): { time: string; remainder: string } {
  const match = TIME.exec(text);
  if (!match) return { time: '', remainder: text };
  const [whole, dayPeriod, hourText, minute = '00', second = '00', fraction = '', meridiem] = match;
  let hour = Number(hourText);
  if ((meridiem || dayPeriod) && hour <= 12)
    hour = (hour % 12) + (/p|下|後|후/i.test(meridiem ?? dayPeriod ?? '') ? 12 : 0);
  const tail = text.slice(match.index + whole.length);
  const { offset, length } = readOffset(tail, match[4] !== undefined);
  const isValid = hour < 24 && Number(minute) < 60 && Number(second) < 60;
  return {
    time: isValid ? `T${padNumber(hour)}:${minute}:${second}${fraction}${offset}` : '',
    remainder: `${text.slice(0, match.index)} ${tail.slice(length)}`,
  };
}

function readOffset(text: string, hasSeconds: boolean): { offset: string; length: number } {
  const numeric = NUMERIC_OFFSET.exec(text);
  // `10:00-12:00` is a range.
  if (numeric && (hasSeconds || numeric[4] !== '-' || !numeric[0].includes(':'))) {
    const [sign, hours = '', minutes = '00'] = numeric[1] ? numeric.slice(1, 4) : numeric.slice(4);
    const isValid = Number(hours) <= 14 && Number(minutes) < 60;
    return { offset: isValid ? `${sign}${padNumber(hours)}:${minutes}` : '', length: numeric[0].length };
  }
  const [whole = '', name = ''] = /^ ?([A-Z]{1,4})\b/.exec(text) ?? [];
  const offset = ZONE_OFFSETS.get(name);
  return offset ? { offset, length: whole.length } : { offset: '', length: 0 };
}
