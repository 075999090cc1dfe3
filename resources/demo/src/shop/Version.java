package shop;

/** The shop has seven faults on purpose. With -Dshop.fixed=true it runs the corrected code beside each. */
final class Version {
    private Version() {
    }

    static boolean isFixed() {
        return Boolean.getBoolean("shop.fixed");
    }
}
