package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;

/** Harmless routes for a customer's details. */
@WebServlet({"/username", "/email", "/strength", "/language", "/postcode", "/loyalty"})
public final class AccountServlet extends PageServlet {
    @Override
    protected String render(HttpServletRequest request) {
        return switch (request.getServletPath()) {
            case "/username" -> username(request);
            case "/email" -> email(request);
            case "/strength" -> strength(request);
            case "/language" -> language(request);
            case "/postcode" -> postcode(request);
            case "/loyalty" -> loyalty(request);
            default -> throw new BadRequest("no such page");
        };
    }

    private static String username(HttpServletRequest request) {
        String name = text(request, "name");
        if (name.length() < 3 || !name.chars().allMatch(Character::isLetterOrDigit)) {
            throw new BadRequest("use three or more letters and digits");
        }
        return "admin".equalsIgnoreCase(name) ? "taken" : "free";
    }

    private static String email(HttpServletRequest request) {
        String address = text(request, "address");
        int at = address.indexOf('@');
        if (at < 1 || at != address.lastIndexOf('@')) {
            throw new BadRequest("not an address");
        }
        return address.endsWith(".org") ? "charity rate" : "standard rate";
    }

    private static String strength(HttpServletRequest request) {
        String phrase = text(request, "phrase");
        if (phrase.length() < 8) {
            return "weak";
        }
        return phrase.chars().anyMatch(Character::isDigit) ? "strong" : "fair";
    }

    private static String language(HttpServletRequest request) {
        String accepted = request.getHeader("Accept-Language");
        String language = optional(request, "code", accepted == null ? "en" : accepted);
        if (language.startsWith("de")) {
            return "Willkommen";
        }
        return language.startsWith("fr") ? "Bienvenue" : "Welcome";
    }

    private static String postcode(HttpServletRequest request) {
        int code = number(request, "code", 10_000, 99_999);
        if (code < 30_000) {
            return "north";
        }
        return code < 70_000 ? "centre" : "south";
    }

    private static String loyalty(HttpServletRequest request) {
        int points = number(request, "points", 0, 1_000_000);
        if (points >= 5000) {
            return "gold";
        }
        return points >= 500 ? "silver" : "bronze";
    }
}
