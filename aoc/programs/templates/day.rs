// ${puzzle}: ${url}

use std::io::Read;

fn part1(_text: &str) -> Option<i64> {
    None
}

fn part2(_text: &str) -> Option<i64> {
    None
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    if let Some(answer) = part1(&text) {
        println!("Part 1: {answer}");
    }
    if let Some(answer) = part2(&text) {
        println!("Part 2: {answer}");
    }
}
