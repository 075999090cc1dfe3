package probe;

/** Nothing refers to this class, yet it counts towards the total of instructions. */
final class NeverLoaded {
    private NeverLoaded() {
    }

    static int greatestCommonDivisor(int a, int b) {
        return b == 0 ? a : greatestCommonDivisor(b, a % b);
    }
}
