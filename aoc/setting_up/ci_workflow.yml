# Written by `aoc init --ci`. Examples are checked on every push and pull request, with no secret.
# To check real inputs too, add your token as a repository secret named AOC_SESSION.
name: Advent of Code

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # What pip installs aoc-workbench from: a git URL, or a wheel's path or URL.
  # A repository variable of this name comes first, but a fork's pull request gets none.
  AOC_WORKBENCH: ${{ vars.AOC_WORKBENCH || '@SOURCE@' }}

defaults:
  run:
    working-directory: @FOLDER@

jobs:
  examples:
    runs-on: ubuntu-latest
    steps:
@SET_UP@
      - name: Check the examples
        if: env.AOC_WORKBENCH || !github.event.pull_request.head.repo.fork
        run: |
          aoc-workbench test all && exit
          # Having no examples is no reason to leave the real inputs unchecked.
          { aoc-workbench test all --json 2>/dev/null || true; } |
            jq -en 'input | .error == null and all(.results[]; .status | IN("wrong", "error", "timeout") | not)' >/dev/null
          echo "::notice::There are no examples to check yet."
      - if: env.AOC_WORKBENCH == '' && github.event.pull_request.head.repo.fork
        run: echo "::warning::Nothing was checked. For forks, write AOC_WORKBENCH into the workflow itself."

  inputs:
    # Never for a pull request, whose code may be anybody's.
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: examples
    runs-on: ubuntu-latest
    concurrency: @NAME@-inputs
    env:
      HAS_TOKEN: ${{ secrets.AOC_SESSION != '' }}
    steps:
@SET_UP@
      # Pull requests can read this branch's caches, so inputs are cached only under the token's seal.
      - if: env.HAS_TOKEN == 'true'
        uses: actions/cache/restore@v5
        with:
          path: @SEALED@
          key: @NAME@-inputs
          restore-keys: @NAME@-inputs-
      - name: Check the real inputs
        id: check
        if: env.HAS_TOKEN == 'true'
        env:
          AOC_SESSION: ${{ secrets.AOC_SESSION }}
          AOC_CONTACT: ${{ github.server_url }}/${{ github.repository }}
        run: |
          seal() { openssl enc -aes-256-cbc -pbkdf2 -pass env:AOC_SESSION "$@"; }
          digest() { find inputs -type f -not -path '*/.cache/*' -exec sha256sum {} + | sort | sha256sum; }
          mkdir -p inputs
          before=none
          # After a change of token this fails, and everything is fetched once more.
          if seal -d -in inputs.sealed 2>/dev/null | tar -xz --skip-old-files 2>/dev/null; then
            before=$(digest)
          fi
          # Logs are public, and answers, prints and tracebacks can all give an input away.
          status=0
          aoc-workbench run all --strict --json >results.json 2>/dev/null || status=$?
          jq -r '.error // empty, (.results[] | "\(.puzzle) part \(.part): \(.status)")' results.json
          if [ "$(digest)" != "$before" ]; then
            tar -cz --exclude=.cache inputs | seal -out inputs.sealed
            echo "changed=true" >>"$GITHUB_OUTPUT"
          fi
          exit "$status"
      - if: always() && steps.check.outputs.changed
        uses: actions/cache/save@v5
        with:
          path: @SEALED@
          key: @NAME@-inputs-${{ github.run_id }}-${{ github.run_attempt }}
