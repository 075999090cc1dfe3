package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Locale;

/** Harmless routes for browsing. */
@WebServlet({"/product", "/search", "/category", "/browse", "/compare", "/stock", "/rating"})
public final class CatalogueServlet extends PageServlet {
    private static final List<String> NAMES = List.of("hammer", "knife", "ladder", "pan", "rake", "saw", "spade");

    @Override
    protected String render(HttpServletRequest request) {
        return switch (request.getServletPath()) {
            case "/product" -> product(request);
            case "/search" -> search(request);
            case "/category" -> category(request);
            case "/browse" -> browse(request);
            case "/compare" -> compare(request);
            case "/stock" -> stock(request);
            case "/rating" -> rating(request);
            default -> throw new BadRequest("no such page");
        };
    }

    private static String product(HttpServletRequest request) {
        int id = number(request, "id", 1, 500);
        if (id % 50 == 0) {
            return "discontinued";
        }
        return id < 100 ? "tool " + id : "part " + id;
    }

    private static String search(HttpServletRequest request) {
        String query = text(request, "q").toLowerCase(Locale.ROOT);
        List<String> hits = NAMES.stream().filter(name -> name.contains(query)).toList();
        if (hits.isEmpty()) {
            return "nothing found";
        }
        return hits.size() == 1 ? hits.get(0) : String.join(", ", hits);
    }

    private static String category(HttpServletRequest request) {
        return switch (text(request, "name")) {
            case "garden" -> "rakes and spades";
            case "kitchen" -> "pans and knives";
            case "workshop" -> "saws and hammers";
            default -> throw new BadRequest("no such category");
        };
    }

    private static String browse(HttpServletRequest request) {
        int page = number(request, "page", 1, NAMES.size());
        boolean reversed = "desc".equals(optional(request, "order", "asc"));
        return NAMES.get(reversed ? NAMES.size() - page : page - 1);
    }

    private static String compare(HttpServletRequest request) {
        int left = number(request, "left", 1, 500);
        int right = number(request, "right", 1, 500);
        if (left == right) {
            throw new BadRequest("pick two products");
        }
        return left < right ? "the first is older" : "the second is older";
    }

    private static String stock(HttpServletRequest request) {
        int count = number(request, "id", 1, 500) * 7 % 23;
        if (count == 0) {
            return "sold out";
        }
        return count < 5 ? "only " + count + " left" : "in stock";
    }

    private static String rating(HttpServletRequest request) {
        int stars = number(request, "stars", 1, 5);
        return "*".repeat(stars) + (stars < 3 ? " we are sorry" : " thank you");
    }
}
