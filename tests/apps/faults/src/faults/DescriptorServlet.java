package faults;

import jakarta.servlet.annotation.WebServlet;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Files and sockets that stay open, that are closed, and that are opened once. */
@WebServlet({"/file-leak", "/socket-leak", "/closed-file", "/file-pool"})
public final class DescriptorServlet extends TextServlet {
    private static final int SHARDS = 12;

    // Held on to, or the collector would close them.
    private final Queue<InputStream> followers = new ConcurrentLinkedQueue<>();
    private final Queue<SocketChannel> connections = new ConcurrentLinkedQueue<>();
    private final FileChannel[] shards = new FileChannel[SHARDS];

    @Override
    protected Object answer(String path, String query) throws IOException {
        Path notice = Path.of(getServletContext().getRealPath("/WEB-INF/notice.txt"));
        return switch (path) {
            case "/file-leak" -> follow(notice);
            case "/socket-leak" -> connections.add(SocketChannel.open()); // planted: /socket-leak
            case "/closed-file" -> firstByte(notice);
            default -> shard(notice, Math.floorMod(query.hashCode(), SHARDS)).size();
        };
    }

    private int follow(Path file) throws IOException {
        InputStream in = new FileInputStream(file.toFile()); // planted: /file-leak
        followers.add(in);
        return in.read();
    }

    private static int firstByte(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return in.read();
        }
    }

    private synchronized FileChannel shard(Path file, int index) throws IOException {
        if (shards[index] == null) {
            shards[index] = FileChannel.open(file);
        }
        return shards[index];
    }
}
