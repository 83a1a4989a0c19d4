// ${puzzle}: ${url}

use std::fmt::Display;
use std::hint::black_box;
use std::io::Read;
use std::time::Instant;

fn part1(_text: &str) -> Option<i64> {
    None
}

fn part2(_text: &str) -> Option<i64> {
    None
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
