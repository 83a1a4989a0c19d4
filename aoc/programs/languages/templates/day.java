// ${puzzle}: ${url}

class Day${day} {
    static Object part1(String text) {
        return null;
    }

    static Object part2(String text) {
        return null;
    }

    // `aoc compare` ranks a part by the time that is printed here, so parse inside the part.
    static void report(int number, String text) {
        long began = System.nanoTime();
        Object answer = number == 1 ? part1(text) : part2(text);
        double took = (System.nanoTime() - began) / 1e6;
        if (answer == null) return;
        System.out.printf(java.util.Locale.ROOT, "Part %d: %s (%.3fms)%n", number, answer, took);
    }

    public static void main(String[] args) throws Exception {
        String text = new String(System.in.readAllBytes());
        report(1, text);
        report(2, text);
    }
}
