// ${puzzle}: ${url}

class Day${day} {
    static Object part1(String text) {
        return null;
    }

    static Object part2(String text) {
        return null;
    }

    public static void main(String[] args) throws Exception {
        String text = new String(System.in.readAllBytes());
        Object answer;
        if ((answer = part1(text)) != null) System.out.println("Part 1: " + answer);
        if ((answer = part2(text)) != null) System.out.println("Part 2: " + answer);
    }
}
