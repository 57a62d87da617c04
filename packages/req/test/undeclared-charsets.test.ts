import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { respond } from './reading.js';

const CYRILLIC = ['windows-1251', 'koi8-r', 'ibm866', 'x-mac-cyrillic', 'iso-8859-5'];

test.each(
  [
    ['Сегодня в нашем городе открылась новая библиотека для детей.', CYRILLIC],
    ['Прайс-лист на запчасти, Москва', CYRILLIC],
    ['ВНИМАНИЕ! ОБЪЯВЛЕНИЕ ДЛЯ ВСЕХ ЖИТЕЛЕЙ НАШЕГО ДОМА', CYRILLIC],
    ['Днес във Варна времето ще бъде слънчево, с лек вятър от изток.', CYRILLIC],
    ['Сьогодні у Львові відкрилася нова бібліотека для дітей та їхніх батьків.', ['windows-1251', 'koi8-u']],
    ['Данас је у нашем граду отворена нова библиотека за децу.', ['windows-1251']],
    ['วันนี้อากาศดีมาก เราจะไปเที่ยวทะเลกับครอบครัว', ['tis-620']],
    ['ยินดีต้อนรับสู่เว็บไซต์ของเรา', ['tis-620']],
    ['Άνοιξε σήμερα μια νέα βιβλιοθήκη στην πόλη μας.', ['windows-1253', 'iso-8859-7']],
    ['היום נפתחה בעיר שלנו ספרייה חדשה לילדים.', ['windows-1255']],
    ['افتتحت اليوم مكتبة جديدة للأطفال في مدينتنا.', ['windows-1256']],
    ['Zapraszamy do naszego sklepu w Łodzi, otwartego także w święta.', ['windows-1250', 'iso-8859-2']],
    ['Vítejte na stránkách naší společnosti, přejeme hezký den.', ['windows-1250', 'iso-8859-2']],
    ['Bugün hava çok güzel, dışarı çıkalım.', ['windows-1254']],
    ['Šiandien mūsų mieste atidaryta nauja biblioteka.', ['windows-1257']],
    ['ファイルシステム', ['shift_jis', 'euc-jp']],
    ['お問い合わせ', ['shift_jis', 'euc-jp']],
    ['Questa pagina non è disponibile', ['windows-1252']],
    ['English | Français | Deutsch', ['windows-1252']],
    ['Our café in São Paulo is run by José Müller.', ['windows-1252']],
    ['Mises à jour', ['windows-1252']],
    ['© 2027 Acme® – it’s £5', ['windows-1252']],
    ['오늘 날씨 정보', ['euc-kr']],
    ['最新消息公告', ['gbk', 'big5']],
    ['Hyvää päivää, tämä on «suomea» ……… ja se säilyy.', ['windows-1252']],
  ].flatMap(([text, encodings]) => encodings.map((encoding) => [encoding, text])),
)('undeclared %s is decoded: %s', (encoding, text) => {
  for (const count of [1, 50]) {
    const page = `<title>Home</title>${`<p class="note">${text}</p>\n`.repeat(count)}`;
    expect(respond(iconv.encode(page, encoding)).text()).toBe(page);
  }
});

test.each([
  ['水平分割', 'euc-jp', 'ja', 'jp'],
  ['单击激活', 'gbk', 'zh-CN', 'cn'],
  ['编程错误', 'gbk', 'zh', 'cn'],
  ['永遠顯示圖片', 'big5', 'zh_TW', 'com.tw'],
  ['Teď', 'windows-1250', 'cs', 'cz'],
  ['Ugyldig søgeretning', 'windows-1252', 'da', 'dk'],
])('%s in %s is decoded by the language %s, or by the domain %s', (text, encoding, language, domain) => {
  const read = (markup, url) => respond(iconv.encode(markup + text, encoding), 'text/html', { url }).text();
  expect(read(`<html lang="${language}">`)).toContain(text);
  expect(read('<html lang=en>', `http://example.${domain}/`)).toContain(text);
});

test('a hint does not overrule a sentence in another language', () => {
  const page = '<html lang=de>Сегодня в нашем городе открылась новая библиотека.';
  expect(respond(iconv.encode(page, 'windows-1251'), 'text/html', { url: 'http://example.pl/' }).text()).toBe(page);
});
