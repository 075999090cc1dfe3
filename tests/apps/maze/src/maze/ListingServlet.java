package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;

/** Allocates about 200 bytes a row. No branch tells a large size from a small one. */
@WebServlet("/listing")
public final class ListingServlet extends PageServlet {
    private static final int MAX_ROWS = 1_000_000;
    private static final int ROW_BYTES = 180;

    @Override
    protected String render(HttpServletRequest request) {
        int size = Math.min(number(request, "size", 0, Integer.MAX_VALUE), MAX_ROWS);
        List<byte[]> rows = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            rows.add(new byte[ROW_BYTES]); // planted: /listing
        }
        return rows.size() + " rows";
    }
}
