import iconv from 'iconv-lite';
import type { Reply, Section } from './page.ts';

const HEADLINES = [
  '蜘蛛丝的强度研究',
  '今年蚕茧产量上升',
  '纺织博物馆重新开放',
  '羊毛价格保持稳定',
  '新型亚麻织机问世',
];
const PER_PAGE = 2;

/** As on many older sites, nothing declares the charset. */
const gbk = (html: string): Reply => ({
  headers: { 'content-type': 'text/html' },
  body: iconv.encode(`<title>纺织行业新闻网：每天为您提供最新的行业消息和市场分析</title>${html}`, 'gbk'),
});

/** A news site in GBK, whose later pages are reached by POST. */
export const news: Section = ({ url, form }) => {
  const headline = HEADLINES[Number(/^\/news\/(\d+)\.html$/.exec(url.pathname)?.[1]) - 1];
  if (headline) return gbk(`<div id="content">本报讯：${headline}，我们将继续关注这个消息的最新进展。</div>`);
  if (url.pathname !== '/news/list') return undefined;
  const number = Number(form.get('page') ?? 1);
  const rows = HEADLINES.map((title, index) => `<li><a href="${index + 1}.html">${title}</a></li>`);
  return gbk(`<ul class="news">${rows.slice((number - 1) * PER_PAGE, number * PER_PAGE).join('')}</ul>`);
};
