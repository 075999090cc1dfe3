package example.registry;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.HtmlUtils;

/** Pages with forms and tokens, behind a form's login, or behind Basic with -Dbasic. */
@RestController
public class Notes {
    private static final String ACCOUNT = "keeper7:open-Sesame-42";

    private final JdbcTemplate jdbc;
    private final Audit audit;
    private final HttpServletRequest request;

    public Notes(JdbcTemplate jdbc, Audit audit, HttpServletRequest request) {
        this.jdbc = jdbc;
        this.audit = audit;
        this.request = request;
    }

    private static ResponseEntity<String> page(String body) {
        return ResponseEntity.ok().contentType(MediaType.TEXT_HTML).body("<html><body>" + body + "</body></html>");
    }

    private static ResponseEntity<String> redirect(String path) {
        return ResponseEntity.status(303).location(URI.create(path)).build();
    }

    private String form(String action, String fields) {
        HttpSession session = request.getSession();
        if (session.getAttribute("token") == null) {
            session.setAttribute("token", UUID.randomUUID().toString());
        }
        return "<form method=post action='" + action + "'><input type=hidden name=token value="
                + session.getAttribute("token") + ">" + fields + "</form>";
    }

    /** Null if the request may go on. */
    private ResponseEntity<String> refusal() {
        if (Boolean.getBoolean("basic")) {
            String wanted = "Basic " + Base64.getEncoder().encodeToString(ACCOUNT.getBytes(StandardCharsets.UTF_8));
            if (!wanted.equals(request.getHeader("Authorization"))) {
                return ResponseEntity.status(401).header("WWW-Authenticate", "Basic realm=notes").build();
            }
        } else if (request.getSession().getAttribute("user") == null) {
            return redirect("/login");
        }
        boolean forged = request.getMethod().equals("POST")
                && !String.valueOf(request.getParameter("token")).equals(request.getSession().getAttribute("token"));
        return forged ? ResponseEntity.status(403).build() : null;
    }

    private String titleOf(int id) {
        return HtmlUtils.htmlEscape(
                String.join("", jdbc.queryForList("select title from note where id = ?", String.class, id)));
    }

    @GetMapping("/")
    public ResponseEntity<String> home() {
        return page("<a href=/notes>Notes</a> <a href=/actuator/health>Health</a> <a href=/admin/heapdump>Dump</a>"
                + (request.getSession().getAttribute("wrote") == null ? "" : "<a href=/notes?by=me>Mine</a>")
                + form("/join", "<input name=who><input name=town><input name=street><input type=password name=word>"
                        + "<input type=password name=again><button>Register</button>"));
    }

    /** The session goes on as the new user's, who has written nothing. */
    @PostMapping("/join")
    public ResponseEntity<String> join() {
        request.getSession().removeAttribute("wrote");
        return redirect("/");
    }

    @GetMapping("/login")
    public ResponseEntity<String> loginPage() {
        return Boolean.getBoolean("basic") ? redirect("/")
                : page(form("/login", "<input name=who><input type=password name=word><button>Log in</button>"));
    }

    @PostMapping("/login")
    public ResponseEntity<String> logIn(@RequestParam Map<String, String> fields) {
        if (!ACCOUNT.equals(fields.get("who") + ":" + fields.get("word"))) {
            return redirect("/login?error");
        }
        request.getSession().setAttribute("user", "in");
        return redirect("/notes");
    }

    @GetMapping("/notes")
    public ResponseEntity<String> list() {
        return refusal() != null ? refusal() : page(jdbc.queryForList("select id from note limit 9", Integer.class)
                .stream().map(id -> "<a href=/notes/" + id + ">Note</a>").collect(Collectors.joining())
                + form("/notes", "<input name=title><input name=room pattern='R[0-9]{3}'><button>Add</button>")
                + form("/notes/archive", "<button>Archive all</button>"));
    }

    @PostMapping("/notes")
    public ResponseEntity<String> add(@RequestParam String title, @RequestParam String room) {
        if (refusal() != null || !room.matches("R\\d{3}")) {
            return list();
        }
        audit.note("note added");
        request.getSession().setAttribute("wrote", true);
        return redirect("/notes/" + new SimpleJdbcInsert(jdbc).withTableName("note").usingColumns("title")
                .usingGeneratedKeyColumns("id").withoutTableColumnMetaDataAccess()
                .executeAndReturnKey(Map.of("title", title)));
    }

    @PostMapping("/notes/archive")
    public void archive() {
        audit.note("harm");
    }

    @GetMapping("/notes/{id}")
    public ResponseEntity<String> show(@PathVariable int id) {
        return refusal() != null ? refusal() : page(form("/notes/" + id,
                "<input name=title value='" + titleOf(id) + "'><button>Save</button>")
                + "<a href=/notes/" + id + "/delete>Delete</a>");
    }

    @PostMapping("/notes/{id}")
    public ResponseEntity<String> edit(@PathVariable int id, @RequestParam String title) {
        if (refusal() != null) {
            return refusal();
        }
        audit.changed("note edited", id);
        jdbc.update("update note set title = ? where id = ?", title, id);
        return redirect("/notes");
    }

    @GetMapping("/notes/{id}/delete")
    public ResponseEntity<String> delete(@PathVariable int id) {
        if (refusal() != null) {
            return refusal();
        }
        audit.changed("note deleted", id);
        jdbc.update("delete from note where id = ?", id);
        return redirect("/notes");
    }
}
