package libraries;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import java.util.List;

@Entity
public class Author {
    @Id
    long id;
    String name;
    @OneToMany(mappedBy = "author")
    List<Book> books;
}
