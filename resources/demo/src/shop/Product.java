package shop;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Something that the shop sells. */
record Product(String sku, String name, String description, int cents) {
    static final List<Product> ALL = List.of(
            new Product("SKU-101", "Dot grid notebook", "A5, 160 pages, sewn to lie flat.", 1400),
            new Product("SKU-102", "Pocket notebook", "A6, ruled, in a pack of three.", 900),
            new Product("SKU-103", "Sketch pad", "Forty sheets of heavy cartridge paper.", 1150),
            new Product("SKU-104", "Letter set", "Twenty laid sheets with lined envelopes.", 1600),
            new Product("SKU-201", "Fountain pen", "Steel nib, with a converter for bottled ink.", 3800),
            new Product("SKU-202", "Blue-black ink", "50 ml, waterproof once dry.", 1200),
            new Product("SKU-203", "Cedar pencils", "A dozen, graded HB.", 750),
            new Product("SKU-204", "Brush pen", "A soft tip for lettering.", 450),
            new Product("SKU-301", "Brass ruler", "15 cm, with etched markings.", 1300),
            new Product("SKU-302", "Brass sharpener", "Two holes and spare blades.", 850),
            new Product("SKU-303", "Cotton twine", "100 m on a wooden spool.", 500),
            new Product("SKU-304", "Desk tray", "Oiled oak, sized for A4.", 2900));

    static Optional<Product> withSku(String sku) {
        return ALL.stream().filter(product -> product.sku.equals(sku)).findFirst();
    }

    boolean mentions(String lowerCaseText) {
        return name.toLowerCase(Locale.ROOT).contains(lowerCaseText)
                || description.toLowerCase(Locale.ROOT).contains(lowerCaseText);
    }
}
