package large;

import java.util.function.IntUnaryOperator;

/** A class of ordinary size. Tests copy it under other numbers to make an application of any size. */
public final class Part00000 implements IntUnaryOperator {
    private static final int FREE_FROM = 5000;

    @Override
    public int applyAsInt(int order) {
        int count = Math.floorMod(order, 7);
        if (count == 0) {
            return 0;
        }
        int net = priceOf(count, order % 2 == 0);
        return net + tax(net, order % 3) + delivery(net, count);
    }

    private static int priceOf(int count, boolean member) {
        int sum = 0;
        for (int item = 0; item < count; item++) {
            sum += item < 3 ? 1200 : 1000;
        }
        if (member && sum > 2000) {
            sum -= sum / 10;
        }
        return sum;
    }

    private static int tax(int net, int zone) {
        return switch (zone) {
            case 0 -> net / 5;
            case 1 -> net / 10;
            default -> 0;
        };
    }

    private static int delivery(int net, int count) {
        if (net >= FREE_FROM) {
            return 0;
        }
        int parcels = (count + 1) / 2;
        if (parcels > 1) {
            return 300 + parcels * 100;
        }
        return 350;
    }
}
