/** These mark a secret anywhere in a name. */
const SECRET_PART =
  /token|secret|passw|pwd|pass.?(?:phrase|code|key)|credential|cookie|signature|authoriz|session|sessid|csrf|xsrf|(?:api|app|access|private|auth|client|consumer|licen[cs]e|master|subscription).?key|(?:access|auth|pin|security).?code|card.?n(?:o$|um)/i;
/** These are also parts of other words, as in `shipping` and `monkey`, so they count only as a name's last word. */
const SECRET_LAST_WORD =
  /(?:^|[-_. ])(?:keys?|sig|auth|pass|pw|jwt|sid|t?otp|pin|cv[cv]2?|ssn|creds?|bearer|hmac|assertion|verifier)[-_]?\d*$/i;
/** `code` is a secret in OAuth and after a separator. In camel case it is mostly a `zipCode` or a `countryCode`. */
const SECRET_CODE = /(?:^|[-_.])code$|(?:otp|mfa|2fa|sms|verification|recovery|backup|reset|invite|login).?code$/i;

/** Whether a parameter or header called `name` is likely to contain a credential. @example isSecretName('x-api-key') */
export function isSecretName(name: string): boolean {
  // `user[pin]`, `user%5Bpin%5D` and `userPin` all end in the word `pin`.
  const dottedName = name
    .replace(/%5B|\[/gi, '.')
    .replace(/%5D|\]/gi, '')
    .replace(/\.\d*$/, '');
  if (SECRET_PART.test(dottedName) || SECRET_CODE.test(dottedName)) return true;
  return SECRET_LAST_WORD.test(dottedName.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_'));
}

/** A parameter of a URL, or a key of JSON, inside a parameter's value. */
const NESTED_NAME = /(?:\?|%3F|%26)([\w.-]{1,100})(?:=|%3D)|(?:"|%22)([\w.-]{1,100})(?:"|%22)(?::|%3A)/gi;

const hasNestedSecret = (value: string): boolean =>
  value.matchAll(NESTED_NAME).some(([, parameter, key]) => isSecretName(parameter ?? key ?? ''));

/** Replaces the `user:password@` and secret parameter values of `url` with `***`. @example log(redactUrl(resp.url)) */
export function redactUrl(url: string): string {
  return url
    .replace(/^((?:[a-z][a-z\d+.-]*:)?\/\/)[^/?#]*@/i, '$1***@')
    .replace(/([?&#;])([^=?&#;]+)=([^&#;]*)/g, (pair, mark, name, value) =>
      isSecretName(name) || hasNestedSecret(value) ? `${mark}${name}=***` : pair,
    );
}
