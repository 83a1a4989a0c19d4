import sys

top, _, bottom = sys.stdin.read().partition("\n\n")
spans = [range(int(a), int(b) + 1) for a, b in (line.split("-") for line in top.split())]
print("Part 1:", sum(any(int(n) in span for span in spans) for n in bottom.split()))
total = reached = 0
for span in sorted(spans, key=lambda span: span.start):
    total += len(range(max(span.start, reached), span.stop))
    reached = max(reached, span.stop)
print("Part 2:", total)
