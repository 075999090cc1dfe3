package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Code that is covered a branch at a time, and never in full. */
@WebServlet("/branch")
public final class BranchServlet extends ProbeServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        text(response, describe(parameter(request, "x")) + "\n");
    }

    private static String describe(String x) {
        if (x.isEmpty()) {
            return "empty";
        }
        try {
            return describeNumber(Long.parseLong(x));
        } catch (NumberFormatException e) {
            return describeWord(x);
        }
    }

    private static String describeNumber(long x) {
        if (x < 0) {
            return "negative";
        }
        if (x == 0) {
            return "zero";
        }
        if (x > 1000) {
            return "large";
        }
        return x % 2 == 0 ? "even" : "odd";
    }

    private static String describeWord(String x) {
        return switch (x) {
            case "a" -> "first";
            case "b" -> "second";
            case "c" -> "third";
            default -> x.length() > 8 ? "long word" : "short word";
        };
    }

    static String neverCalled(String x) {
        return x.isBlank() ? x : new StringBuilder(x).reverse().toString();
    }
}
