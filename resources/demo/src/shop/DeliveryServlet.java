package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** How long a parcel takes to a country. */
@WebServlet("/delivery")
public final class DeliveryServlet extends ShopServlet {
    @Override
    protected void get(Exchange exchange) throws IOException, SQLException {
        String answer = exchange.has("country") ? Html.notice(estimate(exchange.text("country"))) : "";
        exchange.show("Delivery", answer + "<form action=\"delivery\"><label>Country "
                + "<input name=\"country\" value=\"Ireland\"></label><button>How long?</button></form>");
    }

    private static String estimate(String country) throws SQLException {
        Connection connection = Database.openCourier();
        int days = daysTo(connection, country);
        if (days == 0 && !Version.isFixed()) {
            // Fault: this way out never gives the connection back.
            return "We don't deliver there.";
        }
        connection.close();
        return days == 0 ? "We don't deliver there." : "Days on the way: " + days;
    }

    private static int daysTo(Connection connection, String country) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("select days from delivery where country = ?")) {
            query.setString(1, country);
            ResultSet row = query.executeQuery();
            return row.next() ? row.getInt(1) : 0;
        }
    }
}
