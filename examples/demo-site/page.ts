export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

/** A part of the site. It gives nothing for a path that is not its own. */
export type Section = (visit: { url: URL; form: URLSearchParams; cookie: string }) => Reply | undefined;

export const page = (title: string, content: string): Reply => ({
  body: `<!doctype html>
<html lang="en">
<head><title>${title}</title></head>
<body>
<nav><a href="/">Home</a> <a href="/products">Products</a> <a href="/prices">Prices</a> <a href="/about">About</a></nav>
<main><h1>${title}</h1>
${content}
</main>
</body>
</html>`,
});

export const typed = (type: string, body: string): Reply => ({ headers: { 'content-type': type }, body });
