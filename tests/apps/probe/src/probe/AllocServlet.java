package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** Allocates a known number of bytes, against which the reported allocation is checked. */
@WebServlet("/alloc")
public final class AllocServlet extends ProbeServlet {
    private static final int CHUNK_BYTES = 1024;
    private static final int ARRAY_HEADER_BYTES = 16; // HotSpot, with compressed class pointers

    private static volatile byte[] sink;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {
        int left = number(request, "bytes");
        while (left >= ARRAY_HEADER_BYTES) {
            int size = left < 2 * CHUNK_BYTES ? left : CHUNK_BYTES;
            sink = new byte[size - ARRAY_HEADER_BYTES];
            left -= size;
        }
        // No body: a writer would allocate buffers of its own.
    }
}
