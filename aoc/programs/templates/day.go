// ${puzzle}: ${url}

package main

import (
	"fmt"
	"io"
	"os"
)

func part1(text string) any {
	return nil
}

func part2(text string) any {
	return nil
}

func main() {
	text, _ := io.ReadAll(os.Stdin)
	if answer := part1(string(text)); answer != nil {
		fmt.Println("Part 1:", answer)
	}
	if answer := part2(string(text)); answer != nil {
		fmt.Println("Part 2:", answer)
	}
}
