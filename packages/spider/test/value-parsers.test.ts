import { parseDate, parseNumber, parsePrice } from '@spinneret/spider';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const LOCALES = ['en-US', 'en-GB', 'en-IN', 'de', 'de-CH', 'fr', 'es', 'pt-BR', 'pl', 'ru', 'sv', 'tr', 'ja', 'ar-EG'];
const SETTINGS = { seed: 15, numRuns: 400 };

describe('parseNumber', () => {
  test.each([
    ['1,234 reviews', undefined, 1234],
    ['1.234', 'de', 1234],
    ['1.234', 'en', 1.234],
    ['1.234', undefined, undefined],
    ['1,234', 'de', 1.234],
    ['4,5 von 5', 'en', 4.5],
    ['0,125', undefined, 0.125],
    ['−12.5 °C', undefined, -12.5],
    ['SKU-12', undefined, 12],
    ['1.2k stars', undefined, 1200],
    ['5 km', undefined, 5],
    ['1.5e3', undefined, 1500],
    ['No.5', undefined, 5],
    ['1.2.3', undefined, undefined],
    ['12345678901234567890', undefined, undefined],
    ['none', undefined, undefined],
  ])('reads %s in locale %s', (text, locale, expected) => expect(parseNumber(text, { locale })).toBe(expected));

  test('inverts Intl.NumberFormat', async () => {
    const property = fc.property(fc.constantFrom(...LOCALES), fc.integer(), (locale, thousandths) => {
      const value = thousandths / 1000;
      fc.pre(locale !== 'ar-EG' || Math.abs(value) >= 1);
      expect(parseNumber(value.toLocaleString(locale), { locale })).toBe(value);
    });
    await fc.assert(property, SETTINGS);
  });

  test('rejects a malformed locale', () => expect(() => parseNumber('1', { locale: 'x y' })).toThrow(/locale.*"x y"/));
});

describe('parsePrice', () => {
  test.each([
    ['ab 1.299,00 €', undefined, 1299, 'EUR'],
    ['2 for $10', undefined, 10, 'USD'],
    ['$10', 'en-CA', 10, 'CAD'],
    ['$1,190.00 AUD', undefined, 1190, 'AUD'],
    ['20% off: £8', undefined, 8, 'GBP'],
    ['10 - 20 zł', undefined, 10, 'PLN'],
    ['12€ 50', undefined, 12.5, 'EUR'],
    ['Rp 150.000', 'en', 150_000, 'IDR'],
    ['KWD 1.250', undefined, 1.25, 'KWD'],
    ['1.299,- kr', 'da', 1299, 'DKK'],
    ['99 kr', undefined, 99, undefined],
    ['-$5.00', undefined, -5, 'USD'],
    ['$1.5 million', undefined, 1_500_000, 'USD'],
    ['Free', undefined, 0, undefined],
  ])('reads %s in locale %s', (text, locale, amount, currency) => {
    expect(parsePrice(text, { locale })).toEqual({ amount, currency });
  });

  test.each(['', 'Sold out', '30% off', 'Free shipping'])('finds no price in "%s"', (text) => {
    expect(parsePrice(text)).toBeUndefined();
  });

  test('inverts Intl.NumberFormat without a locale', async () => {
    const currencies = fc.constantFrom('EUR', 'GBP', 'PLN', 'BRL');
    const property = fc.property(fc.constantFrom(...LOCALES), currencies, fc.nat(), (locale, currency, cents) => {
      const text = (cents / 100).toLocaleString(locale, { style: 'currency', currency });
      expect(parsePrice(text)).toEqual({ amount: cents / 100, currency });
    });
    await fc.assert(property, SETTINGS);
  });
});

describe('parseDate', () => {
  const now = Date.UTC(2026, 2, 10, 12);
  test.each([
    ['03/04/2026', undefined, undefined],
    ['03/04/2026', 'en-US', '2026-03-04'],
    ['03/04/2026', 'en-GB', '2026-04-03'],
    ['25/04/2026', undefined, '2026-04-25'],
    ['2026-02-30', undefined, undefined],
    ['March 2026', undefined, undefined],
    ['2026-03-04T10:20:30.500-05:00', undefined, '2026-03-04T10:20:30.500-05:00'],
    ['Wed, 04 Mar 2026 10:20:30 GMT', undefined, '2026-03-04T10:20:30Z'],
    ['Posted on March 4th, 2026 at 3:05 pm', undefined, '2026-03-04T15:05:00'],
    ['Sept. 4, 2026, 12 a.m.', undefined, '2026-09-04T00:00:00'],
    ['4 de marzo de 2026, 10:00-12:00', undefined, '2026-03-04T10:00:00'],
    ['1er août 2026', undefined, '2026-08-01'],
    ['4 listopada 2026', undefined, undefined],
    ['4 listopada 2026', 'pl', '2026-11-04'],
    ['3天前', undefined, '2026-03-07'],
    ['hace 3 días', undefined, '2026-03-07'],
    ['Updated an hour ago', undefined, '2026-03-10T11:00:00Z'],
    ['Yesterday at 9:30', undefined, '2026-03-09T09:30:00'],
    ['Order today and save', undefined, undefined],
  ])('reads %s in locale %s', (text, locale, expected) => expect(parseDate(text, { locale, now })).toBe(expected));

  test('inverts Intl.DateTimeFormat', async () => {
    const dates = fc.date({ min: new Date('1970-01-01'), max: new Date('2060-01-01'), noInvalidDate: true });
    const styles = fc.constantFrom('short', 'medium', 'long', 'full');
    const property = fc.property(fc.constantFrom(...LOCALES), dates, styles, (locale, date, dateStyle) => {
      const text = date.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' });
      expect(parseDate(text, { locale }), text).toBe(date.toISOString().slice(0, 10));
    });
    await fc.assert(property, SETTINGS);
  });
});

test('the parsers return a valid value or undefined for any text', async () => {
  const pieces = fc.constantFrom(...'1 20 2026 000 . , : - / € $ % May ago days pm e k'.split(' '), ' ');
  const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: pieces, maxLength: 14, size: 'max' }));
  const property = fc.property(texts, (text) => {
    expect(Number.isFinite(parseNumber(text) ?? 0)).toBe(true);
    expect(Number.isFinite(parsePrice(text)?.amount ?? 0)).toBe(true);
    expect(Date.parse(parseDate(text) ?? '2026')).not.toBeNaN();
  });
  await fc.assert(property, { ...SETTINGS, numRuns: 3000 });
});

test.each(['1', '1 ', '111 ', '1.', 'a', '1 a '])('the parsers finish on "%s" repeated 100,000 times', (unit) => {
  const text = unit.repeat(100_000);
  expect(parseDate(text)).toBeUndefined();
  expect(parsePrice(text)?.amount).toBe(parseNumber(text));
});
