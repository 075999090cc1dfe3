package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.regex.Pattern;

/** Takes exponential time over a long word that no full stop follows. */
@WebServlet("/match")
public final class MatchServlet extends PageServlet {
    // The JDK memoises an unbounded group, as in (\w+ ?)+, but not a counted one.
    private static final Pattern SENTENCE = Pattern.compile("(\\w+ ?){1,40}\\.");
    private static final Duration PATIENCE = Duration.ofMillis(400);
    private static final int MAX_LENGTH = 4096;

    @Override
    protected String render(HttpServletRequest request) {
        String query = request.getParameter("q");
        if (query == null || query.length() > MAX_LENGTH) {
            throw new BadRequest("q is missing or too long");
        }
        CharSequence text = new TimedText(query, System.nanoTime() + PATIENCE.toNanos());
        return SENTENCE.matcher(text).matches() ? "a sentence" : "not a sentence"; // planted: /match
    }

    /** Text that ends a match by refusing to be read after a deadline. */
    private record TimedText(String text, long deadline) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (System.nanoTime() - deadline > 0) {
                throw new BadRequest("q takes too long");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return new TimedText(text.substring(start, end), deadline);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
