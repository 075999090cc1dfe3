package example.registry;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;

@Path("/convert")
public class Converter {
    public enum Unit { FURLONG, CHAIN }

    @GET
    @Path("/{unit}")
    public String convert(@PathParam("unit") Unit unit, @QueryParam("metres") int metres) {
        return Integer.toString(metres / (unit == Unit.FURLONG ? 201 : 20));
    }
}
