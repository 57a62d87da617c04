const IDENTIFIER = /^[a-zA-Z_][\w-]*$/;
const STATE_CLASS =
  /^(?:is-|has-|js-|ng-|no-)|(?:^|[_-])(?:active|selected|current|open|hover|focus|odd|even|alt|first|last|sticky|featured|hidden|visible|loaded|lazy|lazyload|clearfix)$/i;
/** Record ids, and the hashes that CSS tools generate. */
const GENERATED_NAME =
  /\d{3}|^(?:post|item|row|product|id|r|tr)[_-]?\d+$|^(?:css|sc|jsx|svelte|astro|emotion)-|\d[a-z]+\d|[a-z]\d+[A-Z]|^_/;
const LAYOUT_CLASS =
  /^(?:[mp][trblxyse]?|[wh]|d|gap|col|span|grid|flex|text|font|bg|border|align|justify|items|float|pull|rounded|shadow|leading|space|fs|fw|large|medium|small|is-layout)-|^(?:row|col|flex|grid|block|inline|relative|absolute|left|right|center|bold|small|large|nowrap|container|wrapper|inner|clear|truncate|align\w+|span\d+)$/;

/** Returns whether the class or id `name` is likely to be the same on other pages and needs no CSS escape. */
export const isStableName = (name: string): boolean => IDENTIFIER.test(name) && !GENERATED_NAME.test(name);

/** Returns whether the class `name` describes appearance rather than content. */
export const isLayoutClass = (name: string): boolean => LAYOUT_CLASS.test(name);

/** Returns the stable names in the class attribute `classes`, with layout classes last. */
export function readStableClasses(classes = ''): string[] {
  const names = classes.split(/\s+/, 40).filter((name) => isStableName(name) && !STATE_CLASS.test(name));
  return [...new Set(names)].sort((a, b) => Number(isLayoutClass(a)) - Number(isLayoutClass(b)));
}
