package example.registry;

import jakarta.ws.rs.ApplicationPath;
import org.glassfish.jersey.server.ResourceConfig;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.stereotype.Component;

/** An application for a scan to discover: an API with constraints, JAX-RS, and pages behind a login. */
@SpringBootApplication
public class Application {
    public static void main(String[] arguments) {
        SpringApplication.run(Application.class, arguments);
    }

    @Component
    @ApplicationPath("/tools")
    public static class Tools extends ResourceConfig {
        public Tools() {
            register(Converter.class);
        }
    }
}
