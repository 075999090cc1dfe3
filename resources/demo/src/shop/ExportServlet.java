package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The trade price list: every product at every quantity, as CSV. */
@WebServlet("/export")
public final class ExportServlet extends ShopServlet {
    private static final int MAX_QUANTITY = 75;

    @Override
    protected void get(Exchange exchange) throws IOException {
        List<String> rows = rows();
        exchange.response().setContentType("text/csv");
        exchange.response().setHeader("Content-Disposition", "attachment; filename=prices.csv");
        exchange.response().getWriter().write(Version.isFixed() ? String.join("", rows) : concatenate(rows));
    }

    private static String concatenate(List<String> rows) {
        String csv = "";
        for (String row : rows) {
            // Fault: each row copies all the rows before it.
            csv += row;
        }
        return csv;
    }

    private static List<String> rows() {
        List<String> rows = new ArrayList<>(List.of("sku,name,quantity,cents\r\n"));
        for (Product product : Product.ALL) {
            for (int quantity = 1; quantity <= MAX_QUANTITY; quantity++) {
                int cents = product.cents() * quantity * (100 - quantity / 5) / 100;
                rows.add(product.sku() + "," + product.name() + "," + quantity + "," + cents + "\r\n");
            }
        }
        return rows;
    }
}
