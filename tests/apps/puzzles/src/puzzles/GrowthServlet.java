package puzzles;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;

/** Costs that grow with an input or with the stored notes, and those that only look so. With -Dfixed, none does. */
@WebServlet("/grow/*")
public class GrowthServlet extends HttpServlet {
    private static final boolean FIXED = Boolean.getBoolean("fixed");
    private static final Pattern BACKTRACKING = Pattern.compile(FIXED ? "[a-z]+" : "(?:([a-z]+)\\1?){1,64}");
    private static final Pattern PLAIN = Pattern.compile("[a-z]+");
    private static final int LONGEST_WORD = 27;
    private static final int MOST_ITEMS = 2048;
    private static final int MOST_NOTES = 20_000;

    private final List<String> notes = new ArrayList<>();

    @Override
    protected synchronized void doPost(HttpServletRequest request, HttpServletResponse response) {
        if (notes.size() == MOST_NOTES) {
            notes.clear();
        }
        notes.add("a note");
        response.setStatus(201);
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String value = String.valueOf(request.getParameter("v"));
        String word = value.length() > LONGEST_WORD ? "" : value;
        int number = value.matches("\\d{1,9}") ? Math.min(Integer.parseInt(value), MOST_ITEMS) : 0;
        Object answer = switch (String.valueOf(request.getPathInfo())) {
            case "/pairs" -> FIXED ? distinct(value.split(",")) : duplicates(value.split(","));
            case "/table" -> table(number);
            case "/joined" -> joined(number);
            case "/backtrack" -> BACKTRACKING.matcher(word).matches(); // planted: /grow/backtrack
            case "/notes" -> page(FIXED ? 20 : MOST_NOTES);
            case "/distinct" -> distinct(value.split(","));
            case "/sorted" -> sorted(value.split(","));
            case "/small-table" -> table(Math.min(number, 50));
            case "/word" -> PLAIN.matcher(value).matches();
            case "/page" -> page(20);
            case "/capped" -> page(1000);
            default -> count();
        };
        response.getWriter().print(answer);
    }

    private static int duplicates(String[] items) {
        int found = 0;
        for (int one = 0; one < items.length; one++) {
            for (int other = 0; other < one; other++) { // planted: /grow/pairs
                found += items[one].equals(items[other]) ? 1 : 0;
            }
        }
        return found;
    }

    private static long table(int size) {
        long sum = 0;
        for (int cell = 0; cell < size * size; cell++) { // planted: /grow/table
            sum += cell % 7;
        }
        return sum;
    }

    private static int joined(int size) {
        String text = "";
        for (int line = 0; line < size; line++) {
            text += "line, "; // planted: /grow/joined
        }
        return text.length();
    }

    private static int distinct(String[] items) {
        return new HashSet<>(List.of(items)).size();
    }

    private static String sorted(String[] items) {
        Arrays.sort(items, (one, other) -> Integer.compare(one.hashCode() * 31, other.hashCode() * 31));
        return items.length == 0 ? "" : "sorted";
    }

    private synchronized String page(int size) {
        StringBuilder text = new StringBuilder();
        for (int note = 0; note < Math.min(size, notes.size()); note++) {
            text.append(notes.get(note)).append('\n');
        }
        return text.toString();
    }

    private synchronized int count() {
        return notes.size();
    }
}
