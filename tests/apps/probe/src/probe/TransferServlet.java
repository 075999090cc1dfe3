package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Locks two accounts in the caller's order: harmless one at a time, a deadlock when opposite transfers meet. */
@WebServlet("/transfer")
public final class TransferServlet extends ProbeServlet {
    private static final class Account {
        private long balance;
    }

    private final Account a = new Account();
    private final Account b = new Account();

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if ("b".equals(request.getParameter("from"))) {
            transfer(b, a);
        } else {
            transfer(a, b);
        }
        text(response, "transferred\n");
    }

    private static void transfer(Account from, Account to) {
        synchronized (from) {
            pause(2); // widens the window in which the opposite transfer can begin
            synchronized (to) {
                from.balance--;
                to.balance++;
            }
        }
    }
}
