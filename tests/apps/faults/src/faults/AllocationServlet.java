package faults;

import jakarta.servlet.annotation.WebServlet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Garbage over the budget, garbage under it, and next to none. */
@WebServlet({"/hungry", "/garbage", "/hello"})
public final class AllocationServlet extends TextServlet {
    @Override
    protected Object answer(String path, String query) {
        return switch (path) {
            case "/hungry" -> report(query).length();
            case "/garbage" -> thumbnails(query);
            default -> "hello";
        };
    }

    /** Copies the whole report for each row that it adds. */
    private static String report(String title) {
        String row = ".".repeat(99).concat("\n");
        String report = title;
        for (int i = 0; i < 400; i++) {
            report = report.concat(row); // planted: /hungry
        }
        return report;
    }

    private static int thumbnails(String name) {
        List<byte[]> images = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            byte[] image = new byte[32 * 1024];
            Arrays.fill(image, (byte) name.length());
            images.add(image);
        }
        return images.size();
    }
}
