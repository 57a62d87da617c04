const createPage = (title, body) =>
  `<!DOCTYPE html><html><head><title>${title}</title></head><body>${body}</body></html>`;

/** Minimal pages with the markers of each vendor's challenge: the vendor, the usual status, and the body. */
export const CHALLENGE_PAGES = [
  ['Cloudflare', 403, createPage('Un instant…', '<script>window._cf_chl_opt={cvId:"3"}</script>')],
  ['Cloudflare', 503, createPage('Just a moment...', '<div class="cf-browser-verification">Checking</div>')],
  ['Cloudflare', 403, createPage('Just a moment...', '<span id="challenge-error-text">Enable JavaScript</span>')],
  ['Cloudflare', 403, createPage('Attention Required! | Cloudflare', '<h1>Sorry, you have been blocked</h1>')],
  ['AWS WAF', 202, createPage('', '<script>window.gokuProps={key:"k"}</script><div id="challenge-container"></div>')],
  [
    'AWS WAF',
    405,
    createPage(
      '',
      '<script src="https://a.captcha.awswaf.com/b/captcha.js"></script><div id="captcha-container"></div>',
    ),
  ],
  ['DataDome', 403, createPage('shop.test', '<script src="https://ct.captcha-delivery.com/c.js"></script>')],
  ['HUMAN (PerimeterX)', 403, createPage('Access to this page has been denied', '<div id="px-captcha"></div>')],
  ['Imperva', 200, '<html><head><script src="/_Incapsula_Resource?SWJIYLWA=1"></script></head><body></body></html>'],
  ['Imperva', 403, createPage('', '<iframe src="/_Incapsula_Resource?CWUDNSAI=2">Request unsuccessful</iframe>')],
  ['Imperva', 200, createPage('Pardon Our Interruption', 'Something made us think you were a bot.')],
  ['Akamai', 403, createPage('Access Denied', '<p>Reference&#32;&#35;18&#46;5f2d1402&#46;1700000000&#46;1a2b3c')],
  ['Sucuri', 307, createPage('You are being redirected...', "<script>var sucuri_cloudproxy_js=''</script>")],
  ['DDoS-Guard', 403, createPage('DDoS-Guard', 'Checking your browser')],
  ['Vercel', 429, createPage('Vercel Security Checkpoint', '')],
  ['Fastly', 200, createPage('Client Challenge', '<script src="/_fs-ch-1T/script.js"></script>')],
  ['Anubis', 200, createPage('Wait', '<script id="anubis_challenge" type="application/json">{}</script>')],
  ['F5', 200, createPage('Request Rejected', 'The requested URL was rejected. Your support ID is: 1')],
  ['Amazon', 200, createPage('Amazon.com', '<form action="/errors/validateCaptcha"></form>')],
];
