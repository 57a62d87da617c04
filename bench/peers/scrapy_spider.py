import json
from urllib.parse import urljoin

import scrapy

with open("job.json") as file:
    job = json.load(file)


def read_fields(response):
    return {
        "url": response.url,
        "title": "".join(response.css("title::text").getall()),
        "headings": response.css("h1, h2, h3").xpath("string()").getall(),
        "summary": response.css("body p")[:1].xpath("string()").get(""),
        "paragraphCount": len(response.css("p")),
        "firstCell": response.css("table").css("td")[:1].xpath("string()").get(""),
    }


class Bench(scrapy.Spider):
    name = "bench"
    start_urls = job["seeds"]
    custom_settings = {
        "CONCURRENT_REQUESTS": 32,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 32,
        "COOKIES_ENABLED": False,
        "LOG_LEVEL": "ERROR",
        "RETRY_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "FEEDS": {"items.jsonl": {"format": "jsonlines"}} if job.get("fields") else {},
    }
    origins = set(job["origins"])
    # A set is much cheaper than making a Request for its own filter to drop.
    seen = set(start_urls)
    titles = 0

    def parse(self, response):
        if job.get("fields"):
            yield read_fields(response)
        else:
            self.titles += bool(response.xpath("//title/text()").get())
        for href in {href.partition("#")[0].strip() for href in response.xpath("//a/@href").getall()}:
            try:
                url = urljoin(response.url, href)
            except ValueError:
                continue
            if url not in self.seen and "/".join(url.split("/", 3)[:3]) in self.origins:
                self.seen.add(url)
                yield scrapy.Request(url, dont_filter=True)

    def closed(self, reason):
        if not job.get("fields"):
            print("FIGURES", json.dumps({"titles": self.titles}))
