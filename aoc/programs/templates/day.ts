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
    const answer = part(input);
    if (answer !== undefined) console.log(`Part ${index + 1}: ${answer}`);
  }
});
