package com.basquin.valve;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Checks the proofs that a driver sends in the token's place; docs/protocol.md has their form. They depend on nothing
 * but the token and the time, so every replica behind a balancer accepts the same one.
 */
final class Proofs {
    private static final long GOOD_FOR_SECONDS = 90;
    private static final long EARLY_SECONDS = 30;
    private static final int LONG_TOKEN_CHARS = 32;
    private static final int ROUNDS_FOR_A_SHORT_TOKEN = 100_000;
    private static final int KEY_BITS = 256;
    private static final int SIGNATURE_BYTES = 16;
    private static final int MAX_REMEMBERED = 64;
    private static final String STAMP = "\\d{1,12}\\.[0-9a-f]{32}";
    private static final Pattern FORM = Pattern.compile("proof=(" + STAMP + "(?:," + STAMP + "){0,3});run=(.{0,64})");

    /** Null in a JVM that lacks the algorithms. */
    private final Mac mac;
    /** A driver sends the same header for several seconds, so a request under load costs one look-up. */
    private final Map<String, Genuine> remembered = new ConcurrentHashMap<>();

    private record Genuine(Access access, long[] stamps) { }

    Proofs(String token) {
        this.mac = keyedBy(token);
    }

    /** The rounds make each guess at a short token costly for someone who has overheard a proof. */
    private static Mac keyedBy(String token) {
        try {
            byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(new PBEKeySpec(
                    token.toCharArray(), "basquin token proof".getBytes(StandardCharsets.UTF_8),
                    token.length() < LONG_TOKEN_CHARS ? ROUNDS_FOR_A_SHORT_TOKEN : 1, KEY_BITS)).getEncoded();
            Mac keyed = Mac.getInstance("HmacSHA256");
            keyed.init(new SecretKeySpec(key, "HmacSHA256"));
            return keyed;
        } catch (GeneralSecurityException failure) {
            Logger.getLogger("basquin").warning("Basquin cannot check a driver's proof of the token: " + failure);
            return null;
        }
    }

    Access check(String offered, long nowSeconds) {
        Genuine proof = remembered.get(offered);
        if (proof == null) {
            proof = verify(offered);
            if (proof == null) {
                return Access.WRONG_TOKEN;
            }
            if (remembered.size() >= MAX_REMEMBERED) {
                remembered.clear();
            }
            remembered.put(offered, proof);
        }
        for (long stamp : proof.stamps()) {
            if (nowSeconds >= stamp - EARLY_SECONDS && nowSeconds <= stamp + GOOD_FOR_SECONDS) {
                return proof.access();
            }
        }
        return Access.STALE_PROOF;
    }

    String signedClock(long nowSeconds) {
        return nowSeconds + "." + sign("clock " + nowSeconds);
    }

    /** Null unless the token has signed every stamp for that run. */
    private Genuine verify(String offered) {
        Matcher form = FORM.matcher(offered);
        if (mac == null || !form.matches()) {
            return null;
        }
        String run = form.group(2);
        String[] parts = form.group(1).split(",");
        long[] stamps = new long[parts.length];
        for (int i = 0; i < parts.length; i++) {
            stamps[i] = Long.parseLong(parts[i], 0, parts[i].indexOf('.'), 10);
            String expected = stamps[i] + "." + sign("run " + stamps[i] + " " + run);
            if (!MessageDigest.isEqual(parts[i].getBytes(StandardCharsets.UTF_8),
                    expected.getBytes(StandardCharsets.UTF_8))) {
                return null;
            }
        }
        return new Genuine(new Access(null, run), stamps);
    }

    private synchronized String sign(String text) {
        return HexFormat.of().formatHex(
                Arrays.copyOf(mac.doFinal(text.getBytes(StandardCharsets.UTF_8)), SIGNATURE_BYTES));
    }
}
