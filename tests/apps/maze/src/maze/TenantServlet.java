package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;

/** Fails for one number in a header that the grammar does not send. */
@WebServlet("/tenant")
public final class TenantServlet extends PageServlet {
    private static final int MIGRATED = 740_213;

    @Override
    protected String render(HttpServletRequest request) {
        String header = request.getHeader("X-Tenant-Id");
        int tenant = header == null ? 0 : parse("X-Tenant-Id", header);
        if (tenant == MIGRATED) {
            throw new IllegalStateException("the tenant has no database"); // planted: /tenant
        }
        return "tenant " + tenant;
    }
}
