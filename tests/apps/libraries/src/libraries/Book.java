package libraries;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;

@Entity
public class Book {
    @Id
    long id;
    String title;
    @ManyToOne
    Author author;
}
