// Day 7 with the hex key of days/day07.py, in the template of `aoc new --impl go`.

package main

import (
	"fmt"
	"io"
	"os"
	"sort"
	"strconv"
	"strings"
	"time"
)

func winnings(text string, hasJokers bool) int {
	words := strings.Fields(text)
	var plays []int
	for at := 0; at < len(words); at += 2 {
		var counts [15]int
		cards, largest, groups := 0, 0, 0
		for _, card := range words[at] {
			value := 2 + strings.IndexRune("23456789TJQKA", card)
			if hasJokers && card == 'J' {
				value = 1
			}
			counts[value]++
			cards = cards<<4 | value
		}
		for _, count := range counts[2:] {
			if count > largest {
				largest = count
			}
			if count > 0 {
				groups++
			}
		}
		if groups == 0 {
			groups = 1
		}
		bid, _ := strconv.Atoi(words[at+1])
		plays = append(plays, ((5+largest+counts[1]-groups)<<20|cards)<<20|bid)
	}
	sort.Ints(plays)
	total := 0
	for index, play := range plays {
		total += (index + 1) * (play & (1<<20 - 1))
	}
	return total
}

func part1(text string) any {
	return winnings(text, false)
}

func part2(text string) any {
	return winnings(text, true)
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
