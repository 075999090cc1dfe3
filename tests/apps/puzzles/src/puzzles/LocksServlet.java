package puzzles;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Each route fails behind a condition that no constant of the class file gives away. */
@WebServlet("/lock/*")
public class LocksServlet extends HttpServlet {
    private static final Pattern VOUCHER = Pattern.compile("[A-F]{3}-\\d{4}-(?:gold|iron)");
    private static final Pattern TIER = Pattern.compile("\"plan\":\\s*\\{\"tier\":\\s*\"([^\"]*)\"");

    private final String door = word("door");
    private final String tier = word("tier");
    private final Map<String, String> rooms = Map.of(word("hall"), word("key"));

    private static String word(String start) {
        return start + Integer.toString(ThreadLocalRandom.current().nextInt(1 << 20, 1 << 30), 36);
    }

    private static void opens(boolean condition, String lock) {
        if (condition) {
            throw new IllegalStateException("opened: " + lock);
        }
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String[] path = String.valueOf(request.getPathInfo()).split("/");
        String value = String.valueOf(request.getParameter("v"));
        try {
            switch (path.length < 2 ? "" : path[1]) {
                case "path" -> opens(path.length > 2 && path[2].equals(door), "path");
                case "sum" -> opens(Integer.parseInt(value) * 31 + 17 == 1_234_567_878, "sum");
                case "wrap" -> opens(Integer.parseInt(value) * 1_664_525 + 1_013_904_223 == 77, "wrap");
                case "square" -> opens(square(Integer.parseInt(value)) == 1_522_756L * 1_522_756L, "square");
                case "pattern" -> opens(VOUCHER.matcher(value).matches(), "pattern");
                case "json" -> opens(tier.equals(tierIn(request)), "json");
                case "header" -> opens(String.valueOf(request.getHeader("X-Wing")).startsWith(door), "header");
                case "chain" -> passChain(request, value);
                default -> response.setStatus(404);
            }
        } catch (NumberFormatException malformed) {
            response.setStatus(400);
        }
    }

    private static long square(long number) {
        return number * number;
    }

    private static String tierIn(HttpServletRequest request) throws IOException {
        Matcher found = TIER.matcher(request.getReader().lines().collect(Collectors.joining()));
        return found.find() ? found.group(1) : null;
    }

    /** Three requests of one session, each with its own condition. */
    private void passChain(HttpServletRequest request, String value) {
        Object room = request.getSession().getAttribute("room");
        if (request.getRequestURI().endsWith("/enter")) {
            if (rooms.containsKey(value)) {
                request.getSession().setAttribute("room", value);
            }
        } else if (request.getRequestURI().endsWith("/unlock")) {
            if (room != null && rooms.get(room).equals(value)) {
                request.getSession().setAttribute("open", true);
            }
        } else if (request.getSession().getAttribute("open") != null) {
            opens(Long.parseLong(value) - 40_000 == 2_345, "chain");
        }
    }
}
