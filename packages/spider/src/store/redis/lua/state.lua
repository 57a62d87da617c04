-- The counters of a new crawl. The constants, and KEY, which names KEYS, come from scripts.ts.
local function createState()
  return {
    format = FORMAT_NAME, version = FORMAT_VERSION, pending = 0, started = 0, seedingWorkers = 0, pages = 0, failed = 0,
    skipped = 0, items = 0, earlierItems = 0, pass = 0, lastId = 0, sequence = 0, configKey = '',
  }
end
