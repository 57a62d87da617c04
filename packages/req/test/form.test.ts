import { createClient } from '@spinneret/req';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { respond } from './reading.js';

const sent = (controls, options) => String(respond(`<form id=f method=post>${controls}`).form(options).body);

test("sends the typeless input and the clicked button, in the page's charset, on the same client", async () => {
  const page = `<meta charset=gbk><form method=POST action="/go#top"><input name=off value=1 disabled>
    <input name=q value=中><input type=CHECKBOX name=box><button name=a value=1>A</button><button name=b value=2>B</button>`;
  const site = await serve({
    '/': (_, res) => void res.setHeader('content-type', 'text/html').end(iconv.encode(page, 'gbk')),
    '/go': 'done',
  });
  const resp = await createClient({ headers: { 'x-client': 'mine' } })
    .get(site.url)
    .do();
  await resp.form('form', { submit: 'b' }).do();
  expect(String(site.hits[1].body)).toBe('q=%D6%D0&b=2');
  expect(site.hits[1]).toMatchObject({
    method: 'POST',
    url: '/go',
    headers: { 'x-client': 'mine', origin: site.url, referer: `${site.url}/` },
  });
});

test.each([
  [
    '<input type=checkbox name=a checked><input type=radio name=r value=1 checked><input type=radio name=r value=2 checked>',
    'a=on&r=2',
  ],
  [
    '<select name=a><option disabled>0<option> one  two <option>3</select><select name=b size=2><option>1</select>',
    'a=one+two',
  ],
  [
    '<select name=a multiple><option selected>1<optgroup disabled><option selected>2</optgroup><option selected value=3></select>',
    'a=1&a=3',
  ],
  ['<textarea name=a>\n1\n2</textarea><input name=b value="1\n2">', 'a=1%0D%0A2&b=12'],
  ['<fieldset disabled><legend><input name=a></legend><legend><input name=b></legend><input name=c></fieldset>', 'a='],
  ['<input name=a form=other></form><input name=b form=f><input name=c>', 'b='],
  ['<input type=image name=map><input type=submit name=later>', 'map.x=0&map.y=0'],
  [
    '<input type=reset name=a><button type=button name=b></button><input value=1><datalist><input name=c></datalist>',
    '',
  ],
  ['<input type=hidden name=_charset_><input name=a dirname=a.dir dir=rtl>', '_charset_=UTF-8&a=&a.dir=rtl'],
  [
    '<input type=range name=a><input type=number name=b value=x><input type=color name=c><input type=file name=d>',
    'a=50&b=&c=%23000000&d=',
  ],
])('%s sends %j', (controls, body) => {
  expect(sent(controls)).toBe(body);
});

test('a form opened between table rows keeps its controls', () => {
  const page = '<table><form action=/s><tr><td><input name=a value=1></td></tr></form></table><input name=b>';
  expect(respond(page).form().url).toBe('http://example.test/s?a=1');
});

test('fields replace in place, add, remove and tick', () => {
  const controls =
    '<input name=a value=1><input name=a value=2><input name=b><input name=c><input type=checkbox name=d value=y>';
  expect(sent(controls, { fields: { e: 5, a: ['x', 'y', 'z'], b: null, d: true } })).toBe('a=x&a=y&a=z&c=&e=5&d=y');
});

test('the button is chosen by name, value, text, selector or fields', () => {
  const buttons =
    '<button name=do value=save>Keep</button><button name=do value=drop id=x>Remove</button><input type=submit name=other>';
  const clicked = (submit) => sent(buttons, { submit });
  expect([undefined, 'do', 'drop', 'Remove', '#x', false].map(clicked)).toEqual([
    'do=save',
    'do=save',
    'do=drop',
    'do=drop',
    'do=drop',
    '',
  ]);
  expect(sent(buttons, { fields: { other: 'go' } })).toBe('other=go');
  expect(() => clicked('Log in!')).toThrow('no submit button "Log in!"');
});

test("GET replaces the query; the button's and the caller's action and method win", () => {
  const resp = respond(
    '<base href=/b/><form><input name=q value="a b"><button name=x formaction=y formmethod=post></button></form>',
  );
  const line = (options) => `${resp.form(options).method} ${resp.form(options).url}`;
  expect(line({ submit: false })).toBe('GET http://example.test/dir/page?q=a+b');
  expect(line({})).toBe('POST http://example.test/b/y');
  expect(line({ method: 'put', action: '/z' })).toBe('PUT http://example.test/z');
});

test('accept-charset, text/plain and multipart', async () => {
  const form = (attributes, options) =>
    respond(`<form method=post ${attributes}><input name=a value=中><input type=file name=f>`).form(options);
  expect(form('accept-charset="bogus gbk"').body).toBe('a=%D6%D0&f=');
  expect(String(form('enctype=text/plain').body)).toBe('a=中\r\nf=\r\n');
  expect(String(form('enctype=multipart/form-data').body)).toContain('name="f"; filename=""');
  const { body, headers } = form('enctype=multipart/form-data', { fields: { f: new File(['hi'], 'a.txt') } });
  const data = await new Response(body, { headers: [...headers] }).formData();
  expect([data.get('a'), data.get('f').name, await data.get('f').text()]).toEqual(['中', 'a.txt', 'hi']);
});

test('another origin learns only the origin of the page', () => {
  expect(respond('<form action=//other.test>').form().headers.toJSON()).toEqual({ referer: 'http://example.test/' });
});

test('a page whose URL is too long for a Referer sends only its origin', () => {
  const resp = respond('<form action=/go>').with({ url: `http://example.test/?q=${'a'.repeat(5000)}` });
  expect(resp.form().headers.get('referer')).toBe('http://example.test/');
});

test('a missing form or an action that cannot be sent is an error', () => {
  expect(() => respond('<p>').form()).toThrow('the page has no form');
  expect(() => respond('<form></form><p>').form('p')).toThrow('no form matches "p"');
  expect(() => respond('<form action="javascript:go()">').form()).toThrow('not an http(s) URL');
});
