// Day 7 with the hex key of days/day07.py, in the template of `aoc new --impl rust`.

use std::fmt::Display;
use std::hint::black_box;
use std::io::Read;
use std::time::Instant;

fn winnings(text: &str, has_jokers: bool) -> Option<u64> {
    let mut plays = Vec::new();
    for line in text.lines() {
        let (hand, bid) = line.split_once(' ')?;
        let (mut counts, mut cards) = ([0u64; 15], 0);
        for card in hand.bytes() {
            let value = 2 + b"23456789TJQKA".iter().position(|&each| each == card)?;
            let value = if has_jokers && card == b'J' { 1 } else { value };
            counts[value] += 1;
            cards = cards << 4 | value as u64;
        }
        let largest = counts[2..].iter().max()? + counts[1];
        let groups = counts[2..].iter().filter(|&&count| count > 0).count().max(1) as u64;
        plays.push(((5 + largest - groups) << 20 | cards, bid.parse::<u64>().ok()?));
    }
    plays.sort_unstable();
    Some(plays.iter().zip(1..).map(|((_, bid), rank)| bid * rank).sum())
}

fn part1(text: &str) -> Option<u64> {
    winnings(text, false)
}

fn part2(text: &str) -> Option<u64> {
    winnings(text, true)
}

// `aoc compare` ranks a part by the time that is printed here, so parse inside the part.
fn report<T: Display>(number: u8, part: fn(&str) -> Option<T>, text: &str) {
    let began = Instant::now();
    let answer = black_box(part(black_box(text)));
    let took = began.elapsed().as_secs_f64() * 1e3;
    if let Some(answer) = answer {
        println!("Part {number}: {answer} ({took:.3}ms)");
    }
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    report(1, part1, &text);
    report(2, part2, &text);
}
