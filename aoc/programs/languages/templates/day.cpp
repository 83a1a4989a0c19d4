// ${puzzle}: ${url}

#include <chrono>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <optional>
#include <string>

std::optional<long long> part1(const std::string& text) {
    return {};
}

std::optional<long long> part2(const std::string& text) {
    return {};
}

// `aoc compare` ranks a part by the time that is printed here, so parse inside the part.
template <typename Part>
void report(int number, Part part, const std::string& text) {
    const auto began = std::chrono::steady_clock::now();
    const auto answer = part(text);
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
    if (!answer) return;
    std::cout << "Part " << number << ": " << *answer;
    std::cout << " (" << std::fixed << std::setprecision(3) << took.count() << "ms)" << std::endl;
}

int main() {
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    report(1, part1, text);
    report(2, part2, text);
}
