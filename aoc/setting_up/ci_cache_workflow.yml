# Written by `aoc init --ci`. GitHub drops a cache that is unused for seven days, and @NAME@.yml would
# then fetch every input again. This only reads the cache, and makes no request to the site.
# It is apart from @NAME@.yml, since GitHub turns off a scheduled workflow after 60 quiet days.
name: Keep the inputs' cache

on:
  schedule:
    - cron: "17 11 * * 1,4"

permissions: {}

jobs:
  keep:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/cache/restore@v5
        with:
          path: @SEALED@
          key: @NAME@-inputs
          restore-keys: @NAME@-inputs-
