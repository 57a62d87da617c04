// The parser of XPath 1.0.

const AXES = [
  'ancestor',
  'ancestor-or-self',
  'attribute',
  'child',
  'descendant',
  'descendant-or-self',
  'following',
  'following-sibling',
  'namespace',
  'parent',
  'preceding',
  'preceding-sibling',
  'self',
] as const;
export type Axis = (typeof AXES)[number];

export interface Step {
  axis: Axis;
  /** A node type such as `text`, or `name` for a name test. */
  test: string;
  /** The name, `*` or `prefix:*` of a name test, or the target of a processing instruction. */
  name: string | undefined;
  predicates: Expression[];
}

export type Expression =
  | { type: 'literal'; value: string | number }
  | { type: 'call'; name: string; parameters: Expression[] }
  | { type: 'binary'; operator: string; left: Expression; right: Expression }
  | { type: 'filter'; input: Expression; predicates: Expression[] }
  | { type: 'path'; start: 'root' | 'context' | Expression; steps: Step[] };

const NAME = '[\\p{L}\\p{Nl}_][\\p{L}\\p{N}\\p{M}_.·-]*';
const TOKEN = new RegExp(
  `\\s*("[^"]*"|'[^']*'|\\d+\\.?\\d*|\\.\\d+|${NAME}(?::(?:${NAME}|\\*))?|\\.\\.|::|//|[!<>]=|\\S)`,
  'guy',
);
const NAME_TEST = /^[\p{L}\p{Nl}_*]/u;
const STRING = /^(?:".*"|'.*')$/s;
const NODE_TYPES = ['comment', 'node', 'processing-instruction', 'text'];
/** The binary operators, from the lowest precedence to the highest. */
const OPERATOR_LEVELS = [['or'], ['and'], ['=', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', 'div', 'mod']];

const createNodeStep = (axis: Axis): Step => ({ axis, test: 'node', name: undefined, predicates: [] });

class Parser {
  readonly #tokens: string[];
  #index = 0;

  constructor(source: string) {
    this.#tokens = Array.from(source.matchAll(TOKEN), (match) => match[1] as string);
  }

  parse(): Expression {
    const expression = this.#parseBinary(0);
    if (this.#peekToken() !== '') throw this.#createError('an operator');
    return expression;
  }

  #peekToken(distance = 0): string {
    return this.#tokens[this.#index + distance] ?? '';
  }

  #takeToken(): string {
    return this.#tokens[this.#index++] ?? '';
  }

  #acceptToken(token: string): boolean {
    if (this.#peekToken() !== token) return false;
    this.#index++;
    return true;
  }

  #expectToken(token: string): void {
    if (!this.#acceptToken(token)) throw this.#createError(`"${token}"`);
  }

  #createError(expected: string): Error {
    return new Error(
      `expected ${expected} but found ${this.#peekToken() ? JSON.stringify(this.#peekToken()) : 'the end'}`,
    );
  }

  #parseBinary(level: number): Expression {
    const operators = OPERATOR_LEVELS[level];
    if (!operators) return this.#parseUnary();
    let left = this.#parseBinary(level + 1);
    while (operators.includes(this.#peekToken())) {
      left = { type: 'binary', operator: this.#takeToken(), left, right: this.#parseBinary(level + 1) };
    }
    return left;
  }

  #parseUnary(): Expression {
    if (this.#acceptToken('-')) {
      return { type: 'binary', operator: '*', left: { type: 'literal', value: -1 }, right: this.#parseUnary() };
    }
    let left = this.#parsePath();
    while (this.#acceptToken('|')) left = { type: 'binary', operator: '|', left, right: this.#parsePath() };
    return left;
  }

  #parsePath(): Expression {
    const primary = this.#parsePrimary();
    if (primary) {
      const predicates = this.#parsePredicates();
      const start: Expression = predicates.length > 0 ? { type: 'filter', input: primary, predicates } : primary;
      const steps = this.#parseSteps([]);
      return steps.length > 0 ? { type: 'path', start, steps } : start;
    }
    if (
      this.#peekToken() === '/' &&
      !NAME_TEST.test(this.#peekToken(1)) &&
      !['.', '..', '@'].includes(this.#peekToken(1))
    ) {
      this.#index++;
      return { type: 'path', start: 'root', steps: [] };
    }
    if (this.#peekToken().startsWith('/')) return { type: 'path', start: 'root', steps: this.#parseSteps([]) };
    return { type: 'path', start: 'context', steps: this.#parseSteps([this.#parseStep()]) };
  }

  #parsePrimary(): Expression | undefined {
    const token = this.#peekToken();
    if (token === '$') throw new Error('variables are not supported');
    if (STRING.test(token)) return { type: 'literal', value: this.#takeToken().slice(1, -1) };
    if (/^\.?\d/.test(token)) return { type: 'literal', value: Number(this.#takeToken()) };
    if (this.#acceptToken('(')) {
      const expression = this.#parseBinary(0);
      this.#expectToken(')');
      return expression;
    }
    if (this.#peekToken(1) !== '(' || !NAME_TEST.test(token) || NODE_TYPES.includes(token)) return undefined;
    this.#index += 2;
    const parameters: Expression[] = [];
    if (this.#peekToken() !== ')') {
      do parameters.push(this.#parseBinary(0));
      while (this.#acceptToken(','));
    }
    this.#expectToken(')');
    return { type: 'call', name: token, parameters };
  }

  #parseSteps(steps: Step[]): Step[] {
    while (this.#peekToken().startsWith('/')) {
      if (this.#takeToken() === '//') steps.push(createNodeStep('descendant-or-self'));
      steps.push(this.#parseStep());
    }
    return steps;
  }

  #parseStep(): Step {
    if (this.#peekToken() === '.' || this.#peekToken() === '..') {
      return { ...createNodeStep(this.#takeToken() === '.' ? 'self' : 'parent'), predicates: this.#parsePredicates() };
    }
    let axis: Axis | undefined = this.#acceptToken('@') ? 'attribute' : 'child';
    if (axis === 'child' && this.#peekToken(1) === '::') {
      axis = AXES.find((name) => name === this.#peekToken());
      if (!axis) throw this.#createError('the name of an axis');
      this.#index += 2;
    }
    if (!NAME_TEST.test(this.#peekToken())) throw this.#createError('a name or a node test');
    const token = this.#takeToken();
    if (!NODE_TYPES.includes(token) || !this.#acceptToken('(')) {
      return { axis, test: 'name', name: token, predicates: this.#parsePredicates() };
    }
    const name =
      token === 'processing-instruction' && STRING.test(this.#peekToken()) ? this.#takeToken().slice(1, -1) : undefined;
    this.#expectToken(')');
    return { axis, test: token, name, predicates: this.#parsePredicates() };
  }

  #parsePredicates(): Expression[] {
    const predicates: Expression[] = [];
    while (this.#acceptToken('[')) {
      predicates.push(this.#parseBinary(0));
      this.#expectToken(']');
    }
    return predicates;
  }
}

export const parseXPath = (source: string): Expression => new Parser(source).parse();
