package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;

/** Fails for one value of a parameter that the grammar does not send. */
@WebServlet("/report")
public final class ReportServlet extends PageServlet {
    @Override
    protected String render(HttpServletRequest request) {
        int quarter = number(request, "quarter", 1, 4);
        if (optional(request, "layout", "table").equals("legacy-ledger")) {
            throw new UnsupportedOperationException("the ledger layout is gone"); // planted: /report
        }
        return quarter == 4 ? "annual report" : "report for quarter " + quarter;
    }
}
