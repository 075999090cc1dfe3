package com.basquin.valve;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.logging.Logger;

/** The secret that marks a request as ours. Without one, the valve measures nothing. */
final class Token {
    private static final int TOKEN_BYTES = 16;

    private final byte[] secret;
    /** Null when there is no secret. */
    private final Proofs proofs;

    Token(String secret) {
        this.secret = secret.strip().getBytes(StandardCharsets.UTF_8);
        this.proofs = isSet() ? new Proofs(secret.strip()) : null;
    }

    /** From BASQUIN_TOKEN, else the owner-only file that BASQUIN_TOKEN_FILE names, else ~/.config/basquin/token. */
    static Token load() {
        String direct = System.getenv().getOrDefault("BASQUIN_TOKEN", "");
        if (!direct.isBlank()) {
            return new Token(direct);
        }
        String config = System.getenv().getOrDefault("XDG_CONFIG_HOME",
                System.getenv().getOrDefault("HOME", System.getProperty("user.home")) + "/.config");
        Path file = Path.of(System.getenv().getOrDefault("BASQUIN_TOKEN_FILE", config + "/basquin/token"));
        try {
            if (!Files.exists(file)) {
                create(file);
            }
            if (Files.getPosixFilePermissions(file).stream().anyMatch(right -> !right.name().startsWith("OWNER_"))) {
                throw new IOException("others can read it; run chmod 600 on it");
            }
            return new Token(Files.readString(file));
        } catch (IOException failure) {
            Logger.getLogger("basquin").warning("Basquin measures nothing: BASQUIN_TOKEN is not set, and " + file
                    + " cannot be used (" + failure + ")");
            return new Token("");
        }
    }

    /** A driver of the same account reads it there. It appears whole, and of two JVMs that race, one wins. */
    private static void create(Path file) throws IOException {
        byte[] random = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(random);
        Path folder = Files.createDirectories(file.toAbsolutePath().getParent());
        Path draft = Files.createTempFile(folder, "token", null); // readable by its owner only
        try {
            Files.createLink(file, Files.writeString(draft, HexFormat.of().formatHex(random)));
            Logger.getLogger("basquin").info("Basquin has made a token in " + file);
        } catch (FileAlreadyExistsException lost) {
            Logger.getLogger("basquin").fine("Another process has just made " + file);
        } finally {
            Files.delete(draft);
        }
    }

    boolean isSet() {
        return secret.length > 0;
    }

    /** What the sender of this header may do at that time. The header is null when there was none. */
    Access check(String offered, long nowSeconds) {
        if (offered == null) {
            return Access.NO_TOKEN;
        }
        if (!isSet()) {
            return Access.NOT_CONFIGURED;
        }
        Access proved = proofs.check(offered, nowSeconds);
        return proved == Access.WRONG_TOKEN && MessageDigest.isEqual(offered.getBytes(StandardCharsets.UTF_8), secret)
                ? Access.EVERY_RUN : proved;
    }

    /**
     * The value of the clock header. It is signed only for a sender that has shown a proof, since a signature would
     * let a stranger test guesses at the token.
     */
    String clockFor(Access access, long nowSeconds) {
        return access.run() != null || access == Access.STALE_PROOF
                ? proofs.signedClock(nowSeconds) : Long.toString(nowSeconds);
    }
}
