package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;

/** Harmless routes for pricing an order. */
@WebServlet({"/price", "/shipping", "/tax", "/coupon", "/card", "/instalments"})
public final class CheckoutServlet extends PageServlet {
    @Override
    protected String render(HttpServletRequest request) {
        return switch (request.getServletPath()) {
            case "/price" -> price(request);
            case "/shipping" -> shipping(request);
            case "/tax" -> tax(request);
            case "/coupon" -> coupon(request);
            case "/card" -> card(request);
            case "/instalments" -> instalments(request);
            default -> throw new BadRequest("no such page");
        };
    }

    private static String price(HttpServletRequest request) {
        int quantity = number(request, "quantity", 1, 999);
        if (quantity >= 100) {
            return "total " + quantity * 8;
        }
        return "total " + quantity * (quantity >= 10 ? 9 : 10);
    }

    private static String shipping(HttpServletRequest request) {
        int weight = number(request, "weight", 1, 200);
        boolean express = Boolean.parseBoolean(optional(request, "express", "false"));
        if (weight > 30) {
            return express ? "too heavy for express" : "freight";
        }
        return express ? "tomorrow" : "this week";
    }

    private static String tax(HttpServletRequest request) {
        int percent = switch (text(request, "country")) {
            case "DE" -> 19;
            case "FR", "GB" -> 20;
            case "JP" -> 10;
            default -> throw new BadRequest("no delivery there");
        };
        return "tax " + number(request, "amount", 0, 100_000) * percent / 100;
    }

    private static String coupon(HttpServletRequest request) {
        String code = text(request, "code");
        if (!code.startsWith("SAVE")) {
            throw new BadRequest("no such coupon");
        }
        int percent = parse("code", code.substring("SAVE".length()));
        return percent > 0 && percent <= 30 ? percent + "% off" : "expired";
    }

    private static String card(HttpServletRequest request) {
        String digits = text(request, "number");
        if (digits.length() != 16 || !digits.chars().allMatch(Character::isDigit)) {
            throw new BadRequest("a card has sixteen digits");
        }
        return digits.charAt(0) == '4' ? "debit" : "credit";
    }

    private static String instalments(HttpServletRequest request) {
        int amount = number(request, "amount", 1, 100_000);
        int months = number(request, "months", 1, 24);
        if (amount < months) {
            return "pay at once";
        }
        return amount / months + (amount % months == 0 ? " a month" : " a month, and the rest at the end");
    }
}
