// ${puzzle}: ${url}

function part1(text: string): number | string | undefined {
  return undefined;
}

function part2(text: string): number | string | undefined {
  return undefined;
}

let input = "";
process.stdin.on("data", (chunk) => (input += chunk));
process.stdin.on("end", () => {
  for (const [index, part] of [part1, part2].entries()) {
    // `aoc compare` ranks a part by the time that is printed here, so parse inside the part.
    const began = performance.now();
    const answer = part(input);
    const took = (performance.now() - began).toFixed(3);
    if (answer !== undefined) console.log(`Part ${index + 1}: ${answer} (${took}ms)`);
  }
});
