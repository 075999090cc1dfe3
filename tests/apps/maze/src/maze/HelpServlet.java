package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.time.DayOfWeek;
import java.time.YearMonth;

/** Harmless routes for information about the shop. */
@WebServlet({"/hours", "/calendar", "/convert", "/faq", "/track", "/warranty"})
public final class HelpServlet extends PageServlet {
    @Override
    protected String render(HttpServletRequest request) {
        return switch (request.getServletPath()) {
            case "/hours" -> hours(request);
            case "/calendar" -> calendar(request);
            case "/convert" -> convert(request);
            case "/faq" -> faq(request);
            case "/track" -> track(request);
            case "/warranty" -> warranty(request);
            default -> throw new BadRequest("no such page");
        };
    }

    private static String hours(HttpServletRequest request) {
        return switch (DayOfWeek.of(number(request, "day", 1, 7))) {
            case SUNDAY -> "closed";
            case SATURDAY -> "10 to 14";
            default -> "9 to 18";
        };
    }

    private static String calendar(HttpServletRequest request) {
        YearMonth month = YearMonth.of(number(request, "year", 2000, 2099), number(request, "month", 1, 12));
        return month.lengthOfMonth() + (month.isLeapYear() ? " days, in a leap year" : " days");
    }

    private static String convert(HttpServletRequest request) {
        int length = number(request, "length", 0, 10_000);
        return switch (optional(request, "unit", "cm")) {
            case "cm" -> length * 10 + " mm";
            case "in" -> length * 25.4 + " mm";
            default -> throw new BadRequest("no such unit");
        };
    }

    private static String faq(HttpServletRequest request) {
        String topic = optional(request, "topic", "");
        if (topic.contains("return")) {
            return "within thirty days";
        }
        return topic.contains("deliver") ? "within a week" : "ask at the desk";
    }

    private static String track(HttpServletRequest request) {
        String parcel = text(request, "parcel");
        if (parcel.length() != 8 || !Character.isUpperCase(parcel.charAt(0))) {
            throw new BadRequest("not a parcel number");
        }
        return parcel.charAt(7) % 2 == 0 ? "delivered" : "on its way";
    }

    private static String warranty(HttpServletRequest request) {
        int months = number(request, "months", 0, 600);
        if (months <= 24) {
            return "covered";
        }
        return months <= 60 && request.getParameter("extended") != null ? "covered by the extension" : "expired";
    }
}
