package shop;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What the shop keeps in one HTTP session. */
final class Customer {
    private static final int MAX_QUANTITY = 99;
    private static final int ORDERS_KEPT = 10;

    private final String token = UUID.randomUUID().toString();
    private final Map<Product, Integer> cart = new LinkedHashMap<>();
    private final Deque<String> orders = new ArrayDeque<>();
    private volatile boolean loggedIn;

    String token() {
        return token;
    }

    boolean isLoggedIn() {
        return loggedIn;
    }

    void logIn() {
        loggedIn = true;
    }

    synchronized void addToCart(Product product, int quantity) {
        cart.put(product, Math.min(MAX_QUANTITY, cart.getOrDefault(product, 0) + Math.min(MAX_QUANTITY, quantity)));
    }

    synchronized Map<Product, Integer> cart() {
        return new LinkedHashMap<>(cart);
    }

    synchronized int cartCents() {
        return cart.entrySet().stream().mapToInt(line -> line.getKey().cents() * line.getValue()).sum();
    }

    /** Returns false when there is nothing to order. */
    synchronized boolean placeOrder(String address) {
        if (cart.isEmpty()) {
            return false;
        }
        if (orders.size() == ORDERS_KEPT) {
            orders.removeLast();
        }
        orders.addFirst(Html.price(cartCents()) + " to " + address);
        cart.clear();
        return true;
    }

    synchronized List<String> orders() {
        return List.copyOf(orders);
    }
}
