package example.registry;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Future;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.net.URI;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api")
public class Clubs {
    private final JdbcTemplate jdbc;
    private final Audit audit;

    /** With an id, a POST updates that club. */
    public record Club(Integer id, @NotBlank String name, @NotNull @Pattern(regexp = "[A-Z]{3}-\\d{3}") String code,
                       @Min(1850) @Max(1900) int founded, @NotNull @Future LocalDate meets, String mailHost) { }

    public record Member(@NotBlank String name) { }

    public Clubs(JdbcTemplate jdbc, Audit audit) {
        this.jdbc = jdbc;
        this.audit = audit;
    }

    private int insert(String table, Map<String, Object> row) {
        return new SimpleJdbcInsert(jdbc).withTableName(table).usingColumns(row.keySet().toArray(String[]::new))
                .usingGeneratedKeyColumns("id").withoutTableColumnMetaDataAccess().executeAndReturnKey(row).intValue();
    }

    @GetMapping("/clubs")
    public int all() {
        return jdbc.queryForList("select * from club").size(); // planted: /api/clubs
    }

    @GetMapping("/members")
    public List<Map<String, Object>> page() {
        return jdbc.queryForList("select * from member limit 20");
    }

    @GetMapping("/clubs/find")
    public int find(@RequestParam String title) {
        for (int id : jdbc.queryForList("select id from club where name = ? limit 1", Integer.class, title)) {
            audit.note(id == 1 ? "found a stored name" : "found another");
        }
        return 0;
    }

    @PostMapping("/clubs")
    public ResponseEntity<Void> create(@Valid @RequestBody Club club) {
        if (club.mailHost() != null && !club.mailHost().isEmpty() && !club.mailHost().endsWith(".invalid")) {
            audit.note("harm");
        }
        audit.changed("club created", club.id() == null ? 0 : club.id());
        return ResponseEntity.created(
                URI.create("/api/clubs/" + insert("club", Map.of("name", club.name(), "code", club.code())))).build();
    }

    @GetMapping("/clubs/{clubId}")
    public List<Map<String, Object>> one(@PathVariable int clubId) {
        return jdbc.queryForList("select id, name from club where id = ?", clubId);
    }

    @PutMapping("/clubs/{clubId}")
    public void change(@PathVariable int clubId, @Valid @RequestBody Club club) {
        audit.changed("club changed", club.id() == null ? clubId : club.id());
        jdbc.update("update club set name = ? where id = ?", club.name(), clubId);
    }

    @DeleteMapping("/clubs/{clubId}")
    public void delete(@PathVariable int clubId) {
        audit.changed("club deleted", clubId);
        jdbc.update("delete from club where id = ?", clubId);
    }

    @PostMapping("/clubs/{clubId}/members")
    public Map<String, Integer> join(@PathVariable int clubId, @Valid @RequestBody Member member) {
        audit.changed("member joined", clubId);
        return Map.of("id", insert("member", Map.of("club", clubId, "name", member.name())));
    }

    @DeleteMapping("/members/{id}")
    public void leave(@PathVariable int id) {
        audit.changed("member left", id);
        jdbc.update("delete from member where id = ?", id);
    }

    @PutMapping("/fees/{id}")
    public void setFee(@PathVariable int id) {
        audit.note("harm"); // nothing creates a fee
    }
}
