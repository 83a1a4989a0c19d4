// ${puzzle}: ${url}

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

int main() {
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    if (auto answer = part1(text)) std::cout << "Part 1: " << *answer << std::endl;
    if (auto answer = part2(text)) std::cout << "Part 2: " << *answer << std::endl;
}
