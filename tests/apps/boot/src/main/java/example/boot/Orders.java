package example.boot;

import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Two bugs behind a handler that answers 500 to everything. */
@RestController
public class Orders {
    @GetMapping("/orders")
    String share(@RequestParam int among) {
        return among > 1 ? java.util.List.of("one").get(among) : Integer.toString(100 / among);
    }

    @ExceptionHandler(Exception.class)
    ResponseEntity<String> hide() {
        return ResponseEntity.internalServerError().body("sorry");
    }
}
