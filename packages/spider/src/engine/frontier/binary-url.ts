const BINARY_EXTENSIONS = new Set(
  `7z aac apk avi avif bin bmp bz2 css deb dmg doc docx eot epub exe flac flv gif gz ico iso jar jpeg jpg js m4a m4v mkv
  mov mp3 mp4 mpg msi odp ods odt ogg ogv otf pdf png ppt pptx psd rar rpm svg tar tgz tif tiff ttf wasm wav webm webp
  whl wma wmv woff woff2 xls xlsx xz zip zst`.split(/\s+/),
);

/** Paths whose last segment is often a page's title: `Node.js`, `File:Map.png`, or a file in a repository browser. */
const TITLE_PATH =
  /\.(?:js|css)$|(?::|%3A)[^/]*$|\/(?:wiki|tags?|topics?|packages?|projects?|users?|search)\/[^/]+$|\/(?:blob|blame)\//i;

/** Whether an absolute URL's path ends in the extension of a file type that is not a page. */
function hasBinaryExtension(url: string): boolean {
  const query = url.indexOf('?');
  const end = query === -1 ? url.length : query;
  // Scans backwards, since this runs for every link. A URL's path starts with a slash, so a host is never reached.
  for (let index = end - 1; index >= end - 6; index--) {
    if (url[index] === '.') return BINARY_EXTENSIONS.has(url.slice(index + 1, end).toLowerCase());
  }
  return false;
}

function hasTitlePath(url: string): boolean {
  const parsed = URL.parse(url);
  return parsed !== null && (parsed.hash !== '' || TITLE_PATH.test(parsed.pathname));
}

/** Whether `url` alone shows that it is not a page. */
export const isBinaryUrl = (url: string): boolean => hasBinaryExtension(url) && !hasTitlePath(url);

/** Whether `url` has a binary extension but may be a page, which only its response can tell. */
export const isAmbiguousUrl = (url: string): boolean => hasBinaryExtension(url) && hasTitlePath(url);
