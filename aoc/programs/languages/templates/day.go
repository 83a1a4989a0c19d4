// ${puzzle}: ${url}

package main

import (
	"fmt"
	"io"
	"os"
	"time"
)

func part1(text string) any {
	return nil
}

func part2(text string) any {
	return nil
}

// `aoc compare` ranks a part by the time that is printed here, so parse inside the part.
func report(number int, part func(string) any, text string) {
	began := time.Now()
	answer := part(text)
	took := time.Since(began)
	if answer != nil {
		fmt.Printf("Part %d: %v (%.3fms)\n", number, answer, took.Seconds()*1e3)
	}
}

func main() {
	text, _ := io.ReadAll(os.Stdin)
	report(1, part1, string(text))
	report(2, part2, string(text))
}
