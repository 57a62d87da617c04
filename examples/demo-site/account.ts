import { randomUUID } from 'node:crypto';
import { page, type Section } from './page.ts';

const CSRF = randomUUID();
const SESSION = `session=${randomUUID()}`;

/** Orders behind a login form with a CSRF token. The user and the password are both `demo`. */
export const account: Section = ({ url, form, cookie }) => {
  if (url.pathname === '/login') {
    if (form.get('csrf') === CSRF && form.get('user') === 'demo' && form.get('password') === 'demo') {
      return { status: 303, headers: { location: '/orders', 'set-cookie': `${SESSION}; HttpOnly` } };
    }
    return page(
      'Log in',
      `<form id="login" method="post"><input type="hidden" name="csrf" value="${CSRF}">
      <input name="user"><input type="password" name="password"><button>Log in</button></form>`,
    );
  }
  if (url.pathname !== '/orders') return undefined;
  if (!cookie.includes(SESSION)) return { status: 302, headers: { location: '/login' } };
  return page('Orders', '<p class="order" id="A-17">Silk thread</p><p class="order" id="A-18">Wool yarn</p>');
};
