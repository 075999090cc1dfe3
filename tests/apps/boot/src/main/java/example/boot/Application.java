package example.boot;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Three of the probe's routes, in an executable jar. */
@SpringBootApplication
@RestController
public class Application {
    private volatile byte[] kept;

    public static void main(String[] arguments) {
        SpringApplication.run(Application.class, arguments);
    }

    @GetMapping("/trivial")
    String trivial() {
        return "ok\n";
    }

    @GetMapping("/alloc")
    String allocate(@RequestParam int bytes) {
        kept = new byte[bytes];
        return kept.length + "\n";
    }

    @GetMapping("/fail")
    String fail() {
        throw new IllegalStateException("planted");
    }
}
