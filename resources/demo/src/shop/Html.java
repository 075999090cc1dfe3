package shop;

import java.util.List;
import java.util.Map;

/** The pieces that pages are made of. */
final class Html {
    private static final String LAYOUT = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <base href="%1$s/">
            <title>%2$s · Paper &amp; Twine</title>
            <link rel="stylesheet" href="shop.css">
            <header>
              <a class="brand" href="catalogue">Paper &amp; Twine</a>
              <form action="search"><input type="search" name="q" placeholder="Search" aria-label="Search"></form>
              <a href="delivery">Delivery</a>
              <a href="cart">Cart</a> <a href="account">Account</a>
            </header>
            <main><h1>%2$s</h1>%3$s</main>
            <footer>Basquin's demo shop. Nothing here is for sale. <a href="export">Trade price list</a></footer>
            </html>
            """;

    private Html() {
    }

    static String page(String contextPath, String title, String content) {
        return LAYOUT.formatted(escape(contextPath), escape(title), content);
    }

    static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    static String price(int cents) {
        return "€" + cents / 100 + (cents % 100 < 10 ? ".0" : ".") + cents % 100;
    }

    static String notice(String text) {
        return "<p class=\"notice\">" + escape(text) + "</p>";
    }

    static String hidden(String name, String value) {
        return "<input type=\"hidden\" name=\"" + name + "\" value=\"" + escape(value) + "\">";
    }

    static String form(String action, String fields, String button) {
        return "<form method=\"post\" action=\"" + action + "\">" + fields + "<button>" + button + "</button></form>";
    }

    static String products(List<Product> products, Map<String, Integer> reviewCounts) {
        StringBuilder list = new StringBuilder("<table class=\"products\">");
        for (Product product : products) {
            int reviews = reviewCounts.getOrDefault(product.sku(), 0);
            list.append("<tr><td><a href=\"item?id=").append(product.sku()).append("\">").append(escape(product.name()))
                    .append("</a></td><td><small>").append(escape(product.description()))
                    .append(reviews > 0 ? " Reviews: " + reviews : "").append("</small></td><td><b>")
                    .append(price(product.cents())).append("</b></td></tr>");
        }
        return list.append("</table>").toString();
    }
}
